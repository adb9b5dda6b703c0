/* Button presses and faults that are planned by frame. */
#ifndef RUNNER_SCRIPT_H
#define RUNNER_SCRIPT_H

#include "rig/rig.h"

struct cue {
    uint64_t frame;
    uint64_t end; /* the first frame after it */
    struct rig_input input;
};

/* Starts as {}. */
struct script {
    struct cue *cues;
    size_t count;
    size_t capacity;
    /* Once playing: cues before `first_live` are over, and those from `next` on are to come. */
    size_t first_live;
    size_t next;
};

void script_add(struct script *script, const struct cue *cue);
void script_free(struct script *script);

/* Adds what is planned for `frame` to `input`. Rewind first, and then ask in order of frames. */
void script_rewind(struct script *script);
void script_play(struct script *script, uint64_t frame, struct rig_input *input);

#endif
