/* A battery save in the layout that emulators share: memory, any padding, then a clock footer.
 * Whatever the cartridge has no use for is kept as it came, so a file never shrinks. */
#ifndef CONSOLE_SAVE_IMAGE_H
#define CONSOLE_SAVE_IMAGE_H

#include "console/console.h"

struct save_image {
    struct buffer body;
    struct buffer footer;
    struct buffer file;
    bool is_for_mednafen;
};

/* `footer_size` is at most the file's size. */
void save_image_load(struct save_image *image, struct bytes file, size_t footer_size);
void save_image_free(struct save_image *image);

/* With an empty `footer`, the loaded one stays. */
struct battery save_image_compose(struct save_image *image, struct bytes memory,
                                  struct bytes footer);

bool save_does_not_fit(const struct console_setup *setup, size_t wanted_size,
                       struct failure *failure);

#endif
