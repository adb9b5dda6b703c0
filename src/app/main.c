/* The program: picks the command, and turns its outcome into an exit status. */
#include "app/arguments.h"
#include "app/commands.h"
#include "app/host.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void print_options(enum option_kind kind) {
    for (size_t i = 0; i < option_spec_count; i++) {
        const struct option_spec *spec = &option_specs[i];
        if (spec->kind == kind) {
            printf("  --%s %s\n        %s\n", spec->name, spec->value ? spec->value : "",
                   spec->help);
        }
    }
}

static void print_help(void) {
    puts("linkcable: Game Boy, Game Boy Advance and Neo Geo Pocket games, linked\n"
         "\n"
         "  linkcable                        a window with the demos and recent games\n"
         "  linkcable ROM...                 play in a window; one ROM gives two linked consoles\n"
         "  linkcable demo [gb|gba|ngp]      the built-in demo; with --frames, as run\n"
         "  linkcable run ROM... --frames N  no window, as fast as it goes\n"
         "  linkcable test SCENARIO.lua...   scripted link tests\n"
         "  linkcable decode TRACE.jsonl     a trace as readable exchanges and packets\n"
         "  linkcable host ROM               online; prints the line that the others type\n"
         "  linkcable join INVITE ROM        INVITE is CODE@HOST:PORT, or CODE with a room server\n"
         "  linkcable replay FILE            what --record wrote; with options of run, no window\n"
         "  linkcable saves ROM...           list each player's save and its backups\n"
         "\n"
         "A ROM may be in a zip or 7z archive. Players count from 1 and frames from 0.\n"
         "\n"
         "Options:");
    print_options(OF_THE_GAME);
    print_options(OF_THIS_TIME);
    print_options(OF_LOCAL_PLAY);
    print_options(OF_TRACING);
    print_options(OF_WIRE);
    puts("\nOptions of run, and of replay and --headless:");
    print_options(OF_RUN);
    puts("\nOptions of host and join:");
    print_options(OF_SEARCH);
    print_options(OF_ONLINE);
    print_options(OF_HOST);
    puts("\nOptions of saves:");
    print_options(OF_SAVES);
    puts("\nOptions of test:");
    print_options(OF_TEST);
    puts("\nKeys       move    A  B  L  R  Start  Select\n"
         "Player 1   WASD    G  F  Q  E  Space  left Shift\n"
         "Player 2   arrows  L  K  I  O  Enter  right Shift\n"
         "In the window, Esc opens the menu and F1 shows and changes the controls.\n"
         "\n"
         "Exit status: 0 done, 1 the job failed, 2 a wrong call or unusable input.");
}

static bool carry_out(struct request *request, struct failure *failure) {
    switch (request->command) {
    case HELP:
        print_help();
        return true;
    case VERSION:
        puts("linkcable " LINKCABLE_VERSION);
        return true;
    case SAVES:
        return command_saves(&request->options, failure);
    case TEST_SCENARIOS:
        return command_test(request, failure);
    case DECODE:
        return command_decode(json_string_value(json_array_get(request->files, 0)), failure);
    default:
        return (request_wants_window(request) ? command_play : command_run)(request, failure);
    }
}

static bool finish_output(struct failure *failure) {
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           JOB_FAILED(failure, "standard output cannot be written (%s)", strerror(errno));
}

int main(int count, char **arguments) {
    host_catch_stop_signals();
    struct request request;
    struct failure failure = {};
    bool done = arguments_read(&request, count, arguments, &failure) &&
                request_finish(&request, &failure) && carry_out(&request, &failure) &&
                finish_output(&failure);
    request_free(&request);
    return done ? EXIT_DONE : failure_report(&failure);
}
