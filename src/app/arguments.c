#include "app/arguments.h"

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
    static const char *const commands[] = {[RUN] = "run", [DEMO] = "demo", [HELP] = "help"};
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
        if (spec->only_without_window) {
            request->needs_no_window = spec->name;
        }
        return options_set(&request->options, spec, optarg, failure);
    }
    }
}

bool arguments_read(struct request *request, int count, char **arguments, struct failure *failure) {
    *request = (struct request){.command = PLAY};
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
    free(table);
    return valid;
}
