#include "rig/setup.h"

static bool find_type(const struct rig_setup *setup, const struct console_type **shared,
                      struct failure *failure) {
    *shared = nullptr;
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
        if (console->without_cartridge && !type->starts_without_cartridge) {
            return BAD_INPUT(failure,
                             "%s: a %s cannot start without a cartridge; leave out --single-pak",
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
    case CABLE_NULL_MODEM:
        return LC_NULL_MODEM;
    case CABLE_FOUR_PLAYER:
        return LC_FOUR_PLAYER;
    case CABLE_PRINTER:
        return LC_PRINTER;
    default:
        if (type == &game_boy && setup_ends(setup) > 2) {
            return LC_FOUR_PLAYER;
        }
        /* A dangling plug would make a lone Advance a parent. */
        return setup_ends(setup) > 1 ? type->own_cable : LC_UNWIRED;
    }
}

bool setup_check(const struct rig_setup *setup, const struct console_type **type, lc_wiring *wiring,
                 struct failure *failure) {
    static const struct {
        const char *name;
        int ends;
        const struct console_type *fits[2];
    } cables[] = {
        [LC_CROSSED] = {"crossed cable", 2, {&game_boy, &game_boy_advance}},
        [LC_CHAIN] = {"multiplayer cable", 4, {&game_boy_advance}},
        [LC_NULL_MODEM] = {"crossed cable", 2, {&neo_geo_pocket, &game_boy_advance}},
        [LC_FOUR_PLAYER] = {"four-player adapter", 4, {&game_boy}},
        [LC_PRINTER] = {"printer", 1, {&game_boy}},
    };
    if (!find_type(setup, type, failure)) {
        return false;
    }
    *wiring = wiring_for(setup, *type);
    const char *rom = setup->consoles[0].rom.name;
    if (setup->outside_end && setup_ends(setup) > cables[*wiring].ends) {
        return BAD_INPUT(
            failure,
            "%s: this cable has no plug left for the peer; use fewer consoles, or another cable",
            rom);
    }
    if (*wiring == LC_UNWIRED) {
        return true;
    }
    const char *cable =
        setup->cable == CABLE_NULL_MODEM ? "null-modem cable" : cables[*wiring].name;
    int ends = cables[*wiring].ends;
    if (*type != cables[*wiring].fits[0] && *type != cables[*wiring].fits[1]) {
        return BAD_INPUT(failure, "%s: the %s does not fit a %s; leave out --cable", rom, cable,
                         (*type)->name);
    }
    return setup->players <= ends ||
           BAD_INPUT(failure,
                     "%s: %d consoles cannot share the %s, which takes %d; use %d, or "
                     "--cable none",
                     rom, setup->players, cable, ends, ends);
}
