#include "console/save_image.h"

void save_image_load(struct save_image *image, struct bytes file, size_t footer_size) {
    if (file.size > 0) {
        size_t body_size = file.size - footer_size;
        buffer_append(&image->body, file.data, body_size);
        buffer_append(&image->footer, file.data + body_size, footer_size);
    }
}

void save_image_free(struct save_image *image) {
    buffer_free(&image->body);
    buffer_free(&image->footer);
    buffer_free(&image->file);
}

struct battery save_image_compose(struct save_image *image, struct bytes memory,
                                  struct bytes footer) {
    buffer_assign(&image->file, memory);
    if (image->body.size > memory.size) {
        buffer_append(&image->file, image->body.data + memory.size, image->body.size - memory.size);
    }
    size_t memory_size = image->file.size;
    if (footer.size == 0) {
        footer = buffer_bytes(&image->footer);
    }
    buffer_append(&image->file, footer.data, footer.size);
    return (struct battery){.file = buffer_bytes(&image->file), .memory_size = memory_size};
}

bool save_does_not_fit(const struct console_setup *setup, size_t wanted_size,
                       struct failure *failure) {
    return BAD_INPUT(failure,
                     "%s: a save of %zu bytes does not fit %s, which keeps %zu; it is damaged or "
                     "from another game, so restore a backup or move it away",
                     setup->save.name, setup->save.bytes.size, setup->rom.name, wanted_size);
}
