#include "console/ngp/ngp.h"

#include <string.h>

enum {
    ADMOD_CHANNEL = 0x03,
    ADMOD_ADS = 0x04,
    ADMOD_ADCS = 0x08,
    ADMOD_SCAN = 0x10,
    ADMOD_REPET = 0x20,
    ADMOD_ADBF = 0x40,
    ADMOD_EOCF = 0x80,
    FAST_CONVERSION_CLOCKS = 320
};

/* A scan goes from channel 0 to the chosen one. */
static unsigned first_channel(unsigned admod) {
    return admod & ADMOD_SCAN ? 0 : admod & ADMOD_CHANNEL;
}

static unsigned channel_count(unsigned admod) {
    return (admod & ADMOD_CHANNEL) + 1 - first_channel(admod);
}

static lc_time conversion_ticks(const struct ngp *ngp) {
    unsigned admod = ngp->state.io[ADMOD];
    lc_time clocks = (lc_time)channel_count(admod) * FAST_CONVERSION_CLOCKS;
    return clocks << ((admod & ADMOD_ADCS) != 0) << ngp->cpu.state.gear;
}

/* Repeated conversions go on without a pause, and never interrupt. */
void adc_catch_up(struct ngp *ngp, lc_time time) {
    struct ngp_state *state = &ngp->state;
    if (state->adc.due > time) {
        return;
    }
    unsigned admod = state->io[ADMOD];
    memset(&state->io[ADREG0 + 2 * first_channel(admod)], 0xFF, 2 * (size_t)channel_count(admod));
    if (admod & ADMOD_REPET) {
        lc_time ticks = conversion_ticks(ngp);
        state->adc.due += ((time - state->adc.due) / ticks + 1) * ticks;
        state->io[ADMOD] |= ADMOD_EOCF;
    } else {
        state->adc.due = LC_NEVER;
        state->io[ADMOD] = (uint8_t)((admod & ~(unsigned)ADMOD_ADBF) | ADMOD_EOCF);
        interrupt_request(&state->interrupts, INTAD);
    }
}

void adc_write_mode(struct ngp *ngp, lc_time time, uint8_t value) {
    uint8_t *admod = &ngp->state.io[ADMOD];
    unsigned status = value & ADMOD_ADS ? ADMOD_ADBF : *admod & (ADMOD_ADBF | ADMOD_EOCF);
    *admod = (uint8_t)(status | (value & ~(unsigned)(ADMOD_ADBF | ADMOD_EOCF | ADMOD_ADS)));
    if (value & ADMOD_ADS) {
        ngp->state.adc.due = time + conversion_ticks(ngp);
    }
}

void adc_result_was_read(struct ngp *ngp, unsigned reg) {
    ngp->state.io[ADMOD] &= (uint8_t)~ADMOD_EOCF;
    if (reg & 1) {
        interrupt_withdraw(&ngp->state.interrupts, INTAD);
    }
}
