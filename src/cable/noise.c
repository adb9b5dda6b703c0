#include "noise.h"

#include "wiring.h"

enum { CONDUCTORS = 4 };

static void schedule(lc_cable *cable, uint32_t longest) {
    cable->noise_at = cable->now + 1 + lc_random_below(&cable->noise.seed, longest);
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
        uint32_t pin = lc_random_below(&cable->noise.seed, LC_MAX_ENDS * CONDUCTORS);
        cable->glitched_pins =
            LC_PINS(pin / CONDUCTORS, 1U << pin % CONDUCTORS) & cable->noisy_pins;
    }
    schedule(cable, cable->noise.longest_glitch);
}
