/* A sprint runs whole instructions, ahead of the events, while nothing can disturb the CPU. This
 * header is its bus, its clock, and its watch for a loop that only waits.
 *
 * It leaves the machine just as the library's cycles would, down to the latches (`bus`, `index`,
 * `condition` and the cartridge's bus), and ends at any instruction that it cannot do so. */
#ifndef CONSOLE_GB_GB_SPRINT_H
#define CONSOLE_GB_GB_SPRINT_H

#include "console/gb/gb.h"
#include "console/mgba/dispatch.h"

enum { LONGEST_INSTRUCTION = 3 };

/* A stretch of ROM or RAM in which any instruction may begin. */
struct code_window {
    const uint8_t *bytes;
    uint16_t start;
    uint16_t size;
};

struct sprint {
    struct gb_console *self;
    struct SM83Core *cpu;
    struct code_window code;
    int cycles_left; /* before gb_console.sprint_end */
    uint16_t pc;
    uint8_t changes; /* not zero if RAM has changed since the last jump back */
};

/* gb_sprint.c. `cycles_left` includes the cycle that makes the access. */
struct code_window gb_find_code(struct gb_console *self, uint16_t pc);
uint8_t gb_sprint_load(struct gb_console *self, uint16_t address, int cycles_left);
void gb_sprint_store(struct gb_console *self, uint16_t address, int cycles_left);
/* After a jump back, with the PC in the CPU. Returns the cycles that whole turns would take. */
int gb_skip_turns(struct gb_console *self, int cycles_left);

/* gb_instructions.c. Returns the cycles that are left. */
int gb_run_instructions(struct gb_console *self, struct code_window code, int cycles);

/* null outside work RAM and high RAM. */
INLINE uint8_t *gb_plain_ram(struct gb_console *self, uint16_t address) {
    struct GBMemory *memory = &self->machine.board.memory;
    if (address >= GB_BASE_WORKING_RAM_BANK0 && address < GB_BASE_OAM) {
        uint8_t *bank = address & GB_SIZE_WORKING_RAM_BANK0 ? memory->wramBank : memory->wram;
        return &bank[address % GB_SIZE_WORKING_RAM_BANK0];
    }
    return address >= GB_BASE_HRAM && address < GB_BASE_IE ? &memory->hram[address - GB_BASE_HRAM]
                                                           : nullptr;
}

INLINE bool is_in_window(const struct sprint *sprint) {
    return (uint16_t)(sprint->pc - sprint->code.start) < sprint->code.size;
}

INLINE uint8_t code_at(const struct sprint *sprint, unsigned offset) {
    return sprint->code.bytes[sprint->pc - sprint->code.start + offset];
}

INLINE uint16_t word_operand(const struct sprint *sprint) {
    return (uint16_t)(code_at(sprint, 1) | code_at(sprint, 2) << 8);
}

/* Commits to an instruction, unless time is too short. Returns whether it did. */
INLINE bool begin(struct sprint *sprint, unsigned size, int cycles) {
    if (UNLIKELY(sprint->cycles_left < cycles)) {
        return false;
    }
    uint8_t last_byte = code_at(sprint, size - 1);
    sprint->cycles_left -= cycles;
    sprint->pc = (uint16_t)(sprint->pc + size);
    sprint->cpu->bus = last_byte;
    if (LIKELY(sprint->code.start < GB_BASE_VRAM)) {
        sprint->self->machine.board.memory.cartBus = last_byte;
        sprint->self->machine.board.memory.cartBusPc = (uint16_t)(sprint->pc - 1);
    }
    return true;
}

/* SC changes only with the port's interrupt, so it is not worth a stop. */
INLINE bool can_load(const struct sprint *sprint, uint16_t address) {
    return !gb_is_serial_register(address) ||
           (address == (GB_BASE_IO | GB_REG_SC) && !sprint->self->console.is_watched);
}

/* The other registers can move an event, or interrupt. */
INLINE bool can_store(uint16_t address) {
    unsigned reg = (unsigned)address - GB_BASE_IO;
    return address < GB_BASE_IO || (address >= GB_BASE_HRAM && address < GB_BASE_IE) ||
           reg == GB_REG_JOYP || (reg >= GB_REG_NR10 && reg <= GB_REG_WAVE_F) ||
           reg == GB_REG_SCY || (reg >= GB_REG_BGP && reg <= GB_REG_WX) || reg == GB_REG_VBK ||
           (reg >= GB_REG_BCPS && reg <= GB_REG_OCPD) || reg == GB_REG_SVBK;
}

/* In an instruction's last cycle. */
INLINE uint8_t load(struct sprint *sprint, uint16_t address) {
    struct SM83Core *cpu = sprint->cpu;
    const uint8_t *cell = gb_plain_ram(sprint->self, address);
    cpu->index = address;
    if (cell) {
        return cpu->bus = *cell;
    }
    cpu->pc = sprint->pc;
    cpu->bus = gb_sprint_load(sprint->self, address, sprint->cycles_left + 1);
    sprint->code.size = cpu->irqPending ? 0 : sprint->code.size; /* P1 can interrupt */
    return cpu->bus;
}

INLINE void store_in(struct sprint *sprint, uint8_t *cell, uint8_t value) {
    sprint->changes |= *cell ^ value;
    *cell = value;
}

/* In an instruction's last cycle. */
INLINE void store(struct sprint *sprint, uint16_t address, uint8_t value) {
    uint8_t *cell = gb_plain_ram(sprint->self, address);
    sprint->cpu->index = address;
    sprint->cpu->bus = value;
    if (cell) {
        store_in(sprint, cell, value);
        return;
    }
    sprint->cpu->pc = sprint->pc;
    gb_sprint_store(sprint->self, address, sprint->cycles_left + 1);
    if (address < GB_BASE_VRAM || address >= GB_BASE_EXTERNAL_RAM) { /* it may switch banks */
        sprint->code = gb_find_code(sprint->self, sprint->pc);
    }
}

INLINE void jump(struct sprint *sprint, uint16_t target) {
    sprint->pc = target;
    if (!is_in_window(sprint)) {
        sprint->cpu->memory.setActiveRegion(sprint->cpu, target);
        sprint->code = gb_find_code(sprint->self, target);
    }
}

INLINE void jump_and_look_for_loop(struct sprint *sprint, uint16_t target) {
    bool goes_back = target < sprint->pc;
    jump(sprint, target);
    if (goes_back && sprint->changes) {
        sprint->changes = 0;
        sprint->self->loop.steady_until = 0;
    } else if (goes_back) {
        sprint->cpu->pc = target;
        sprint->cycles_left -= gb_skip_turns(sprint->self, sprint->cycles_left);
    }
}

#endif
