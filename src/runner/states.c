/* Save states for the whole rig. */
#include "files/state_file.h"
#include "runner/parts.h"

#include <stdlib.h>

enum { FRAMES_IN_A_PICTURE = 2 };

bool runner_save_state(struct runner *runner, const char *path, struct failure *failure) {
    struct buffer state = {};
    char *title = cartridges_title(&runner->cartridges);
    rig_store(runner->rig, &state);
    bool saved = state_file_check_writable(path, failure) &&
                 state_file_write(path, title, buffer_bytes(&state), failure);
    free(title);
    buffer_free(&state);
    return saved;
}

/* A state holds no picture, so the next one is drawn and the frames that drew it are undone. */
bool runner_go_to_state(struct runner *runner, struct bytes state, struct failure *failure) {
    if (!saves_back_up(runner, failure)) {
        return false;
    }
    uint64_t from_frame = rig_frame(runner->rig);
    rig_load(runner->rig, state);
    for (int frame = 0; frame < FRAMES_IN_A_PICTURE; frame++) {
        rig_step(runner->rig, &(struct rig_input){}, OUTPUT_PICTURE);
    }
    rig_load(runner->rig, state);
    runner_start_afresh(runner, from_frame);
    return true;
}

static bool fits(struct rig *rig, struct bytes state) {
    struct buffer present = {};
    rig_store(rig, &present);
    bool loaded = rig_load(rig, state);
    if (loaded) {
        rig_load(rig, buffer_bytes(&present));
    }
    buffer_free(&present);
    return loaded;
}

bool runner_load_state(struct runner *runner, const char *path, struct failure *failure) {
    struct buffer state = {};
    char title[STATE_TITLE_SIZE];
    bool loaded = state_file_read(path, title, &state, failure) &&
                  (fits(runner->rig, buffer_bytes(&state)) ||
                   BAD_INPUT(failure,
                             "%s: made with other ROMs (%s), or other players or options; "
                             "start with the same ones",
                             path, title)) &&
                  runner_go_to_state(runner, buffer_bytes(&state), failure);
    buffer_free(&state);
    return loaded;
}
