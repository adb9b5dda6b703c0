/* The core's options, as the front end's menu shows them. */
#ifndef LIBRETRO_CHOICES_H
#define LIBRETRO_CHOICES_H

#include "rig/setup.h"

enum arrangement { IN_A_GRID, IN_A_ROW, IN_A_COLUMN };

/* These can change during play. */
struct presentation {
    enum arrangement arrangement;
    unsigned shown; /* a bit for each player */
    unsigned heard;
};

void choices_offer(void);

/* `setup` comes with the ROMs of its slots, and leaves with everything but saves. */
void choices_fill_setup(struct rig_setup *setup);
struct presentation choices_presentation(int players);

#endif
