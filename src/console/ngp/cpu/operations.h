/* All that the CPU can do. opcodes.c says which bytes mean which. */
#ifndef CONSOLE_NGP_CPU_OPERATIONS_H
#define CONSOLE_NGP_CPU_OPERATIONS_H

#include "console/ngp/cpu/instruction.h"

/* transfers.c */
extern const struct operation op_ld, op_lda, op_ld_from_absolute, op_ld_to_absolute, op_ex, op_push,
    op_pop, op_link, op_unlk;

/* blocks.c */
extern const struct operation op_block_move, op_block_search;

/* arithmetic.c */
extern const struct operation op_add, op_adc, op_sub, op_sbc, op_cp, op_inc, op_dec, op_neg, op_daa,
    op_extz, op_exts, op_paa, op_minc, op_mdec;

/* products.c */
extern const struct operation op_mul, op_muls, op_mula, op_div, op_divs;

/* logic.c */
extern const struct operation op_and, op_or, op_xor, op_cpl, op_rlc, op_rrc, op_rl, op_rr, op_sll,
    op_sra, op_srl, op_rld, op_rrd;

/* bits.c */
extern const struct operation op_bit, op_res, op_set, op_chg, op_tset, op_andcf, op_orcf, op_xorcf,
    op_ldcf, op_stcf, op_rcf, op_scf, op_ccf, op_zcf, op_bs1f, op_bs1b, op_mirr;

/* flow.c */
extern const struct operation op_nop, op_jp, op_jp_if, op_jr_if, op_djnz, op_call, op_call_if,
    op_calr, op_ret, op_ret_if, op_scc;

/* system.c */
extern const struct operation op_halt, op_ei, op_ldf, op_incf, op_decf, op_push_sr, op_pop_sr,
    op_swi, op_reti, op_undefined;

#endif
