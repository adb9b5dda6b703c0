#include "runner/script.h"

#include <stdlib.h>

void script_add(struct script *script, const struct cue *cue) {
    if (script->count == script->capacity) {
        script->capacity = 2 * script->capacity + 1;
        script->cues = reallocate(script->cues, script->capacity * sizeof *cue);
    }
    script->cues[script->count++] = *cue;
}

void script_free(struct script *script) {
    free(script->cues);
    *script = (struct script){};
}

static int by_frame(const void *first, const void *second) {
    uint64_t a = ((const struct cue *)first)->frame;
    uint64_t b = ((const struct cue *)second)->frame;
    return (a > b) - (a < b);
}

void script_rewind(struct script *script) {
    script->first_live = script->next = 0;
    if (script->count > 0) {
        qsort(script->cues, script->count, sizeof *script->cues, by_frame);
    }
}

void script_play(struct script *script, uint64_t frame, struct rig_input *input) {
    while (script->next < script->count && script->cues[script->next].frame <= frame) {
        script->next++;
    }
    for (size_t i = script->first_live; i < script->next; i++) {
        const struct cue *cue = &script->cues[i];
        if (cue->end <= frame) {
            struct cue over = *cue;
            script->cues[i] = script->cues[script->first_live];
            script->cues[script->first_live++] = over;
            continue;
        }
        for (int player = 0; player < MAX_PLAYERS; player++) {
            input->buttons[player] |= cue->input.buttons[player];
        }
        for (int fault = 0; fault < FAULT_KINDS; fault++) {
            input->faults[fault] |= cue->input.faults[fault];
        }
    }
}
