/* Jumps, calls and conditions. */
#include "console/ngp/cpu/step.h"

/* States that a conditional instruction takes beyond its least, if it is taken. */
enum { JUMP_STATES = 3, DJNZ_STATES = 2, CALL_STATES = 8, RETURN_STATES = 8 };

/* Truth tables, with a bit for each of the 16 combinations of these four flags. */
enum { IF_C = 0xAAAA, IF_V = 0xCCCC, IF_Z = 0xF0F0, IF_S = 0xFF00, IF_LESS = IF_S ^ IF_V };

/* The upper eight conditions are the opposites of the lower. */
INLINE bool condition_holds(struct step step) {
    static const uint16_t tables[] = {0,    IF_LESS, IF_LESS | IF_Z, IF_C | IF_Z,
                                      IF_V, IF_S,    IF_Z,           IF_C};
    unsigned combination = (flags(step) & (FLAG_S | FLAG_Z)) >> 4 | (flags(step) & FLAG_V) >> 1 |
                           (flags(step) & FLAG_C);
    unsigned condition = step.instruction->opcode;
    return ((unsigned)tables[condition & 7] >> combination ^ condition >> 3) & 1;
}

INLINE void branch(struct step step, uint32_t address) {
    step.pace->went_back = (address & ADDRESS_MASK) < step.pace->pc;
    jump(step, address);
}

INLINE uint32_t relative_address(struct step step) {
    return step.pace->pc + step.instruction->immediate;
}

INLINE void call(struct step step, uint32_t address) {
    push(step, 4, step.pace->pc);
    jump(step, address);
}

REGISTER_OPERATION(nop) {
    (void)step;
}

REGISTER_OPERATION(jp) {
    branch(step, step.instruction->immediate);
}

OPERATION_WITH(jp_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step, JUMP_STATES);
        branch(step, step.address);
    }
}

REGISTER_OPERATION(jr_if) {
    if (condition_holds(step)) {
        spend_states(step, JUMP_STATES);
        branch(step, relative_address(step));
    }
}

REGISTER_OPERATION(djnz) {
    if (move_register(step.cpu, step.instruction->target, step.size, UINT32_MAX) != 1) {
        spend_states(step, DJNZ_STATES);
        jump(step, relative_address(step));
    }
}

REGISTER_OPERATION(call) {
    call(step, step.instruction->immediate);
}

OPERATION_WITH(call_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step, CALL_STATES);
        call(step, step.address);
    }
}

REGISTER_OPERATION(calr) {
    call(step, relative_address(step));
}

/* RETD is the same, with bytes to drop from the stack. */
REGISTER_OPERATION(ret) {
    jump(step, pop(step, 4));
    move_register(step.cpu, FILE_XSP, 4, step.instruction->immediate);
}

OPERATION_WITH(ret_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step, RETURN_STATES);
        jump(step, pop(step, 4));
    }
}

REGISTER_OPERATION(scc) {
    set_target(step, condition_holds(step));
}
