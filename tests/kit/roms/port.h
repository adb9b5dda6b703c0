/* ROMs that use only the lower layer of a driver, and count what each byte or round came to. Each
 * console sends a number that goes down by one every time, from FF or FFFF. */
#ifndef TESTS_KIT_ROMS_PORT_H
#define TESTS_KIT_ROMS_PORT_H

#include "exerciser.h"

#define PORT_TICKS 200 /* the deadline */

/* The Advance's settings. The Game Boy has none: it clocks a byte a frame if A is held at first. */
#define ROUND_A_FRAME 0 /* by interrupts */
#define POLL 1          /* with no interrupts, and the parent ticks as fast as it can */
#define POLL_SLOWLY 2   /* the parent ticks once a frame, so that children have long to wait */

struct port_report {
    uint16_t results[8]; /* by state */
    uint16_t all_ones;   /* how often the other console, or the Advance's parent, sent that */
    uint16_t out_of_order;
    uint16_t last[4];
    uint16_t id;
};

#endif
