/* What can go wrong with a console's power or with its end of the cable. */
#ifndef RIG_FAULTS_H
#define RIG_FAULTS_H

#include "console/console.h"

/* Those of one frame apply in this order. */
enum fault {
    FAULT_POWER_OFF,
    FAULT_RESET,
    FAULT_UNPLUG,
    FAULT_UNPLUG_CGB_E, /* with the slow pull-up that was measured on that revision */
    FAULT_MEND,
    FAULT_NOISE_OFF,
    FAULT_NOISE,
    FAULT_PLUG,
    FAULT_POWER_ON, /* after the console's own phase; ignored if it is on */
    FAULT_DROP_EDGE,
    FAULT_EXTRA_EDGE,
    FAULT_IRREGULAR_CLOCK,
    FAULT_BAD_STOP_BIT,
    FAULT_REVERSE_CHAIN,
    FAULT_BREAK_CHAIN,
    FAULT_LATE_INTERRUPT,
    FAULT_STUCK_RTS,
    FAULT_STUCK_RTS_ON,
    FAULT_WRONG_RATE,
    FAULT_KINDS
};

enum { MOST_EXACT_FAULTS = 32 };

/* A fault that does not wait for the start of a frame. */
struct exact_fault {
    enum fault kind;
    int player;
    lc_time not_before;
    unsigned after_bits; /* unless 0, it then waits for a transfer to get so far at that end */
    uint32_t amount;     /* as in lc_fault; 0 for the kind's usual one */
};

/* The one kind of console that can have this fault, or null if all can. */
const struct console_type *fault_console(enum fault fault);

#endif
