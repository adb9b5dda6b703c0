/* The pieces that the flags of a result are put together from. */
#ifndef CONSOLE_NGP_Z80_FLAGS_H
#define CONSOLE_NGP_Z80_FLAGS_H

#include "console/ngp/z80/core.h"

enum { FLAGS_XY = Z80_X | Z80_Y, FLAGS_SZP = Z80_SIGN | Z80_ZERO | Z80_PARITY };

INLINE void set_flags(struct core *core, unsigned flags) {
    core->z80->f = core->q = (uint8_t)flags;
}

INLINE unsigned old_flags(const struct core *core, unsigned mask) {
    return core->z80->f & mask;
}

/* Takes the flags in `mask` from `flags`, and keeps the others. */
INLINE void amend_flags(struct core *core, unsigned mask, unsigned flags) {
    set_flags(core, old_flags(core, ~mask) | (flags & mask));
}

INLINE unsigned flag_if(bool condition, unsigned flag) {
    return condition * flag;
}

/* S, Z, X and Y. */
INLINE unsigned result_flags(uint8_t result) {
    return (result & (Z80_SIGN | FLAGS_XY)) | flag_if(result == 0, Z80_ZERO);
}

INLINE unsigned parity_flag(uint8_t value) {
    return flag_if(!__builtin_parity(value), Z80_PARITY);
}

INLINE unsigned logic_flags(uint8_t result) {
    return result_flags(result) | parity_flag(result);
}

/* H, V and C. `carries` is the two bytes and their unclipped sum or difference XORed together,
 * which leaves in each bit the carry into it. */
INLINE unsigned carry_flags(unsigned carries) {
    unsigned into_sign = carries >> 7 & 1;
    unsigned out_of_sign = carries >> 8 & 1;
    return (carries & Z80_HALF_CARRY) | (into_sign ^ out_of_sign) * Z80_PARITY | out_of_sign;
}

#endif
