/* Loads, exchanges, the stack and the ports. */
#ifndef CONSOLE_NGP_Z80_TRANSFERS_H
#define CONSOLE_NGP_Z80_TRANSFERS_H

#include "console/ngp/z80/flags.h"
#include "console/ngp/z80/operands.h"

/* LD r,r'. Beside (IX+d), H and L are themselves. */
INLINE void load_operand(struct core *core, uint8_t opcode) {
    unsigned target = middle_field(opcode);
    unsigned source = low_field(opcode);
    if (target == OPERAND_MEMORY) {
        write_byte(core, memory_operand(core, DISPLACEMENT_TIME), *plain_register(core, source));
    } else if (source == OPERAND_MEMORY) {
        *plain_register(core, target) = read_operand(core, source);
    } else {
        *named_register(core, target) = *named_register(core, source);
    }
}

INLINE void load_immediate(struct core *core, uint8_t opcode) {
    if (middle_field(opcode) == OPERAND_MEMORY) {
        uint16_t address = memory_operand(core, DISPLACEMENT_TIME - MEMORY_CYCLE);
        write_byte(core, address, fetch_byte(core));
    } else {
        *named_register(core, middle_field(opcode)) = fetch_byte(core);
    }
}

INLINE void load_pair_immediate(struct core *core, uint8_t opcode) {
    *named_pair(core, opcode) = fetch_word(core);
}

/* When A goes out to memory or a port, it replaces the high byte of the address in WZ. */
INLINE void latch_a_and_address(struct core *core, uint16_t address) {
    core->z80->wz = word_of(core->z80->a, (uint8_t)(address + 1));
}

/* Between A and (BC), (DE) or (nn). */
INLINE void transfer_a(struct core *core, uint8_t opcode) {
    bool immediate = pair_field(opcode) > PAIR_DE;
    uint16_t address = immediate ? fetch_word(core) : *named_pair(core, opcode);
    if (variant_bit(opcode)) {
        core->z80->a = read_byte(core, address);
        core->z80->wz = (uint16_t)(address + 1);
    } else {
        write_byte(core, address, core->z80->a);
        latch_a_and_address(core, address);
    }
}

/* Between a pair and (nn). */
INLINE void transfer_pair(struct core *core, uint8_t opcode) {
    uint16_t address = fetch_word(core);
    if (variant_bit(opcode)) {
        *named_pair(core, opcode) = read_word(core, address);
    } else {
        write_word(core, address, *named_pair(core, opcode));
    }
    core->z80->wz = (uint16_t)(address + 1);
}

INLINE void load_sp(struct core *core) {
    core->z80->sp = *core->hl;
    spend(core, 2);
}

INLINE void push_pair(struct core *core, uint8_t opcode) {
    push(core, *stacked_pair(core, opcode));
}

INLINE void pop_pair(struct core *core, uint8_t opcode) {
    *stacked_pair(core, opcode) = pop(core);
}

INLINE void swap(uint16_t *one, uint16_t *other) {
    uint16_t value = *one;
    *one = *other;
    *other = value;
}

INLINE void exchange_af(struct core *core) {
    swap(&core->z80->af, &core->z80->other_af);
}

/* This and the next ignore a prefix. */
INLINE void exchange_pairs(struct core *core) {
    swap(&core->z80->bc, &core->z80->other_bc);
    swap(&core->z80->de, &core->z80->other_de);
    swap(&core->z80->hl, &core->z80->other_hl);
}

INLINE void exchange_de_and_hl(struct core *core) {
    swap(&core->z80->de, &core->z80->hl);
}

INLINE void exchange_with_stack(struct core *core) {
    uint16_t top = pop(core);
    push(core, *core->hl);
    *core->hl = core->z80->wz = top;
    spend(core, 2);
}

/* IN A,(n) and OUT (n),A. */
INLINE void transfer_a_with_port(struct core *core, uint8_t opcode) {
    uint16_t port = word_of(core->z80->a, fetch_byte(core));
    if (variant_bit(opcode)) {
        core->z80->a = read_port(core, port);
        core->z80->wz = (uint16_t)(port + 1);
    } else {
        write_port(core, port, core->z80->a);
        latch_a_and_address(core, port);
    }
}

/* IN r,(C). In the place of (HL), it only sets the flags. */
INLINE void input_register(struct core *core, uint8_t opcode) {
    uint8_t value = read_port(core, core->z80->bc);
    core->z80->wz = (uint16_t)(core->z80->bc + 1);
    set_flags(core, logic_flags(value) | old_flags(core, Z80_CARRY));
    if (middle_field(opcode) != OPERAND_MEMORY) {
        *plain_register(core, middle_field(opcode)) = value;
    }
}

/* OUT (C),r. In the place of (HL), an NMOS chip sends 0. */
INLINE void output_register(struct core *core, uint8_t opcode) {
    unsigned source = middle_field(opcode);
    write_port(core, core->z80->bc, source == OPERAND_MEMORY ? 0 : *plain_register(core, source));
    core->z80->wz = (uint16_t)(core->z80->bc + 1);
}

#endif
