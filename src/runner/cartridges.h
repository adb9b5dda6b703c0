/* Reads what the options name into a rig's setup: ROMs, patches and a BIOS. Saves come later. */
#ifndef RUNNER_CARTRIDGES_H
#define RUNNER_CARTRIDGES_H

#include "files/library.h"
#include "runner/options.h"

constexpr size_t LARGEST_PATCH = 2 * LARGEST_ROM;

struct cartridge {
    char *name; /* as the user knows the game */
    struct bytes unpatched;
    struct bytes patch;
    struct buffer rom_file;
    struct buffer patch_file;
    struct buffer patched;
    struct buffer save;
    const struct wanted *wanted_rom;
    const struct wanted *wanted_patch;
};

/* Starts as {}. The setup points into the buffers, or into what the library has found. */
struct cartridges {
    struct rig_setup setup;
    struct cartridge list[MAX_PLAYERS];
    struct buffer bios;
    struct library library;
    const struct wanted *wanted_bios;
};

/* Free them even after a failure. */
bool cartridges_read(struct cartridges *self, const struct options *options,
                     struct failure *failure);
void cartridges_free(struct cartridges *self);

/* Makes the player's ROM from its parts. With no name there is no patch. */
bool cartridges_patch(struct cartridges *self, int player, const char *patch_name,
                      struct failure *failure);

/* Has the library look at the demos, beside the options' files, and in their libraries. */
void cartridges_look_around(struct cartridges *self, const struct options *options);

/* Such as "red + blue". It goes to free(). */
char *cartridges_title(const struct cartridges *self);

/* The file for that player's save, by --save or else in its usual place. It goes to free(). null
 * without a failure means that the player has no game from a file. */
char *cartridges_save_path(const struct cartridges *self, const struct options *options, int player,
                           struct failure *failure);

#endif
