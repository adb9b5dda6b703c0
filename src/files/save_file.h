/* One player's battery save on disk: claimed at the start, replaced whole, and backed up before
 * the first change. */
#ifndef FILES_SAVE_FILE_H
#define FILES_SAVE_FILE_H

#include "console/console.h"
#include "files/disk.h"

/* Starts as {0}. */
struct save_file {
    char *path;
    struct disk_lock lock;
    struct buffer original; /* the file as it was found, until that has been backed up */
    struct buffer stored;   /* the battery when the file last matched it */
    size_t stored_memory_size;
    struct buffer seen; /* its memory at the last look */
    int busy_looks;
};

/* The usual place: beside the ROM, with the console's first extension, or its second if that file
 * exists. A player whose ROM shares NAME with an earlier player's gets NAME.sa2 to NAME.sa4. The
 * result goes to free(). */
char *save_file_usual_path(const struct console_type *type, const char *const rom_paths[],
                           int player, struct failure *failure);

/* Reads the file, if there is one, into `original`. Close it even after a failure. */
bool save_file_open(struct save_file *save, const char *path, struct failure *failure);
void save_file_close(struct save_file *save);

/* Says what the cartridge made of the file. Nothing is written until that changes. */
void save_file_loaded(struct save_file *save, struct battery battery);

/* Call about twice a second. Writes once the game's writes have gone quiet. */
bool save_file_look(struct save_file *save, struct battery battery, struct failure *failure);

/* Writes any change now, the clock's included. If that fails, the save goes to the home folder,
 * and the failure says where. */
bool save_file_finish(struct save_file *save, struct battery battery, struct failure *failure);

#endif
