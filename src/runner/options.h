/* What the user asks for, and the one table that reads it. Any front end can set an option by
 * its name and the text of its value. */
#ifndef RUNNER_OPTIONS_H
#define RUNNER_OPTIONS_H

#include "runner/script.h"

#define DEMO_NAME "demo"

enum { MOST_TRACES = 2, MOST_LIBRARIES = 8, MOST_PLACES = 2 * MAX_PLAYERS + MOST_LIBRARIES + 1 };

struct peek {
    int player;
    uint32_t address;
    uint32_t length;
};

/* Text is not copied, and must outlive this. */
struct options { /* NOLINT(clang-analyzer-optin.performance.Padding): grouped for the reader */
    const char *rom_paths[MAX_PLAYERS]; /* once finished, one for each player */
    int rom_count;                      /* as given */
    struct named_bytes built_in_rom;    /* in place of the paths, for the demo */
    const char *demo_console;
    const char *save_paths[MAX_PLAYERS];
    const char *save_folder;
    const char *patch_paths[MAX_PLAYERS];
    const char *bios_path;
    const char *load_state_path;
    const char *record_path;
    const char *trace_paths[MOST_TRACES];
    const char *replay_path; /* it then has the setup, and any ROMs are only places to look */
    const char *libraries[MOST_LIBRARIES];
    const char *restore; /* a backup's number, or a path */
    int restore_player;
    const char *prints_folder;

    int players; /* 0 until given or settled */
    enum console_model models[MAX_PLAYERS];
    int model_count;
    enum cable_choice cable;
    bool single_pak;
    enum save_chip save_chips[MAX_PLAYERS];
    bool rtc;
    uint32_t phase;
    uint64_t seed;
    bool has_date;
    int64_t date;
    struct script script;
    unsigned rollback_test;
    struct outside_end *outside_end; /* set by a front end that plays one */
    const char *wire_place;
    bool wire_listens;

    bool is_online;     /* then all of the above is for the player's own console alone */
    int online_players; /* the most; 0 for as many as fit */
    int own_player;     /* as the script names them, which is the seat that they would like */
    const char *listen;
    const char *code;
    const char *server;
    bool upnp;
    const char *desync_path; /* up to its number */
    bool has_delay;
    int delay;
    bool headless;

    bool has_frames;
    uint64_t frames;
    struct peek *peeks;
    size_t peek_count;
    const char *screenshot_path;
    const char *save_state_path;
    bool json;

    unsigned sweep;
    unsigned jobs;
    unsigned timeout; /* seconds */
    const char *junit_path;
    const char *evidence_folder;

    /* For the checks that must wait until the number of players is known. */
    int highest_player;
    const char *highest_player_option;
};

enum option_kind {
    OF_THE_GAME, /* remembered with it, among the recent ones */
    OF_THIS_TIME,
    OF_LOCAL_PLAY,
    OF_TRACING,
    OF_WIRE,
    OF_RUN,
    OF_SEARCH,
    OF_ONLINE,
    OF_HOST,
    OF_SAVES,
    OF_TEST,
    OPTION_KINDS
};

struct option_spec {
    const char *name;
    const char *value; /* its form, or null for a flag */
    const char *help;
    enum option_kind kind;
    bool is_list; /* of items with commas between */
    /* Returns null, or what is wrong with the text. */
    const char *(*read)(struct options *options, const char *text);
};

extern const struct option_spec option_specs[];
extern const size_t option_spec_count;

void options_init(struct options *options);
void options_free(struct options *options);
bool options_add_rom(struct options *options, const char *path, struct failure *failure);
bool options_set(struct options *options, const struct option_spec *spec, const char *text,
                 struct failure *failure);

bool options_name_a_game(const struct options *options);
/* The ROMs, patches, BIOS and libraries that are named. Returns how many. */
size_t options_places(const struct options *options, const char *places[MOST_PLACES]);

/* Settles the number of players, and checks the options against each other. */
bool options_finish(struct options *options, struct failure *failure);
bool options_finish_online(struct options *options, bool is_host, struct failure *failure);

#endif
