/* Multiplying and dividing. The size is the source's, and the target is twice as wide. */
#include "console/ngp/cpu/step.h"

INLINE struct step widened(struct step step) {
    step.size = step.size == 1 ? 2 : 4;
    return step;
}

INLINE uint32_t signed_product(uint32_t a, uint32_t b, unsigned size) {
    return (uint32_t)sign_extended(a, size) * (uint32_t)sign_extended(b, size);
}

OPERATION_WITH(mul, FROM_MEMORY) {
    set_target(widened(step), target(step) * source(step));
}

OPERATION_WITH(muls, FROM_MEMORY) {
    set_target(widened(step), signed_product(target(step), source(step), step.size));
}

REGISTER_OPERATION(mula) {
    struct cpu *cpu = step.cpu;
    uint32_t a = read_memory(step, get_register(cpu, in_bank(cpu, BANK_XDE), 4), 2);
    uint32_t b = read_memory(step, get_register(cpu, in_bank(cpu, BANK_XHL), 4), 2);
    struct step wide = widened(step);
    set_target(wide, sum(wide, target(wide), signed_product(a, b, 2), 0, FLAG_S | FLAG_Z | FLAG_V));
    move_register(cpu, in_bank(cpu, BANK_XHL), 4, (uint32_t)-2);
}

struct division {
    uint32_t quotient;
    uint32_t remainder;
};

/* What the chip's non-restoring divider leaves when the quotient does not fit. */
static struct division overflowed(uint32_t dividend, uint32_t divisor, unsigned bits) {
    uint32_t negative = 1U << bits;
    struct division result = {0, (dividend >> bits) - divisor};
    for (unsigned bit = bits; bit-- > 0;) {
        uint32_t shifted = result.remainder << 1 | (dividend >> bit & 1);
        result.remainder = result.remainder & negative ? shifted + divisor : shifted - divisor;
        result.quotient = result.quotient << 1 | !(result.remainder & negative);
    }
    result.remainder += result.remainder & negative ? divisor : 0;
    return result;
}

INLINE void set_division(struct step step, struct division result, bool overflow) {
    uint64_t remainder = (uint64_t)result.remainder << 8 * step.size;
    set_target(widened(step), (uint32_t)remainder | (result.quotient & mask_of(step.size)));
    set_flags(step, FLAG_V, flag_if(overflow, FLAG_V));
}

INLINE unsigned half_bits(struct step step) {
    return 4 * widened(step).size;
}

OPERATION_WITH(div, FROM_MEMORY) {
    uint32_t divisor = source(step);
    uint32_t dividend = target(widened(step));
    if (dividend >> half_bits(step) >= divisor) {
        set_division(step, overflowed(dividend, divisor, half_bits(step)), true);
    } else {
        set_division(step, (struct division){dividend / divisor, dividend % divisor}, false);
    }
}

OPERATION_WITH(divs, FROM_MEMORY) {
    int64_t divisor = sign_extended(source(step), step.size);
    int64_t dividend = sign_extended(target(widened(step)), widened(step).size);
    if (divisor == 0) {
        set_division(step, overflowed(target(widened(step)), 0, half_bits(step)), true);
        return;
    }
    struct division result = {(uint32_t)(dividend / divisor), (uint32_t)(dividend % divisor)};
    set_division(step, result, dividend / divisor != sign_extended(result.quotient, step.size));
}
