/* One player's battery save on disk: claimed at the start, replaced whole, and backed up before
 * the first change. A thread does the writing, so that a slow disk cannot break up the sound. */
#ifndef FILES_SAVE_FILE_H
#define FILES_SAVE_FILE_H

#include "console/console.h"
#include "files/disk.h"

/* Starts as {}. */
struct save_file {
    char *path;
    struct disk_lock lock;
    struct buffer original; /* the file as it was found, until that has been backed up */
    struct buffer stored;   /* the battery when the file last matched it */
    size_t stored_memory_size;
    struct buffer seen; /* its memory at the last look */
    int busy_looks;
    struct save_job *job; /* the write under way */
};

/* The second reads the file, if there is one, into `original`. Close it even after a failure. */
bool save_file_claim(struct save_file *save, const char *path, struct failure *failure);
bool save_file_read(struct save_file *save, struct failure *failure);
void save_file_close(struct save_file *save);

/* Says what the cartridge made of the file. Nothing is written until that changes. */
void save_file_loaded(struct save_file *save, struct battery battery);

/* Call about twice a second. Starts a write once the game's own have gone quiet. */
void save_file_look(struct save_file *save, struct battery battery);
/* False if a write has ended, and failed. The next look tries again. */
bool save_file_collect(struct save_file *save, bool wait, struct failure *failure);

/* These finish before they return. The first writes any change, the clock's included. The second
 * puts another save in the file's place, and backs up what was there. */
bool save_file_flush(struct save_file *save, struct battery battery, struct failure *failure);
bool save_file_replace(struct save_file *save, struct battery battery, struct failure *failure);

/* After a failed flush: puts the save in the home folder, and adds where to the failure. */
void save_file_rescue(const struct save_file *save, struct battery battery,
                      struct failure *failure);

#endif
