/* Rotations, shifts and single bits: the CB page, and its relatives that work on A. */
#ifndef CONSOLE_NGP_Z80_BITS_H
#define CONSOLE_NGP_Z80_BITS_H

#include "console/ngp/z80/flags.h"
#include "console/ngp/z80/operands.h"

enum { BITS_SHIFT, BITS_TEST, BITS_RESET, BITS_SET };

/* Each comes in a left and a right variant. */
enum { ROTATE_CIRCULAR, ROTATE_THROUGH_CARRY, SHIFT_ARITHMETIC, SHIFT_LOGICAL };

struct shifted {
    uint8_t value;
    unsigned carry;
};

INLINE struct shifted shift(const struct core *core, uint8_t opcode, uint8_t value) {
    bool rightwards = variant_bit(opcode);
    unsigned leaving = rightwards ? value & 1 : value >> 7;
    unsigned entering;
    switch (pair_field(opcode)) {
    case ROTATE_CIRCULAR:
        entering = leaving;
        break;
    case ROTATE_THROUGH_CARRY:
        entering = old_flags(core, Z80_CARRY);
        break;
    case SHIFT_ARITHMETIC:
        entering = rightwards ? value >> 7 : 0;
        break;
    case SHIFT_LOGICAL:
    default:
        entering = !rightwards; /* the undocumented SLL shifts in a one */
        break;
    }
    unsigned result = rightwards ? value >> 1 | entering << 7 : (unsigned)value << 1 | entering;
    return (struct shifted){(uint8_t)result, leaving};
}

/* RLCA, RRCA, RLA and RRA. */
INLINE void rotate_a(struct core *core, uint8_t opcode) {
    struct shifted result = shift(core, opcode, core->z80->a);
    core->z80->a = result.value;
    set_flags(core, old_flags(core, FLAGS_SZP) | (result.value & FLAGS_XY) | result.carry);
}

/* RLD and RRD. */
INLINE void rotate_digits(struct core *core, bool leftwards) {
    struct z80 *z80 = core->z80;
    unsigned memory = read_byte(core, z80->hl);
    unsigned digit = z80->a & 0x0F;
    spend(core, 4);
    write_byte(core, z80->hl,
               (uint8_t)(leftwards ? memory << 4 | digit : digit << 4 | memory >> 4));
    z80->a = (uint8_t)((z80->a & 0xF0) | (leftwards ? memory >> 4 : memory & 0x0F));
    z80->wz = (uint16_t)(z80->hl + 1);
    set_flags(core, logic_flags(z80->a) | old_flags(core, Z80_CARRY));
}

INLINE uint8_t named_bit(uint8_t opcode) {
    return (uint8_t)(1 << middle_field(opcode));
}

INLINE void test_bit(struct core *core, uint8_t opcode, uint8_t value, uint8_t leaked) {
    unsigned bit = value & named_bit(opcode);
    set_flags(core, (bit & Z80_SIGN) | flag_if(bit == 0, Z80_ZERO | Z80_PARITY) |
                        (leaked & FLAGS_XY) | Z80_HALF_CARRY | old_flags(core, Z80_CARRY));
}

INLINE uint8_t change_bits(struct core *core, uint8_t opcode, uint8_t value) {
    if (quarter_field(opcode) == BITS_SHIFT) {
        struct shifted result = shift(core, opcode, value);
        set_flags(core, logic_flags(result.value) | result.carry);
        return result.value;
    }
    uint8_t bit = named_bit(opcode);
    return quarter_field(opcode) == BITS_SET ? value | bit : value & (uint8_t)~bit;
}

INLINE void work_on_register_bits(struct core *core, uint8_t opcode) {
    uint8_t *target = plain_register(core, low_field(opcode));
    if (quarter_field(opcode) == BITS_TEST) {
        test_bit(core, opcode, *target, *target);
    } else {
        *target = change_bits(core, opcode, *target);
    }
}

/* An indexed opcode that names a register works on memory all the same, and copies the result. */
INLINE void work_on_memory_bits(struct core *core, uint8_t opcode, uint16_t address) {
    uint8_t value = read_byte(core, address);
    spend(core, 1);
    if (quarter_field(opcode) == BITS_TEST) {
        test_bit(core, opcode, value, high_byte(core->z80->wz));
        return;
    }
    value = change_bits(core, opcode, value);
    write_byte(core, address, value);
    if (low_field(opcode) != OPERAND_MEMORY) {
        *plain_register(core, low_field(opcode)) = value;
    }
}

/* After DD or FD, the displacement comes first and the opcode is read as data. */
INLINE void execute_bit_page(struct core *core) {
    uint16_t address = memory_operand(core, DISPLACEMENT_TIME - MEMORY_CYCLE);
    uint8_t opcode = core->indexed ? fetch_byte(core) : fetch_opcode(core);
    if (core->indexed || low_field(opcode) == OPERAND_MEMORY) {
        work_on_memory_bits(core, opcode, address);
    } else {
        work_on_register_bits(core, opcode);
    }
}

#endif
