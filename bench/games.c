/* A linked rig beside its peers, with and without outputs, and under rollback. */
#include "bench.h"
#include "files/disk.h"
#include "peer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The contestants take turns, so that a noisy moment falls on them all. */
enum { FRAMES = 1500, FRAMES_PER_TURN = 50, ROLLBACK_FRAMES = 8, COPIES = 200 };

struct peers {
    struct peer *list[2 + MOST_CORES];
    double seconds[2 + MOST_CORES];
    size_t count;
};

/* Some peers print as they go. This returns what lets the table be printed again. */
static int hush(void) {
    fflush(stdout);
    int table = dup(STDOUT_FILENO);
    freopen("/dev/null", "w", stdout);
    return table;
}

static void speak_again(int table) {
    fflush(stdout);
    dup2(table, STDOUT_FILENO);
    close(table);
}

static void add_peer(struct peers *peers, struct peer *peer) {
    peers->list[peers->count] = peer;
    peers->count += peer != nullptr;
}

static struct peers open_peers(const struct workload *workload, const struct session *ours,
                               char *const cores[]) {
    const struct console_type *type = rig_type(ours->rig);
    const char *rom = ours->request.options.rom_paths[0];
    int players = rig_players(ours->rig);
    struct peers peers = {};
    add_peer(&peers, type == &neo_geo_pocket ? nullptr : mgba_peer_open(type, rom, players));
    add_peer(&peers, workload->suits_lockstep ? lockstep_peer_open(rom, players) : nullptr);
    for (; *cores; cores++) {
        add_peer(&peers, libretro_peer_open(*cores, type, rom, players));
    }
    return peers;
}

static void give_peers_a_turn(struct peers *peers, struct script *presses, uint64_t first_frame) {
    struct rig_input inputs[FRAMES_PER_TURN] = {};
    for (uint64_t i = 0; i < FRAMES_PER_TURN; i++) {
        script_play(presses, first_frame + i, &inputs[i]);
    }
    for (size_t peer = 0; peer < peers->count; peer++) {
        double start = cpu_seconds();
        for (int i = 0; i < FRAMES_PER_TURN; i++) {
            peers->list[peer]->run_frame(peers->list[peer], inputs[i].buttons);
        }
        peers->seconds[peer] += cpu_seconds() - start;
    }
}

/* In ordinary frames, from where the game has got to. */
static double cost_of_rollback(const char *arguments, struct session *ordinary) {
    struct session *session = session_open("%s --rollback-test %d", arguments, ROLLBACK_FRAMES);
    struct buffer state = {};
    rig_store(ordinary->rig, &state);
    rig_load(session->rig, buffer_bytes(&state));
    double seconds[2] = {};
    for (int turn = 0; turn < 10; turn++) {
        seconds[0] += time_frames(session, 10, SHOWN);
        seconds[1] += time_frames(ordinary, 10, SHOWN);
    }
    buffer_free(&state);
    session_close(session);
    return seconds[0] / seconds[1];
}

/* In plain copies of as many bytes. */
static double cost_of_snapshot(struct rig *rig) {
    size_t size = rig_snapshot_size(rig);
    uint8_t *memory = memset(allocate_zeroed(3 * size), 1, 3 * size);
    void *(*volatile copy)(void *, const void *, size_t) = memcpy;
    double start = cpu_seconds();
    for (int i = 0; i < COPIES; i++) {
        rig_snapshot(rig, memory);
        rig_hash(rig);
    }
    double middle = cpu_seconds();
    for (int i = 0; i < COPIES; i++) {
        copy(memory + size, memory + 2 * size, size);
    }
    free(memory);
    return (middle - start) / (cpu_seconds() - middle);
}

void games_print_heading(void) {
    puts("Linked, with picture and sound. No output: the gain in speed without them. Rollback: a\n"
         "frame with 8 taken back, in ordinary frames. Snapshot: one and its hash, in plain "
         "copies.\n"
         "Last come our speeds, as multiples of each peer's for as many consoles.\n\n"
         "ROM                        consoles frames/s no output rollback snapshot");
}

void games_measure(const struct workload *workload, char *const cores[]) {
    struct session *shown = session_open("%s", workload->arguments);
    struct session *unshown = session_open("%s", workload->arguments);
    struct session *presses = session_open("%s", workload->arguments);
    int table = hush();
    struct peers peers = open_peers(workload, shown, cores);
    double seconds = 0;
    double unshown_seconds = 0;
    for (uint64_t frame = 0; frame < FRAMES; frame += FRAMES_PER_TURN) {
        seconds += time_frames(shown, FRAMES_PER_TURN, SHOWN);
        give_peers_a_turn(&peers, &presses->request.options.script, frame);
        unshown_seconds += time_frames(unshown, FRAMES_PER_TURN, 0);
    }
    speak_again(table);
    int players = rig_players(shown->rig);
    char *name = format_text("%s%s", path_name(shown->request.options.rom_paths[0]),
                             workload->remark ? workload->remark : "");
    printf("%-33.33s %d %8.0f %9.2f", name, players, FRAMES / seconds, seconds / unshown_seconds);
    printf(" %8.1f", cost_of_rollback(workload->arguments, shown));
    printf(" %8.1f ", cost_of_snapshot(shown->rig));
    for (size_t i = 0; i < peers.count; i++) {
        printf("  %.2f %s", peers.seconds[i] * players / peers.list[i]->consoles / seconds,
               peers.list[i]->name);
        peers.list[i]->close(peers.list[i]);
    }
    putchar('\n');
    fflush(stdout);
    free(name);
    session_close(shown);
    session_close(unshown);
    session_close(presses);
}
