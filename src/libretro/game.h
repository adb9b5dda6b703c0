/* A rig with the front end's ROMs and saves in it.
 *
 * A front end fills the saves after it has loaded the game, so the rig is made twice: blank, to
 * learn what the cartridges keep, and again when the game starts. */
#ifndef LIBRETRO_GAME_H
#define LIBRETRO_GAME_H

#include "files/save_file.h"
#include "libretro/front_end.h"
#include "libretro/memories.h"

struct slot {
    char *path;
    char *name; /* the file's, less its extension */
    struct buffer rom;
    bool shares_name; /* with an earlier slot, so that its save needs another extension */
    struct memories memories;
    struct buffer inherited; /* from another core */
    struct save_file file;   /* for a console that the front end has no slot for */
};

enum game_stage { GAME_LOADED, GAME_STARTED, GAME_REFUSED };

/* Starts as {}. */
struct game {
    struct rig_setup setup;
    struct rig *rig;
    enum game_stage stage;
    int slot_count;
    struct slot slots[MAX_PLAYERS];
    struct failure trouble; /* with a save's file, until the user has been told */
    unsigned frames_run;
};

/* Close it even after a failure. */
bool game_load(struct game *self, const struct retro_game_info *roms, size_t count,
               struct failure *failure);
void game_close(struct game *self);

/* Takes in the saves, the first time. False if one is unusable; they then all stay as they came. */
bool game_start(struct game *self);

/* After a frame, and after a jump to a state. */
void game_note_frame(struct game *self);
void game_update_memories(struct game *self);

#endif
