/* Reads what the options name into a rig's setup: ROMs, patches and a BIOS. Saves come later. */
#ifndef RUNNER_CARTRIDGES_H
#define RUNNER_CARTRIDGES_H

#include "runner/options.h"

/* Starts as {0}. The setup points into the buffers. */
struct cartridges {
    struct rig_setup setup;
    struct buffer roms[MAX_PLAYERS];
    struct buffer bios;
    char *names[MAX_PLAYERS]; /* each game's, as the user knows it */
};

/* Free them even after a failure. */
bool cartridges_read(struct cartridges *self, const struct options *options,
                     struct failure *failure);
void cartridges_free(struct cartridges *self);

/* Such as "red + blue". It goes to free(). */
char *cartridges_title(const struct cartridges *self);

/* The file for that player's save, by --save or else in its usual place. It goes to free(). NULL
 * without a failure means that the player has no game from a file. */
char *cartridges_save_path(const struct cartridges *self, const struct options *options, int player,
                           struct failure *failure);

#endif
