/* One more end on the cable, which a script or another program plays in place of a console.
 *
 * It comes after the consoles, and has a port like theirs, which raises interrupts as theirs do.
 * Its owner's state is not the rig's, so a rig with an outside end cannot be rolled back. */
#ifndef RIG_OUTSIDE_END_H
#define RIG_OUTSIDE_END_H

#include "linkcable/cable.h"

struct rig;

struct outside_end {
    /* Called when `wake_at` comes, which is then LC_NEVER, and when the port interrupts. `signals`
     * holds LC_INTERRUPTED and which interrupt, or 0. It may use the port and set `wake_at`. */
    void (*act)(struct outside_end *end, lc_time now, unsigned signals);
    /* Optional, and for a lone console only: it has just written a register. May do the same. */
    void (*hear_write)(struct outside_end *end, lc_time now, unsigned reg, uint16_t value);

    lc_time wake_at;  /* may also be set between frames; a time that has passed means at once */
    bool is_bare;     /* its port is an Advance's whatever the consoles, whose RCNT moves any pin */
    bool comes_first; /* in power-on order: the consoles start one phase later */

    /* Set by the rig. */
    struct rig *rig;
    int number;
};

/* Only from inside the calls above. A Game Boy's port has the fast clock; its SC and DIV must be
 * written no more often than a CPU could, once in OUTSIDE_WRITE_TICKS. */
enum { OUTSIDE_WRITE_TICKS = 8 };
uint16_t outside_end_read(struct outside_end *end, unsigned reg);
void outside_end_write(struct outside_end *end, unsigned reg, uint16_t value);

#endif
