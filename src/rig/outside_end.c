/* The outside end has no CPU to keep in order. It acts as the cable passes its moments, and to the
 * consoles' horizons it is a console that is halted until it wakes. */
#include "rig/parts.h"

static void note_next_wake(struct rig *rig) {
    struct outside_end *end = rig->outside;
    lc_time now = rig->timeline.cable.now;
    end->wake_at = end->wake_at < now ? now : end->wake_at;
    rig->quiet_until[end->number] = end->wake_at;
}

void outside_end_attach(struct rig *rig) {
    struct outside_end *end = rig->outside;
    lc_port_config port = {.kind = end->is_bare ? LC_PORT_GBA : rig->seats[0].console->port.kind,
                           .gb.cgb_mode = true};
    end->rig = rig;
    end->number = rig->players;
    lc_cable_power_on(&rig->timeline.cable, end->number, &port, nullptr);
}

void outside_end_run(struct rig *rig, lc_time until) {
    struct outside_end *end = rig->outside;
    lc_cable *cable = &rig->timeline.cable;
    for (;;) {
        note_next_wake(rig);
        lc_time next = end->wake_at < cable->next_event ? end->wake_at : cable->next_event;
        next = cable->ends[end->number].interrupt_at == LC_NEVER ? next : cable->now;
        if (next > until) {
            return;
        }
        lc_cable_advance(cable, next, rig->observer);
        unsigned signals = cable->ends[end->number].interrupt_signals | LC_INTERRUPTED;
        signals = lc_cable_take_interrupt(cable, end->number) == LC_NEVER ? 0 : signals;
        if (signals || end->wake_at == next) {
            end->wake_at = end->wake_at == next ? LC_NEVER : end->wake_at;
            end->act(end, next, signals);
        }
    }
}

void outside_end_hear_write(struct rig *rig, unsigned reg, uint16_t value) {
    if (rig->outside->hear_write) {
        rig->outside->hear_write(rig->outside, rig->timeline.cable.now, reg, value);
        note_next_wake(rig);
    }
}

uint16_t outside_end_read(struct outside_end *end, unsigned reg) {
    return lc_cable_read(&end->rig->timeline.cable, end->number, reg, end->rig->observer);
}

void outside_end_write(struct outside_end *end, unsigned reg, uint16_t value) {
    lc_cable_write(&end->rig->timeline.cable, end->number, reg, value, end->rig->observer);
}
