/* Adding and subtracting, and the instructions that adjust a register. */
#include "console/ngp/cpu/step.h"

OPERATION(add) {
    set_target(step, sum(step, target(step), source(step), 0, ALL_FLAGS));
}

OPERATION(adc) {
    set_target(step, sum(step, target(step), source(step), flags(step) & FLAG_C, ALL_FLAGS));
}

OPERATION(sub) {
    set_target(step, difference(step, target(step), source(step), 0, ALL_FLAGS));
}

OPERATION(sbc) {
    set_target(step, difference(step, target(step), source(step), flags(step) & FLAG_C, ALL_FLAGS));
}

OPERATION(cp) {
    difference(step, target(step), source(step), 0, ALL_FLAGS);
}

/* Counting leaves the carry alone, and in a register wider than a byte, every flag. */
INLINE unsigned flags_of_counting(struct step step) {
    return step.form == IN_REGISTERS && step.size > 1 ? 0 : ALL_FLAGS & ~FLAG_C;
}

OPERATION_WITH(inc, TO_MEMORY) {
    set_target(step, sum(step, target(step), source(step), 0, flags_of_counting(step)));
}

OPERATION_WITH(dec, TO_MEMORY) {
    set_target(step, difference(step, target(step), source(step), 0, flags_of_counting(step)));
}

REGISTER_OPERATION(neg) {
    set_target(step, difference(step, 0, target(step), 0, ALL_FLAGS));
}

REGISTER_OPERATION(daa) {
    uint32_t value = target(step);
    bool carry = (flags(step) & FLAG_C) || value > 0x99;
    bool half_carry = (flags(step) & FLAG_H) || (value & 0x0F) > 9;
    uint32_t correction = (carry ? 0x60U : 0) | (half_carry ? 0x06U : 0);
    uint32_t result = flags(step) & FLAG_N ? value - correction : value + correction;
    set_flags(step, ALL_FLAGS & ~FLAG_N,
              sign_zero_and_parity(result, 1) | ((value ^ result) & FLAG_H) |
                  flag_if(carry, FLAG_C));
    set_target(step, result);
}

INLINE unsigned half_size(struct step step) {
    return (step.size + 1) / 2;
}

REGISTER_OPERATION(extz) {
    set_target(step, get_register(step.cpu, step.instruction->target, half_size(step)));
}

REGISTER_OPERATION(exts) {
    uint32_t half = get_register(step.cpu, step.instruction->target, half_size(step));
    set_target(step, (uint32_t)sign_extended(half, half_size(step)));
}

REGISTER_OPERATION(paa) {
    set_target(step, target(step) + (target(step) & 1));
}

/* The stride is 1, 2 or 4, and the operand is the modulus less the stride. */
INLINE uint32_t stride(struct step step) {
    return 1U << (step.instruction->opcode & 3);
}

REGISTER_OPERATION(minc) {
    uint32_t last = source(step);
    set_target(step, target(step) + ((target(step) & last) == last ? -last : stride(step)));
}

REGISTER_OPERATION(mdec) {
    uint32_t last = source(step);
    set_target(step, target(step) + (target(step) & last ? -stride(step) : last));
}
