/* Each option: its name, its help, and how its value is read. */
#include "runner/options.h"

#include "files/disk.h"
#include "net/match.h"
#include "runner/names.h"
#include "trace/trace_file.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

constexpr uint64_t LAST_FRAME = UINT32_MAX;
constexpr size_t LONGEST_PEEK = MIB;

enum { DEFAULT_HOLD = 6, ALL_PLAYERS = (1 << MAX_PLAYERS) - 1 };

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
    return valid ? nullptr : "there can be 1 to 4 consoles";
}

static const char *read_model(struct options *options, const char *text) {
    unsigned model = 0;
    if (!is_word(text, model_names, &model)) {
        return "the models are dmg and cgb, or ngp and ngpc";
    }
    if (options->model_count == MAX_PLAYERS) {
        return "there are more models than consoles";
    }
    options->models[options->model_count++] = (enum console_model)model;
    return nullptr;
}

static const char *read_cable(struct options *options, const char *text) {
    unsigned cable = 0;
    bool valid = is_word(text, cable_names, &cable);
    options->cable = (enum cable_choice)cable;
    return valid ? nullptr
                 : "the cables are none, crossed, multiplayer, null-modem, four-player and printer";
}

static const char *read_single_pak(struct options *options, const char *) {
    options->single_pak = true;
    return nullptr;
}

static const char *read_phase(struct options *options, const char *text) {
    uint64_t phase = 0;
    bool valid = is_number(text, 0, UINT32_MAX, &phase);
    options->phase = (uint32_t)phase;
    return valid ? nullptr : "the phase must be 0 to 4294967295 clocks";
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
    return *text ? nullptr : "the file's name is missing";
}

static const char *read_path(const char **path, const char *text) {
    *path = text;
    return *text ? nullptr : "the name is missing";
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
    const char *problem = nullptr;
    for (int i = 0; i < MAX_PLAYERS && !problem; i++) {
        if (players >> i & 1) {
            problem = options->patch_paths[i] ? "a game takes one patch"
                                              : read_path(&options->patch_paths[i], text);
        }
    }
    return problem;
}

static const char *read_save_type(struct options *options, const char *text) {
    unsigned players = scan_players(options, &text);
    unsigned chip = 0;
    if (!is_word(text, chip_names, &chip)) {
        return "the types are none, sram, eeprom, flash64 and flash128";
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        options->save_chips[i] = players >> i & 1 ? (enum save_chip)chip : options->save_chips[i];
    }
    return nullptr;
}

static const char *read_rtc(struct options *options, const char *) {
    options->rtc = true;
    return nullptr;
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
        struct tm calendar = {};
        const char *end = strptime(text, forms[i], &calendar);
        int day = calendar.tm_mday; /* timegm() moves a day that the month lacks */
        options->date = timegm(&calendar);
        if (end && !*end && calendar.tm_mday == day && options->date >= 0) {
            options->has_date = true;
            return nullptr;
        }
    }
    return "that is not a date from 1970 on";
}

static const char *read_press(struct options *options, const char *text) {
    struct cue cue = {};
    int player = 0;
    if (!scan_number(&text, 10, 0, LAST_FRAME, &cue.frame) || !scan_character(&text, ':')) {
        return bad_frame;
    }
    if (!scan_player(options, &text, &player) || !scan_character(&text, ':')) {
        return bad_player;
    }
    do {
        unsigned button = 0;
        if (!scan_word(&text, button_names, &button)) {
            return "the buttons are " BUTTON_WORDS;
        }
        cue.input.buttons[player] |= (uint16_t)button;
    } while (scan_character(&text, '+'));
    uint64_t hold = DEFAULT_HOLD;
    if (scan_character(&text, ':') && !is_number(text, 1, LAST_FRAME, &hold)) {
        return "the hold must be a number of frames, from 1";
    }
    cue.end = cue.frame + hold;
    script_add(&options->script, &cue);
    return nullptr;
}

static const char *read_fault(struct options *options, const char *text) {
    struct cue cue = {};
    unsigned fault = 0;
    int player = -1;
    if (!scan_number(&text, 10, 0, LAST_FRAME, &cue.frame) || !scan_character(&text, ':')) {
        return bad_frame;
    }
    if (!scan_word(&text, fault_names, &fault)) {
        return "the faults are " FAULT_WORDS;
    }
    if ((scan_character(&text, ':') && !scan_player(options, &text, &player)) || *text) {
        return bad_player;
    }
    cue.end = cue.frame + 1;
    cue.input.faults[fault] = (uint8_t)(player < 0 ? ALL_PLAYERS : 1 << player);
    script_add(&options->script, &cue);
    return nullptr;
}

static const char *read_seed(struct options *options, const char *text) {
    return is_number(text, 0, UINT64_MAX, &options->seed) ? nullptr
                                                          : "the seed must be a whole number";
}

static const char *read_rollback_test(struct options *options, const char *text) {
    uint64_t frames = 0;
    bool valid = is_number(text, 0, LONGEST_ROLLBACK, &frames);
    options->rollback_test = (unsigned)frames;
    return valid ? nullptr : "a rollback can be up to 60 frames";
}

static const char *read_frames(struct options *options, const char *text) {
    options->has_frames = true;
    bool valid = is_number(text, 0, LAST_FRAME, &options->frames);
    return valid ? nullptr : "the count must be 0 to 4294967295";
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
    return nullptr;
}

/* The ending keeps a slip of the hand from replacing a ROM or a save. */
static const char *read_screenshot(struct options *options, const char *text) {
    options->screenshot_path = text;
    return path_has_extension(text, "png") ? nullptr : "the name must end in .png";
}

static const char *read_record(struct options *options, const char *text) {
    return read_path(&options->record_path, text);
}

/* As with a screenshot, the ending guards other files. */
static const char *read_trace(struct options *options, const char *text) {
    if (options->trace_paths[MOST_TRACES - 1]) {
        return "there can be two traces, such as one of each form";
    }
    if (options->trace_paths[0] && strcmp(options->trace_paths[0], text) == 0) {
        return "that file is named twice";
    }
    options->trace_paths[options->trace_paths[0] != nullptr] = text;
    return trace_file_has_known_form(text) ? nullptr : "the name must end in .vcd or .jsonl";
}

static bool is_count(const char *text, unsigned most, unsigned *count) {
    uint64_t number = 0;
    bool valid = is_number(text, 1, most, &number);
    *count = (unsigned)number;
    return valid;
}

static const char *read_sweep(struct options *options, const char *text) {
    return is_count(text, 100000, &options->sweep) ? nullptr : "a sweep has 1 to 100000 phases";
}

static const char *read_jobs(struct options *options, const char *text) {
    return is_count(text, 256, &options->jobs) ? nullptr : "there can be 1 to 256 runs at once";
}

static const char *read_timeout(struct options *options, const char *text) {
    return is_count(text, 86400, &options->timeout) ? nullptr
                                                    : "the limit must be 1 to 86400 seconds";
}

static const char *read_junit(struct options *options, const char *text) {
    options->junit_path = text;
    return path_has_extension(text, "xml") ? nullptr : "the name must end in .xml";
}

static const char *read_evidence(struct options *options, const char *text) {
    return read_path(&options->evidence_folder, text);
}

static const char *read_library(struct options *options, const char *text) {
    size_t count = 0;
    while (count < MOST_LIBRARIES && options->libraries[count]) {
        count++;
    }
    if (count == MOST_LIBRARIES) {
        return "there can be up to 8 folders";
    }
    options->libraries[count] = text;
    return disk_exists(text) ? nullptr : "there is no such folder";
}

static const char *read_listen(struct options *options, const char *text) {
    return read_path(&options->listen, text);
}

static const char *read_wire_connect(struct options *options, const char *text) {
    return options->wire_place ? "the cable has one other end"
                               : read_path(&options->wire_place, text);
}

static const char *read_wire_listen(struct options *options, const char *text) {
    options->wire_listens = true;
    return read_wire_connect(options, text);
}

static const char *read_server(struct options *options, const char *text) {
    return read_path(&options->server, text);
}

static const char *read_upnp(struct options *options, const char *) {
    options->upnp = true;
    return nullptr;
}

static const char *read_code(struct options *options, const char *text) {
    options->code = text;
    return strspn(text, "-0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_.") ==
                   strlen(text)
               ? nullptr
               : "a code has letters, digits and dashes";
}

static const char *read_delay(struct options *options, const char *text) {
    uint64_t frames = 0;
    options->has_delay = is_number(text, 0, LONGEST_DELAY, &frames);
    options->delay = (int)frames;
    return options->has_delay ? nullptr : "the delay must be 0 to 15 frames";
}

static const char *read_headless(struct options *options, const char *) {
    options->headless = true;
    return nullptr;
}

static const char *read_json(struct options *options, const char *) {
    options->json = true;
    return nullptr;
}

const struct option_spec option_specs[] = {
    {"players", "N", "1 to 4 consoles from one ROM (default 2)", OF_THE_GAME, .read = read_players},
    {"model", "dmg|cgb|ngp|ngpc[,...]", "for all consoles, or each (default: from the ROM)",
     OF_THE_GAME, .is_list = true, .read = read_model},
    {"cable", "NAME", "none, crossed, multiplayer, null-modem, four-player or printer", OF_THE_GAME,
     .read = read_cable},
    {"single-pak", nullptr, "only player 1 has the cartridge, and sends the game (Advance)",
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
    {"rtc", nullptr, "give the cartridges a clock", OF_THE_GAME, .read = read_rtc},
    {"bios", "FILE", "your own dump of a Neo Geo Pocket's BIOS (default: ours)", OF_THE_GAME,
     .read = read_bios},
    {"phase", "CYCLES", "CPU clocks between consoles' power-on (default 20000)", OF_THE_GAME,
     .read = read_phase},

    {"record", "FILE", "write a replay, which holds every player's save", OF_THIS_TIME,
     .read = read_record},
    {"date", "YYYY-MM-DD[THH:MM:SS]", "where a cartridge clock starts, unless its save says",
     OF_THIS_TIME, .read = read_date},
    {"press", "F:PLAYER:BUTTON[+BUTTON][:HOLD],...", "press at frame F, for 6 frames by default",
     OF_THIS_TIME, .is_list = true, .read = read_press},
    {"fault", "F:KIND[:PLAYER],...", FAULT_WORDS, OF_THIS_TIME, .is_list = true,
     .read = read_fault},
    {"seed", "N", "for noise and an irregular clock (default 0)", OF_THIS_TIME, .read = read_seed},

    {"load-state", "FILE", "start from a save state", OF_LOCAL_PLAY, .read = read_load_state},
    {"rollback-test", "N", "run N wrong frames and roll back, before every frame", OF_LOCAL_PLAY,
     .read = read_rollback_test},

    {"trace", "FILE.vcd|FILE.jsonl", "write the lines' waveforms, or accesses and transfers",
     OF_TRACING, .read = read_trace},

    {"wire-listen", "[ADDRESS:]PORT", "one console's cable on TCP (default address: loopback)",
     OF_WIRE, .read = read_wire_listen},
    {"wire-connect", "HOST:PORT", "likewise, to BGB, Ngpcraft or another that listens", OF_WIRE,
     .read = read_wire_connect},

    {"frames", "N", "how many frames to run", OF_RUN, .read = read_frames},
    {"peek", "PLAYER:HEXADDRESS:LENGTH", "print memory after the last frame", OF_RUN,
     .is_list = true, .read = read_peek},
    {"screenshot", "FILE.png", "all screens after the last frame", OF_RUN, .read = read_screenshot},
    {"save-state", "FILE", "write a save state after the last frame", OF_RUN,
     .read = read_save_state},
    {"json", nullptr, "print the result as one JSON object", OF_RUN, .read = read_json},

    {"library", "FOLDER", "where to look for other players' games", OF_SEARCH,
     .read = read_library},
    {"delay", "FRAMES", "input delay (default: from the ping)", OF_ONLINE, .read = read_delay},
    {"server", "HOST[:PORT]", "a room server, so that the code alone is enough", OF_ONLINE,
     .read = read_server},
    {"upnp", nullptr, "with a room server, also ask the router to open a port", OF_ONLINE,
     .read = read_upnp},
    {"headless", nullptr, "no window; takes the options of run", OF_ONLINE, .read = read_headless},
    {"listen", "ADDRESS:PORT", "where the host listens (default: everywhere, port 7845)", OF_HOST,
     .read = read_listen},
    {"code", "CODE", "the invite's code (default: a random one)", OF_HOST, .read = read_code},

    {"restore", "[PLAYER:]NUMBER|FILE", "make that backup or file the save (default: player 1's)",
     OF_SAVES, .read = read_restore},

    {"sweep", "N", "run each scenario at N power-on phases", OF_TEST, .read = read_sweep},
    {"jobs", "N", "how many runs at once (default: one for each core)", OF_TEST, .read = read_jobs},
    {"timeout", "SECONDS", "stop a run after so long (default 60)", OF_TEST, .read = read_timeout},
    {"junit", "FILE.xml", "also write the results as JUnit XML", OF_TEST, .read = read_junit},
    {"evidence", "FOLDER", "for a failure's screenshot and trace (default: linkcable-failures)",
     OF_TEST, .read = read_evidence},
};

const size_t option_spec_count = COUNT_OF(option_specs);
