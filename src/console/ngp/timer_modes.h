/* What the timers' registers ask of each counter. */
#ifndef CONSOLE_NGP_TIMER_MODES_H
#define CONSOLE_NGP_TIMER_MODES_H

#include "console/ngp/ngp.h"

enum timer_register {
    TREG0 = 0x22, /* TREG1 and T01MOD follow */
    TFFCR = 0x25,
    TREG2 = 0x26, /* TREG3 and T23MOD follow */
    TRDC = 0x29,
    TREG4 = 0x30,
    CAP1 = 0x34,
    T4MOD = 0x38,
    WIDE_TIMER_SPACING = 0x10,
    FIRST_WIDE_COUNTER = 4
};

/* A tap of the prescaler is named by the power of two that it divides by. */
enum timer_source { STOPPED, H_INT, CARRY, PHI_T1 = 7, PHI_T4 = 9, PHI_T16 = 11, PHI_T256 = 15 };

static inline unsigned low_treg_of(unsigned pair) {
    return pair ? TREG2 : TREG0;
}

/* Fills in all but `due`, `base` and `next`. */
void timer_configure(struct ngp_state *state, unsigned number);

/* True if TREG0 or TREG2 takes a new value only at the end of a cycle. */
bool timer_is_double_buffered(const struct ngp_state *state, unsigned pair);

#endif
