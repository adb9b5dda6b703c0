/* Makes the one picture and the one sound that a front end takes, from those of all consoles. */
#ifndef LIBRETRO_STAGE_H
#define LIBRETRO_STAGE_H

#include "libretro/choices.h"
#include "libretro/front_end.h"

/* Starts as {}. */
struct stage {
    struct presentation presentation;
    unsigned columns;
    struct retro_game_geometry geometry;
    uint32_t *pixels;
};

/* Takes up the options as they now stand. */
void stage_arrange(struct stage *self, const struct rig *rig);
void stage_free(struct stage *self);

void stage_show(struct stage *self, const struct rig *rig);
void stage_play(const struct stage *self, const struct rig *rig);

#endif
