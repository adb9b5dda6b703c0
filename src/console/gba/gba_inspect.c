/* What a debugger sees of an Advance: memory, the instruction under way, and the game's prints,
 * which come through mGBA's debug registers. */
#include "console/gba/gba.h"

#include <stdio.h>

void gba_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t at = address + (uint32_t)i;
        if (gba_is_port_register(at & ~1U)) {
            uint16_t value = console->link->peek(console->link, (at & ~1U) - BASE_IO);
            bytes[i] = (uint8_t)(value >> (8 * (at & 1)));
        } else {
            bytes[i] = GBAView8(&gba_of(console)->machine.cpu, at);
        }
    }
}

bool gba_poke(struct console *console, uint32_t address, uint8_t value) {
    uint32_t region = address >> BASE_OFFSET;
    if (region != REGION_WORKING_RAM && region != REGION_WORKING_IRAM) {
        return false;
    }
    GBAPatch8(&gba_of(console)->machine.cpu, address, (int8_t)value, nullptr);
    return true;
}

/* The program counter is two instructions ahead. */
uint32_t gba_instruction_address(struct console *console) {
    const struct ARMCore *cpu = &gba_of(console)->machine.cpu;
    return (uint32_t)cpu->gprs[ARM_PC] -
           2U * (cpu->executionMode == MODE_THUMB ? WORD_SIZE_THUMB : WORD_SIZE_ARM);
}

void gba_print(struct gba_console *self, uint16_t flags) {
    const struct GBA *board = &self->machine.board;
    char line[sizeof board->debugString + 2];
    if (self->console.is_watched && board->debug && GBADebugFlagsIsSend(flags)) {
        (void)snprintf(line, sizeof line, "%.*s\n", (int)sizeof board->debugString,
                       board->debugString);
        self->console.link->print(self->console.link, line);
    }
}
