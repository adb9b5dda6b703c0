/* Cartridge RAM and clocks. The library never has the save file: it would write it in place, and
 * zero the clock at each reset. */
#include "console/gb/gb.h"

#include <mgba-util/vfs.h>
#include <mgba/internal/gb/mbc.h>

enum {
    RAM_SIZE_CODE = 0x149,
    RAM_SIZE_CODE_2_KIB = 1, /* the library gives these 8 KiB */
    MBC2_NIBBLES = 512,
    RAM_SIZE_STEP = 256,   /* what is left over is a footer */
    SHORT_MBC3_FOOTER = 44 /* with a 32-bit timestamp */
};

/* The library's own reader and writer for one kind of clock footer. */
struct clock_format {
    enum GBMemoryBankControllerType controller;
    size_t size;
    void (*read)(struct GB *board);
    void (*write)(struct GB *board);
};

static const struct clock_format *clock_format_of(const struct GB *board) {
    static const struct clock_format formats[] = {
        {GB_MBC3_RTC, sizeof(struct GBMBCRTCSaveBuffer), GBMBCRTCRead, GBMBCRTCWrite},
        {GB_HuC3, sizeof(struct GBMBCHuC3SaveBuffer), GBMBCHuC3Read, GBMBCHuC3Write},
        {GB_TAMA5, sizeof(struct GBMBCTAMA5SaveBuffer), GBMBCTAMA5Read, GBMBCTAMA5Write},
    };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (formats[i].controller == board->memory.mbcType) {
            return &formats[i];
        }
    }
    return nullptr;
}

/* Lends the library a save file that is all footer. */
static void with_footer_as_file(struct GB *board, struct gb_clock_footer *footer,
                                void (*use)(struct GB *board)) {
    uint32_t ram_size = board->sramSize;
    uint8_t *ram = board->memory.sram;
    board->sramSize = 0;
    board->memory.sram = footer->data; /* with none, it would map the file as RAM */
    board->sramVf = VFileFromMemory(footer->data, footer->size);
    use(board);
    board->sramVf->close(board->sramVf);
    board->sramVf = nullptr;
    board->memory.sram = ram;
    board->sramSize = ram_size;
}

struct gb_clock_footer gb_read_clock(struct gb_console *self) {
    const struct clock_format *format = clock_format_of(&self->machine.board);
    struct gb_clock_footer footer = {.size = format ? format->size : 0};
    if (format) {
        with_footer_as_file(&self->machine.board, &footer, format->write);
    }
    /* The library dates the latched registers, and every other emulator the running ones. */
    if (format && format->controller == GB_MBC3_RTC) {
        const size_t latched = offsetof(struct GBMBCRTCSaveBuffer, latchedSec);
        memcpy(footer.data, &footer.data[latched], latched);
    }
    return footer;
}

void gb_set_clock(struct gb_console *self, struct gb_clock_footer footer) {
    const struct clock_format *format = clock_format_of(&self->machine.board);
    if (format) {
        with_footer_as_file(&self->machine.board, &footer, format->read);
    }
}

static time_t emulated_date(struct mRTCSource *clock) {
    const struct gb_console *self = CONTAINER_OF(clock, struct gb_console, clock);
    return (time_t)((uint64_t)self->machine.start_date + gb_now(self) / LC_GB_TICKS_PER_SECOND);
}

void gb_attach_clock(struct gb_console *self, const struct clock_setup *clock) {
    self->clock.unixTime = emulated_date;
    self->machine.start_date = clock->date;
    self->machine.board.memory.rtc = &self->clock;
}

static bool is_mbc3_footer(size_t size) {
    return size == sizeof(struct GBMBCRTCSaveBuffer) || size == SHORT_MBC3_FOOTER;
}

static void load_clock(struct gb_console *self, const struct clock_setup *clock) {
    const struct clock_format *format = clock_format_of(&self->machine.board);
    struct bytes stored = buffer_bytes(&self->save.footer);
    if (!format || stored.size == 0) {
        return;
    }
    struct gb_clock_footer footer = {.size = format->size};
    memcpy(footer.data, stored.data, stored.size);
    gb_set_clock(self, footer);
    if (clock->save_sets_date) {
        self->machine.start_date = self->machine.board.memory.rtcLastLatch;
    }
}

/* The library packs an MBC2's nibbles two to a byte. Most other emulators do not. */
static void load_ram(struct gb_console *self) {
    struct GB *board = &self->machine.board;
    struct bytes stored = buffer_bytes(&self->save.body);
    bool has_byte_per_nibble = board->memory.mbcType == GB_MBC2 && stored.size >= MBC2_NIBBLES;
    self->save_has_byte_per_nibble |= has_byte_per_nibble;
    for (size_t i = 0; i < board->sramSize && i < stored.size; i++) {
        if (has_byte_per_nibble) {
            board->memory.sram[i] =
                (uint8_t)((stored.data[2 * i] & 0xF) | stored.data[2 * i + 1] << 4);
        } else {
            board->memory.sram[i] = stored.data[i];
        }
    }
}

bool gb_load_battery(struct gb_console *self, const struct console_setup *setup,
                     struct failure *failure) {
    struct GB *board = &self->machine.board;
    if (setup->has_clock && !clock_format_of(board)) {
        if (board->memory.mbcType != GB_MBC3) {
            return BAD_INPUT(failure, "--rtc: %s has no MBC3 to hold a clock; leave the option out",
                             setup->rom.name);
        }
        board->memory.mbcType = GB_MBC3_RTC;
    }
    self->save_has_byte_per_nibble = setup->saves_for_mednafen && board->memory.mbcType == GB_MBC2;
    const struct clock_format *format = clock_format_of(board);
    struct bytes file = setup->save.bytes;
    if (file.size == 0 || (board->sramSize == 0 && !format)) {
        return true;
    }
    size_t least = self->rom[RAM_SIZE_CODE] == RAM_SIZE_CODE_2_KIB && board->sramSize > 2 * KIB
                       ? 2 * KIB
                       : board->sramSize;
    size_t footer_size = (file.size - least % RAM_SIZE_STEP) % RAM_SIZE_STEP;
    bool takes_mbc3_footer = !format || format->controller == GB_MBC3_RTC;
    bool footer_fits =
        takes_mbc3_footer ? is_mbc3_footer(footer_size) : footer_size == format->size;
    if (file.size < least + footer_size || (footer_size > 0 && !footer_fits)) {
        return save_does_not_fit(setup, least, failure);
    }
    save_image_load(&self->save, file, footer_size);
    load_ram(self);
    load_clock(self, &setup->clock);
    return true;
}

struct battery gb_battery(struct console *console) {
    struct gb_console *self = gb_of(console);
    struct bytes ram = {self->machine.board.memory.sram, self->machine.board.sramSize};
    uint8_t nibbles[MBC2_NIBBLES];
    if (self->save_has_byte_per_nibble) {
        for (size_t i = 0; i < sizeof nibbles; i++) {
            nibbles[i] = (uint8_t)(0xF0 | ram.data[i / 2] >> (i % 2 * 4));
        }
        ram = (struct bytes){nibbles, sizeof nibbles};
    }
    struct gb_clock_footer footer = gb_read_clock(self);
    return save_image_compose(&self->save, ram, (struct bytes){footer.data, footer.size});
}
