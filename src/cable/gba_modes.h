/* The Advance port's transfer modes. gba_port.c owns the registers and picks the mode. */
#ifndef CABLE_GBA_MODES_H
#define CABLE_GBA_MODES_H

#include "ports.h"

/* Each _control() follows a write that set SIOCNT or entered the mode. Each _sense() runs while
 * `port.in` still holds the old levels. */

void lc_gba_multiplayer_control(lc_gba_port *gba, lc_time now);
void lc_gba_multiplayer_tick(lc_gba_port *gba);
void lc_gba_multiplayer_sense(lc_gba_port *gba, lc_time now, uint8_t levels);
lc_outlook lc_gba_multiplayer_outlook(const lc_gba_port *gba);

void lc_gba_normal_control(lc_gba_port *gba, lc_time now);
void lc_gba_normal_tick(lc_gba_port *gba);
void lc_gba_normal_sense(lc_gba_port *gba, uint8_t levels);
lc_outlook lc_gba_normal_outlook(const lc_gba_port *gba);

static inline void lc_gba_complete(lc_gba_port *gba) {
    gba->siocnt &= (uint16_t)~LC_GBA_SIOCNT_BUSY;
    gba->port.due = LC_NEVER;
    gba->port.signals |= LC_COMPLETED;
    if (gba->siocnt & LC_GBA_SIOCNT_IRQ) {
        gba->port.signals |= LC_INTERRUPTED;
    }
}

#endif
