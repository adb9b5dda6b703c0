/* Two linked Neo Geo Pockets on any program, which the input is. Besides not crashing, they must
 * come to the same state whether or not they are drawn, rolled back, or stored and loaded. */
#include "fuzz/fuzz.h"
#include "rig/rig.h"

enum { HEADER_SIZE = 0x40, FRAMES = 2 };

static uint8_t header[HEADER_SIZE]; /* its entry point is what follows it */

static uint64_t hash_after_frames(struct rig *rig, unsigned outputs) {
    for (int frame = 0; frame < FRAMES; frame++) {
        rig_step(rig, &(struct rig_input){.buttons = {BUTTON_A}}, outputs);
    }
    return rig_hash(rig);
}

static void check_rig(struct rig *rig, bool by_snapshot) {
    struct buffer state = {};
    uint8_t *snapshot = allocate_zeroed(rig_snapshot_size(rig));
    rig_step(rig, &(struct rig_input){}, 0);
    rig_snapshot(rig, snapshot);
    rig_store(rig, &state);
    uint64_t hash = hash_after_frames(rig, OUTPUT_PICTURE | OUTPUT_SOUND);
    if (by_snapshot) {
        rig_restore(rig, snapshot);
    }
    bool went_back = by_snapshot || rig_load(rig, buffer_bytes(&state));
    assert(went_back && hash_after_frames(rig, 0) == hash);
    rig_battery(rig, 0);
    buffer_free(&state);
    free(snapshot);
}

static void try_input(struct bytes input) {
    struct buffer rom = {};
    struct failure failure;
    buffer_assign(&rom, BYTES_OF(header));
    buffer_append(&rom, input.data, input.size);
    struct console_setup console = {.rom = {"rom", buffer_bytes(&rom)}};
    struct rig_setup setup = {.players = 2, .consoles = {console, console}, .phase = 999};
    setup.consoles[1].model = MODEL_NGP;
    struct rig *rig = rig_create(&setup, &failure);
    if (rig) {
        check_rig(rig, input.size % 2);
        rig_destroy(rig);
    }
    buffer_free(&rom);
}

static void set_up(void) {
    static const char *const roms[] = {"chaos.ngp", "demo.ngp"};
    for (size_t i = 0; i < COUNT_OF(roms); i++) {
        struct bytes rom = read_file(roms[i]);
        bytes_take(&rom, header, sizeof header);
        fuzz_add_seed(fuzz_bytes(&rom, 2 * KIB));
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 10};
