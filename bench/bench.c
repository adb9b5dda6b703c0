/* bench [FOLDER]: times linked rigs beside as many unlinked stock libmgba cores, in CPU time.
 * FOLDER holds other people's ROMs, as docs/testing.md lists them. */
#include "roms/probe.h"
#include "stock.h"
#include "support/files.h"
#include "support/outside_games.h"
#include "support/session.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The contestants take turns, so that a noisy moment falls on them all. */
enum { FRAMES = 1500, FRAMES_PER_TURN = 50, ROLLBACK_FRAMES = 8, MEMORY_TARGET_MB = 200 };

#define GB_TARGET 1.25
#define GBA_TARGET 1.1
#define NO_TARGET 0.0

struct workload {
    const char *name;
    const char *arguments;
    double target; /* the most that we may cost, in stock cores' time */
};

struct seconds {
    double shown;
    double unshown;
    double stock;
    double rolled_back; /* for one turn */
};

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_turn(struct session *session, unsigned outputs) {
    double start = cpu_seconds();
    session_run(session, FRAMES_PER_TURN, outputs);
    return cpu_seconds() - start;
}

static double time_stock_turn(struct stock *cores[], struct options *options,
                              uint64_t first_frame) {
    double start = cpu_seconds();
    for (uint64_t frame = first_frame; frame < first_frame + FRAMES_PER_TURN; frame++) {
        struct rig_input input = {0};
        script_play(&options->script, frame, &input);
        for (int i = 0; i < options->players; i++) {
            stock_run_frame(cores[i], input.buttons[i]);
        }
    }
    return cpu_seconds() - start;
}

static double time_rollback_turn(const char *arguments, struct session *from) {
    struct session *session = session_open("%s --rollback-test %d", arguments, ROLLBACK_FRAMES);
    struct buffer state = {0};
    rig_store(from->rig, &state);
    rig_load(session->rig, buffer_bytes(&state));
    double seconds = time_turn(session, OUTPUT_PICTURE | OUTPUT_SOUND);
    buffer_free(&state);
    session_close(session);
    return seconds;
}

static void print_row(const struct workload *workload, const struct options *options,
                      const struct seconds *seconds) {
    double ratio = seconds->shown / seconds->stock;
    printf("%-20s %d %9.0f %9.0f %6.2f", workload->name, options->players, FRAMES / seconds->shown,
           FRAMES / seconds->stock, ratio);
    if (workload->target > NO_TARGET) {
        printf(" %5.2f %-6s", workload->target, ratio <= workload->target ? "met" : "MISSED");
    } else {
        printf("%13s", "");
    }
    printf(" %9.0f %11.1f\n", FRAMES / seconds->unshown,
           1000 * seconds->rolled_back / FRAMES_PER_TURN);
    fflush(stdout);
}

static void measure(const struct workload *workload) {
    struct session *shown = session_open("%s", workload->arguments);
    struct session *unshown = session_open("%s", workload->arguments);
    struct session *presses = session_open("%s", workload->arguments);
    struct options *options = &presses->request.options;
    struct stock *cores[MAX_PLAYERS] = {0};
    for (int i = 0; i < options->players; i++) {
        cores[i] = stock_open(rig_type(shown->rig), options->rom_paths[0]);
    }
    struct seconds seconds = {0};
    for (uint64_t frame = 0; frame < FRAMES; frame += FRAMES_PER_TURN) {
        seconds.shown += time_turn(shown, OUTPUT_PICTURE | OUTPUT_SOUND);
        seconds.stock += time_stock_turn(cores, options, frame);
        seconds.unshown += time_turn(unshown, 0);
    }
    seconds.rolled_back = time_rollback_turn(workload->arguments, shown);
    print_row(workload, options, &seconds);
    for (int i = 0; i < options->players; i++) {
        stock_close(cores[i]);
    }
    session_close(shown);
    session_close(unshown);
    session_close(presses);
}

static void measure_the_program(void) {
    const struct outcome *run =
        shell("cp demo.gba large.gba; truncate -s 8M large.gba; env time -f %%M "
              "linkcable run large.gba --players 4 --frames 600 --screenshot large.png");
    printf("\nFour Advances with an 8 MiB ROM: %ld MB at most (target: under %d)\n",
           strtol(run->errors, NULL, 10) * 1024 / 1000000, MEMORY_TARGET_MB);
}

int main(int count, char **arguments) {
    static const struct workload ours[] = {
        {"demo gb", "demo.gb", GB_TARGET},
        {"demo gba", "demo.gba", NO_TARGET},
        {"demo gba", "demo.gba --players 4", NO_TARGET},
        {"chaos gb", "chaos.gb", NO_TARGET},
        {"chaos gba", "chaos.gba", NO_TARGET},
        {"signals both ways", "signals.gba --cable crossed", NO_TARGET},
    };
    static const struct workload outside[] = {
        {"Petris", PETRIS, GB_TARGET},
        {"Airaki", AIRAKI, GB_TARGET},
        {"gbdk-comm", GBDK_COMM, GB_TARGET},
        {"Tobu Tobu Girl", TOBU, GB_TARGET},
        {"Butano Fighter", BUTANO_FIGHTER, GBA_TARGET},
        {"Butano Fighter", BUTANO_FIGHTER " --players 4", GBA_TARGET},
        {"3D SnowTank", SNOWTANK, GBA_TARGET},
        {"3D SnowTank", SNOWTANK " --players 4", GBA_TARGET},
        /* Once linked, this ROM does far more than it ever does on a stock core. */
        {"LinkCable_basic", LINKCABLE_BASIC, NO_TARGET},
        {"LinkCable_basic", LINKCABLE_BASIC " --players 4", NO_TARGET},
        {"  with no cable", LINKCABLE_BASIC " --cable none", NO_TARGET},
    };
    char *folder = count > 1 ? realpath(arguments[1], NULL) : NULL;
    must(count == 1 || folder, &(struct failure){EXIT_BAD_INPUT, "usage: bench [FOLDER]"});
    must(enter_scratch_folder(NULL) == 0 && (!folder || symlink(folder, "outside") == 0),
         &(struct failure){EXIT_JOB_FAILED, "cannot make a scratch folder"});
    copy_rom("probe.gba", "signals.gba", PROBE_SIGNALS);

    puts("Frames per CPU second of all the consoles together; ratio is our time over stock's.\n\n"
         "ROM           consoles    linked     stock  ratio target       no output  ms with an\n"
         "                                                                    8-frame rollback");
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        measure(&ours[i]);
    }
    for (size_t i = 0; folder && i < COUNT_OF(outside); i++) {
        measure(&outside[i]);
    }
    measure_the_program();
    free(folder);
    return leave_scratch_folder(NULL);
}
