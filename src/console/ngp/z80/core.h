/* What every instruction works with: the state of one run, and the bus cycles.
 *
 * Instructions have no table of timings. Each bus cycle adds its own T-states, and spend() adds
 * the ones in which the bus is quiet. Everything is inlined into z80_run(), where `struct core`
 * dissolves into host registers. */
#ifndef CONSOLE_NGP_Z80_CORE_H
#define CONSOLE_NGP_Z80_CORE_H

#include "base/inlining.h"
#include "console/ngp/z80/z80.h"

enum {
    OPCODE_CYCLE = 4,
    MEMORY_CYCLE = 3,
    PORT_CYCLE = 4,
    R_COUNTER = 0x7F /* bit 7 of R does not count */
};

struct core {
    struct z80 *z80;
    struct z80_bus *bus;

    /* These four stand in for the fields of `z80` until the run ends. */
    uint64_t clock;
    uint16_t pc;
    uint8_t refreshes; /* the counting bits of R, and one to be ignored */
    uint8_t q;

    uint64_t stretch_end; /* instructions follow each other until then, with no other check */
    uint8_t previous_q;
    bool indexed;
    uint16_t *hl; /* IX or IY if `indexed` */
};

INLINE void spend(struct core *core, unsigned t_states) {
    core->clock += t_states;
}

/* Has the interrupts, HALT and `until` looked at again after this step. */
INLINE void end_stretch(struct core *core) {
    core->stretch_end = 0;
}

INLINE void end_stretch_as(struct core *core, enum z80_last_step step) {
    core->z80->last_step = (uint8_t)step;
    end_stretch(core);
}

INLINE void note_activity(struct core *core) {
    core->bus->watch.quiet_jumps = 0;
}

INLINE uint8_t current_r(const struct core *core) {
    return (uint8_t)((core->z80->r & ~R_COUNTER) | (core->refreshes & R_COUNTER));
}

INLINE void prepare_for_side_effects(struct core *core) {
    core->z80->clock = core->clock;
    note_activity(core);
    end_stretch(core);
}

INLINE uint8_t peek(const struct core *core, uint16_t address) {
    struct z80_bus *bus = core->bus;
    if (USUALLY(address < bus->ram_end)) {
        return bus->ram[address & bus->ram_mask];
    }
    return bus->read(bus, address);
}

INLINE uint8_t read_byte(struct core *core, uint16_t address) {
    spend(core, MEMORY_CYCLE);
    return peek(core, address);
}

INLINE void write_byte(struct core *core, uint16_t address, uint8_t value) {
    struct z80_bus *bus = core->bus;
    if (USUALLY(address < bus->ram_end)) {
        uint8_t *cell = &bus->ram[address & bus->ram_mask];
        if (*cell != value) {
            note_activity(core);
        }
        *cell = value;
    } else {
        prepare_for_side_effects(core);
        bus->write(bus, address, value);
    }
    spend(core, MEMORY_CYCLE);
}

INLINE uint8_t read_port(struct core *core, uint16_t port) {
    spend(core, PORT_CYCLE);
    return core->bus->in(core->bus, port);
}

INLINE void write_port(struct core *core, uint16_t port, uint8_t value) {
    prepare_for_side_effects(core);
    core->bus->out(core->bus, port, value);
    spend(core, PORT_CYCLE);
}

INLINE uint16_t word_of(uint8_t high, uint8_t low) {
    return (uint16_t)(high << 8 | low);
}

INLINE uint8_t high_byte(uint16_t word) {
    return (uint8_t)(word >> 8);
}

INLINE uint16_t read_word(struct core *core, uint16_t address) {
    uint8_t low = read_byte(core, address);
    return word_of(read_byte(core, (uint16_t)(address + 1)), low);
}

INLINE void write_word(struct core *core, uint16_t address, uint16_t value) {
    write_byte(core, address, (uint8_t)value);
    write_byte(core, (uint16_t)(address + 1), high_byte(value));
}

/* The timing of an M1 cycle, which also refreshes a row of memory. */
INLINE void spend_opcode_cycles(struct core *core, uint64_t count) {
    core->clock += count * OPCODE_CYCLE;
    core->refreshes = (uint8_t)(core->refreshes + count);
}

INLINE uint8_t fetch_opcode(struct core *core) {
    spend_opcode_cycles(core, 1);
    return peek(core, core->pc++);
}

INLINE uint8_t fetch_byte(struct core *core) {
    return read_byte(core, core->pc++);
}

INLINE uint16_t fetch_word(struct core *core) {
    uint8_t low = fetch_byte(core);
    return word_of(fetch_byte(core), low);
}

INLINE void push(struct core *core, uint16_t value) {
    uint16_t sp = core->z80->sp;
    core->z80->sp = (uint16_t)(sp - 2);
    spend(core, 1);
    write_byte(core, (uint16_t)(sp - 1), high_byte(value));
    write_byte(core, (uint16_t)(sp - 2), (uint8_t)value);
}

INLINE uint16_t pop(struct core *core) {
    uint16_t sp = core->z80->sp;
    core->z80->sp = (uint16_t)(sp + 2);
    return read_word(core, sp);
}

#endif
