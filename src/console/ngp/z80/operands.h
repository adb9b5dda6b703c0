/* The fields of an opcode, and the registers and memory that they name.
 *
 *   bits 7-6  quarter
 *   bits 5-3  middle: an operand, operation, condition or bit; or else a pair (5-4) and a variant
 *   bits 2-0  low: an operand, or a column of the opcode map
 */
#ifndef CONSOLE_NGP_Z80_OPERANDS_H
#define CONSOLE_NGP_Z80_OPERANDS_H

#include "console/ngp/z80/core.h"

/* B, C, D, E, H, L, (HL), A. */
enum { OPERAND_H = 4, OPERAND_L = 5, OPERAND_MEMORY = 6 };
enum { PAIR_BC, PAIR_DE, PAIR_HL, PAIR_SP_OR_AF };

/* Adding a displacement to IX or IY takes this long, unless it overlaps another fetch. */
enum { DISPLACEMENT_TIME = 5 };

INLINE unsigned quarter_field(uint8_t opcode) {
    return opcode >> 6;
}

INLINE unsigned middle_field(uint8_t opcode) {
    return opcode >> 3 & 7;
}

INLINE unsigned low_field(uint8_t opcode) {
    return opcode & 7;
}

INLINE unsigned pair_field(uint8_t opcode) {
    return opcode >> 4 & 3;
}

INLINE bool variant_bit(uint8_t opcode) {
    return opcode >> 3 & 1;
}

/* H and L are themselves here, whatever the prefix. Not for OPERAND_MEMORY. */
INLINE uint8_t *plain_register(struct core *core, unsigned operand) {
#define AT(name) offsetof(struct z80, name)
    static const uint8_t offsets[] = {AT(b), AT(c), AT(d), AT(e), AT(h), AT(l), 0, AT(a)};
#undef AT
    return (uint8_t *)core->z80 + offsets[operand];
}

/* After a prefix, H and L are the halves of IX or IY. */
INLINE uint8_t *named_register(struct core *core, unsigned operand) {
    if (operand == OPERAND_H || operand == OPERAND_L) {
        return (uint8_t *)core->hl + (operand == OPERAND_H);
    }
    return plain_register(core, operand);
}

INLINE uint16_t *named_pair(struct core *core, uint8_t opcode) {
    switch (pair_field(opcode)) {
    case PAIR_BC:
        return &core->z80->bc;
    case PAIR_DE:
        return &core->z80->de;
    case PAIR_HL:
        return core->hl;
    default:
        return &core->z80->sp;
    }
}

INLINE uint16_t *stacked_pair(struct core *core, uint8_t opcode) {
    return pair_field(opcode) == PAIR_SP_OR_AF ? &core->z80->af : named_pair(core, opcode);
}

/* HL, or after a prefix IX+d or IY+d, for which it fetches d and spends `adding_time`. */
INLINE uint16_t memory_operand(struct core *core, unsigned adding_time) {
    if (!core->indexed) {
        return *core->hl;
    }
    int8_t displacement = (int8_t)fetch_byte(core);
    spend(core, adding_time);
    core->z80->wz = (uint16_t)(*core->hl + displacement);
    return core->z80->wz;
}

INLINE uint8_t read_operand(struct core *core, unsigned operand) {
    if (operand == OPERAND_MEMORY) {
        return read_byte(core, memory_operand(core, DISPLACEMENT_TIME));
    }
    return *named_register(core, operand);
}

#endif
