/* Pictures as PNG files. */
#ifndef FILES_PNG_FILE_H
#define FILES_PNG_FILE_H

#include "base/failure.h"
#include "base/memory.h"

/* Each is the bytes in a pixel. */
enum picture_format { PICTURE_GREY = 1, PICTURE_RGB = 3 };

struct picture {
    const uint8_t *pixels;
    size_t width;
    size_t height;
    enum picture_format format;
};

/* Replaces the file, if there is one. */
bool png_file_write(const char *path, const struct picture *picture, struct failure *failure);

#endif
