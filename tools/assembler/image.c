#include "image.h"

#include "sizes.h"

#include <inttypes.h>
#include <stdlib.h>

struct image_cell {
    uint8_t byte;
    uint8_t pass; /* the last to write it, so that nothing needs clearing between passes */
};

/* No two addresses of one image are LARGEST_IMAGE apart, so no two share a cell. */
static struct image_cell *cell_at(const struct image *image, int64_t address) {
    return &image->cells[address % LARGEST_IMAGE];
}

void image_init(struct image *image, struct problems *problems) {
    *image = (struct image){.problems = problems,
                            .cells = allocate_zeroed(LARGEST_IMAGE * sizeof(struct image_cell))};
}

void image_begin_pass(struct image *image, unsigned pass) {
    *image = (struct image){.problems = image->problems, .cells = image->cells, .pass = pass};
}

void image_free(struct image *image) {
    free(image->cells);
}

static bool put(struct image *image, int64_t address, uint8_t byte) {
    int64_t start = image->end == 0 || address < image->start ? address : image->start;
    int64_t end = address < image->end ? image->end : address + 1;
    struct image_cell *cell = cell_at(image, address);
    if (address > address_range.most) {
        problem_note(image->problems, BAD_VALUE,
                     "the output runs past address 0xFFFFFF; shorten it, or lower its org");
    } else if (end - start > LARGEST_IMAGE) {
        problem_note(image->problems, BAD_VALUE,
                     "the image would run from 0x%06" PRIX64 " to 0x%06" PRIX64
                     ", which is over 4 MiB; check each org, and that one comes before any output",
                     start, end - 1);
    } else if (cell->pass == image->pass) {
        problem_note(image->problems, BAD_VALUE,
                     "address 0x%06" PRIX64
                     " is written twice; move an org, or shorten what overlaps",
                     address);
    } else {
        *cell = (struct image_cell){byte, (uint8_t)image->pass};
        image->start = start;
        image->end = end;
        return true;
    }
    return false;
}

void image_fill(struct image *image, uint8_t byte, int64_t count) {
    int64_t end = image->address + count;
    while (image->address < end && put(image, image->address, byte)) {
        image->address++;
    }
    image->address = end;
}

void image_write(struct image *image, struct bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++) {
        image_fill(image, bytes.data[i], 1);
    }
}

void image_flatten(const struct image *image, struct buffer *output) {
    output->size = 0;
    for (int64_t address = image->start; address < image->end; address++) {
        const struct image_cell *cell = cell_at(image, address);
        uint8_t byte = cell->pass == image->pass ? cell->byte : ERASED_BYTE;
        buffer_append(output, &byte, 1);
    }
}
