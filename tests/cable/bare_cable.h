/* A cable with ports on it and no consoles, for the library's tests. */
#ifndef TESTS_CABLE_BARE_CABLE_H
#define TESTS_CABLE_BARE_CABLE_H

#include "linkcable/cable.h"
#include "support/check.h"

static inline lc_cable cable_with(lc_wiring wiring, int count, lc_port_config config) {
    lc_cable cable;
    lc_cable_init(&cable, wiring, count);
    for (int end = 0; end < count; end++) {
        lc_cable_power_on(&cable, end, &config, nullptr);
    }
    return cable;
}

static inline void pass(lc_cable *cable, lc_time ticks) {
    lc_cable_advance(cable, cable->now + ticks, nullptr);
}

static inline void put(lc_cable *cable, int end, unsigned reg, unsigned value) {
    lc_cable_write(cable, end, reg, (uint16_t)value, nullptr);
}

static inline unsigned get(lc_cable *cable, int end, unsigned reg) {
    return lc_cable_read(cable, end, reg, nullptr);
}

static inline void fault(lc_cable *cable, lc_fault_kind kind, int end) {
    lc_cable_fault(cable, &(lc_fault){.kind = kind, .end = end}, nullptr);
}

#endif
