/* Seeded glitches on the lines. */
#ifndef CABLE_NOISE_H
#define CABLE_NOISE_H

#include "linkcable/cable.h"

void lc_noise_start(lc_cable *cable, int end, const lc_noise *noise);
void lc_noise_stop(lc_cable *cable, int end);

/* Begins or ends the glitch that is due at `noise_at`. */
void lc_noise_tick(lc_cable *cable);

#endif
