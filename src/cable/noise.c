#include "noise.h"

#include "wiring.h"

enum { CONDUCTORS = 4 };

/* Knuth's 64-bit linear congruential generator; only its high half is random enough. */
static uint32_t random_below(lc_noise *noise, uint32_t bound) {
    noise->seed = noise->seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((noise->seed >> 32) * bound) >> 32);
}

static void schedule(lc_cable *cable, uint32_t longest) {
    cable->noise_at = cable->now + 1 + random_below(&cable->noise, longest);
}

void lc_noise_start(lc_cable *cable, int end, const lc_noise *noise) {
    cable->noise = *noise;
    cable->noisy_pins |= LC_PINS(end, LC_ALL_LINES);
    cable->glitched_pins = 0;
    schedule(cable, cable->noise.longest_gap);
}

void lc_noise_stop(lc_cable *cable, int end) {
    cable->noisy_pins &= ~LC_PINS(end, LC_ALL_LINES);
    cable->glitched_pins &= cable->noisy_pins;
    if (!cable->noisy_pins) {
        cable->noise_at = LC_NEVER;
    }
}

void lc_noise_tick(lc_cable *cable) {
    if (cable->glitched_pins) {
        cable->glitched_pins = 0;
        schedule(cable, cable->noise.longest_gap);
        return;
    }
    while (!cable->glitched_pins) {
        uint32_t pin = random_below(&cable->noise, LC_MAX_ENDS * CONDUCTORS);
        cable->glitched_pins =
            LC_PINS(pin / CONDUCTORS, 1U << pin % CONDUCTORS) & cable->noisy_pins;
    }
    schedule(cable, cable->noise.longest_glitch);
}
