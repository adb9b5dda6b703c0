/* How far a console may run before the cable could interrupt it.
 *
 * A horizon must hold whatever the other consoles do, so each bound here is for the most hostile
 * software that they could be running. A bound that is too early only costs time. */
#include "ports.h"
#include "wiring.h"

static lc_outlook outlook_of(const lc_end *end) {
    switch (end->kind) {
    case LC_PORT_GB:
        return lc_gb_outlook(&end->as.gb);
    case LC_PORT_GBA:
        return lc_gba_outlook(&end->as.gba);
    case LC_PORT_NGP:
        return lc_ngp_outlook(&end->as.ngp);
    default:
        return (lc_outlook){.by_itself = LC_NEVER};
    }
}

static lc_time earliest_move(const lc_cable *cable, const lc_end *peer, lc_time quiet_until,
                             unsigned rises) {
    quiet_until = lc_earlier(quiet_until, peer->interrupt_at);
    /* A glitch can turn the peer's falls into rises, so then any move counts. */
    if (peer->kind == LC_PORT_GB && !cable->glitched_pins) {
        return lc_gb_earliest_rise(&peer->as.gb, quiet_until, rises);
    }
    return peer->kind == LC_PORT_OFF ? LC_NEVER
                                     : lc_earlier(peer->as.port.due, lc_after(quiet_until, 1));
}

static lc_time earliest_move_by_adapter(const lc_cable *cable, const lc_end *self, unsigned rises) {
    return self->kind == LC_PORT_GB && !cable->glitched_pins
               ? lc_four_player_earliest_rise(&cable->accessory.four_player, rises)
               : cable->accessory_due;
}

static bool peers_can_move(const lc_cable *cable, uint32_t pins) {
    pins &= ~lc_grounded_pins(cable);
    return lc_joined_pins(cable, pins) != pins;
}

lc_time lc_cable_horizon(const lc_cable *cable, int end, const lc_time quiet_until[]) {
    lc_outlook outlook = outlook_of(&cable->ends[end]);
    lc_time horizon = lc_earlier(cable->ends[end].interrupt_at, outlook.by_itself);
    horizon = lc_earlier(horizon, cable->trouble.ends[end].interrupt_due);
    if (!outlook.lines) {
        return horizon;
    }
    /* A late interrupt moves no line, but the console that it wakes may. */
    lc_time moved = lc_earlier(cable->settle_at, lc_earlier(cable->noise_at, cable->trouble.due));
    if (peers_can_move(cable, LC_PINS(end, outlook.lines))) {
        /* Not only the neighbour counts: any peer can prompt it to move the line. */
        for (int i = 0; i < cable->end_count; i++) {
            if (i != end) {
                lc_time by_peer =
                    earliest_move(cable, &cable->ends[i], quiet_until[i], outlook.rises);
                moved = lc_earlier(moved, by_peer);
            }
        }
    } else if (cable->wiring == LC_FOUR_PLAYER) {
        moved =
            lc_earlier(moved, earliest_move_by_adapter(cable, &cable->ends[end], outlook.rises));
    }
    return lc_earlier(horizon, lc_after(moved, outlook.delay));
}

bool lc_cable_is_steady(const lc_cable *cable, int end, unsigned reg) {
    const lc_end *self = &cable->ends[end];
    if (self->kind == LC_PORT_NGP) {
        return reg == LC_NGP_SC0MOD || reg == LC_NGP_BR0CR || reg == LC_NGP_RTS_LATCH;
    }
    /* A Game Boy's SC changes only with its interrupt, and SB only while it is armed. */
    return self->kind == LC_PORT_GB && (reg == LC_GB_SC || !(self->as.gb.sc & LC_GB_SC_START));
}
