/* The four 8-bit timers and the two 16-bit ones, at 20 to 4F.
 *
 *   K2GE's H-int --> timer 0 --> timer 1      Each can also count a tap of the prescaler, which
 *                    timer 2 --> timer 3      on this console ignores the clock gear.
 *                        +-----------+--> flip-flop 3 --> the Z80's interrupt
 *
 * A counter is not stepped: it is the pulses of its source so far, less a base.
 *
 * Not modelled: the other flip-flops, and the 16-bit timers' pins, which lead nowhere. */
#ifndef CONSOLE_NGP_TIMERS_H
#define CONSOLE_NGP_TIMERS_H

#include "base/visitor.h"
#include "linkcable/port.h"

struct ngp;
struct ngp_state;

enum { TRUN = 0x20, LAST_TIMER_REGISTER = 0x4F, COUNTERS = 6, COMPARATORS = 2 };

/* What a counter does when it reaches a value. */
struct comparator {
    uint32_t value;    /* 0 if not in use; a register's 0 is the counter's wrap */
    uint8_t interrupt; /* or 0 */
    bool clears;
    bool toggles;
};

struct counter {
    lc_time due;      /* its next match, or LC_NEVER */
    uint64_t base;    /* the pulse at which it was last 0 */
    uint32_t wrap;    /* it goes to 0 in place of this value */
    uint32_t next;    /* its value at the next match or wrap */
    uint64_t wakes;   /* the interrupts that can come of its matches */
    uint64_t carries; /* its pulses, if those are the matches of the timer before */
    uint8_t source;
    struct comparator comparators[COMPARATORS];
};

struct timers {
    struct counter counters[COUNTERS];
    lc_time due; /* the earliest of theirs */
    lc_time prescaler_started;
    uint8_t low_tregs[2]; /* TREG0 and TREG2 behind their double buffers */
    bool flip_flop;
};

void timers_reset(struct ngp *ngp);
void timers_visit(struct timers *self, struct visitor *visitor);
bool timers_make_sense(const struct ngp_state *state, lc_time now);

/* Carries out every match up to and including `time`. */
void timers_catch_up(struct ngp *ngp, lc_time time);
/* The next match that could lead to one of these interrupts. */
lc_time timers_next_wake(const struct timers *self, uint64_t interrupts);

/* These need the timers to have caught up. The second also serves the K2GE's register that gates
 * H-int, which `reg` points to. */
void timers_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value);
void timers_change(struct ngp *ngp, lc_time time, uint8_t *reg, uint8_t value);

/* For the link port: the ticks between two matches of timer 2, or 0. */
uint32_t timers_to2_period(const struct timers *self);

#endif
