#include "rig/setup.h"

static bool find_type(const struct rig_setup *setup, const struct console_type **shared,
                      struct failure *failure) {
    *shared = NULL;
    for (int i = 0; i < setup->players; i++) {
        const struct console_setup *console = &setup->consoles[i];
        const struct console_type *type = console_for_rom(console->rom.bytes);
        if (!type) {
            return BAD_INPUT(failure,
                             "%s: not a " CONSOLE_NAMES " ROM, or cut short inside its header; "
                             "check the file",
                             console->rom.name);
        }
        if (*shared && type != *shared) {
            return BAD_INPUT(failure,
                             "%s is for the %s and %s for the %s, which cannot share a cable; "
                             "give games for one console",
                             setup->consoles[0].rom.name, (*shared)->name, console->rom.name,
                             type->name);
        }
        if (console->model != MODEL_FROM_ROM && !(type->models & 1U << console->model)) {
            return BAD_INPUT(failure, "%s: the %s has no such model; leave out --model",
                             console->rom.name, type->name);
        }
        if (console->bios.name && !type->takes_bios) {
            return BAD_INPUT(failure, "%s: the %s needs no BIOS file here; leave out --bios",
                             console->rom.name, type->name);
        }
        *shared = type;
    }
    return *shared || BAD_INPUT(failure, "no ROM given; name one, or try 'linkcable demo'");
}

static lc_wiring wiring_for(const struct rig_setup *setup, const struct console_type *type) {
    switch (setup->cable) {
    case CABLE_NONE:
        return LC_UNWIRED;
    case CABLE_CROSSED:
        return type->own_cable == LC_NULL_MODEM ? LC_NULL_MODEM : LC_CROSSED;
    case CABLE_MULTIPLAYER:
        return LC_CHAIN;
    default:
        /* A dangling plug would make a lone Advance a parent. */
        return setup->players > 1 ? type->own_cable : LC_UNWIRED;
    }
}

bool setup_check(const struct rig_setup *setup, const struct console_type **type, lc_wiring *wiring,
                 struct failure *failure) {
    if (!find_type(setup, type, failure)) {
        return false;
    }
    const char *rom = setup->consoles[0].rom.name;
    *wiring = wiring_for(setup, *type);
    if (*wiring == LC_CHAIN && (*type)->own_cable != LC_CHAIN) {
        return BAD_INPUT(failure, "%s: the multiplayer cable does not fit a %s; leave out --cable",
                         rom, (*type)->name);
    }
    if ((*wiring == LC_CROSSED || *wiring == LC_NULL_MODEM) && setup->players > 2) {
        return BAD_INPUT(failure,
                         "%s: %d consoles cannot share the crossed cable, which has two ends; "
                         "use two, or --cable none",
                         rom, setup->players);
    }
    return true;
}
