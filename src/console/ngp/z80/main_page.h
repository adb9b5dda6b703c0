/* The map of the 256 opcodes, and the prefixes that turn HL into IX or IY. */
#ifndef CONSOLE_NGP_Z80_MAIN_PAGE_H
#define CONSOLE_NGP_Z80_MAIN_PAGE_H

#include "console/ngp/z80/extended_page.h"

enum { NOP = 0x00, HALT = 0x76, PREFIX_IX = 0xDD, PREFIX_EXTENDED = 0xED, PREFIX_IY = 0xFD };

/* HALT stands where LD (HL),(HL) would. */
INLINE void load_or_halt(struct core *core, uint8_t opcode) {
    if (opcode == HALT) {
        halt(core);
    } else {
        load_operand(core, opcode);
    }
}

/* A family of opcodes, `stride` apart. Each member has a case of its own, in which the opcode is a
 * constant and the decoding of its fields folds away. */
#define MEMBER(opcode, family)                                                                     \
    case opcode:                                                                                   \
        family(core, opcode);                                                                      \
        break
#define TWO(first, stride, family)                                                                 \
    MEMBER(first, family);                                                                         \
    MEMBER((first) + (stride), family)
#define FOUR(first, stride, family)                                                                \
    TWO(first, stride, family);                                                                    \
    TWO((first) + 2 * (stride), stride, family)
#define EIGHT(first, stride, family)                                                               \
    FOUR(first, stride, family);                                                                   \
    FOUR((first) + 4 * (stride), stride, family)
#define SIXTEEN(first, family)                                                                     \
    EIGHT(first, 1, family);                                                                       \
    EIGHT((first) + 8, 1, family)
#define SIXTY_FOUR(first, family)                                                                  \
    SIXTEEN(first, family);                                                                        \
    SIXTEEN((first) + 16, family);                                                                 \
    SIXTEEN((first) + 32, family);                                                                 \
    SIXTEEN((first) + 48, family)
#define ONE(opcode, instruction)                                                                   \
    case opcode:                                                                                   \
        instruction(core);                                                                         \
        break

/* Returns false, having done nothing, for DD, ED and FD. */
INLINE bool execute_main_page(struct core *core, uint8_t opcode) {
    switch (opcode) {
        ONE(0x08, exchange_af);
        ONE(0x10, count_down_and_jump);
        ONE(0x18, jump_relative);
        FOUR(0x20, 8, jump_relative_if);
        FOUR(0x01, 16, load_pair_immediate);
        FOUR(0x09, 16, add_pair);
        FOUR(0x02, 8, transfer_a);
        TWO(0x22, 8, transfer_pair);
        TWO(0x32, 8, transfer_a);
        EIGHT(0x03, 8, count_pair);
        EIGHT(0x04, 8, count_operand);
        EIGHT(0x05, 8, count_operand);
        EIGHT(0x06, 8, load_immediate);
        FOUR(0x07, 8, rotate_a);
        ONE(0x27, decimal_adjust);
        ONE(0x2F, complement);
        TWO(0x37, 8, change_carry);

        SIXTY_FOUR(0x40, load_or_halt);
        SIXTY_FOUR(0x80, accumulate_operand);

        EIGHT(0xC0, 8, return_if);
        FOUR(0xC1, 16, pop_pair);
        ONE(0xC9, return_from_call);
        ONE(0xD9, exchange_pairs);
        ONE(0xE9, jump_to_hl);
        ONE(0xF9, load_sp);
        EIGHT(0xC2, 8, jump_if);
        ONE(0xC3, jump);
        ONE(0xCB, execute_bit_page);
        TWO(0xD3, 8, transfer_a_with_port);
        ONE(0xE3, exchange_with_stack);
        ONE(0xEB, exchange_de_and_hl);
        ONE(0xF3, disable_interrupts);
        ONE(0xFB, enable_interrupts);
        EIGHT(0xC4, 8, call_if);
        FOUR(0xC5, 16, push_pair);
        ONE(0xCD, call);
        EIGHT(0xC6, 8, accumulate_immediate);
        EIGHT(0xC7, 8, restart);
    case NOP:
        break;
    default:
        return false;
    }
    return true;
}

/* A prefix that another follows has no effect. It ends the step there, so that a run of them
 * cannot outlast `until`, but no interrupt gets in between. */
INLINE void execute_indexed(struct core *core, uint16_t *index) {
    uint8_t opcode = fetch_opcode(core);
    core->indexed = true;
    core->hl = index;
    if (!execute_main_page(core, opcode)) {
        core->pc--;
        core->refreshes--;
        core->clock -= OPCODE_CYCLE;
        end_stretch_as(core, Z80_AFTER_PREFIX);
    }
}

INLINE void execute_instruction(struct core *core) {
    struct z80 *z80 = core->z80;
    uint8_t opcode = fetch_opcode(core);
    core->previous_q = core->q;
    core->q = 0;
    core->indexed = false;
    core->hl = &z80->hl;
    if (execute_main_page(core, opcode)) {
        return;
    }
    if (opcode == PREFIX_EXTENDED) {
        execute_extended_page(core);
    } else {
        execute_indexed(core, opcode == PREFIX_IX ? &z80->ix : &z80->iy);
    }
}

#endif
