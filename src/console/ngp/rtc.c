#include "console/ngp/ngp.h"

#include <time.h>

enum { CONTROL_RUNS = 0x01, CONTROL_ALARM = 0x02, LEAP_SHIFT = 4, WEEKDAY = 0x07 };

static uint8_t to_bcd(int number) {
    return (uint8_t)(number / 10 % 10 << 4 | number % 10);
}

static int from_bcd(uint8_t bcd) {
    return (bcd >> 4) * 10 + (bcd & 0x0F);
}

void rtc_create(struct rtc *self, const struct clock_setup *clock) {
    time_t local = clock->date + clock->utc_offset;
    struct tm date;
    gmtime_r(&local, &date);
    *self = (struct rtc){
        .due = LC_NGP_TICKS_PER_SECOND,
        .registers = {CONTROL_RUNS, to_bcd(date.tm_year), to_bcd(date.tm_mon + 1),
                      to_bcd(date.tm_mday), to_bcd(date.tm_hour), to_bcd(date.tm_min),
                      to_bcd(date.tm_sec),
                      (uint8_t)(date.tm_year % 4 << LEAP_SHIFT | date.tm_wday)},
    };
}

/* Returns true if it carries. */
static bool count(uint8_t *bcd, int first, int last) {
    bool carries = from_bcd(*bcd) >= last;
    *bcd = to_bcd(carries ? first : from_bcd(*bcd) + 1);
    return carries;
}

static int days_in_month(const uint8_t *registers) {
    int month = from_bcd(registers[RTC_MONTH]);
    if (month == 2) {
        return registers[RTC_WEEKDAY] >> LEAP_SHIFT & 3 ? 28 : 29;
    }
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

static void count_day(uint8_t *registers) {
    int weekday = ((registers[RTC_WEEKDAY] & WEEKDAY) + 1) % 7;
    int leap = registers[RTC_WEEKDAY] >> LEAP_SHIFT;
    if (count(&registers[RTC_DAY], 1, days_in_month(registers)) &&
        count(&registers[RTC_MONTH], 1, 12)) {
        count(&registers[RTC_YEAR], 0, 99);
        leap++;
    }
    registers[RTC_WEEKDAY] = (uint8_t)(leap % 4 << LEAP_SHIFT | weekday);
}

static bool alarm_rings(const uint8_t *registers) {
    return (registers[RTC_CONTROL] & CONTROL_ALARM) &&
           registers[RTC_ALARM_MINUTE] == registers[RTC_MINUTE] &&
           registers[RTC_ALARM_HOUR] == registers[RTC_HOUR] &&
           (!registers[RTC_ALARM_DAY] || registers[RTC_ALARM_DAY] == registers[RTC_DAY]);
}

void rtc_catch_up(struct ngp *ngp, lc_time time) {
    struct rtc *self = &ngp->state.rtc;
    uint8_t *registers = self->registers;
    for (; self->due <= time; self->due += LC_NGP_TICKS_PER_SECOND) {
        if (!(registers[RTC_CONTROL] & CONTROL_RUNS) || !count(&registers[RTC_SECOND], 0, 59)) {
            continue;
        }
        if (count(&registers[RTC_MINUTE], 0, 59) && count(&registers[RTC_HOUR], 0, 23)) {
            count_day(registers);
        }
        if (alarm_rings(registers)) {
            interrupt_request(&ngp->state.interrupts, INT0);
        }
    }
}
