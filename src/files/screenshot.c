#include "files/screenshot.h"

#include "files/png_file.h"

#include <stdlib.h>
#include <string.h>

/* A console that is off stays black. */
static uint8_t *side_by_side(const struct rig *rig, const struct picture *image) {
    size_t width = (size_t)rig_type(rig)->width;
    uint8_t *pixels = allocate_zeroed(image->width * image->height * PICTURE_RGB);
    for (int player = 0; player < rig_players(rig); player++) {
        const uint32_t *picture = rig_picture(rig, player);
        for (size_t i = 0; picture && i < width * image->height; i++) {
            size_t x = (size_t)player * width + i % width;
            memcpy(pixels + (i / width * image->width + x) * PICTURE_RGB, &picture[i], PICTURE_RGB);
        }
    }
    return pixels;
}

bool screenshot_write(const char *path, const struct rig *rig, struct failure *failure) {
    struct picture image = {
        .width = (size_t)rig_type(rig)->width * (size_t)rig_players(rig),
        .height = (size_t)rig_type(rig)->height,
        .format = PICTURE_RGB,
    };
    uint8_t *pixels = side_by_side(rig, &image);
    image.pixels = pixels;
    bool written = png_file_write(path, &image, failure);
    free(pixels);
    return written;
}
