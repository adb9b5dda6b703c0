#include "files/screenshot.h"

#include "files/disk.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { RGB = 3 };

/* A console that is off stays black. */
static uint8_t *side_by_side(const struct rig *rig, const png_image *image) {
    size_t width = (size_t)rig_type(rig)->width;
    uint8_t *pixels = allocate_zeroed((size_t)image->width * image->height * RGB);
    for (int player = 0; player < rig_players(rig); player++) {
        const uint32_t *picture = rig_picture(rig, player);
        for (size_t i = 0; picture && i < width * image->height; i++) {
            size_t x = (size_t)player * width + i % width;
            memcpy(pixels + (i / width * image->width + x) * RGB, &picture[i], RGB);
        }
    }
    return pixels;
}

bool screenshot_write(const char *path, const struct rig *rig, struct failure *failure) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)(rig_type(rig)->width * rig_players(rig)),
        .height = (png_uint_32)rig_type(rig)->height,
        .format = PNG_FORMAT_RGB,
    };
    uint8_t *pixels = side_by_side(rig, &image);
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = allocate_zeroed(size);
    bool written = png_image_write_to_memory(&image, file, &size, false, pixels, 0, NULL)
                       ? disk_replace(path, (struct bytes){file, size}, failure)
                       : JOB_FAILED(failure, "%s: cannot be made (%s)", path, image.message);
    free(file);
    free(pixels);
    return written;
}
