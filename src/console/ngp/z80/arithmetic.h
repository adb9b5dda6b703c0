/* Arithmetic and logic, on bytes and on pairs. */
#ifndef CONSOLE_NGP_Z80_ARITHMETIC_H
#define CONSOLE_NGP_Z80_ARITHMETIC_H

#include "console/ngp/z80/flags.h"
#include "console/ngp/z80/operands.h"

enum { ALU_ADD, ALU_ADC, ALU_SUB, ALU_SBC, ALU_AND, ALU_XOR, ALU_OR, ALU_CP };
enum direction { ADDING, SUBTRACTING };

INLINE unsigned combine(unsigned left, enum direction direction, unsigned right) {
    return direction == SUBTRACTING ? left - right : left + right;
}

INLINE uint8_t sum_bytes(struct core *core, uint8_t left, enum direction direction, uint8_t right,
                         unsigned carry) {
    unsigned sum = combine(left, direction, right + carry);
    set_flags(core, result_flags((uint8_t)sum) | carry_flags(left ^ right ^ sum) |
                        flag_if(direction == SUBTRACTING, Z80_SUBTRACT));
    return (uint8_t)sum;
}

INLINE void accumulate(struct core *core, uint8_t opcode, uint8_t value) {
    struct z80 *z80 = core->z80;
    unsigned carry = variant_bit(opcode) ? old_flags(core, Z80_CARRY) : 0;
    switch (middle_field(opcode)) {
    case ALU_ADD:
    case ALU_ADC:
        z80->a = sum_bytes(core, z80->a, ADDING, value, carry);
        break;
    case ALU_SUB:
    case ALU_SBC:
        z80->a = sum_bytes(core, z80->a, SUBTRACTING, value, carry);
        break;
    case ALU_AND:
        z80->a &= value;
        set_flags(core, logic_flags(z80->a) | Z80_HALF_CARRY);
        break;
    case ALU_XOR:
        z80->a ^= value;
        set_flags(core, logic_flags(z80->a));
        break;
    case ALU_OR:
        z80->a |= value;
        set_flags(core, logic_flags(z80->a));
        break;
    case ALU_CP:
    default:
        sum_bytes(core, z80->a, SUBTRACTING, value, 0);
        amend_flags(core, FLAGS_XY, value);
        break;
    }
}

INLINE void accumulate_operand(struct core *core, uint8_t opcode) {
    accumulate(core, opcode, read_operand(core, low_field(opcode)));
}

INLINE void accumulate_immediate(struct core *core, uint8_t opcode) {
    accumulate(core, opcode, fetch_byte(core));
}

INLINE uint8_t count_byte(struct core *core, uint8_t value, enum direction direction) {
    unsigned carry = old_flags(core, Z80_CARRY);
    uint8_t result = sum_bytes(core, value, direction, 1, 0);
    amend_flags(core, Z80_CARRY, carry);
    return result;
}

/* INC and DEC. */
INLINE void count_operand(struct core *core, uint8_t opcode) {
    enum direction direction = opcode & 1 ? SUBTRACTING : ADDING;
    if (middle_field(opcode) == OPERAND_MEMORY) {
        uint16_t address = memory_operand(core, DISPLACEMENT_TIME);
        uint8_t value = read_byte(core, address);
        spend(core, 1);
        write_byte(core, address, count_byte(core, value, direction));
    } else {
        uint8_t *target = named_register(core, middle_field(opcode));
        *target = count_byte(core, *target, direction);
    }
}

INLINE void count_pair(struct core *core, uint8_t opcode) {
    uint16_t *pair = named_pair(core, opcode);
    *pair = (uint16_t)combine(*pair, variant_bit(opcode) ? SUBTRACTING : ADDING, 1);
    spend(core, 2);
}

/* Returns the flags, which but for Z are those of the high bytes. */
INLINE unsigned sum_into_hl(struct core *core, enum direction direction, uint16_t right,
                            unsigned carry) {
    uint16_t left = *core->hl;
    unsigned sum = combine(left, direction, right + carry);
    *core->hl = (uint16_t)sum;
    core->z80->wz = (uint16_t)(left + 1);
    spend(core, 7);
    return (sum >> 8 & (Z80_SIGN | FLAGS_XY)) | flag_if((uint16_t)sum == 0, Z80_ZERO) |
           carry_flags((left ^ right ^ sum) >> 8) | flag_if(direction == SUBTRACTING, Z80_SUBTRACT);
}

INLINE void add_pair(struct core *core, uint8_t opcode) {
    unsigned flags = sum_into_hl(core, ADDING, *named_pair(core, opcode), 0);
    amend_flags(core, (uint8_t)~FLAGS_SZP, flags);
}

/* ADC HL and SBC HL. */
INLINE void sum_pair_with_carry(struct core *core, uint8_t opcode) {
    set_flags(core, sum_into_hl(core, variant_bit(opcode) ? ADDING : SUBTRACTING,
                                *named_pair(core, opcode), old_flags(core, Z80_CARRY)));
}

INLINE void negate(struct core *core) {
    core->z80->a = sum_bytes(core, 0, SUBTRACTING, core->z80->a, 0);
}

INLINE void complement(struct core *core) {
    core->z80->a = (uint8_t)~core->z80->a;
    set_flags(core, old_flags(core, FLAGS_SZP | Z80_CARRY) | (core->z80->a & FLAGS_XY) |
                        Z80_HALF_CARRY | Z80_SUBTRACT);
}

INLINE void decimal_adjust(struct core *core) {
    uint8_t before = core->z80->a;
    bool low_overflowed = old_flags(core, Z80_HALF_CARRY) || (before & 0x0F) > 9;
    bool high_overflowed = old_flags(core, Z80_CARRY) || before > 0x99;
    unsigned correction = (low_overflowed ? 0x06U : 0) | (high_overflowed ? 0x60U : 0);
    unsigned subtracted = old_flags(core, Z80_SUBTRACT);
    uint8_t after = (uint8_t)combine(before, subtracted ? SUBTRACTING : ADDING, correction);
    core->z80->a = after;
    set_flags(core, logic_flags(after) | ((before ^ after) & Z80_HALF_CARRY) | subtracted |
                        flag_if(high_overflowed, Z80_CARRY));
}

/* SCF and CCF. X and Y come from A, on top of their old values unless those are fresh. */
INLINE void change_carry(struct core *core, uint8_t opcode) {
    bool clears = variant_bit(opcode) && old_flags(core, Z80_CARRY);
    unsigned leaked = (core->z80->f ^ core->previous_q) | core->z80->a;
    set_flags(core, old_flags(core, FLAGS_SZP) | (leaked & FLAGS_XY) |
                        (clears ? Z80_HALF_CARRY : Z80_CARRY));
}

#endif
