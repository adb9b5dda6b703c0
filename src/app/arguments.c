#include "app/arguments.h"

#include "embedded_roms.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long() returns. */
enum { PLAIN_ARGUMENT = 1, HELP_OPTION = 'h', VERSION_OPTION = 'V', FIRST_SPEC = 256 };

static struct option *new_getopt_table(void) {
    struct option *table = allocate_zeroed((option_spec_count + 3) * sizeof *table);
    table[0] = (struct option){"help", no_argument, NULL, HELP_OPTION};
    table[1] = (struct option){"version", no_argument, NULL, VERSION_OPTION};
    for (size_t i = 0; i < option_spec_count; i++) {
        int argument = option_specs[i].value ? required_argument : no_argument;
        table[i + 2] = (struct option){option_specs[i].name, argument, NULL, FIRST_SPEC + (int)i};
    }
    return table;
}

static bool take_plain_argument(struct request *request, const char *text,
                                struct failure *failure) {
    static const char *const commands[] = {
        [RUN] = "run", [DEMO] = "demo", [SAVES] = "saves", [HELP] = "help"};
    bool comes_first = request->command == PLAY && request->options.rom_count == 0;
    for (enum command command = RUN; comes_first && command <= HELP; command++) {
        if (strcmp(text, commands[command]) == 0) {
            request->command = command;
            return true;
        }
    }
    return options_add_rom(&request->options, text, failure);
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
    *request = (struct request){.command = PLAY, .to_repeat = json_array()};
    options_init(&request->options);
    struct option *table = new_getopt_table();
    bool valid = true;
    optind = 0; /* makes getopt_long() start afresh, at argument 1 */
    while (valid) {
        const char *as_typed = arguments[optind > 0 ? optind : 1];
        int code = getopt_long(count, arguments, "-:h", table, NULL);
        if (code == -1) {
            break;
        }
        valid = take_option(request, code, as_typed, failure);
    }
    for (int i = optind; valid && i < count; i++) {
        valid = options_add_rom(&request->options, arguments[i], failure);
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
            options->built_in_rom = (struct named_bytes){"demo", *demos[i].rom};
            options->rom_paths[0] = NULL;
            options->rom_count = 0;
            return true;
        }
    }
    return BAD_INPUT(failure, "demo %s: no such demo; choose gb, gba or ngp", console);
}

static bool check_kinds(const struct request *request, struct failure *failure) {
    const char *const *given = request->given;
    if (given[OF_SAVES] && request->command != SAVES) {
        return BAD_INPUT(failure, "--%s: an option of 'linkcable saves ROM'; use that",
                         given[OF_SAVES]);
    }
    if (request->command == SAVES && (given[OF_RUN] || given[OF_THIS_TIME])) {
        return BAD_INPUT(failure, "--%s: not for 'linkcable saves'; leave it out",
                         given[OF_RUN] ? given[OF_RUN] : given[OF_THIS_TIME]);
    }
    if (given[OF_RUN] && request->command != RUN) {
        return BAD_INPUT(failure, "--%s: not for the window; use 'linkcable run ROM --frames N'",
                         given[OF_RUN]);
    }
    return request->command != RUN || request->options.has_frames ||
           BAD_INPUT(failure, "--frames is missing; say how many to run");
}

bool request_finish(struct request *request, struct failure *failure) {
    struct options *options = &request->options;
    bool is_bare = request->command == PLAY && json_array_size(request->to_repeat) == 1 &&
                   !request->given[OF_THIS_TIME];
    if (request->command >= HELP) {
        return true;
    }
    if (request->command == DEMO) {
        request->command = request->given[OF_RUN] ? RUN : DEMO;
        if (!choose_demo(options, failure)) {
            return false;
        }
    }
    return (is_bare || options_finish(options, failure)) && check_kinds(request, failure);
}

void request_free(struct request *request) {
    options_free(&request->options);
    json_decref(request->to_repeat);
}
