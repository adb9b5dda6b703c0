/* Bitwise operations, shifts and rotations. */
#include "console/ngp/cpu/step.h"

INLINE void set_result(struct step step, uint32_t result, unsigned other_flags) {
    set_flags(step, ALL_FLAGS, sign_zero_and_parity(result, step.size) | other_flags);
    set_target(step, result);
}

OPERATION(and) {
    set_result(step, target(step) & source(step), FLAG_H);
}

OPERATION(or) {
    set_result(step, target(step) | source(step), 0);
}

OPERATION(xor) {
    set_result(step, target(step) ^ source(step), 0);
}

REGISTER_OPERATION(cpl) {
    set_target(step, ~target(step));
    set_flags(step, FLAG_H | FLAG_N, FLAG_H | FLAG_N);
}

/* From 1 to 16. The shifter moves four places in a state. */
INLINE unsigned take_distance(struct step step) {
    unsigned distance = ((small_source(step) - 1) & 15) + 1;
    spend_states(step, distance / 4);
    return distance;
}

INLINE uint64_t rotated_left(uint64_t value, unsigned distance, unsigned width) {
    distance %= width;
    return (value << distance | value >> (width - distance)) & ((UINT64_C(1) << width) - 1);
}

INLINE uint64_t rotated_right(uint64_t value, unsigned distance, unsigned width) {
    return rotated_left(value, width - distance % width, width);
}

OPERATION_WITH(rlc, TO_MEMORY) {
    uint32_t result = (uint32_t)rotated_left(target(step), take_distance(step), 8 * step.size);
    set_result(step, result, result & FLAG_C);
}

OPERATION_WITH(rrc, TO_MEMORY) {
    uint32_t result = (uint32_t)rotated_right(target(step), take_distance(step), 8 * step.size);
    set_result(step, result, result >> top_bit_of(step.size));
}

/* Here the carry is one more bit, above the operand's. */
INLINE uint64_t target_and_carry(struct step step) {
    return (uint64_t)(flags(step) & FLAG_C) << 8 * step.size | target(step);
}

INLINE void set_result_and_carry(struct step step, uint64_t result) {
    set_result(step, (uint32_t)result, result >> 8 * step.size & FLAG_C);
}

OPERATION_WITH(rl, TO_MEMORY) {
    unsigned width = 8 * step.size + 1;
    set_result_and_carry(step, rotated_left(target_and_carry(step), take_distance(step), width));
}

OPERATION_WITH(rr, TO_MEMORY) {
    unsigned width = 8 * step.size + 1;
    set_result_and_carry(step, rotated_right(target_and_carry(step), take_distance(step), width));
}

OPERATION_WITH(sll, TO_MEMORY) {
    set_result_and_carry(step, (uint64_t)target(step) << take_distance(step));
}

INLINE void shift_right(struct step step, int64_t value) {
    value >>= take_distance(step) - 1;
    set_result(step, (uint32_t)(value >> 1), value & FLAG_C);
}

OPERATION_WITH(sra, TO_MEMORY) {
    shift_right(step, sign_extended(target(step), step.size));
}

OPERATION_WITH(srl, TO_MEMORY) {
    shift_right(step, target(step));
}

/* The low digit of A and the two digits in memory go round together. */
INLINE void rotate_digits(struct step step, unsigned distance) {
    uint32_t a = source(step);
    uint32_t digits = (uint32_t)rotated_left((a & 0x0F) << 8 | target(step), distance, 12);
    a = (a & 0xF0) | digits >> 8;
    set_target(step, digits);
    set_register(step.cpu, step.instruction->source, 1, a);
    set_flags(step, ALL_FLAGS & ~FLAG_C, sign_zero_and_parity(a, 1));
}

OPERATION_WITH(rld, TO_MEMORY) {
    rotate_digits(step, 4);
}

OPERATION_WITH(rrd, TO_MEMORY) {
    rotate_digits(step, 8);
}
