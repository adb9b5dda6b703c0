#include "console/ngp/timer_modes.h"

enum pair_mode { TWO_TIMERS, ONE_WIDE_TIMER, PULSE_GENERATOR, PULSE_WIDTH };

enum { TFFCR_FF3IS = 0x10, TFFCR_FF3IE = 0x20, T4MOD_CLE = 0x04 };

static uint32_t or_wrap(uint32_t value, uint32_t wrap) {
    return value ? value : wrap;
}

static struct counter wide_timer(const uint8_t *io, unsigned which) {
    static const uint8_t sources[] = {STOPPED, PHI_T1, PHI_T4, PHI_T16};
    unsigned mode = io[T4MOD + which * WIDE_TIMER_SPACING];
    struct counter counter = {.wrap = 0x10000, .source = sources[mode & 3]};
    for (unsigned i = 0; i < COMPARATORS; i++) {
        const uint8_t *treg = &io[TREG4 + which * WIDE_TIMER_SPACING + 2 * i];
        counter.comparators[i] = (struct comparator){
            .value = or_wrap(treg[0] | (uint32_t)treg[1] << 8, counter.wrap),
            .interrupt = (uint8_t)(INTTR4 + 2 * which + i),
            .clears = i == 1 && (mode & T4MOD_CLE),
        };
    }
    return counter;
}

/* The registers of two 8-bit timers. */
struct pair {
    uint32_t low_treg;
    uint32_t high_treg;
    unsigned txxmod;
    enum pair_mode mode;
    uint8_t low_interrupt;
    bool toggles;
    bool high_toggles; /* of two separate timers, the flip-flop follows this one */
};

static struct pair pair_of(const struct ngp_state *state, unsigned pair) {
    const uint8_t *registers = &state->io[low_treg_of(pair)];
    return (struct pair){
        .low_treg = state->timers.low_tregs[pair],
        .high_treg = registers[1],
        .txxmod = registers[2],
        .mode = registers[2] >> 6,
        .low_interrupt = (uint8_t)(INTT0 + 2 * pair),
        .toggles = pair == 1 && (state->io[TFFCR] & TFFCR_FF3IE),
        .high_toggles = state->io[TFFCR] & TFFCR_FF3IS,
    };
}

static struct counter low_timer(struct pair pair) {
    static const uint8_t sources[] = {H_INT, PHI_T1, PHI_T4, PHI_T16};
    struct counter counter = {.wrap = 0x100, .source = sources[pair.txxmod & 3]};
    struct comparator *first = &counter.comparators[0];
    *first = (struct comparator){or_wrap(pair.low_treg, 0x100), pair.low_interrupt,
                                 .toggles = pair.toggles};
    struct comparator *last = &counter.comparators[1];
    *last = (struct comparator){0, pair.low_interrupt + 1, .clears = true, .toggles = pair.toggles};
    switch (pair.mode) {
    case TWO_TIMERS:
        first->clears = true;
        first->toggles &= !pair.high_toggles;
        break;
    case ONE_WIDE_TIMER:
        counter.wrap = 0x10000;
        first->value = 0;
        last->value = or_wrap(pair.high_treg << 8 | pair.low_treg, counter.wrap);
        break;
    case PULSE_GENERATOR:
        last->value = or_wrap(pair.high_treg, counter.wrap);
        break;
    case PULSE_WIDTH:
        last->value = (0x20U << (pair.txxmod >> 4 & 3)) - 1;
        last->interrupt = 0;
        break;
    }
    /* Only timer 0 has the pin. */
    counter.source =
        counter.source == H_INT && pair.low_interrupt != INTT0 ? STOPPED : counter.source;
    return counter;
}

static struct counter high_timer(struct pair pair) {
    static const uint8_t sources[] = {CARRY, PHI_T1, PHI_T16, PHI_T256};
    bool is_free = pair.mode == TWO_TIMERS || pair.mode == PULSE_WIDTH;
    return (struct counter){
        .wrap = 0x100,
        .source = is_free ? sources[pair.txxmod >> 2 & 3] : STOPPED,
        .comparators = {{or_wrap(pair.high_treg, 0x100), pair.low_interrupt + 1, .clears = true,
                         .toggles = pair.toggles && pair.high_toggles && pair.mode == TWO_TIMERS}},
    };
}

void timer_configure(struct ngp_state *state, unsigned number) {
    struct counter *counter = &state->timers.counters[number];
    if (number >= FIRST_WIDE_COUNTER) {
        *counter = wide_timer(state->io, number - FIRST_WIDE_COUNTER);
    } else {
        *counter = (number % 2 ? high_timer : low_timer)(pair_of(state, number / 2));
    }
    bool source_runs = counter->source >= PHI_T1  ? state->io[TRUN] & LC_NGP_TRUN_PRRUN
                       : counter->source == H_INT ? video_gives_h_int(&state->video)
                                                  : true;
    if (!source_runs || !(state->io[TRUN] & 1U << number)) {
        counter->source = STOPPED;
    }
    for (unsigned i = 0; i < COMPARATORS; i++) {
        const struct comparator *comparator = &counter->comparators[i];
        counter->wakes |= comparator->value ? interrupt_bit(comparator->interrupt) : 0;
    }
    if (counter->source == CARRY) {
        counter[-1].wakes |= counter->wakes;
    }
}

bool timer_is_double_buffered(const struct ngp_state *state, unsigned pair) {
    return state->io[TRDC] & 1U << pair;
}
