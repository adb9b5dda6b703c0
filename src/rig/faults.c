#include "rig/parts.h"

enum {
    /* A glitch about once a frame, long enough to be seen at any rate. */
    NOISE_GAP_FRAMES = 2,
    LONGEST_GLITCHES_PER_SECOND = 4096,
    /* No console's bit is shorter, so a look this often misses none. */
    SHORTEST_BIT_TICKS = 8,
    GB_MICROSECOND = LC_GB_TICKS_PER_SECOND / 1000000,
    CGB_E_PULL_UP = 20 * LC_GB_TICKS_PER_SECOND / 1000000,
    /* Three quarters of the time between two edges of the slow clock. */
    LONGEST_CLOCK_LAG = 384,
    ADVANCE_MARGIN = 600,
    /* A UART bears about five. */
    RATE_ERROR_PERCENT = 10
};

static const struct {
    lc_fault_kind kind;
    const struct console_type *console;
    uint32_t amount;
    uint8_t lines;
} on_the_wires[FAULT_KINDS] = {
    [FAULT_UNPLUG] = {.kind = LC_UNPLUG},
    [FAULT_UNPLUG_CGB_E] = {LC_UNPLUG, &game_boy, .amount = CGB_E_PULL_UP},
    [FAULT_MEND] = {.kind = LC_MEND},
    [FAULT_NOISE_OFF] = {.kind = LC_NOISE_OFF},
    [FAULT_NOISE] = {.kind = LC_NOISE_ON},
    [FAULT_PLUG] = {.kind = LC_PLUG},
    [FAULT_DROP_EDGE] = {LC_DROP_CLOCK, .console = &game_boy},
    [FAULT_EXTRA_EDGE] = {LC_EXTRA_CLOCK, &game_boy, .amount = GB_MICROSECOND},
    [FAULT_IRREGULAR_CLOCK] = {LC_IRREGULAR_CLOCK, &game_boy, .amount = LONGEST_CLOCK_LAG},
    [FAULT_BAD_STOP_BIT] = {LC_BAD_STOP_BIT, .console = &game_boy_advance},
    [FAULT_REVERSE_CHAIN] = {LC_REVERSE, .console = &game_boy_advance},
    [FAULT_BREAK_CHAIN] = {LC_CUT, &game_boy_advance, .lines = LC_SI},
    [FAULT_LATE_INTERRUPT] = {LC_LATE_INTERRUPT, &game_boy_advance, .amount = ADVANCE_MARGIN},
    [FAULT_STUCK_RTS] = {LC_CUT, &neo_geo_pocket, .lines = LC_NGP_RTS},
    [FAULT_STUCK_RTS_ON] = {LC_SHORT, &neo_geo_pocket, .lines = LC_NGP_RTS},
    [FAULT_WRONG_RATE] = {LC_WRONG_RATE, &neo_geo_pocket, .amount = RATE_ERROR_PERCENT},
};

const struct console_type *fault_console(enum fault fault) {
    return on_the_wires[fault].console;
}

static void apply_on_the_wires(struct rig *rig, enum fault kind, int end, uint32_t amount) {
    lc_fault fault = {
        .kind = on_the_wires[kind].kind,
        .end = end,
        .noise = {.seed = rig->seed + rig->timeline.frame,
                  .longest_gap = NOISE_GAP_FRAMES * rig->type->ticks_per_frame,
                  .longest_glitch = rig->type->ticks_per_second / LONGEST_GLITCHES_PER_SECOND},
        .amount = amount ? amount : on_the_wires[kind].amount,
        .lines = on_the_wires[kind].lines,
    };
    lc_cable_fault(&rig->timeline.cable, &fault, rig->observer);
}

static void switch_power(struct rig *rig, enum fault fault, int player) {
    struct timeline *timeline = &rig->timeline;
    if (fault != FAULT_POWER_ON) {
        if (rig->type->settle && rig_is_on(rig, player) &&
            timeline->cable.now % rig->type->ticks_per_frame) {
            rig->type->settle(rig->seats[player].console);
        }
        timeline->reached[player] = LC_NEVER;
        timeline->power_on_at[player] = LC_NEVER;
        lc_cable_power_off(&timeline->cable, player, rig->observer);
    }
    if (fault != FAULT_POWER_OFF && !rig_is_on(rig, player) &&
        timeline->power_on_at[player] == LC_NEVER) {
        timeline->power_on_at[player] = timeline->cable.now + power_on_delay(rig, player);
    }
}

static void apply(struct rig *rig, enum fault fault, int end, uint32_t amount) {
    if (fault != FAULT_POWER_OFF && fault != FAULT_RESET && fault != FAULT_POWER_ON) {
        apply_on_the_wires(rig, fault, end, amount);
    } else if (end < rig->players) {
        switch_power(rig, fault, end);
    }
}

void faults_begin_frame(struct rig *rig, const struct rig_input *input) {
    rig->struck = 0;
    for (int fault = 0; fault < FAULT_KINDS; fault++) {
        for (int end = 0; input->faults[fault] && end < rig->timeline.cable.end_count; end++) {
            if (input->faults[fault] >> end & 1) {
                apply(rig, (enum fault)fault, end, 0);
            }
        }
    }
}

/* The next time at which the fault could be due. */
static lc_time next_look(const lc_cable *cable, const struct exact_fault *fault) {
    if (fault->not_before > cable->now) {
        return fault->not_before;
    }
    unsigned done = lc_cable_bits_done(cable, fault->player);
    if (fault->after_bits == 0 || done == fault->after_bits) {
        return cable->now;
    }
    /* Only the bit under way may be nearly over; and the next transfer may be about to begin. */
    unsigned whole_bits = done < fault->after_bits ? fault->after_bits - done - 1 : 0;
    return cable->now + (lc_time)SHORTEST_BIT_TICKS * (whole_bits ? whole_bits : 1);
}

lc_time faults_strike(struct rig *rig, const struct rig_input *input) {
    lc_time next = LC_NEVER;
    for (size_t i = 0; i < input->exact_count; i++) {
        const struct exact_fault *fault = &input->exact[i];
        lc_time look = rig->struck >> i & 1 ? LC_NEVER : next_look(&rig->timeline.cable, fault);
        if (look == rig->timeline.cable.now) {
            apply(rig, fault->kind, fault->player, fault->amount);
            rig->struck |= 1U << i;
        } else if (look < next) {
            next = look;
        }
    }
    return next;
}

uint32_t rig_struck(const struct rig *rig) {
    return rig->struck;
}
