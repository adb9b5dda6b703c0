#include "libretro/choices.h"

#include "libretro/front_end.h"
#include "runner/names.h"

#include <string.h>
#include <time.h>

enum choice { PLAYERS, LAYOUT, SHOWN, HEARD, MODEL, CABLE, SINGLE_PAK, CHOICES };
enum { ANY_MODEL, MONOCHROME, COLOR };

/* The first value is the default. */
static const struct retro_variable choices[CHOICES + 1] = {
    [PLAYERS] = {"linkcable_players", "Consoles from one ROM (reload); 1|2|3|4"},
    [LAYOUT] = {"linkcable_layout", "Layout; grid|side-by-side|stacked"},
    [SHOWN] = {"linkcable_screen", "Screen shown; all|1|2|3|4"},
    [HEARD] = {"linkcable_sound", "Console heard; 1|2|3|4|all"},
    [MODEL] = {"linkcable_model", "Model (reload); auto|monochrome|color"},
    [CABLE] = {"linkcable_cable", "Cable (reload); auto|none|crossed|null-modem|four-player"},
    [SINGLE_PAK] = {"linkcable_single_pak", "Advance: only player 1 has the ROM (reload); off|on"},
};

void choices_offer(void) {
    front_end_tell(RETRO_ENVIRONMENT_SET_VARIABLES, choices);
}

static unsigned chosen(enum choice choice, const struct word *names, unsigned by_default) {
    struct retro_variable variable = {choices[choice].key, nullptr};
    unsigned value = 0;
    bool is_known = front_end_ask(RETRO_ENVIRONMENT_GET_VARIABLE, &variable) && variable.value &&
                    *variable.value && value_of(names, variable.value, &value);
    return is_known ? value : by_default;
}

static enum console_model chosen_model(const struct console_type *type) {
    static const struct word names[] = {{"monochrome", MONOCHROME}, {"color", COLOR}, {}};
    unsigned choice = chosen(MODEL, names, ANY_MODEL);
    if (choice == ANY_MODEL || type == &game_boy_advance) {
        return MODEL_FROM_ROM;
    }
    if (type == &game_boy) {
        return choice == COLOR ? MODEL_CGB : MODEL_DMG;
    }
    return choice == COLOR ? MODEL_NGPC : MODEL_NGP;
}

/* One set of options serves all three consoles, so what does not fit this one gives way. */
static void share_one_rom(struct rig_setup *setup, const struct console_type *type) {
    static const struct word counts[] = {{"2", 2}, {"3", 3}, {"4", 4}, {}};
    static const struct word switches[] = {{"on", true}, {}};
    int players = (int)chosen(PLAYERS, counts, 1);
    setup->players = type == &neo_geo_pocket && players > 2 ? 2 : players;
    for (int i = 1; i < setup->players; i++) {
        setup->consoles[i].rom = setup->consoles[0].rom;
        setup->consoles[i].without_cartridge =
            type == &game_boy_advance && chosen(SINGLE_PAK, switches, false);
    }
}

void choices_fill_setup(struct rig_setup *setup) {
    const struct console_type *type = console_for_rom(setup->consoles[0].rom.bytes);
    if (setup->players == 1) {
        share_one_rom(setup, type);
    }
    time_t now = time(nullptr);
    struct tm local;
    localtime_r(&now, &local);
    for (int i = 0; i < setup->players; i++) {
        setup->consoles[i].model = chosen_model(type);
        setup->consoles[i].clock =
            (struct clock_setup){.date = now, .utc_offset = (int32_t)local.tm_gmtoff};
    }
    setup->phase = DEFAULT_PHASE;
    setup->cable = (enum cable_choice)chosen(CABLE, cable_names, CABLE_OWN);
    struct failure misfit;
    lc_wiring wiring = LC_UNWIRED;
    if (!setup_check(setup, &type, &wiring, &misfit)) {
        setup->cable = CABLE_OWN;
    }
}

static unsigned chosen_players(enum choice choice, unsigned by_default, int players) {
    static const struct word names[] = {{"1", 1}, {"2", 2}, {"3", 4}, {"4", 8}, {"all", 15}, {}};
    unsigned present = (1U << players) - 1;
    unsigned bits = chosen(choice, names, by_default) & present;
    return bits ? bits : by_default & present;
}

struct presentation choices_presentation(int players) {
    static const struct word names[] = {{"side-by-side", IN_A_ROW}, {"stacked", IN_A_COLUMN}, {}};
    return (struct presentation){(enum arrangement)chosen(LAYOUT, names, IN_A_GRID),
                                 chosen_players(SHOWN, ~0U, players),
                                 chosen_players(HEARD, 1, players)};
}
