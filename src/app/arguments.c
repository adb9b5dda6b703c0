#include "app/arguments.h"

#include "embedded_roms.h"
#include "files/disk.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long() returns. */
enum { PLAIN_ARGUMENT = 1, HELP_OPTION = 'h', VERSION_OPTION = 'V', FIRST_SPEC = 256 };

#define KIND(name) (1U << OF_##name)
#define LOCAL_KINDS (KIND(THE_GAME) | KIND(THIS_TIME) | KIND(LOCAL_PLAY) | KIND(TRACING))
#define ONLINE_KINDS (KIND(THE_GAME) | KIND(THIS_TIME) | KIND(RUN) | KIND(SEARCH) | KIND(ONLINE))

static const struct {
    const char *name;
    unsigned kinds; /* of the options that it takes */
} commands[] = {
    [PLAY] = {"ROM", LOCAL_KINDS | KIND(WIRE) | KIND(RUN)},
    [RUN] = {"run", LOCAL_KINDS | KIND(WIRE) | KIND(RUN)},
    [DEMO] = {"demo", LOCAL_KINDS | KIND(WIRE) | KIND(RUN)},
    [SAVES] = {"saves", KIND(THE_GAME) | KIND(SAVES)},
    [HOST] = {"host", ONLINE_KINDS | KIND(HOST)},
    [JOIN] = {"join", ONLINE_KINDS},
    [REPLAY] = {"replay", KIND(RUN) | KIND(SEARCH) | KIND(TRACING)},
    [TEST_SCENARIOS] = {"test", LOCAL_KINDS | KIND(TEST)},
    [DECODE] = {"decode", 0},
    [HELP] = {"help", 0},
};

static struct option *new_getopt_table(void) {
    struct option *table = allocate_zeroed((option_spec_count + 3) * sizeof *table);
    table[0] = (struct option){"help", no_argument, nullptr, HELP_OPTION};
    table[1] = (struct option){"version", no_argument, nullptr, VERSION_OPTION};
    for (size_t i = 0; i < option_spec_count; i++) {
        int argument = option_specs[i].value ? required_argument : no_argument;
        table[i + 2] =
            (struct option){option_specs[i].name, argument, nullptr, FIRST_SPEC + (int)i};
    }
    return table;
}

static bool take_plain_argument(struct request *request, const char *text,
                                struct failure *failure) {
    struct options *options = &request->options;
    bool comes_first = request->command == PLAY && options->rom_count == 0;
    for (enum command command = RUN; comes_first && command <= HELP; command++) {
        if (strcmp(text, commands[command].name) == 0) {
            request->command = command;
            return true;
        }
    }
    if (request->command == TEST_SCENARIOS || request->command == DECODE) {
        json_array_append_new(request->files, json_string_nocheck(text));
        return true;
    }
    const char **subject = request->command == JOIN     ? &request->invite
                           : request->command == REPLAY ? &options->replay_path
                                                        : nullptr;
    if (subject && !*subject) {
        *subject = text;
        return true;
    }
    return options_add_rom(options, text, failure);
}

static bool take_option(struct request *request, int code, const char *as_typed,
                        struct failure *failure) {
    switch (code) {
    case PLAIN_ARGUMENT:
        return take_plain_argument(request, optarg, failure);
    case HELP_OPTION:
        request->command = HELP;
        return true;
    case VERSION_OPTION:
        request->command = VERSION;
        return true;
    case ':':
        return BAD_INPUT(failure, "%s: needs a value; see 'linkcable --help'", as_typed);
    case '?':
        return BAD_INPUT(failure, "%s: no such option; see 'linkcable --help'", as_typed);
    default: {
        const struct option_spec *spec = &option_specs[code - FIRST_SPEC];
        request->given[spec->kind] = spec->name;
        json_array_append_new(request->as_given,
                              json_pack("[io*]", code - FIRST_SPEC, json_string_nocheck(optarg)));
        if (spec->kind == OF_THE_GAME) {
            char *text =
                format_text("--%s%s%s", spec->name, optarg ? "=" : "", optarg ? optarg : "");
            json_array_append_new(request->to_repeat, json_string_nocheck(text));
            free(text);
        }
        return options_set(&request->options, spec, optarg, failure);
    }
    }
}

bool arguments_read(struct request *request, int count, char **arguments, struct failure *failure) {
    *request = (struct request){.command = PLAY,
                                .files = json_array(),
                                .as_given = json_array(),
                                .to_repeat = json_array()};
    options_init(&request->options);
    struct option *table = new_getopt_table();
    bool valid = true;
    optind = 0; /* makes getopt_long() start afresh, at argument 1 */
    while (valid) {
        const char *as_typed = arguments[optind > 0 ? optind : 1];
        int code = getopt_long(count, arguments, "-:h", table, nullptr);
        if (code == -1) {
            break;
        }
        valid = take_option(request, code, as_typed, failure);
    }
    for (int i = optind; valid && i < count; i++) {
        valid = request->command == PLAY ? options_add_rom(&request->options, arguments[i], failure)
                                         : take_plain_argument(request, arguments[i], failure);
    }
    json_array_append_new(request->to_repeat, json_string("--"));
    for (int i = 0; i < request->options.rom_count; i++) {
        json_array_append_new(request->to_repeat,
                              json_string_nocheck(request->options.rom_paths[i]));
    }
    free(table);
    return valid;
}

/* The demo's one plain argument names a console, not a file. */
static bool choose_demo(struct options *options, struct failure *failure) {
    static const struct {
        const char *console;
        const struct bytes *rom;
    } demos[] = {{"gb", &demo_gb}, {"gba", &demo_gba}, {"ngp", &demo_ngp}};
    const char *fitting = options->players > 2 ? "gba" : "gb";
    const char *console =
        options->rom_count > 0 ? options->rom_paths[options->rom_count - 1] : fitting;
    for (size_t i = 0; i < COUNT_OF(demos) && options->rom_count <= 1; i++) {
        if (strcasecmp(console, demos[i].console) == 0) {
            options->built_in_rom = (struct named_bytes){DEMO_NAME, *demos[i].rom};
            options->demo_console = demos[i].console;
            options->rom_paths[0] = options->rom_paths[1] = nullptr;
            options->rom_count = 0;
            return true;
        }
    }
    return BAD_INPUT(failure, "demo %s: no such demo; choose gb, gba or ngp", console);
}

bool request_wants_window(const struct request *request) {
    bool may_have_none = request->command == DEMO || request->command == REPLAY;
    return request->command != RUN && !request->options.headless &&
           !(may_have_none && request->given[OF_RUN]);
}

static bool check_kinds(const struct request *request, struct failure *failure) {
    if (request->given[OF_TRACING] && (request->command == HOST || request->command == JOIN)) {
        return BAD_INPUT(failure, "--trace: online, frames are guessed and taken back; use "
                                  "--record, and then 'linkcable replay FILE --trace'");
    }
    for (enum option_kind kind = 0; kind < OPTION_KINDS; kind++) {
        if (request->given[kind] && !(commands[request->command].kinds >> kind & 1)) {
            return BAD_INPUT(failure,
                             "--%s: not an option of 'linkcable %s'; see 'linkcable --help'",
                             request->given[kind], commands[request->command].name);
        }
    }
    if (request->given[OF_RUN] && request_wants_window(request)) {
        return BAD_INPUT(failure, "--%s: not for the window; %s", request->given[OF_RUN],
                         request->command == PLAY ? "use 'linkcable run ROM --frames N'"
                                                  : "add --headless");
    }
    return true;
}

/* The word "demo" can stand in place of a ROM. */
static bool finish_online(struct request *request, struct failure *failure) {
    struct options *options = &request->options;
    if (request->command == JOIN && !options_name_a_game(options)) {
        return BAD_INPUT(failure, "join needs the host's invite, and then your own ROM");
    }
    if (options->rom_count > 0 && strcmp(options->rom_paths[0], DEMO_NAME) == 0 &&
        !disk_exists(DEMO_NAME)) {
        options->rom_paths[0] = options->rom_paths[1];
        options->rom_count--;
        if (!choose_demo(options, failure)) {
            return false;
        }
    }
    return options_finish_online(options, request->command == HOST, failure);
}

static bool finish_local(struct request *request, struct failure *failure) {
    bool is_bare = request->command == PLAY && json_array_size(request->to_repeat) == 1 &&
                   !request->given[OF_THIS_TIME] && !request->given[OF_LOCAL_PLAY] &&
                   !request->given[OF_TRACING] && !request->given[OF_WIRE];
    return (request->command != DEMO || choose_demo(&request->options, failure)) &&
           (is_bare || options_finish(&request->options, failure)) &&
           (request_wants_window(request) || request->options.has_frames ||
            BAD_INPUT(failure, "--frames is missing; say how many to run"));
}

static bool finish_test(const struct request *request, struct failure *failure) {
    const struct options *options = &request->options;
    size_t scenarios = json_array_size(request->files);
    if (options->record_path) {
        return BAD_INPUT(failure, "--record: a scenario repeats by itself; leave it out");
    }
    if (options->trace_paths[0] && (scenarios > 1 || options->sweep)) {
        return BAD_INPUT(failure, "--trace: the runs would share one file; trace one at a time");
    }
    if (options->sweep && options->phase != DEFAULT_PHASE) {
        return BAD_INPUT(failure, "--sweep and --phase: a sweep chooses the phases; leave one out");
    }
    return scenarios > 0 || BAD_INPUT(failure, "test needs a scenario; name a .lua file");
}

bool request_finish(struct request *request, struct failure *failure) {
    if (request->command >= HELP) {
        return true;
    }
    if (!check_kinds(request, failure)) {
        return false;
    }
    if (request->command == TEST_SCENARIOS) {
        return finish_test(request, failure);
    }
    if (request->command == DECODE) {
        return json_array_size(request->files) == 1 ||
               BAD_INPUT(failure, "decode takes one trace; name a .jsonl file");
    }
    if (request->command == REPLAY) {
        return request->options.replay_path || BAD_INPUT(failure, "replay needs a file; name one");
    }
    return (request->command == HOST || request->command == JOIN ? finish_online
                                                                 : finish_local)(request, failure);
}

void request_free(struct request *request) {
    options_free(&request->options);
    json_decref(request->files);
    json_decref(request->as_given);
    json_decref(request->to_repeat);
}
