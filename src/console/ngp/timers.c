#include "console/ngp/timer_modes.h"

enum { TFFCR_FF3C_SHIFT = 6, FF3C_INVERT = 0, FF3C_SET, FF3C_CLEAR, T4MOD_CAP1IN = 0x20 };

static uint64_t pulses_until(const struct ngp_state *state, unsigned number, lc_time time) {
    unsigned source = state->timers.counters[number].source;
    if (source >= PHI_T1) {
        return (time - state->timers.prescaler_started) >> source;
    }
    if (source == H_INT) {
        return video_h_ints_until(&state->video, time);
    }
    return state->timers.counters[number].carries;
}

static lc_time time_of_pulse(const struct ngp_state *state, unsigned source, uint64_t pulse) {
    if (source >= PHI_T1) {
        return state->timers.prescaler_started + (pulse << source);
    }
    return source == H_INT ? video_time_of_h_int(&state->video, pulse) : LC_NEVER;
}

static uint32_t count_of(const struct ngp_state *state, unsigned number, lc_time time) {
    return (uint32_t)(pulses_until(state, number, time) - state->timers.counters[number].base);
}

static void aim(struct ngp_state *state, struct counter *counter, uint32_t count) {
    counter->next = counter->wrap;
    for (unsigned i = 0; i < COMPARATORS; i++) {
        uint32_t value = counter->comparators[i].value;
        counter->next = value > count && value < counter->next ? value : counter->next;
    }
    counter->due = time_of_pulse(state, counter->source, counter->base + counter->next);
}

static unsigned earliest_counter(const struct timers *self) {
    unsigned earliest = 0;
    for (unsigned number = 1; number < COUNTERS; number++) {
        earliest = self->counters[number].due < self->counters[earliest].due ? number : earliest;
    }
    return earliest;
}

/* Applies the registers as they now are, and has each counter go on from its count. */
static void restart(struct ngp_state *state, lc_time time, const uint32_t counts[COUNTERS]) {
    struct timers *self = &state->timers;
    for (unsigned number = 0; number < COUNTERS; number++) {
        struct counter *counter = &self->counters[number];
        timer_configure(state, number);
        uint32_t count = state->io[TRUN] & 1U << number ? counts[number] % counter->wrap : 0;
        counter->base = pulses_until(state, number, time) - count;
        aim(state, counter, count);
    }
    self->due = self->counters[earliest_counter(self)].due;
}

static void take_counts(const struct ngp_state *state, lc_time time, uint32_t counts[COUNTERS]) {
    for (unsigned number = 0; number < COUNTERS; number++) {
        counts[number] = count_of(state, number, time);
    }
}

static void set_flip_flop(struct ngp *ngp, lc_time time, bool high) {
    if (high && !ngp->state.timers.flip_flop) {
        sound_interrupt_z80(ngp, time);
    }
    ngp->state.timers.flip_flop = high;
}

/* Returns true if the counter was cleared, and did not merely wrap or pass a value. */
static bool match(struct ngp *ngp, struct counter *counter, lc_time time) {
    bool cleared = false;
    for (unsigned i = 0; i < COMPARATORS; i++) {
        const struct comparator *comparator = &counter->comparators[i];
        if (comparator->value == counter->next) {
            ngp->state.interrupts.pending |=
                comparator->interrupt ? interrupt_bit(comparator->interrupt) : 0;
            set_flip_flop(ngp, time, ngp->state.timers.flip_flop != comparator->toggles);
            cleared |= comparator->clears;
        }
    }
    uint32_t count = cleared || counter->next == counter->wrap ? 0 : counter->next;
    counter->base += counter->next - count;
    aim(&ngp->state, counter, count);
    return cleared;
}

static void end_low_cycle(struct ngp *ngp, unsigned pair, lc_time time) {
    struct ngp_state *state = &ngp->state;
    struct counter *low = &state->timers.counters[2 * (size_t)pair];
    struct counter *high = low + 1;
    if (high->source == CARRY && ++high->carries == high->base + high->next) {
        match(ngp, high, time);
    }
    uint8_t buffer = state->io[low_treg_of(pair)];
    if (state->timers.low_tregs[pair] != buffer && low->comparators[0].value &&
        low->comparators[1].value) {
        state->timers.low_tregs[pair] = buffer;
        low->comparators[0].value = buffer ? buffer : low->wrap;
        aim(state, low, 0);
    }
}

void timers_catch_up(struct ngp *ngp, lc_time time) {
    struct timers *self = &ngp->state.timers;
    while (self->due <= time) {
        unsigned number = earliest_counter(self);
        bool is_low = number < FIRST_WIDE_COUNTER && number % 2 == 0;
        if (match(ngp, &self->counters[number], self->due) && is_low) {
            end_low_cycle(ngp, number / 2, self->due);
        }
        self->due = self->counters[earliest_counter(self)].due;
    }
}

lc_time timers_next_wake(const struct timers *self, uint64_t interrupts) {
    lc_time wake = LC_NEVER;
    for (unsigned number = 0; number < COUNTERS; number++) {
        const struct counter *counter = &self->counters[number];
        wake = earlier(wake, counter->wakes & interrupts ? counter->due : LC_NEVER);
    }
    return wake;
}

void timers_reset(struct ngp *ngp) {
    restart(&ngp->state, 0, (uint32_t[COUNTERS]){});
}

void timers_change(struct ngp *ngp, lc_time time, uint8_t *reg, uint8_t value) {
    struct ngp_state *state = &ngp->state;
    uint32_t counts[COUNTERS];
    take_counts(state, time, counts);
    if (!(state->io[TRUN] & LC_NGP_TRUN_PRRUN)) {
        state->timers.prescaler_started = time;
    }
    *reg = value;
    for (unsigned pair = 0; pair < 2; pair++) {
        if (!timer_is_double_buffered(state, pair)) {
            state->timers.low_tregs[pair] = state->io[low_treg_of(pair)];
        }
    }
    restart(state, time, counts);
}

static void capture(struct ngp_state *state, unsigned which, lc_time time) {
    uint32_t count = count_of(state, FIRST_WIDE_COUNTER + which, time);
    state->io[CAP1 + which * WIDE_TIMER_SPACING] = (uint8_t)count;
    state->io[CAP1 + which * WIDE_TIMER_SPACING + 1] = (uint8_t)(count >> 8);
}

/* Command bits act once, and read as ones. */
void timers_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value) {
    if (reg == TFFCR) {
        unsigned command = value >> TFFCR_FF3C_SHIFT;
        bool high = ngp->state.timers.flip_flop;
        high =
            command == FF3C_INVERT ? !high : command == FF3C_SET || (high && command != FF3C_CLEAR);
        set_flip_flop(ngp, time, high);
        value |= 0xCC;
    } else if (reg == T4MOD || reg == T4MOD + WIDE_TIMER_SPACING) {
        if (!(value & T4MOD_CAP1IN)) {
            capture(&ngp->state, reg != T4MOD, time);
        }
        value |= T4MOD_CAP1IN;
    }
    timers_change(ngp, time, &ngp->state.io[reg], value);
}

uint32_t timers_to2_period(const struct timers *self) {
    const struct counter *counter = &self->counters[2];
    bool is_periodic = counter->source >= PHI_T1 && counter->comparators[0].clears;
    return is_periodic ? counter->comparators[0].value << counter->source : 0;
}

static bool counter_makes_sense(const struct ngp_state *state, unsigned number, lc_time now) {
    const struct counter *counter = &state->timers.counters[number];
    bool makes_sense =
        counter->source <= PHI_T256 && counter->next > 0 && counter->next <= counter->wrap &&
        counter->wrap <= UINT16_MAX + 1 &&
        pulses_until(state, number, now) - counter->base < counter->next &&
        counter->due == time_of_pulse(state, counter->source, counter->base + counter->next);
    for (unsigned i = 0; i < COMPARATORS; i++) {
        const struct comparator *comparator = &counter->comparators[i];
        makes_sense &= comparator->interrupt <= INTTC3 && is_boolean(&comparator->clears) &&
                       is_boolean(&comparator->toggles);
    }
    return makes_sense;
}

bool timers_make_sense(const struct ngp_state *state, lc_time now) {
    const struct timers *self = &state->timers;
    bool makes_sense = self->prescaler_started <= now && is_boolean(&self->flip_flop) &&
                       self->due == self->counters[earliest_counter(self)].due;
    for (unsigned number = 0; number < COUNTERS; number++) {
        makes_sense &= counter_makes_sense(state, number, now);
    }
    return makes_sense;
}

void timers_visit(struct timers *self, struct visitor *visitor) {
#define F(member) FIELD_OF(struct timers, member)
    static const struct field fields[] = {F(due), F(prescaler_started), F(low_tregs), F(flip_flop)};
#undef F
#define F(member) FIELD_OF(struct counter, member)
    static const struct field counter_fields[] = {F(due),   F(base),    F(wrap),  F(next),
                                                  F(wakes), F(carries), F(source)};
#undef F
#define F(member) FIELD_OF(struct comparator, member)
    static const struct field comparator_fields[] = {F(value), F(interrupt), F(clears), F(toggles)};
#undef F
    VISIT_FIELDS(visitor, "timers", self, fields);
    for (unsigned number = 0; number < COUNTERS; number++) {
        struct counter *counter = &self->counters[number];
        VISIT_FIELDS(visitor, "counter", counter, counter_fields);
        for (unsigned i = 0; i < COMPARATORS; i++) {
            VISIT_FIELDS(visitor, "comparator", &counter->comparators[i], comparator_fields);
        }
    }
}
