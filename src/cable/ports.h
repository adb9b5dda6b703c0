/* What the cable needs to know about ports beyond their public calls. */
#ifndef CABLE_PORTS_H
#define CABLE_PORTS_H

#include "store.h"

/* What stands between a port and its next interrupt, if its console leaves it alone. */
typedef struct lc_outlook {
    lc_time by_itself; /* the earliest interrupt that needs no line to move, or LC_NEVER */
    uint8_t lines;     /* the lines whose movement could also bring one */
    uint8_t rises;     /* how many clock rises that takes at least */
    uint32_t delay;    /* and how long after the first movement */
} lc_outlook;

lc_outlook lc_gb_outlook(const lc_gb_port *gb);
lc_outlook lc_gba_outlook(const lc_gba_port *gba);
lc_outlook lc_ngp_outlook(const lc_ngp_port *ngp);

unsigned lc_gba_bits_done(const lc_gba_port *gba, lc_time now);
unsigned lc_ngp_bits_done(const lc_ngp_port *ngp, lc_time now);

/* Finds a loaded cable's next event. False if that has passed, or if the wires do not show what is
 * driving them. */
bool lc_cable_can_go_on(lc_cable *cable);

/* The earliest time by which this port could have raised SCK `rises` times, if its console makes
 * no access before `quiet_until`. */
lc_time lc_gb_earliest_rise(const lc_gb_port *gb, lc_time quiet_until, unsigned rises);
lc_time lc_four_player_earliest_rise(const lc_four_player *adapter, unsigned rises);

static inline lc_time lc_earlier(lc_time a, lc_time b) {
    return a < b ? a : b;
}

static inline lc_time lc_after(lc_time time, lc_time ticks) {
    return time == LC_NEVER ? LC_NEVER : time + ticks;
}

static inline void lc_drive(lc_port *port, uint8_t line, bool high) {
    port->out = (uint8_t)(high ? port->out | line : port->out & ~line);
}

#endif
