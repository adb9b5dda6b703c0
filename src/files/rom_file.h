/* Reads a ROM from a file, or the one ROM in a zip or 7z archive. */
#ifndef FILES_ROM_FILE_H
#define FILES_ROM_FILE_H

#include "base/failure.h"
#include "base/memory.h"

/* `rom` is the caller's to free, even after a failure. */
bool rom_file_read(const char *path, struct buffer *rom, struct failure *failure);

struct browser {
    bool (*wants_size)(void *context, size_t size);
    void (*take)(void *context, struct bytes content);
    void *context;
};

/* Hands over the file, or each file in the archive, if its size is wanted. Ignores all trouble. */
void rom_file_browse(const char *path, const struct browser *browser);

#endif
