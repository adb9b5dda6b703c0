/* The faults that hold a pin for a while, or that wait for something on the wires. */
#ifndef CABLE_TROUBLE_H
#define CABLE_TROUBLE_H

#include "linkcable/cable.h"

void lc_trouble_init(lc_trouble *trouble);
void lc_trouble_start(lc_cable *cable, const lc_fault *fault);
void lc_trouble_mend(lc_cable *cable, int end);

/* Keeps those of `pins` that are low now as they are, for so many ticks. */
void lc_trouble_linger(lc_cable *cable, uint32_t pins, uint32_t ticks);

/* The pins that the ends see low, given those that the wires have low. */
uint32_t lc_trouble_filter(lc_cable *cable, uint32_t low_pins);

/* Does what is due. Returns a bit for each end whose late interrupt has now come. */
unsigned lc_trouble_tick(lc_cable *cable);

/* True if the interrupt that `end` requests now will come later instead. */
bool lc_trouble_delays_interrupt(lc_cable *cable, int end);

#endif
