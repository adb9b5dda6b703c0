/* Keeps the consoles in order, at as little cost as the cable allows.
 *
 * The earliest console runs until its horizon. When it touches its port, the others are brought
 * up to that moment first, from inside the access. Those may touch their ports in turn, but only
 * at earlier moments, so the calls nest and no console is ever entered twice.
 *
 * Within one tick, wire events come first, then consoles by number. */
#include "rig/parts.h"

#include <assert.h>

static void hand_out_interrupts(struct rig *rig) {
    for (int i = 0; i < rig->players; i++) {
        if (rig->timeline.cable.ends[i].interrupt_at != LC_NEVER) {
            struct console *console = rig->seats[i].console;
            unsigned signals = rig->timeline.cable.ends[i].interrupt_signals;
            lc_time time = lc_cable_take_interrupt(&rig->timeline.cable, i);
            assert(time >= console->limit && "a console ran past an interrupt");
            rig->type->interrupt(console, time, signals);
            rig->quiet_until[i] = rig->timeline.reached[i];
        }
    }
}

static void advance_cable(struct rig *rig, lc_time time) {
    if (rig->outside) {
        outside_end_run(rig, time);
    }
    lc_cable_advance(&rig->timeline.cable, time, rig->observer);
    hand_out_interrupts(rig);
}

static void set_limit(struct seat *seat) {
    const struct rig *rig = seat->rig;
    lc_time horizon = lc_cable_horizon(&rig->timeline.cable, seat->player, rig->quiet_until);
    seat->console->limit = horizon < seat->goal ? horizon : seat->goal;
}

/* An Advance may be quiet because it waits for its port, which the next event may change. */
static void cut_quiet_spells_short(struct rig *rig) {
    const lc_cable *cable = &rig->timeline.cable;
    for (int i = 0; i < rig->players; i++) {
        if (cable->ends[i].kind == LC_PORT_GBA) {
            lc_time event = rig->outside ? cable->now : cable->next_event;
            lc_time end = event > rig->timeline.reached[i] ? event : rig->timeline.reached[i];
            rig->quiet_until[i] = end < rig->quiet_until[i] ? end : rig->quiet_until[i];
        }
    }
}

/* Runs every step that comes before the one that `player` would take at `time`. */
static void run_until(struct rig *rig, lc_time time, int player) {
    for (;;) {
        int next = earliest_player(rig, rig->timeline.reached);
        lc_time goal = next < player ? time + 1 : time;
        if (rig->timeline.reached[next] >= goal) {
            break;
        }
        struct seat *seat = &rig->seats[next];
        advance_cable(rig, rig->timeline.reached[next]);
        seat->goal = goal;
        set_limit(seat);
        struct console_progress progress = rig->type->run(seat->console);
        rig->timeline.reached[next] = progress.reached;
        rig->quiet_until[next] = progress.quiet_until;
        cut_quiet_spells_short(rig);
    }
    advance_cable(rig, time);
}

static void wait_for_others(struct seat *seat, lc_time time) {
    seat->rig->timeline.reached[seat->player] = time;
    seat->rig->quiet_until[seat->player] = time;
    run_until(seat->rig, time, seat->player);
}

/* No line moves before this, unless `player` moves it. A write takes a tick to reach the wires. */
static lc_time lines_rest_until(const struct rig *rig, int player) {
    lc_time until = rig->timeline.cable.next_event;
    for (int i = 0; i < rig->timeline.cable.end_count; i++) {
        if (i != player && rig->quiet_until[i] < until) {
            until = rig->quiet_until[i] + 1;
        }
    }
    return until;
}

/* The answer holds up to the console's limit, so a loop that waits for another can be skipped. */
static uint16_t peek_port(struct console_link *link, unsigned reg) {
    const struct seat *seat = CONTAINER_OF(link, struct seat, link);
    const lc_cable *cable = &seat->rig->timeline.cable;
    if (!lc_cable_is_steady(cable, seat->player, reg)) {
        lc_time until = lines_rest_until(seat->rig, seat->player);
        seat->console->limit = until < seat->console->limit ? until : seat->console->limit;
    }
    return lc_cable_peek(cable, seat->player, reg);
}

static uint16_t read_port(struct console_link *link, lc_time time, unsigned reg) {
    struct seat *seat = CONTAINER_OF(link, struct seat, link);
    struct rig *rig = seat->rig;
    /* An observer must hear of the read at its place in time. */
    if (!rig->observer && lc_cable_is_steady(&rig->timeline.cable, seat->player, reg)) {
        return lc_cable_peek(&rig->timeline.cable, seat->player, reg);
    }
    wait_for_others(seat, time);
    uint16_t value = lc_cable_read(&rig->timeline.cable, seat->player, reg, rig->observer);
    cut_quiet_spells_short(rig);
    set_limit(seat);
    return value;
}

static void write_port(struct console_link *link, lc_time time, unsigned reg, uint16_t value) {
    struct seat *seat = CONTAINER_OF(link, struct seat, link);
    wait_for_others(seat, time);
    lc_cable_write(&seat->rig->timeline.cable, seat->player, reg, value, seat->rig->observer);
    if (seat->rig->outside) {
        outside_end_hear_write(seat->rig, reg, value);
    }
    cut_quiet_spells_short(seat->rig);
    set_limit(seat);
}

static void print(struct console_link *link, const char *text) {
    const struct seat *seat = CONTAINER_OF(link, struct seat, link);
    if (seat->rig->listener) {
        seat->rig->listener->hear(seat->rig->listener, seat->player, text);
    }
}

void scheduler_connect(struct seat *seat) {
    seat->link = (struct console_link){read_port, write_port, peek_port, print};
    seat->console->link = &seat->link;
}

void scheduler_run(struct rig *rig, lc_time until) {
    /* New input or a rollback may have undone what was known of each console. */
    for (int i = 0; i < rig->players; i++) {
        rig->quiet_until[i] = rig->timeline.reached[i];
        rig->seats[i].console->limit = rig->timeline.cable.now;
    }
    run_until(rig, until, 0);
}
