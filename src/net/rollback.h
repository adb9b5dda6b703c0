/* Runs frames whose input may turn out to be wrong, and takes them back. Knows no socket. */
#ifndef NET_ROLLBACK_H
#define NET_ROLLBACK_H

#include "rig/rig.h"

struct rollback {
    struct rig *rig;
    unsigned window;    /* how many frames can be taken back */
    uint8_t *snapshots; /* a ring, by frame */
    uint64_t oldest;    /* the first frame that the ring still holds */
};

void rollback_init(struct rollback *rollback, struct rig *rig, unsigned window);
void rollback_free(struct rollback *rollback);

/* rig_step(), after remembering how to get back to its start. */
void rollback_step(struct rollback *rollback, const struct rig_input *input, unsigned outputs);

/* Returns the rig to the start of a frame that is within the window. */
void rollback_rewind(struct rollback *rollback, uint64_t frame);

#endif
