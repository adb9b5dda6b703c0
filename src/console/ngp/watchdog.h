/* The watchdog, at 6E and 6F: a non-maskable interrupt unless it is cleared in time.
 *
 * Not modelled: its link to the reset pin, and the halt modes that stop it. */
#ifndef CONSOLE_NGP_WATCHDOG_H
#define CONSOLE_NGP_WATCHDOG_H

#include "linkcable/port.h"

struct ngp;

enum { WDMOD = 0x6E, WDCR = 0x6F, WDCR_CLEAR = 0x4E };

struct watchdog {
    lc_time due; /* LC_NEVER while it is off */
};

void watchdog_reset(struct ngp *ngp, lc_time time);
void watchdog_catch_up(struct ngp *ngp, lc_time time);
void watchdog_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value);
/* Call before the CPU takes the new gear. */
void watchdog_change_gear(struct ngp *ngp, lc_time time, unsigned gear);

#endif
