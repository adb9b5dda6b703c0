/* What a Game Boy Printer prints, as numbered PNG files. No file is ever replaced.
 *
 * A game prints a long picture in strips with no margin between them, so the paper is torn off only
 * after a margin, or once the printer has long been idle. */
#ifndef FILES_PRINTS_H
#define FILES_PRINTS_H

#include "rig/rig.h"

/* Starts as {}, which is no printer: every call but prints_open() then does nothing. */
struct prints {
    char *stem;          /* each file's path, up to its number */
    unsigned number;     /* no lower one is free */
    struct buffer paper; /* a byte for each dot */
    bool has_picture;    /* and not only margins */
    unsigned frames_until_torn;
    struct buffer written; /* the files' paths, each with its zero byte */
    size_t told;           /* how many bytes of them the notices have covered */
};

/* The files are named for the ROM, and go beside it if `folder` is null. */
bool prints_open(struct prints *prints, const char *rom_path, const char *folder,
                 struct failure *failure);
void prints_close(struct prints *prints);

/* Takes what the rig's last frame printed. Call it once for each frame that is confirmed, and for
 * no other. False means that a file could not be written; it will be tried again. */
bool prints_collect(struct prints *prints, const struct rig *rig, struct failure *failure);

/* What prints_collect() does with a print that has just begun. */
bool prints_add(struct prints *prints, const lc_printer *printer, struct failure *failure);

/* Writes a picture that the game has not yet ended with a margin. */
bool prints_finish(struct prints *prints, struct failure *failure);

/* A line that names a new file, once; or null. It goes to free(). */
char *prints_take_notice(struct prints *prints);

#endif
