/* A Game Boy's port that talks to the printer, with no console behind it. */
#ifndef TESTS_CABLE_PRINTER_DRIVER_H
#define TESTS_CABLE_PRINTER_DRIVER_H

#include "bare_cable.h"

enum { MILLISECOND = LC_GB_TICKS_PER_SECOND / 1000 };

static inline lc_cable cable_with_printer(void) {
    return cable_with(LC_PRINTER, 1, (lc_port_config){.kind = LC_PORT_GB});
}

static inline unsigned send_byte(lc_cable *cable, unsigned byte) {
    put(cable, 0, LC_GB_SB, byte);
    put(cable, 0, LC_GB_SC, LC_GB_SC_START | LC_GB_SC_INTERNAL_CLOCK);
    pass(cable, MILLISECOND);
    return get(cable, 0, LC_GB_SB);
}

#endif
