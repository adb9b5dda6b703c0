/* Times linked rigs beside as many unlinked consoles of a peer, in CPU time. The peer is stock
 * libmgba, or for the Neo Geo Pocket the libretro core given with --ngp-core. --roms names a folder
 * of other people's ROMs, as docs/testing.md lists them. */
#include "peer.h"
#include "roms/probe.h"
#include "support/files.h"
#include "support/outside_games.h"
#include "support/session.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/* The contestants take turns, so that a noisy moment falls on them all. */
enum { FRAMES = 1500, FRAMES_PER_TURN = 50, ROLLBACK_FRAMES = 8, MEMORY_TARGET_MB = 200 };

#define GB_TARGET 1.25
#define GBA_TARGET 1.1
#define NGP_TARGET 1.0
#define NO_TARGET 0.0

struct workload {
    const char *name;
    const char *arguments;
    double target; /* the most that we may cost, in the peer's time */
};

/* With fewer than there are players, the first one's time counts for each. */
struct peers {
    struct peer *list[MAX_PLAYERS];
    int count;
};

struct seconds {
    double shown;
    double unshown;
    double peer;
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

static double time_peer_turn(const struct peers *peers, struct options *options,
                             uint64_t first_frame) {
    double start = cpu_seconds();
    for (uint64_t frame = first_frame; frame < first_frame + FRAMES_PER_TURN; frame++) {
        struct rig_input input = {0};
        script_play(&options->script, frame, &input);
        for (int i = 0; i < peers->count; i++) {
            peers->list[i]->run_frame(peers->list[i], input.buttons[i]);
        }
    }
    return peers->count > 0 ? (cpu_seconds() - start) * options->players / peers->count : NAN;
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
    double ratio = seconds->shown / seconds->peer;
    printf("%-20s %d %9.0f %9.0f %6.2f", workload->name, options->players, FRAMES / seconds->shown,
           FRAMES / seconds->peer, ratio);
    if (workload->target > NO_TARGET && !isnan(ratio)) {
        printf(" %5.2f %-6s", workload->target, ratio <= workload->target ? "met" : "MISSED");
    } else {
        printf("%13s", "");
    }
    printf(" %9.0f %11.1f\n", FRAMES / seconds->unshown,
           1000 * seconds->rolled_back / FRAMES_PER_TURN);
    fflush(stdout);
}

static struct peers open_peers(const struct rig *rig, const char *rom_path, const char *ngp_core) {
    struct peers peers = {0};
    if (rig_type(rig) != &neo_geo_pocket) {
        while (peers.count < rig_players(rig)) {
            peers.list[peers.count++] = mgba_peer_open(rig_type(rig), rom_path);
        }
    } else if (ngp_core) {
        peers.list[peers.count++] = libretro_peer_open(ngp_core, rom_path);
    }
    return peers;
}

static void measure(const struct workload *workload, const char *ngp_core) {
    struct session *shown = session_open("%s", workload->arguments);
    struct session *unshown = session_open("%s", workload->arguments);
    struct session *presses = session_open("%s", workload->arguments);
    struct options *options = &presses->request.options;
    struct peers peers = open_peers(shown->rig, options->rom_paths[0], ngp_core);
    struct seconds seconds = {0};
    for (uint64_t frame = 0; frame < FRAMES; frame += FRAMES_PER_TURN) {
        seconds.shown += time_turn(shown, OUTPUT_PICTURE | OUTPUT_SOUND);
        seconds.peer += time_peer_turn(&peers, options, frame);
        seconds.unshown += time_turn(unshown, 0);
    }
    seconds.rolled_back = time_rollback_turn(workload->arguments, shown);
    print_row(workload, options, &seconds);
    for (int i = 0; i < peers.count; i++) {
        peers.list[i]->close(peers.list[i]);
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

static const struct workload ours[] = {
    /* On a stock core the demo finds nobody, and never gets to play. */
    {"demo gb", "demo.gb --press 70:1:start", NO_TARGET},
    {"  with no cable", "demo.gb --cable none", GB_TARGET},
    {"demo gba", "demo.gba --press 70:1:start", NO_TARGET},
    {"demo gba", "demo.gba --players 4 --press 70:1:start", NO_TARGET},
    {"  with no cable", "demo.gba --players 4 --cable none", NO_TARGET},
    {"chaos gb", "chaos.gb", NO_TARGET},
    {"chaos gba", "chaos.gba", NO_TARGET},
    {"signals both ways", "signals.gba --cable crossed", NO_TARGET},
    {"demo ngp", "demo.ngp", NGP_TARGET},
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
    {"Bomberman", BOMBERMAN, NGP_TARGET},
    {"link_probe", LINK_PROBE, NGP_TARGET},
    {"cpu_calib_v2", "outside/cpu_calib_v2.ngc", NGP_TARGET},
    {"Stargunner", POCKET_GAME("stargunner.ngc"), NGP_TARGET},
    {"Asteroids", POCKET_GAME("asteroids.ngp"), NGP_TARGET},
    {"Mode 7", POCKET_GAME("mode7.ngp"), NGP_TARGET},
    {"Pocket Race", POCKET_GAME("pocketrace.ngp"), NGP_TARGET},
    {"Mix", POCKET_GAME("mix.ngp"), NGP_TARGET},
    {"PSGlib test", POCKET_GAME("psglib_test.ngp"), NGP_TARGET},
};

/* The paths are made absolute, since the work is done in a scratch folder. */
static void read_paths(int count, char **arguments, char **folder, char **ngp_core) {
    static const struct option names[] = {
        {"roms", required_argument, NULL, 'r'}, {"ngp-core", required_argument, NULL, 'n'}, {0}};
    static const struct failure usage = {EXIT_BAD_INPUT,
                                         "usage: bench [--roms FOLDER] [--ngp-core FILE]"};
    for (int option = 0; (option = getopt_long(count, arguments, "", names, NULL)) != -1;) {
        char **path = option == 'r' ? folder : ngp_core;
        must(option != '?' && !*path, &usage);
        *path = realpath(optarg, NULL);
        must(*path, &usage);
    }
    must(optind == count, &usage);
}

int main(int count, char **arguments) {
    char *folder = NULL;
    char *ngp_core = NULL;
    read_paths(count, arguments, &folder, &ngp_core);
    must(enter_scratch_folder(NULL) == 0 && (!folder || symlink(folder, "outside") == 0),
         &(struct failure){EXIT_JOB_FAILED, "cannot make a scratch folder"});
    copy_rom("probe.gba", "signals.gba", PROBE_SIGNALS);

    puts(
        "Frames per CPU second of all the consoles together; ratio is our time over the peer's.\n\n"
        "ROM           consoles    linked      peer  ratio target       no output  ms with an\n"
        "                                                                    8-frame rollback");
    for (size_t i = 0; i < COUNT_OF(ours); i++) {
        measure(&ours[i], ngp_core);
    }
    for (size_t i = 0; folder && i < COUNT_OF(outside); i++) {
        measure(&outside[i], ngp_core);
    }
    measure_the_program();
    free(folder);
    free(ngp_core);
    return leave_scratch_folder(NULL);
}
