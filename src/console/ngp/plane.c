#include "console/ngp/plane.h"

#include <string.h>

enum {
    MAP_ROW_BYTES = 2 * MAP_TILES,
    PALETTE_SHIFT = 9,
    LOOK_MONO = 0x10000,
    TILES_ACROSS = SCREEN_WIDTH / TILE + 1
};

void plane_doubt(struct plane *self) {
    memset(self->checked, 0, sizeof self->checked);
}

static void draw_tile(uint8_t (*rows)[PLANE_SIZE + SPAN], size_t x, const uint8_t *memory,
                      unsigned number, unsigned look) {
    unsigned palette =
        look & LOOK_MONO ? look >> MONO_PALETTE_SHIFT & 1 : look >> PALETTE_SHIFT & 0x0F;
    uint64_t colours = ((number + 1) * LAYER_COLOURS + palette * 4) * EVERY_BYTE;
    for (size_t y = 0; y < TILE; y++) {
        uint64_t eight = character_row(memory, look, y) | colours;
        memcpy(&rows[y][x], &eight, sizeof eight);
        if (x < SPAN) {
            memcpy(&rows[y][PLANE_SIZE + x], &eight, sizeof eight);
        }
    }
}

static void check_tiles(struct plane *self, const uint8_t *memory, unsigned number, size_t map_row,
                        uint32_t columns) {
    const uint8_t *map =
        &memory[TILE_MAPS + ((size_t)number * MAP_TILES + map_row) * MAP_ROW_BYTES];
    unsigned mode = is_mono(memory) ? LOOK_MONO : 0;
    self->checked[map_row] |= columns;
    for (; columns; columns &= columns - 1) {
        size_t column = (size_t)__builtin_ctz(columns);
        struct drawn_tile *tile = &self->tiles[map_row][column];
        unsigned look = word_at(&map[2 * column]) | mode;
        const uint8_t *character = character_of(memory, look);
        if (tile->look != look || memcmp(tile->character, character, CHARACTER_BYTES) != 0) {
            tile->look = look;
            memcpy(tile->character, character, CHARACTER_BYTES);
            draw_tile(&self->pixels[map_row * TILE], column * TILE, memory, number, look);
        }
    }
}

struct plane_row plane_row(struct plane *self, const uint8_t *memory, unsigned number,
                           unsigned row) {
    unsigned x = memory[SCROLL_OFFSETS + 2 * number];
    unsigned y = (memory[SCROLL_OFFSETS + 2 * number + 1] + row) % PLANE_SIZE;
    uint64_t shown = ((UINT64_C(1) << TILES_ACROSS) - 1) << x / TILE;
    uint32_t unchecked = (uint32_t)(shown | shown >> MAP_TILES) & ~self->checked[y / TILE];
    if (unchecked) {
        check_tiles(self, memory, number, y / TILE, unchecked);
    }
    return (struct plane_row){self->pixels[y], x};
}
