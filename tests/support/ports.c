#include "support/ports.h"

#include "roms/ports.h"
#include "support/files.h"

#include <inttypes.h>
#include <png.h>

void make_sender(const char *path, int setting, const char *image) {
    copy_rom("sender.gba", path, setting);
    struct bytes content = read_file(image);
    uint32_t size = (uint32_t)content.size;
    patch_file(path, SENDER_IMAGE_OFFSET - sizeof size, &size, sizeof size);
    patch_file(path, SENDER_IMAGE_OFFSET, content.data, content.size);
}

struct session *run_checking_rollback(const char *arguments, uint64_t frames) {
    struct session *plain = session_open("%s", arguments);
    struct session *rolled = session_open("%s --rollback-test 8", arguments);
    struct failure failure;
    for (uint64_t frame = 0; frame < frames; frame++) {
        session_run(plain, 1, 0);
        session_run(rolled, 1, 0);
        must(rig_hash(plain->rig) == rig_hash(rolled->rig) ||
                 JOB_FAILED(&failure, "%s: rollback changes frame %" PRIu64, arguments, frame),
             &failure);
    }
    session_close(rolled);
    return plain;
}

struct bytes read_print(const char *path) {
    static uint8_t *dots;
    png_image image = {.version = PNG_IMAGE_VERSION};
    struct failure failure;
    must((png_image_begin_read_from_file(&image, path) && image.width == LC_PRINTER_WIDTH) ||
             JOB_FAILED(&failure, "%s: not a print (%s)", path, image.message),
         &failure);
    size_t size = (size_t)image.width * image.height;
    image.format = PNG_FORMAT_GRAY;
    dots = reallocate(dots, size);
    png_image_finish_read(&image, nullptr, dots, 0, nullptr);
    for (size_t i = 0; i < size; i++) {
        dots[i] = (uint8_t)(3 - dots[i] / 85);
    }
    return (struct bytes){dots, size};
}
