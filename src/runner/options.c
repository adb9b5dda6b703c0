#include "runner/options.h"

#include "files/disk.h"
#include "runner/scanner.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#define LAST_FRAME ((uint64_t)UINT32_MAX)
#define LONGEST_PEEK MIB

enum { DEFAULT_PLAYERS = 2, DEFAULT_HOLD = 6, ALL_PLAYERS = (1 << MAX_PLAYERS) - 1 };

static const char bad_frame[] = "the frame must be a whole number, from 0";
static const char bad_player[] = "the player must be 1 to 4";

static bool is_number(const char *text, uint64_t least, uint64_t most, uint64_t *number) {
    return scan_number(&text, 10, least, most, number) && !*text;
}

static bool is_word(const char *text, const struct word *words, unsigned *value) {
    return scan_word(&text, words, value) && !*text;
}

/* Users count players from 1, and the code from 0. */
static bool scan_player(struct options *options, const char **text, int *player) {
    uint64_t number = 0;
    if (!scan_number(text, 10, 1, MAX_PLAYERS, &number)) {
        return false;
    }
    *player = (int)number - 1;
    if (*player > options->highest_player) {
        options->highest_player = *player;
    }
    return true;
}

static const char *read_players(struct options *options, const char *text) {
    uint64_t players = 0;
    bool valid = is_number(text, 1, MAX_PLAYERS, &players);
    options->players = (int)players;
    return valid ? NULL : "there can be 1 to 4 consoles";
}

static const char *read_model(struct options *options, const char *text) {
    static const struct word models[] = {
        {"dmg", MODEL_DMG}, {"cgb", MODEL_CGB}, {"ngp", MODEL_NGP}, {"ngpc", MODEL_NGPC}, {0}};
    unsigned model = 0;
    if (!is_word(text, models, &model)) {
        return "the models are dmg and cgb, or ngp and ngpc";
    }
    if (options->model_count == MAX_PLAYERS) {
        return "there are more models than consoles";
    }
    options->models[options->model_count++] = (enum console_model)model;
    return NULL;
}

static const char *read_cable(struct options *options, const char *text) {
    static const struct word cables[] = {
        {"none", CABLE_NONE},
        {"crossed", CABLE_CROSSED},
        {"multiplayer", CABLE_MULTIPLAYER},
        {"null-modem", CABLE_NULL_MODEM},
        {"four-player", CABLE_FOUR_PLAYER},
        {"printer", CABLE_PRINTER},
        {0},
    };
    unsigned cable = 0;
    bool valid = is_word(text, cables, &cable);
    options->cable = (enum cable_choice)cable;
    return valid ? NULL
                 : "the cables are none, crossed, multiplayer, null-modem, four-player and printer";
}

static const char *read_single_pak(struct options *options, const char *text) {
    (void)text;
    options->single_pak = true;
    return NULL;
}

static const char *read_phase(struct options *options, const char *text) {
    uint64_t phase = 0;
    bool valid = is_number(text, 0, UINT32_MAX, &phase);
    options->phase = (uint32_t)phase;
    return valid ? NULL : "the phase must be 0 to 4294967295 clocks";
}

static const char *read_save(struct options *options, const char *text) {
    int player = 0;
    if (!scan_player(options, &text, &player) || !scan_character(&text, ':')) {
        return bad_player;
    }
    if (options->save_paths[player]) {
        return "that player already has a save";
    }
    options->save_paths[player] = text;
    return *text ? NULL : "the file's name is missing";
}

static const char *read_path(const char **path, const char *text) {
    *path = text;
    return *text ? NULL : "the name is missing";
}

static const char *read_bios(struct options *options, const char *text) {
    return read_path(&options->bios_path, text);
}

static const char *read_prints(struct options *options, const char *text) {
    return read_path(&options->prints_folder, text);
}

static const char *read_save_dir(struct options *options, const char *text) {
    return read_path(&options->save_folder, text);
}

static const char *read_load_state(struct options *options, const char *text) {
    return read_path(&options->load_state_path, text);
}

static const char *read_save_state(struct options *options, const char *text) {
    return read_path(&options->save_state_path, text);
}

/* A bit for each player that the value is for: the one before a colon, or else all. */
static unsigned scan_players(struct options *options, const char **text) {
    int player = 0;
    bool names_one = (*text)[0] && (*text)[1] == ':' && scan_player(options, text, &player) &&
                     scan_character(text, ':');
    return names_one ? 1U << player : ALL_PLAYERS;
}

static const char *read_patch(struct options *options, const char *text) {
    unsigned players = scan_players(options, &text);
    const char *problem = NULL;
    for (int i = 0; i < MAX_PLAYERS && !problem; i++) {
        if (players >> i & 1) {
            problem = options->patch_paths[i] ? "a game takes one patch"
                                              : read_path(&options->patch_paths[i], text);
        }
    }
    return problem;
}

static const char *read_save_type(struct options *options, const char *text) {
    static const struct word chips[] = {
        {"none", CHIP_NONE},        {"sram", CHIP_SRAM},          {"eeprom", CHIP_EEPROM},
        {"flash64", CHIP_FLASH_64}, {"flash128", CHIP_FLASH_128}, {0},
    };
    unsigned players = scan_players(options, &text);
    unsigned chip = 0;
    if (!is_word(text, chips, &chip)) {
        return "the types are none, sram, eeprom, flash64 and flash128";
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        options->save_chips[i] = players >> i & 1 ? (enum save_chip)chip : options->save_chips[i];
    }
    return NULL;
}

static const char *read_rtc(struct options *options, const char *text) {
    (void)text;
    options->rtc = true;
    return NULL;
}

static const char *read_restore(struct options *options, const char *text) {
    if (options->restore) {
        return "one save is restored at a time";
    }
    options->restore_player = __builtin_ctz(scan_players(options, &text));
    return read_path(&options->restore, text);
}

static const char *read_date(struct options *options, const char *text) {
    static const char *const forms[] = {"%Y-%m-%d", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        struct tm calendar = {0};
        const char *end = strptime(text, forms[i], &calendar);
        int day = calendar.tm_mday; /* timegm() moves a day that the month lacks */
        options->date = timegm(&calendar);
        if (end && !*end && calendar.tm_mday == day && options->date >= 0) {
            options->has_date = true;
            return NULL;
        }
    }
    return "that is not a date from 1970 on";
}

static const char *read_press(struct options *options, const char *text) {
    static const struct word buttons[] = {
        {"a", BUTTON_A},           {"b", BUTTON_B},           {"start", BUTTON_START},
        {"select", BUTTON_SELECT}, {"option", BUTTON_OPTION}, {"l", BUTTON_L},
        {"r", BUTTON_R},           {"up", BUTTON_UP},         {"down", BUTTON_DOWN},
        {"left", BUTTON_LEFT},     {"right", BUTTON_RIGHT},   {0},
    };
    struct cue cue = {0};
    int player = 0;
    if (!scan_number(&text, 10, 0, LAST_FRAME, &cue.frame) || !scan_character(&text, ':')) {
        return bad_frame;
    }
    if (!scan_player(options, &text, &player) || !scan_character(&text, ':')) {
        return bad_player;
    }
    do {
        unsigned button = 0;
        if (!scan_word(&text, buttons, &button)) {
            return "the buttons are a b start select option l r up down left right";
        }
        cue.input.buttons[player] |= (uint16_t)button;
    } while (scan_character(&text, '+'));
    uint64_t hold = DEFAULT_HOLD;
    if (scan_character(&text, ':') && !is_number(text, 1, LAST_FRAME, &hold)) {
        return "the hold must be a number of frames, from 1";
    }
    cue.end = cue.frame + hold;
    script_add(&options->script, &cue);
    return NULL;
}

static const char *read_fault(struct options *options, const char *text) {
    static const struct word faults[] = {
        {"unplug", FAULT_UNPLUG},
        {"plug", FAULT_PLUG},
        {"power-off", FAULT_POWER_OFF},
        {"power-on", FAULT_POWER_ON},
        {"noise", FAULT_NOISE},
        {"noise-off", FAULT_NOISE_OFF},
        {0},
    };
    struct cue cue = {0};
    unsigned fault = 0;
    int player = -1;
    if (!scan_number(&text, 10, 0, LAST_FRAME, &cue.frame) || !scan_character(&text, ':')) {
        return bad_frame;
    }
    if (!scan_word(&text, faults, &fault)) {
        return "the faults are unplug plug power-off power-on noise noise-off";
    }
    if ((scan_character(&text, ':') && !scan_player(options, &text, &player)) || *text) {
        return bad_player;
    }
    cue.end = cue.frame + 1;
    cue.input.faults[fault] = (uint8_t)(player < 0 ? ALL_PLAYERS : 1 << player);
    script_add(&options->script, &cue);
    return NULL;
}

static const char *read_seed(struct options *options, const char *text) {
    return is_number(text, 0, UINT64_MAX, &options->seed) ? NULL
                                                          : "the seed must be a whole number";
}

static const char *read_rollback_test(struct options *options, const char *text) {
    uint64_t frames = 0;
    bool valid = is_number(text, 0, LONGEST_ROLLBACK, &frames);
    options->rollback_test = (unsigned)frames;
    return valid ? NULL : "a rollback can be up to 60 frames";
}

static const char *read_frames(struct options *options, const char *text) {
    options->has_frames = true;
    bool valid = is_number(text, 0, LAST_FRAME, &options->frames);
    return valid ? NULL : "the count must be 0 to 4294967295";
}

static const char *read_peek(struct options *options, const char *text) {
    int player = 0;
    uint64_t address = 0;
    uint64_t length = 0;
    if (!scan_player(options, &text, &player) || !scan_character(&text, ':')) {
        return bad_player;
    }
    if (!scan_number(&text, 16, 0, UINT32_MAX, &address) || !scan_character(&text, ':')) {
        return "the address must be up to 8 hex digits, and a length must follow";
    }
    if (!is_number(text, 1, LONGEST_PEEK, &length)) {
        return "the length must be 1 to 1048576, in decimal";
    }
    options->peeks = reallocate(options->peeks, (options->peek_count + 1) * sizeof(struct peek));
    options->peeks[options->peek_count++] =
        (struct peek){player, (uint32_t)address, (uint32_t)length};
    return NULL;
}

/* The ending keeps a slip of the hand from replacing a ROM or a save. */
static const char *read_screenshot(struct options *options, const char *text) {
    options->screenshot_path = text;
    return path_has_extension(text, "png") ? NULL : "the name must end in .png";
}

static const char *read_json(struct options *options, const char *text) {
    (void)text;
    options->json = true;
    return NULL;
}

const struct option_spec option_specs[] = {
    {"players", "N", "1 to 4 consoles from one ROM (default 2)", OF_THE_GAME, .read = read_players},
    {"model", "dmg|cgb|ngp|ngpc[,...]", "for all consoles, or each (default: from the ROM)",
     OF_THE_GAME, .is_list = true, .read = read_model},
    {"cable", "NAME", "none, crossed, multiplayer, null-modem, four-player or printer",
     OF_THE_GAME, .read = read_cable},
    {"single-pak", NULL, "only player 1 has the cartridge, and sends the game (Advance)",
     OF_THE_GAME, .read = read_single_pak},
    {"prints", "FOLDER", "where the printer's pictures go (default: beside the ROM)", OF_THE_GAME,
     .read = read_prints},
    {"save", "PLAYER:FILE", "that player's battery save", OF_THE_GAME, .read = read_save},
    {"save-dir", "FOLDER", "where the saves are, such as another emulator's folder", OF_THE_GAME,
     .read = read_save_dir},
    {"patch", "[PLAYER:]FILE", "an IPS, UPS or BPS patch, which also names the save", OF_THE_GAME,
     .read = read_patch},
    {"save-type", "[PLAYER:]TYPE", "none, sram, eeprom, flash64 or flash128 (Advance)", OF_THE_GAME,
     .read = read_save_type},
    {"rtc", NULL, "give the cartridges a clock", OF_THE_GAME, .read = read_rtc},
    {"bios", "FILE", "your own dump of a Neo Geo Pocket's BIOS (default: ours)", OF_THE_GAME,
     .read = read_bios},
    {"phase", "CYCLES", "CPU clocks between consoles' power-on (default 20000)", OF_THE_GAME,
     .read = read_phase},

    {"load-state", "FILE", "start from a save state", OF_THIS_TIME, .read = read_load_state},
    {"date", "YYYY-MM-DD[THH:MM:SS]", "where a cartridge clock starts, unless its save says",
     OF_THIS_TIME, .read = read_date},
    {"press", "F:PLAYER:BUTTON[+BUTTON][:HOLD],...", "press at frame F, for 6 frames by default",
     OF_THIS_TIME, .is_list = true, .read = read_press},
    {"fault", "F:KIND[:PLAYER],...", "unplug, plug, power-off, power-on, noise or noise-off",
     OF_THIS_TIME, .is_list = true, .read = read_fault},
    {"seed", "N", "for noise (default 0)", OF_THIS_TIME, .read = read_seed},
    {"rollback-test", "N", "run N wrong frames and roll back, before every frame", OF_THIS_TIME,
     .read = read_rollback_test},

    {"frames", "N", "how many frames to run", OF_RUN, .read = read_frames},
    {"peek", "PLAYER:HEXADDRESS:LENGTH", "print memory after the last frame", OF_RUN,
     .is_list = true, .read = read_peek},
    {"screenshot", "FILE.png", "all screens after the last frame", OF_RUN, .read = read_screenshot},
    {"save-state", "FILE", "write a save state after the last frame", OF_RUN,
     .read = read_save_state},
    {"json", NULL, "print the result as one JSON object", OF_RUN, .read = read_json},

    {"restore", "[PLAYER:]NUMBER|FILE", "make that backup or file the save (default: player 1's)",
     OF_SAVES, .read = read_restore},
};

const size_t option_spec_count = COUNT_OF(option_specs);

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
    return options->rom_count > 0 || options->built_in_rom.name;
}

bool options_finish(struct options *options, struct failure *failure) {
    if (!options_name_a_game(options)) {
        return BAD_INPUT(failure, "no ROM given; name one, or try 'linkcable demo'");
    }
    if (options->players == 0) {
        int from_one_rom = options->cable == CABLE_PRINTER ? 1 : DEFAULT_PLAYERS;
        options->players = options->rom_count > 1 ? options->rom_count : from_one_rom;
    }
    if (options->single_pak && options->rom_count > 1) {
        return BAD_INPUT(failure, "--single-pak: there are %d ROMs; give one, and --players",
                         options->rom_count);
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
