/* The cartridge's real-time clock, kept apart from the host's clock and time zone.
 *
 * The chip shows the emulated date less `rtc.offset`. A save's footer holds one reading and the
 * date when it was taken, as mGBA writes it. */
#include "console/gba/gba.h"

enum { YEAR, MONTH, DAY, WEEKDAY, HOUR, MINUTE, SECOND };

enum {
    YEAR_2000 = 100,    /* in a struct tm */
    CONTROL_UNKNOWN = 1 /* a value that the chip cannot hold, left by some cartridge readers */
};

static uint8_t to_bcd(int value) {
    return (uint8_t)(value / 10 % 10 * 16 + value % 10);
}

static int from_bcd(uint8_t value) {
    return value / 16 * 10 + value % 16;
}

static uint64_t date_now(const struct gba_console *self) {
    return (uint64_t)self->machine.start_date + gba_now(self) / LC_GBA_TICKS_PER_SECOND;
}

static void read_chip(const struct gba_console *self, int hours_on_dial, uint8_t reading[]) {
    time_t shown = (time_t)(date_now(self) - (uint64_t)self->machine.board.memory.hw.rtc.offset);
    struct tm calendar = {};
    gmtime_r(&shown, &calendar);
    reading[YEAR] = to_bcd(calendar.tm_year % 100);
    reading[MONTH] = to_bcd(calendar.tm_mon + 1);
    reading[DAY] = to_bcd(calendar.tm_mday);
    reading[WEEKDAY] = to_bcd(calendar.tm_wday);
    reading[HOUR] = to_bcd(calendar.tm_hour % hours_on_dial);
    reading[MINUTE] = to_bcd(calendar.tm_min);
    reading[SECOND] = to_bcd(calendar.tm_sec);
}

/* The library turns this into a reading with localtime_r(), which is then replaced. */
static time_t note_reading(struct mRTCSource *clock) {
    CONTAINER_OF(clock, struct gba_console, clock)->clock_was_read = true;
    return 0;
}

void gba_correct_clock_reading(struct gba_console *self) {
    struct GBARTC *chip = &self->machine.board.memory.hw.rtc;
    if (self->clock_was_read) {
        self->clock_was_read = false;
        read_chip(self, RTCControlIsHour24(chip->control) ? 24 : 12, chip->time);
    }
}

void gba_load_clock(struct gba_console *self, const struct clock_setup *clock) {
    struct GBA *board = &self->machine.board;
    self->clock.unixTime = note_reading;
    board->rtcSource = &self->clock;
    if (!(board->memory.hw.devices & HW_RTC)) {
        return;
    }
    struct GBARTC *chip = &board->memory.hw.rtc;
    self->machine.start_date = clock->date;
    chip->offset = -clock->utc_offset;

    struct GBASavedataRTCBuffer footer = {};
    if (self->save.footer.size == sizeof footer) {
        memcpy(&footer, self->save.footer.data, sizeof footer);
    }
    if (footer.time[MONTH] == 0) {
        return; /* none, or from a game that never read its clock */
    }
    struct tm calendar = {
        .tm_year = YEAR_2000 + from_bcd(footer.time[YEAR]),
        .tm_mon = from_bcd(footer.time[MONTH]) - 1,
        .tm_mday = from_bcd(footer.time[DAY]),
        .tm_hour = from_bcd(footer.time[HOUR]),
        .tm_min = from_bcd(footer.time[MINUTE]),
        .tm_sec = from_bcd(footer.time[SECOND]),
    };
    chip->offset = (time_t)(footer.lastLatch - (uint64_t)timegm(&calendar));
    if (footer.control != CONTROL_UNKNOWN) {
        chip->control = footer.control;
    }
    if (clock->save_sets_date) {
        self->machine.start_date = (int64_t)footer.lastLatch;
    }
}

struct GBASavedataRTCBuffer gba_clock_footer(const struct gba_console *self) {
    struct GBASavedataRTCBuffer footer = {
        .control = self->machine.board.memory.hw.rtc.control,
        .lastLatch = date_now(self),
    };
    read_chip(self, 24, footer.time);
    return footer;
}
