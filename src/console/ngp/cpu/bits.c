/* Operations on single bits and on the carry flag. */
#include "console/ngp/cpu/step.h"

/* A byte has no bits 8 to 15: they read as 0, and writing them does nothing. */
INLINE uint32_t chosen_bit(struct step step) {
    return 1U << small_source(step);
}

INLINE unsigned carry_from_bit(struct step step) {
    return flag_if(target(step) & chosen_bit(step), FLAG_C);
}

INLINE void test_bit(struct step step, uint32_t value) {
    set_flags(step, FLAG_Z | FLAG_H | FLAG_N,
              flag_if(!(value & chosen_bit(step)), FLAG_Z) | FLAG_H);
}

OPERATION_WITH(bit, TO_MEMORY) {
    test_bit(step, target(step));
}

OPERATION_WITH(res, TO_MEMORY) {
    set_target(step, target(step) & ~chosen_bit(step));
}

OPERATION_WITH(set, TO_MEMORY) {
    set_target(step, target(step) | chosen_bit(step));
}

OPERATION_WITH(chg, TO_MEMORY) {
    set_target(step, target(step) ^ chosen_bit(step));
}

OPERATION_WITH(tset, TO_MEMORY) {
    uint32_t value = target(step);
    test_bit(step, value);
    set_target(step, value | chosen_bit(step));
}

OPERATION_WITH(andcf, TO_MEMORY) {
    set_flags(step, FLAG_C, flags(step) & carry_from_bit(step));
}

OPERATION_WITH(orcf, TO_MEMORY) {
    set_flags(step, FLAG_C, flags(step) | carry_from_bit(step));
}

OPERATION_WITH(xorcf, TO_MEMORY) {
    set_flags(step, FLAG_C, flags(step) ^ carry_from_bit(step));
}

OPERATION_WITH(ldcf, TO_MEMORY) {
    set_flags(step, FLAG_C, carry_from_bit(step));
}

OPERATION_WITH(stcf, TO_MEMORY) {
    uint32_t others = target(step) & ~chosen_bit(step);
    set_target(step, flags(step) & FLAG_C ? others | chosen_bit(step) : others);
}

REGISTER_OPERATION(rcf) {
    set_flags(step, FLAG_H | FLAG_N | FLAG_C, 0);
}

REGISTER_OPERATION(scf) {
    set_flags(step, FLAG_H | FLAG_N | FLAG_C, FLAG_C);
}

REGISTER_OPERATION(ccf) {
    set_flags(step, FLAG_N | FLAG_C, ~flags(step) & FLAG_C);
}

REGISTER_OPERATION(zcf) {
    set_flags(step, FLAG_N | FLAG_C, flag_if(!(flags(step) & FLAG_Z), FLAG_C));
}

INLINE void search_for_one(struct step step, bool from_the_top) {
    uint32_t value = source(step);
    if (value) {
        int bit = from_the_top ? 31 - __builtin_clz(value) : __builtin_ctz(value);
        set_register(step.cpu, step.instruction->target, 1, (uint32_t)bit);
    }
    set_flags(step, FLAG_V, flag_if(!value, FLAG_V));
}

REGISTER_OPERATION(bs1f) {
    search_for_one(step, false);
}

REGISTER_OPERATION(bs1b) {
    search_for_one(step, true);
}

REGISTER_OPERATION(mirr) {
    uint32_t mirrored = 0;
    for (unsigned bit = 0; bit <= top_bit_of(step.size); bit++) {
        mirrored = mirrored << 1 | (target(step) >> bit & 1);
    }
    set_target(step, mirrored);
}
