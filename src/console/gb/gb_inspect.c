/* What a debugger sees of a Game Boy: memory, the instruction under way, and the game's prints.
 *
 * A print is the sequence that no$gmb began and that GBDK's EMU_MESSAGE and EMU_printf emit:
 * ld d,d; jr over the rest; the word 6464; a word for the kind; and what that kind needs. */
#include "console/gb/gb.h"

#include <stdio.h>

enum { JR = 0x18, PRINT_MARK = 0x6464, PRINT_HEADER = 7, LONGEST_PRINT = 255 };

enum print_kind { TEXT_FOLLOWS = 0x0000, ADDRESS_FOLLOWS = 0x0001, FORMAT_IN_HL = 0x0200 };

/* The library's name for it: -1 for the one that is mapped. */
static int segment_of(uint32_t address) {
    return (int)(address >> 16) - 1;
}

void gb_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count) {
    struct gb_machine *machine = &gb_of(console)->machine;
    struct GB *board = &machine->board;
    /* Some registers change when read, so work on the machine and then put it back. */
    struct gb_machine untouched;
    memcpy(&untouched, machine, sizeof untouched);
    board->memory.sramAccess |=
        board->memory.directSramAccess && board->sramSize >= GB_SIZE_EXTERNAL_RAM;
    board->memory.rtcAccess &= segment_of(address) < 0;
    board->video.mode = 0; /* OAM is open */
    for (size_t i = 0; i < count; i++) {
        uint16_t at = (uint16_t)(address + i);
        bytes[i] = gb_is_serial_register(at)
                       ? (uint8_t)console->link->peek(console->link, at - GB_BASE_IO)
                       : GBView8(&machine->cpu, at, segment_of(address));
    }
    memcpy(machine, &untouched, sizeof untouched);
}

static uint8_t *find_ram(struct GB *board, int segment, uint16_t at) {
    struct GBMemory *memory = &board->memory;
    if (at >= GB_BASE_HRAM && at < GB_BASE_IE) {
        return &memory->hram[at - GB_BASE_HRAM];
    }
    if (at >= GB_BASE_WORKING_RAM_BANK0 && at < GB_BASE_WORKING_RAM_BANK1) {
        return &memory->wram[at - GB_BASE_WORKING_RAM_BANK0];
    }
    if (at >= GB_BASE_WORKING_RAM_BANK1 &&
        at < GB_BASE_WORKING_RAM_BANK1 + GB_SIZE_WORKING_RAM_BANK0) {
        int bank = segment < 0 ? memory->wramCurrentBank : segment;
        int offset = bank * GB_SIZE_WORKING_RAM_BANK0 + at - GB_BASE_WORKING_RAM_BANK1;
        return offset < GB_SIZE_WORKING_RAM ? &memory->wram[offset] : nullptr;
    }
    if (at >= GB_BASE_EXTERNAL_RAM && at < GB_BASE_WORKING_RAM_BANK0) {
        int bank = segment < 0 ? memory->sramCurrentBank : segment;
        int offset = bank * GB_SIZE_EXTERNAL_RAM + at - GB_BASE_EXTERNAL_RAM;
        return (uint32_t)offset < board->sramSize ? &memory->sram[offset] : nullptr;
    }
    return nullptr;
}

bool gb_poke(struct console *console, uint32_t address, uint8_t value) {
    uint8_t *cell =
        find_ram(&gb_of(console)->machine.board, segment_of(address), (uint16_t)address);
    if (cell) {
        *cell = value;
    }
    return cell;
}

uint32_t gb_instruction_address(struct console *console) {
    return gb_of(console)->instruction_address;
}

/* Code and text lie outside the registers, where looking changes nothing. */
static uint8_t byte_at(struct gb_console *self, unsigned address) {
    uint16_t at = (uint16_t)address;
    return at >= GB_BASE_IO && at < GB_BASE_HRAM ? 0 : GBView8(&self->machine.cpu, at, -1);
}

static unsigned word_at(struct gb_console *self, unsigned address) {
    return byte_at(self, address) | (unsigned)byte_at(self, address + 1) << 8;
}

static void print(struct gb_console *self, const char *text) {
    self->console.link->print(self->console.link, text);
}

static void print_text(struct gb_console *self, uint32_t address, size_t most) {
    char text[LONGEST_PRINT + 1] = "";
    gb_peek(&self->console, address, (uint8_t *)text, most);
    print(self, text);
}

/* Returns where the next argument is. */
static unsigned print_argument(struct gb_console *self, char kind, bool is_byte, unsigned at) {
    unsigned value = is_byte || kind == 'c' ? byte_at(self, at) : word_at(self, at);
    char text[8] = {kind};
    if (kind == 's') {
        print_text(self, value, LONGEST_PRINT);
        text[0] = 0;
    } else if (kind == 'c') {
        text[0] = (char)value;
    } else if (kind == 'd') {
        (void)snprintf(text, sizeof text, "%d", is_byte ? (int8_t)value : (int16_t)value);
    } else if (kind == 'u') {
        (void)snprintf(text, sizeof text, "%u", value);
    } else if (kind == 'x' || kind == 'X') {
        (void)snprintf(text, sizeof text, "%0*X", is_byte ? 2 : 4, value);
    } else {
        print(self, text);
        return at;
    }
    print(self, text);
    return at + (is_byte || kind == 'c' ? 1 : 2);
}

static void print_formatted(struct gb_console *self, uint16_t format_at, unsigned arguments_at) {
    char format[LONGEST_PRINT + 1] = "";
    gb_peek(&self->console, format_at, (uint8_t *)format, LONGEST_PRINT);
    for (const char *at = format; *at; at++) {
        if (at[0] == '%' && at[1]) {
            bool is_byte = at[1] == 'h' && at[2];
            at += 1 + is_byte;
            arguments_at = print_argument(self, *at, is_byte, arguments_at);
        } else {
            print(self, (const char[]){*at, 0});
        }
    }
}

static void print_if_asked(struct gb_console *self, unsigned at) {
    const struct SM83Core *cpu = &self->machine.cpu;
    unsigned size = 3U + byte_at(self, at + 2);
    unsigned kind = word_at(self, at + 5);
    if (byte_at(self, at + 1) != JR || word_at(self, at + 3) != PRINT_MARK || size < PRINT_HEADER) {
        return;
    }
    if (kind == TEXT_FOLLOWS) {
        print_text(self, (uint16_t)(at + PRINT_HEADER), size - PRINT_HEADER);
    } else if (kind == ADDRESS_FOLLOWS) {
        unsigned bank = word_at(self, at + PRINT_HEADER + 2);
        unsigned text = word_at(self, at + PRINT_HEADER);
        print_text(self, bank ? IN_BANK(bank, text) : text, LONGEST_PRINT);
    } else if (kind == FORMAT_IN_HL) {
        print_formatted(self, cpu->hl, cpu->de);
    } else {
        return;
    }
    print(self, "\n");
}

/* Before each machine cycle. */
void gb_watch_cycle(struct gb_console *self) {
    const struct SM83Core *cpu = &self->machine.cpu;
    if (cpu->executionState == SM83_CORE_FETCH && !cpu->irqPending) {
        self->instruction_address = cpu->pc;
        if (byte_at(self, cpu->pc) == GB_LD_D_D) {
            self->loop.steady_until = 0;
            print_if_asked(self, cpu->pc);
        }
    }
}
