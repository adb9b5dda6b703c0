/* The block instructions: LDI, CPI, INI and OUTI, their descending forms, and the repeating forms
 * of all eight. Each round function returns whether there is more to do. */
#ifndef CONSOLE_NGP_Z80_BLOCKS_H
#define CONSOLE_NGP_Z80_BLOCKS_H

#include "console/ngp/z80/arithmetic.h"

enum { BLOCK_LOAD, BLOCK_COMPARE, BLOCK_INPUT, BLOCK_OUTPUT };
enum { BLOCK_REPEATS = 0x10 /* in the opcode */ };

/* Returns the value from before the move. */
INLINE uint16_t advance(uint16_t *pointer, int stride) {
    uint16_t before = *pointer;
    *pointer = (uint16_t)(before + stride);
    return before;
}

/* Counts BC down. Returns P for whether any is left, and X and Y from bits 3 and 1 of `leaked`. */
INLINE unsigned count_memory_round(struct core *core, unsigned leaked) {
    return flag_if(--core->z80->bc != 0, Z80_PARITY) | (leaked & Z80_X) | (leaked << 4 & Z80_Y);
}

INLINE bool load_round(struct core *core, int stride) {
    struct z80 *z80 = core->z80;
    uint8_t value = read_byte(core, advance(&z80->hl, stride));
    write_byte(core, advance(&z80->de, stride), value);
    spend(core, 2);
    set_flags(core, old_flags(core, Z80_SIGN | Z80_ZERO | Z80_CARRY) |
                        count_memory_round(core, z80->a + value));
    return z80->bc != 0;
}

INLINE bool compare_round(struct core *core, int stride) {
    struct z80 *z80 = core->z80;
    unsigned carry = old_flags(core, Z80_CARRY);
    uint8_t value = read_byte(core, advance(&z80->hl, stride));
    unsigned difference = sum_bytes(core, z80->a, SUBTRACTING, value, 0);
    unsigned leaked = difference - (old_flags(core, Z80_HALF_CARRY) != 0);
    amend_flags(core, FLAGS_XY | Z80_PARITY | Z80_CARRY, count_memory_round(core, leaked) | carry);
    advance(&z80->wz, stride);
    spend(core, 5);
    return z80->bc != 0 && difference != 0;
}

/* The flags come from B, and from a sum of the byte moved and `addend` that is not kept. */
INLINE bool end_port_round(struct core *core, uint8_t value, uint8_t addend) {
    uint8_t count = core->z80->b;
    unsigned sum = value + addend;
    set_flags(core, result_flags(count) | flag_if(value & Z80_SIGN, Z80_SUBTRACT) |
                        flag_if(sum > UINT8_MAX, Z80_HALF_CARRY | Z80_CARRY) |
                        parity_flag((uint8_t)((sum & 7) ^ count)));
    return count != 0;
}

INLINE bool input_round(struct core *core, int stride) {
    struct z80 *z80 = core->z80;
    spend(core, 1);
    uint8_t value = read_port(core, z80->bc);
    z80->wz = (uint16_t)(z80->bc + stride);
    z80->b--;
    write_byte(core, advance(&z80->hl, stride), value);
    return end_port_round(core, value, (uint8_t)z80->wz);
}

INLINE bool output_round(struct core *core, int stride) {
    struct z80 *z80 = core->z80;
    spend(core, 1);
    uint8_t value = read_byte(core, advance(&z80->hl, stride));
    z80->b--;
    write_port(core, z80->bc, value);
    z80->wz = (uint16_t)(z80->bc + stride);
    return end_port_round(core, value, z80->l);
}

/* Going back to the opcode passes the high byte of PC through the flags. */
INLINE void repeat_instruction(struct core *core) {
    core->pc = (uint16_t)(core->pc - 2);
    core->z80->wz = (uint16_t)(core->pc + 1);
    amend_flags(core, FLAGS_XY, high_byte(core->pc));
    spend(core, 5);
}

/* As INIR or OTIR goes back, B passes through the adder again: up or down by the carry, as N
 * says. The result is lost, but it shows in H and P. */
INLINE void amend_repeated_port_flags(struct core *core) {
    uint8_t count = core->z80->b;
    enum direction direction = old_flags(core, Z80_SUBTRACT) ? SUBTRACTING : ADDING;
    unsigned sum = combine(count, direction, old_flags(core, Z80_CARRY));
    unsigned parity = old_flags(core, Z80_PARITY) ^ parity_flag(sum & 7) ^ Z80_PARITY;
    amend_flags(core, Z80_HALF_CARRY | Z80_PARITY, ((count ^ sum) & Z80_HALF_CARRY) | parity);
}

INLINE bool run_round(struct core *core, uint8_t opcode) {
    int stride = variant_bit(opcode) ? -1 : 1;
    switch (low_field(opcode)) {
    case BLOCK_LOAD:
        return load_round(core, stride);
    case BLOCK_COMPARE:
        return compare_round(core, stride);
    case BLOCK_INPUT:
        return input_round(core, stride);
    case BLOCK_OUTPUT:
    default:
        return output_round(core, stride);
    }
}

INLINE void execute_block(struct core *core, uint8_t opcode) {
    if (run_round(core, opcode) && (opcode & BLOCK_REPEATS)) {
        repeat_instruction(core);
        if (low_field(opcode) >= BLOCK_INPUT) {
            amend_repeated_port_flags(core);
        }
    }
}

#endif
