/* Finds a game's save among the names that other emulators give it.
 *
 *   mGBA, flash carts   NAME.sav, and NAME.sa2 to NAME.sa4 for more players
 *   RetroArch           NAME.srm, perhaps in a folder for each core
 *   mednafen            ANYTHING.MD5.sav, or .eep for an Advance's EEPROM */
#ifndef FILES_SAVE_PLACE_H
#define FILES_SAVE_PLACE_H

#include "console/console.h"

struct save_query {
    struct bytes rom;
    const char *game_path; /* gives the save its name */
    const char *folder;    /* null for the game's own */
    int sharing_player;    /* from 1 if an earlier player has the same game, or else 0 */
};

/* The one file that could be the save, or where a new one should go. null if there are several.
 * The result goes to free(). */
char *save_place_find(const struct save_query *query, struct failure *failure);

bool save_place_is_mednafens(const char *path);

#endif
