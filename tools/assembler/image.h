/* The bytes that a pass writes, each at its address. */
#ifndef ASSEMBLER_IMAGE_H
#define ASSEMBLER_IMAGE_H

#include "base/memory.h"
#include "problems.h"

enum { LARGEST_IMAGE = 4 * MIB, ERASED_BYTE = 0xFF };

struct image {
    struct problems *problems;
    struct image_cell *cells;
    unsigned pass;   /* 1 to 255 */
    int64_t address; /* where the next byte goes */
    int64_t start;   /* the lowest address written */
    int64_t end;     /* past the highest; 0 while there is none */
};

void image_init(struct image *image, struct problems *problems);
void image_begin_pass(struct image *image, unsigned pass);
void image_free(struct image *image);

/* Both move the address on even if the bytes cannot go there, which is a BAD_VALUE. */
void image_write(struct image *image, struct bytes bytes);
void image_fill(struct image *image, uint8_t byte, int64_t count);

/* Replaces `output` with everything from the lowest address to the highest. */
void image_flatten(const struct image *image, struct buffer *output);

#endif
