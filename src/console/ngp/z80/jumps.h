/* Jumps, calls and returns. */
#ifndef CONSOLE_NGP_Z80_JUMPS_H
#define CONSOLE_NGP_Z80_JUMPS_H

#include "console/ngp/z80/flags.h"
#include "console/ngp/z80/idle_loop.h"
#include "console/ngp/z80/operands.h"

/* NZ, Z, NC, C, PO, PE, P, M. */
INLINE bool holds(const struct core *core, unsigned condition) {
    static const uint8_t flags[] = {Z80_ZERO, Z80_CARRY, Z80_PARITY, Z80_SIGN};
    return (old_flags(core, flags[condition / 2]) != 0) == condition % 2;
}

INLINE void go_to(struct core *core, uint16_t target) {
    core->pc = core->z80->wz = target;
}

INLINE void jump_to(struct core *core, uint16_t target) {
    bool backwards = target < core->pc;
    core->pc = target;
    if (backwards) {
        watch_for_idle_loop(core);
    }
}

/* The target passes through WZ even if the jump or call is not taken. */
INLINE uint16_t fetch_target(struct core *core) {
    core->z80->wz = fetch_word(core);
    return core->z80->wz;
}

INLINE void jump(struct core *core) {
    jump_to(core, fetch_target(core));
}

INLINE void jump_if(struct core *core, uint8_t opcode) {
    uint16_t target = fetch_target(core);
    if (holds(core, middle_field(opcode))) {
        jump_to(core, target);
    }
}

INLINE void jump_to_hl(struct core *core) {
    jump_to(core, *core->hl);
}

INLINE uint16_t relative_target(struct core *core, uint8_t displacement) {
    spend(core, DISPLACEMENT_TIME);
    core->z80->wz = (uint16_t)(core->pc + (int8_t)displacement);
    return core->z80->wz;
}

INLINE void jump_relative(struct core *core) {
    jump_to(core, relative_target(core, fetch_byte(core)));
}

/* JR has only the first four conditions. */
INLINE void jump_relative_if(struct core *core, uint8_t opcode) {
    uint8_t displacement = fetch_byte(core);
    if (holds(core, middle_field(opcode) % 4)) {
        jump_to(core, relative_target(core, displacement));
    }
}

/* DJNZ. A loop that counts is not idle, so this one is not watched. */
INLINE void count_down_and_jump(struct core *core) {
    spend(core, 1);
    uint8_t displacement = fetch_byte(core);
    if (--core->z80->b != 0) {
        core->pc = relative_target(core, displacement);
    }
}

INLINE void call_to(struct core *core, uint16_t target) {
    push(core, core->pc);
    go_to(core, target);
}

INLINE void call(struct core *core) {
    call_to(core, fetch_word(core));
}

INLINE void call_if(struct core *core, uint8_t opcode) {
    uint16_t target = fetch_target(core);
    if (holds(core, middle_field(opcode))) {
        call_to(core, target);
    }
}

INLINE void restart(struct core *core, uint8_t opcode) {
    call_to(core, (uint16_t)(8 * middle_field(opcode)));
}

INLINE void return_from_call(struct core *core) {
    go_to(core, pop(core));
}

INLINE void return_if(struct core *core, uint8_t opcode) {
    spend(core, 1);
    if (holds(core, middle_field(opcode))) {
        return_from_call(core);
    }
}

#endif
