/* Joins the four-player adapter or the printer to the consoles' pins. No wire then runs from one
 * console to another. */
#ifndef CABLE_ACCESSORY_H
#define CABLE_ACCESSORY_H

#include "linkcable/cable.h"

static inline bool lc_has_accessory(const lc_cable *cable) {
    return cable->wiring == LC_FOUR_PLAYER || cable->wiring == LC_PRINTER;
}

/* Each keeps the cable's `accessory_due` and `accessory_pins` up to date. */
void lc_accessory_init(lc_cable *cable);
void lc_accessory_tick(lc_cable *cable);
/* Follows any change of the levels, the plugs or the consoles' power. */
void lc_accessory_sense(lc_cable *cable);

#endif
