/* Jumps, calls and conditions. */
#include "console/ngp/byte_table.h"
#include "console/ngp/cpu/step.h"

/* States that a conditional instruction takes beyond its least, if it is taken. */
enum { JUMP_STATES = 3, DJNZ_STATES = 2, CALL_STATES = 8, RETURN_STATES = 8 };

/* A bit for each condition that holds with these flags. The upper eight are the opposites. */
#define HAS(f, flag) (((f) & FLAG_##flag) != 0)
#define IS_LESS(f) (HAS(f, S) ^ HAS(f, V))
#define LOWER_CONDITIONS(f)                                                                        \
    (IS_LESS(f) << 1 | (IS_LESS(f) | HAS(f, Z)) << 2 | (HAS(f, C) | HAS(f, Z)) << 3 |              \
     HAS(f, V) << 4 | HAS(f, S) << 5 | HAS(f, Z) << 6 | HAS(f, C) << 7)
#define CONDITIONS(f) (LOWER_CONDITIONS(f) * 0x0101 ^ 0xFF00)

INLINE bool condition_holds(struct step step) {
    static const uint16_t conditions[] = {FOR_EACH_BYTE(CONDITIONS)};
    return conditions[flags(step)] >> (step.instruction->opcode & 15) & 1;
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
