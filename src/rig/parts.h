/* The inside of a rig, shared by the files of this folder. */
#ifndef RIG_PARTS_H
#define RIG_PARTS_H

#include "rig/rig.h"

/* The rig's own share of the emulated state. */
struct timeline {
    lc_cable cable;
    uint64_t frame;
    lc_time reached[MAX_PLAYERS];     /* LC_NEVER while the console is off */
    lc_time power_on_at[MAX_PLAYERS]; /* LC_NEVER unless it is about to start */
};

struct seat {
    struct console_link link;
    struct rig *rig;
    struct console *console;
    int player;
    lc_time goal; /* how far the scheduler wants the console to run */
    struct rig_sound sound;
};

struct rig {
    struct timeline timeline;
    lc_time quiet_until[MAX_PLAYERS];
    const struct console_type *type;
    const lc_observer *observer;
    struct print_listener *listener;
    struct outside_end *outside;
    uint32_t struck;
    int players;
    uint32_t phase;
    uint64_t seed;
    uint32_t prints_before_frame;
    uint64_t identity; /* of the cartridges, BIOS, models and cable */
    struct regions state;
    struct seat seats[MAX_PLAYERS];
};

static inline bool rig_is_on(const struct rig *rig, int player) {
    return rig->timeline.reached[player] != LC_NEVER;
}

static inline lc_time power_on_delay(const struct rig *rig, int player) {
    int place = player + (rig->outside && rig->outside->comes_first);
    return (lc_time)place * rig->phase * rig->type->ticks_per_clock;
}

/* A tie goes to the lower number. */
static inline int earliest_player(const struct rig *rig, const lc_time times[]) {
    int earliest = 0;
    for (int i = 1; i < rig->players; i++) {
        if (times[i] < times[earliest]) {
            earliest = i;
        }
    }
    return earliest;
}

/* scheduler.c */
void scheduler_connect(struct seat *seat);
void scheduler_run(struct rig *rig, lc_time until);

/* faults.c. The second applies the exact faults that are due, and tells when to ask again. */
void faults_begin_frame(struct rig *rig, const struct rig_input *input);
lc_time faults_strike(struct rig *rig, const struct rig_input *input);

/* outside_end.c */
void outside_end_attach(struct rig *rig);
void outside_end_run(struct rig *rig, lc_time until);
void outside_end_hear_write(struct rig *rig, unsigned reg, uint16_t value);

#endif
