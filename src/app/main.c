/* The program: picks the command, and turns its outcome into an exit status. */
#include "app/arguments.h"
#include "app/commands.h"
#include "app/host.h"
#include "embedded_roms.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static void print_options(bool only_without_window) {
    for (size_t i = 0; i < option_spec_count; i++) {
        const struct option_spec *spec = &option_specs[i];
        if (spec->only_without_window == only_without_window) {
            printf("  --%s %s\n        %s\n", spec->name, spec->value ? spec->value : "",
                   spec->help);
        }
    }
}

static void print_help(void) {
    puts("linkcable: Game Boy, Game Boy Advance and Neo Geo Pocket games, linked\n"
         "\n"
         "  linkcable ROM...                 play in a window; one ROM gives two linked consoles\n"
         "  linkcable demo [gb|gba|ngp]      the built-in demo; with --frames, as run\n"
         "  linkcable run ROM... --frames N  no window, as fast as it goes\n"
         "\n"
         "A ROM may be in a zip or 7z archive. Players count from 1 and frames from 0.\n"
         "\n"
         "Options:");
    print_options(false);
    puts("\nOptions of run:");
    print_options(true);
    puts("\nKeys       move    A  B  L  R  Start  Select\n"
         "Player 1   WASD    G  F  Q  E  Space  left Shift\n"
         "Player 2   arrows  L  K  I  O  Enter  right Shift\n"
         "On the Neo Geo Pocket, Start and Select are both Option.\n"
         "\n"
         "Exit status: 0 done, 1 the job failed, 2 a wrong call or unusable input.");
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

static bool carry_out(struct request *request, struct failure *failure) {
    struct options *options = &request->options;
    if (request->command == HELP) {
        print_help();
        return true;
    }
    if (request->command == VERSION) {
        puts("linkcable " LINKCABLE_VERSION);
        return true;
    }
    if ((request->command == DEMO && !choose_demo(options, failure)) ||
        !options_finish(options, failure)) {
        return false;
    }
    if (request->command == RUN || (request->command == DEMO && request->needs_no_window)) {
        return options->has_frames ? command_run(options, failure)
                                   : BAD_INPUT(failure, "--frames is missing; say how many to run");
    }
    if (request->needs_no_window) {
        return BAD_INPUT(failure, "--%s: not for the window; use 'linkcable run ROM --frames N'",
                         request->needs_no_window);
    }
    return command_play(options, failure);
}

static bool finish_output(struct failure *failure) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           JOB_FAILED(failure, "standard output cannot be written (%s)", strerror(errno));
}

int main(int count, char **arguments) {
    host_catch_stop_signals();
    struct request request;
    struct failure failure = {0};
    bool done = arguments_read(&request, count, arguments, &failure) &&
                carry_out(&request, &failure) && finish_output(&failure);
    options_free(&request.options);
    return done ? EXIT_DONE : failure_report(&failure);
}
