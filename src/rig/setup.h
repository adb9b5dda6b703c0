/* What a rig is made of. With the input of each frame, this decides everything that happens. */
#ifndef RIG_SETUP_H
#define RIG_SETUP_H

#include "console/console.h"
#include "rig/outside_end.h"

enum {
    MAX_PLAYERS = LC_MAX_ENDS,
    /* Consoles that start in the same cycle run in step, as real ones never do, and games that
     * settle their roles by who speaks first then fail. */
    DEFAULT_PHASE = 20000
};

enum cable_choice {
    CABLE_OWN,
    CABLE_NONE,
    CABLE_CROSSED,
    CABLE_MULTIPLAYER,
    CABLE_NULL_MODEM,
    CABLE_FOUR_PLAYER,
    CABLE_PRINTER
};

struct rig_setup {
    int players;
    struct console_setup consoles[MAX_PLAYERS];
    enum cable_choice cable;
    uint32_t phase; /* CPU clocks between one console's power-on and the next one's */
    uint64_t seed;  /* for noise */
    struct outside_end *outside_end; /* or null; it must outlive the rig */
};

static inline int setup_ends(const struct rig_setup *setup) {
    return setup->players + (setup->outside_end != nullptr);
}

/* Finds the one kind of console that runs all the ROMs, and the wiring between them. */
bool setup_check(const struct rig_setup *setup, const struct console_type **type, lc_wiring *wiring,
                 struct failure *failure);

#endif
