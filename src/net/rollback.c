#include "net/rollback.h"

#include <assert.h>
#include <stdlib.h>

static uint8_t *snapshot_of(const struct rollback *rollback, uint64_t frame) {
    return rollback->snapshots + frame % rollback->window * rig_snapshot_size(rollback->rig);
}

void rollback_init(struct rollback *rollback, struct rig *rig, unsigned window) {
    assert(window > 0 && window <= LONGEST_ROLLBACK);
    *rollback = (struct rollback){
        .rig = rig,
        .window = window,
        .snapshots = allocate_zeroed(window * rig_snapshot_size(rig)),
        .oldest = rig_frame(rig),
    };
}

void rollback_free(struct rollback *rollback) {
    free(rollback->snapshots);
}

void rollback_step(struct rollback *rollback, const struct rig_input *input, unsigned outputs) {
    uint64_t frame = rig_frame(rollback->rig);
    if (frame - rollback->oldest == rollback->window) {
        rollback->oldest++;
    }
    rig_snapshot(rollback->rig, snapshot_of(rollback, frame));
    rig_step(rollback->rig, input, outputs);
}

void rollback_rewind(struct rollback *rollback, uint64_t frame) {
    assert(frame >= rollback->oldest && frame < rig_frame(rollback->rig));
    rig_restore(rollback->rig, snapshot_of(rollback, frame));
}
