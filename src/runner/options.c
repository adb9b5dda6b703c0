/* Sets options, and checks them against each other. */
#include "runner/options.h"

#include "net/match.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_PLAYERS = 2 };

void options_init(struct options *options) {
    *options = (struct options){.phase = DEFAULT_PHASE};
}

void options_free(struct options *options) {
    script_free(&options->script);
    free(options->peeks);
}

bool options_add_rom(struct options *options, const char *path, struct failure *failure) {
    if (options->rom_count == MAX_PLAYERS) {
        return BAD_INPUT(failure, "%s: a fifth ROM, but a cable takes 4 consoles; leave it out",
                         path);
    }
    options->rom_paths[options->rom_count++] = path;
    return true;
}

static bool set_item(struct options *options, const struct option_spec *spec, const char *text,
                     struct failure *failure) {
    int highest_player = options->highest_player;
    const char *problem = spec->read(options, text);
    if (options->highest_player > highest_player) {
        options->highest_player_option = spec->name;
    }
    return !problem || BAD_INPUT(failure, "--%s '%.200s': %s; the form is --%s %s", spec->name,
                                 text, problem, spec->name, spec->value);
}

bool options_set(struct options *options, const struct option_spec *spec, const char *text,
                 struct failure *failure) {
    if (!spec->is_list) {
        return set_item(options, spec, text, failure);
    }
    char *list = format_text("%s", text);
    char *rest = list;
    bool valid = true;
    while (valid && rest) {
        const char *item = strsep(&rest, ",");
        valid = set_item(options, spec, item + strspn(item, " "), failure);
    }
    free(list);
    return valid;
}

bool options_name_a_game(const struct options *options) {
    return options->rom_count > 0 || options->built_in_rom.name || options->replay_path;
}

size_t options_places(const struct options *options, const char *places[MOST_PLACES]) {
    const char *const *lists[] = {options->rom_paths, options->patch_paths, options->libraries,
                                  &options->bios_path};
    const size_t sizes[] = {MAX_PLAYERS, MAX_PLAYERS, MOST_LIBRARIES, 1};
    size_t count = 0;
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < sizes[list]; i++) {
            places[count] = lists[list][i];
            count += lists[list][i] && (i == 0 || lists[list][i] != lists[list][0]);
        }
    }
    return count;
}

static bool has_outside_peer(const struct options *options) {
    return options->outside_end || options->wire_place;
}

bool options_finish(struct options *options, struct failure *failure) {
    if (!options_name_a_game(options)) {
        return BAD_INPUT(failure, "no ROM given; name one, or try 'linkcable demo'");
    }
    if (options->players == 0) {
        bool has_partner = options->cable == CABLE_PRINTER || has_outside_peer(options);
        int from_one_rom = has_partner ? 1 : DEFAULT_PLAYERS;
        options->players = options->rom_count > 1 ? options->rom_count : from_one_rom;
    }
    if (options->single_pak && options->rom_count > 1) {
        return BAD_INPUT(failure, "--single-pak: there are %d ROMs; give one, and --players",
                         options->rom_count);
    }
    if (options->wire_place && (options->players > 1 || options->cable != CABLE_OWN)) {
        return BAD_INPUT(failure,
                         "--wire-%s: it takes one console and its own cable; give one ROM, "
                         "and no --players or --cable",
                         options->wire_listens ? "listen" : "connect");
    }
    if (has_outside_peer(options) && (options->rollback_test || options->record_path)) {
        return BAD_INPUT(failure,
                         "%s: an outside peer cannot be made to repeat itself; leave it out",
                         options->record_path ? "--record" : "--rollback-test");
    }
    if (options->prints_folder && options->cable != CABLE_PRINTER) {
        return BAD_INPUT(failure, "--prints: there is no printer; add --cable printer");
    }
    if (options->rom_count > 1 && options->players != options->rom_count) {
        return BAD_INPUT(failure,
                         "--players %d: there are %d ROMs; give one ROM, or one for each player",
                         options->players, options->rom_count);
    }
    if (options->model_count > 1 && options->model_count != options->players) {
        return BAD_INPUT(failure, "--model: %d models for %d consoles; give one, or one for each",
                         options->model_count, options->players);
    }
    if (options->highest_player >= options->players) {
        return BAD_INPUT(
            failure, "--%s: there is no player %d; name one up to %d, or add --players",
            options->highest_player_option, options->highest_player + 1, options->players);
    }
    for (int i = 1; i < options->players && options->rom_count == 1; i++) {
        options->rom_paths[i] = options->rom_paths[0];
    }
    return true;
}

/* A bit for each player that --press or --fault names. */
static unsigned scripted_players(const struct script *script, bool *has_other_faults) {
    unsigned players = 0;
    for (size_t i = 0; i < script->count; i++) {
        const struct rig_input *input = &script->cues[i].input;
        unsigned own = 0;
        for (int player = 0; player < MAX_PLAYERS; player++) {
            own |= move_of(input, player) ? 1U << player : 0;
        }
        *has_other_faults |= !own;
        players |= own;
    }
    return players;
}

/* Online, a number in --save, --patch or --save-type can only mean the player's own console. */
static bool gather_own_options(struct options *options) {
    int saves = 0;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        saves += options->save_paths[i] != nullptr;
    }
    for (int i = 1; i < MAX_PLAYERS; i++) {
        options->save_paths[0] =
            options->save_paths[0] ? options->save_paths[0] : options->save_paths[i];
        options->patch_paths[0] =
            options->patch_paths[0] ? options->patch_paths[0] : options->patch_paths[i];
        options->save_chips[0] =
            options->save_chips[0] ? options->save_chips[0] : options->save_chips[i];
    }
    return saves <= 1 && options->rom_count <= 1 && options->model_count <= 1;
}

bool options_finish_online(struct options *options, bool is_host, struct failure *failure) {
    bool has_others = false;
    unsigned scripted = scripted_players(&options->script, &has_others);
    options->own_player = scripted ? __builtin_ctz(scripted) : 0;
    if (has_others ||
        (scripted && (scripted != 1U << options->own_player || is_host != (scripted == 1)))) {
        return BAD_INPUT(
            failure,
            "--press and --fault: online they are for your own console alone, which is %s, "
            "and the faults are its plug and its power",
            is_host ? "player 1" : "one from player 2 on");
    }
    if (!gather_own_options(options)) {
        return BAD_INPUT(failure, "online, give only your own ROM, --save and --model; others' "
                                  "games are found with --library");
    }
    if (options->players == 1 || options->cable == CABLE_PRINTER) {
        return BAD_INPUT(failure, "%s: online play needs 2 to 4 consoles",
                         options->players == 1 ? "--players 1" : "--cable printer");
    }
    if (options->listen && options->server) {
        return BAD_INPUT(failure, "--listen and --server: the one is for a direct connection, and "
                                  "the other for a room; choose one");
    }
    options->is_online = true;
    options->online_players =
        options->players || !options->headless ? options->players : DEFAULT_PLAYERS;
    options->players = 1;
    options->highest_player = 0;
    return options_finish(options, failure);
}
