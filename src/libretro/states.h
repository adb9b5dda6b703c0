/* A stored state of the rig, in a block of the one size that rewind and netplay rely on. Two rigs
 * in the same state give the same bytes, which netplay compares. */
#ifndef LIBRETRO_STATES_H
#define LIBRETRO_STATES_H

#include "rig/rig.h"

/* Starts as {}. */
struct states {
    struct buffer stored;
    size_t fixed_size;
    size_t room;
    bool resets; /* at the next frame; a rollback must not lose that */
};

void states_free(struct states *self);

/* It grows only if a Pocket's game rewrites more of its cartridge than any save does. */
size_t states_size(struct states *self, struct rig *rig);
bool states_store(struct states *self, struct rig *rig, uint8_t *block, size_t size);
bool states_load(struct states *self, struct rig *rig, struct bytes block);

#endif
