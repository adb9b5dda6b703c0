#include "files/png_file.h"

#include "files/disk.h"

#include <png.h>
#include <stdlib.h>

bool png_file_write(const char *path, const struct picture *picture, struct failure *failure) {
    png_image image = {
        .version = PNG_IMAGE_VERSION,
        .width = (png_uint_32)picture->width,
        .height = (png_uint_32)picture->height,
        .format = picture->format == PICTURE_GREY ? PNG_FORMAT_GRAY : PNG_FORMAT_RGB,
    };
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    uint8_t *file = allocate_zeroed(size);
    bool written =
        png_image_write_to_memory(&image, file, &size, false, picture->pixels, 0, nullptr)
            ? disk_replace(path, (struct bytes){file, size}, failure)
            : JOB_FAILED(failure, "%s: cannot be made (%s)", path, image.message);
    free(file);
    return written;
}
