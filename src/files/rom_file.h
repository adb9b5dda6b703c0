/* Reads a ROM from a file, or the one ROM in a zip or 7z archive. */
#ifndef FILES_ROM_FILE_H
#define FILES_ROM_FILE_H

#include "base/failure.h"
#include "base/memory.h"

/* `rom` is the caller's to free, even after a failure. */
bool rom_file_read(const char *path, struct buffer *rom, struct failure *failure);

#endif
