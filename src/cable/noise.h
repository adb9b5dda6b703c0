/* Seeded glitches on the lines. */
#ifndef CABLE_NOISE_H
#define CABLE_NOISE_H

#include "linkcable/cable.h"

/* Knuth's 64-bit linear congruential generator; only its high half is random enough. */
static inline uint32_t lc_random_below(uint64_t *seed, uint32_t bound) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*seed >> 32) * bound) >> 32);
}

void lc_noise_start(lc_cable *cable, int end, const lc_noise *noise);
void lc_noise_stop(lc_cable *cable, int end);

/* Begins or ends the glitch that is due at `noise_at`. */
void lc_noise_tick(lc_cable *cable);

#endif
