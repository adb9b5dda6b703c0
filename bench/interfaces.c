/* What each way of using a rig adds to the rig's own time. */
#include "app/window/desk.h"
#include "bench.h"
#include "files/disk.h"
#include "peer.h"
#include "support/files.h"

#include <sys/resource.h>

enum { SMALL = 60, LARGE = 3000, REAL_TIME = 240, STATES = 20 };

static double seconds_of_children(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/* The script has the game in $game, its ROM in $rom, and the count in $frames. */
static double time_script(const char *arguments, int frames, const char *script) {
    double start = seconds_of_children();
    const struct outcome *run = shell("game='%s'; rom=${game%%%% *}; frames=%d; (%s) >/dev/null",
                                      arguments, frames, script);
    must(run->status == 0, &(struct failure){EXIT_JOB_FAILED, "a timed command failed"});
    return seconds_of_children() - start;
}

static double time_rig(const char *arguments, int frames, unsigned outputs) {
    struct session *session = session_open("%s", arguments);
    double seconds = time_frames(session, (uint64_t)frames, outputs);
    session_close(session);
    return seconds;
}

static void print_commands(const char *arguments) {
    static const char *const commands[][2] = {
        {"run", "linkcable run $game --frames $frames"},
        {"a scenario",
         "echo \"start('$rom') wait(function() return frame() == $frames end, 9999)\" "
         ">s.lua; linkcable test s.lua ${game#$rom}"},
        {"run --record", "rm -f r; linkcable run $game --frames $frames --record r"},
        {"replay", "linkcable replay r --frames $frames"},
        {"run --trace .vcd", "linkcable run $game --frames $frames --trace t.vcd"},
        {"run --trace .jsonl", "linkcable run $game --frames $frames --trace t.jsonl"},
        {"decode", "linkcable decode t.jsonl"},
    };
    double small[COUNT_OF(commands)];
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        small[i] = time_script(arguments, SMALL, commands[i][1]);
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        double large = time_script(arguments, LARGE, commands[i][1]);
        printf("  %-30s %8.0f %8.0f %8.2f\n", commands[i][0], 1000 * small[i], 1000 * large,
               large / time_rig(arguments, LARGE, 0));
    }
}

static double time_libretro(const char *arguments) {
    struct session *game = session_open("%s", arguments);
    char *path = format_text("%s/linkcable_libretro.so", build_folder());
    struct peer *core = libretro_peer_open(
        path, rig_type(game->rig), game->request.options.rom_paths[0], rig_players(game->rig));
    double start = cpu_seconds();
    for (uint64_t frame = 0; frame < LARGE; frame++) {
        struct rig_input input = {};
        script_play(&game->request.options.script, frame, &input);
        core->run_frame(core, input.buttons);
    }
    double seconds = cpu_seconds() - start;
    core->close(core);
    session_close(game);
    free(path);
    return seconds;
}

/* With no display and no waiting. SDL's software renderer then does what a graphics card would. */
static double time_window(const char *arguments) {
    struct session *game = session_open("%s", arguments);
    struct desk *desk = allocate_zeroed(sizeof *desk);
    struct failure failure;
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_AUDIODRIVER", "dummy", true);
    must(desk_open(desk, &failure), &failure);
    json_t *words = json_pack("[ss]", "--save-dir", ".");
    for (size_t i = 1; i < game->words.we_wordc; i++) {
        json_array_append_new(words, json_string(game->words.we_wordv[i]));
    }
    game_launch(desk, words);
    double start = cpu_seconds();
    for (int frame = 0; frame < LARGE; frame++) {
        desk->next_frame = 0;
        desk_turn(desk);
    }
    double seconds = cpu_seconds() - start;
    must(game_end(desk, &failure), &failure);
    desk_close(desk);
    free(desk);
    json_decref(words);
    session_close(game);
    return seconds;
}

static void print_states(const char *arguments) {
    struct session *game = session_open("%s", arguments);
    struct failure failure;
    double frame = time_frames(game, LARGE, SHOWN) / LARGE;
    double start = cpu_seconds();
    for (int i = 0; i < STATES; i++) {
        must(runner_save_state(game->runner, "state", &failure) &&
                 runner_load_state(game->runner, "state", &failure),
             &failure);
    }
    double seconds = (cpu_seconds() - start) / STATES;
    printf("  %-30s %8.1f %8s %8.0f frames\n", "a state saved and loaded", 1000 * seconds, "",
           seconds / frame);
    session_close(game);
}

void interfaces_print_heading(void) {
    printf(
        "\nMilliseconds for %d frames and for %d, start-up included, and the second over the bare\n"
        "rig's. Online is one of two players' %d frames, in real time, with no presses.\n",
        SMALL, LARGE, REAL_TIME);
}

void interfaces_measure(const struct workload *workload) {
    const char *arguments = workload->arguments;
    char *rom = format_text("%.*s", (int)strcspn(arguments, " "), arguments);
    printf("%s\n  %-30s %8.0f\n", path_name(rom), "start-up",
           1000 * time_script(arguments, 0, "linkcable run $game --frames 0"));
    print_commands(arguments);
    double seconds = time_libretro(arguments);
    printf("  %-39s %8.0f %8.2f\n", "libretro", 1000 * seconds,
           seconds / time_rig(arguments, LARGE, SHOWN));
    seconds = time_window(arguments);
    printf("  %-39s %8.0f %8.2f\n", "the window", 1000 * seconds,
           seconds / time_rig(arguments, LARGE, SHOWN));
    seconds = time_script(rom, REAL_TIME,
                          "play=\"$rom --headless --frames $frames\"; rm -f invite; "
                          "linkcable host $play --listen 127.0.0.1:0 >invite & "
                          "until [ -s invite ]; do sleep 0.1; done; "
                          "linkcable join $(head -1 invite | cut -d' ' -f3) $play && wait $!") /
              2;
    printf("  %-39s %8.0f %8.2f\n", "online", 1000 * seconds,
           seconds / time_rig(rom, REAL_TIME, 0));
    print_states(arguments);
    fflush(stdout);
    free(rom);
}
