/* The ED page. Its gaps do nothing, and many of its instructions stand in it more than once. */
#ifndef CONSOLE_NGP_Z80_EXTENDED_PAGE_H
#define CONSOLE_NGP_Z80_EXTENDED_PAGE_H

#include "console/ngp/z80/bits.h"
#include "console/ngp/z80/blocks.h"
#include "console/ngp/z80/interrupts.h"
#include "console/ngp/z80/transfers.h"

enum { LD_I_A = 0x47, LD_R_A = 0x4F, LD_A_I = 0x57, LD_A_R = 0x5F, RRD = 0x67, RLD = 0x6F };

/* A0-A3, A8-AB, B0-B3 and B8-BB. */
enum { BLOCK_OPCODE_MASK = 0xE4, BLOCK_OPCODE = 0xA0 };

INLINE void load_a_and_report_iff2(struct core *core, uint8_t value) {
    core->z80->a = value;
    set_flags(core, result_flags(value) | flag_if(core->z80->iff2, Z80_PARITY) |
                        old_flags(core, Z80_CARRY));
    spend(core, 1);
    end_stretch_as(core, Z80_AFTER_IFF2_READ);
}

INLINE void execute_last_column(struct core *core, uint8_t opcode) {
    struct z80 *z80 = core->z80;
    switch (opcode) {
    case LD_I_A:
        z80->i = z80->a;
        spend(core, 1);
        break;
    case LD_R_A:
        note_activity(core);
        z80->r = core->refreshes = z80->a;
        spend(core, 1);
        break;
    case LD_A_I:
        load_a_and_report_iff2(core, z80->i);
        break;
    case LD_A_R:
        note_activity(core);
        load_a_and_report_iff2(core, current_r(core));
        break;
    case RRD:
    case RLD:
        rotate_digits(core, opcode == RLD);
        break;
    default:
        break;
    }
}

/* 40-7F. */
INLINE void execute_by_column(struct core *core, uint8_t opcode) {
    switch (low_field(opcode)) {
    case 0:
        input_register(core, opcode);
        break;
    case 1:
        output_register(core, opcode);
        break;
    case 2:
        sum_pair_with_carry(core, opcode);
        break;
    case 3:
        transfer_pair(core, opcode);
        break;
    case 4:
        negate(core);
        break;
    case 5:
        return_from_interrupt(core);
        break;
    case 6:
        set_interrupt_mode(core, opcode);
        break;
    default:
        execute_last_column(core, opcode);
        break;
    }
}

INLINE void execute_extended_page(struct core *core) {
    uint8_t opcode = fetch_opcode(core);
    if ((opcode & BLOCK_OPCODE_MASK) == BLOCK_OPCODE) {
        execute_block(core, opcode);
    } else if (quarter_field(opcode) == 1) {
        execute_by_column(core, opcode);
    }
}

#endif
