#include "trouble.h"

#include "gba_modes.h"
#include "noise.h"
#include "wiring.h"

/* What an end's hold is doing. A new one takes the place of the last. */
enum step {
    AT_REST,
    HOLDING, /* until it is due */
    LAGGING, /* SC follows its wire when due */
    /* Hiding one pulse of SC: */
    BEFORE_PULSE,
    AWAITING_FALL,
    AWAITING_RISE,
    /* Spoiling a stop bit: */
    AWAITING_WORD,
    BEFORE_STOP_BIT,
    IN_STOP_BIT
};

static void find_due(lc_trouble *trouble) {
    trouble->due = LC_NEVER;
    trouble->holding_ends = 0;
    for (int end = 0; end < LC_MAX_ENDS; end++) {
        const lc_end_trouble *self = &trouble->ends[end];
        trouble->due = lc_earlier(trouble->due, lc_earlier(self->due, self->interrupt_due));
        trouble->holding_ends |= (uint8_t)((self->step != AT_REST) << end);
    }
}

static void hold(lc_end_trouble *self, enum step step, unsigned low, unsigned high, lc_time due) {
    self->step = (uint8_t)step;
    self->held_low = (uint8_t)low;
    self->held_high = (uint8_t)high;
    self->due = due;
}

static void hold_clock(lc_end_trouble *self, enum step step, unsigned levels, lc_time due) {
    hold(self, step, ~levels & LC_SC, levels & LC_SC, due);
}

static void let_go(lc_end_trouble *self) {
    hold(self, AT_REST, 0, 0, LC_NEVER);
}

void lc_trouble_init(lc_trouble *trouble) {
    for (int end = 0; end < LC_MAX_ENDS; end++) {
        trouble->ends[end] = (lc_end_trouble){.due = LC_NEVER, .interrupt_due = LC_NEVER};
    }
    find_due(trouble);
}

void lc_trouble_start(lc_cable *cable, const lc_fault *fault) {
    lc_end_trouble *self = &cable->trouble.ends[fault->end];
    unsigned levels = lc_cable_levels(cable, fault->end);
    switch (fault->kind) {
    case LC_DROP_CLOCK:
        hold(self, BEFORE_PULSE, 0, 0, LC_NEVER);
        break;
    case LC_EXTRA_CLOCK:
        hold_clock(self, HOLDING, ~levels, cable->now + (fault->amount ? fault->amount : 1));
        break;
    case LC_IRREGULAR_CLOCK:
        hold_clock(self, LAGGING, levels, LC_NEVER);
        self->longest_lag = fault->amount;
        cable->trouble.seed = fault->noise.seed;
        break;
    case LC_BAD_STOP_BIT:
        hold(self, AWAITING_WORD, 0, 0, LC_NEVER);
        break;
    default:
        self->lateness = fault->amount;
        break;
    }
    find_due(&cable->trouble);
}

/* An interrupt that is on its way still comes. */
void lc_trouble_mend(lc_cable *cable, int end) {
    lc_end_trouble *self = &cable->trouble.ends[end];
    *self = (lc_end_trouble){.due = LC_NEVER, .interrupt_due = self->interrupt_due};
    find_due(&cable->trouble);
}

void lc_trouble_linger(lc_cable *cable, uint32_t pins, uint32_t ticks) {
    for (int end = 0; end < cable->end_count; end++) {
        unsigned low = lc_lines_at(pins & cable->low_pins, end);
        if (low) {
            hold(&cable->trouble.ends[end], HOLDING, low, 0, cable->now + ticks);
        }
    }
    find_due(&cable->trouble);
}

static const lc_gba_multiplayer *transfer_at(const lc_cable *cable, int end) {
    return cable->ends[end].kind == LC_PORT_GBA ? &cable->ends[end].as.gba.multiplayer : 0;
}

static void await_word(lc_cable *cable, int end) {
    const lc_gba_multiplayer *transfer = transfer_at(cable, end);
    if (transfer && transfer->word_start == cable->now && transfer->has_sent &&
        !(cable->ends[end].as.port.out & LC_SD)) {
        hold(&cable->trouble.ends[end], BEFORE_STOP_BIT, 0, 0,
             cable->now + (lc_time)(LC_GBA_WORD_BITS - 1) * transfer->bit_ticks);
    }
}

static void follow_wires(lc_cable *cable, int end, bool clock_is_low) {
    lc_end_trouble *self = &cable->trouble.ends[end];
    if (self->step == LAGGING && self->due == LC_NEVER && clock_is_low != (self->held_low != 0)) {
        self->due = cable->now + 1 + lc_random_below(&cable->trouble.seed, self->longest_lag);
    } else if (self->step == BEFORE_PULSE && !clock_is_low) {
        hold_clock(self, AWAITING_FALL, LC_SC, LC_NEVER);
    } else if (self->step == AWAITING_FALL && clock_is_low) {
        self->step = AWAITING_RISE;
    } else if (self->step == AWAITING_RISE && !clock_is_low) {
        let_go(self);
    } else if (self->step == AWAITING_WORD) {
        await_word(cable, end);
    }
}

uint32_t lc_trouble_filter(lc_cable *cable, uint32_t low_pins) {
    uint32_t seen = low_pins;
    for (int end = 0; end < cable->end_count; end++) {
        const lc_end_trouble *self = &cable->trouble.ends[end];
        follow_wires(cable, end, low_pins & LC_PINS(end, LC_SC));
        seen = (seen | LC_PINS(end, self->held_low)) & ~LC_PINS(end, self->held_high);
        if (self->step == IN_STOP_BIT) {
            seen |= lc_joined_pins(cable, LC_PINS(end, LC_SD));
        }
    }
    find_due(&cable->trouble);
    return seen;
}

static void go_on(lc_cable *cable, int end) {
    lc_end_trouble *self = &cable->trouble.ends[end];
    const lc_gba_multiplayer *transfer = transfer_at(cable, end);
    if (self->step == LAGGING) {
        hold_clock(self, LAGGING, self->held_low, LC_NEVER);
    } else if (self->step == BEFORE_STOP_BIT && transfer && transfer->bit_ticks) {
        /* Past the sample in the bit's middle, but the next start bit still makes a fall. */
        hold(self, IN_STOP_BIT, 0, 0, cable->now + 1 + transfer->bit_ticks * 3U / 4);
    } else {
        let_go(self);
    }
}

unsigned lc_trouble_tick(lc_cable *cable) {
    unsigned interrupted = 0;
    for (int end = 0; end < LC_MAX_ENDS; end++) {
        lc_end_trouble *self = &cable->trouble.ends[end];
        if (self->due == cable->now) {
            go_on(cable, end);
        }
        if (self->interrupt_due == cable->now) {
            self->interrupt_due = LC_NEVER;
            interrupted |= (unsigned)(transfer_at(cable, end) != 0) << end;
        }
    }
    find_due(&cable->trouble);
    return interrupted;
}

bool lc_trouble_delays_interrupt(lc_cable *cable, int end) {
    lc_end_trouble *self = &cable->trouble.ends[end];
    if (!self->lateness || !transfer_at(cable, end)) {
        return false;
    }
    self->interrupt_due = lc_earlier(self->interrupt_due, cable->now + self->lateness);
    find_due(&cable->trouble);
    return true;
}

void lc_keep_trouble(lc_store *store, lc_cable *cable) {
    lc_trouble *trouble = &cable->trouble;
    if (store->in) {
        lc_trouble_init(trouble);
    }
    LC_KEEP(store, trouble->seed);
    LC_KEEP_UP_TO(store, trouble->is_reversed, cable->wiring == LC_CHAIN && cable->end_count > 0);
    for (lc_end_trouble *self = trouble->ends; self < &trouble->ends[cable->end_count]; self++) {
        lc_keep_time(store, &self->due);
        lc_keep_time(store, &self->interrupt_due);
        LC_KEEP(store, self->lateness);
        LC_KEEP(store, self->longest_lag);
        LC_KEEP_UP_TO(store, self->step, IN_STOP_BIT);
        LC_KEEP_UP_TO(store, self->held_low, LC_ALL_LINES);
        LC_KEEP_UP_TO(store, self->held_high, LC_ALL_LINES);
        LC_KEEP(store, self->slowdown);
    }
    if (store->in) {
        find_due(trouble);
    }
}
