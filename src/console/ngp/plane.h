/* A scroll plane, kept drawn. Before a tile is shown, it is compared with what it was drawn from.
 * So it is enough to hear that something may have changed, and not what. */
#ifndef CONSOLE_NGP_PLANE_H
#define CONSOLE_NGP_PLANE_H

#include "console/ngp/characters.h"

enum {
    PLANES = 2,
    MAP_TILES = 32,
    PLANE_SIZE = MAP_TILES * TILE,
    SPAN = 16 /* so many pixels can be read from any place in a row, for its start is repeated */
};

struct drawn_tile {
    uint8_t character[CHARACTER_BYTES];
    uint32_t look; /* its description, and above that the mode */
};

struct plane {
    uint32_t checked[MAP_TILES]; /* for each row of the map, a bit for each tile */
    struct drawn_tile tiles[MAP_TILES][MAP_TILES];
    uint8_t pixels[PLANE_SIZE][PLANE_SIZE + SPAN];
};

struct plane_row {
    const uint8_t *pixels;
    unsigned left; /* where the screen begins */
};

/* Call after any change to the maps, the characters or the mode. */
void plane_doubt(struct plane *self);
/* What the screen's `row` shows of plane 0 or 1. */
struct plane_row plane_row(struct plane *self, const uint8_t *memory, unsigned number,
                           unsigned row);

static inline const uint8_t *plane_span(struct plane_row row, size_t x) {
    return &row.pixels[(row.left + x) % PLANE_SIZE];
}

#endif
