/* Each layer of a row is drawn as bytes, eight pixels to a word. A byte is a colour's place in the
 * palettes, and clear if its low two bits are 0. The layers are then merged and looked up. */
#include "console/ngp/render.h"

#include <string.h>

enum {
    TILE = 8,
    TILE_BYTES = 16,
    MAP_TILES = 32,
    MAP_BYTES = 2 * MAP_TILES * MAP_TILES,
    LAYER_COLOURS = 64, /* sprites have the first, then each plane */
    PIXEL = 0x03,
    PRIORITY_SHIFT = 6, /* a sprite's pixel carries its priority where a plane's has the layer */

    /* The word that describes a tile or a sprite. */
    CHARACTER = 0x01FF,
    PALETTE_SHIFT = 9,
    V_CHAIN = 0x0200,
    H_CHAIN = 0x0400,
    SPRITE_PRIORITY_SHIFT = 11,
    MONO_PALETTE_SHIFT = 13,
    V_FLIP = 0x4000,
    H_FLIP = 0x8000,

    SECOND_PLANE_IN_FRONT = 0x80,
    CONTROL_NEGATIVE = 0x80,
    BGC_MODE = 0xC0,
    BGC_ON = 0x80,
    BACKGROUND_COLOURS = 0xF0,
    WINDOW_COLOURS = 0xF8
};

#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define WHITE 0xFFFFFFU

static unsigned word_at(const uint8_t *bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static bool is_mono(const uint8_t *memory) {
    return memory[VIDEO_MODE] & MODE_MONO;
}

/* One row of a character, with a byte for each pixel and the leftmost lowest. */
static inline uint64_t character_row(const uint8_t *memory, unsigned description, unsigned y) {
    y ^= description & V_FLIP ? TILE - 1 : 0;
    uint64_t pixels = word_at(&memory[CHARACTERS + (description & CHARACTER) * TILE_BYTES + 2 * y]);
    pixels = (pixels | pixels << 24) & 0x000000FF000000FF;
    pixels = (pixels | pixels << 12) & 0x000F000F000F000F;
    pixels = (pixels | pixels << 6) & PIXEL * EVERY_BYTE;
    return description & H_FLIP ? pixels : __builtin_bswap64(pixels);
}

/* Returns where in `pixels` the screen's left edge lies. */
static const uint8_t *draw_plane(const uint8_t *memory, unsigned plane, unsigned row,
                                 uint8_t pixels[SCREEN_WIDTH + TILE]) {
    unsigned x = memory[SCROLL_OFFSETS + 2 * plane];
    unsigned y = (memory[SCROLL_OFFSETS + 2 * plane + 1] + row) % (MAP_TILES * TILE);
    const uint8_t *map_row = &memory[TILE_MAPS + plane * MAP_BYTES + y / TILE * 2 * MAP_TILES];
    unsigned palette_shift = is_mono(memory) ? MONO_PALETTE_SHIFT : PALETTE_SHIFT;
    unsigned palette_mask = is_mono(memory) ? 0x01 : 0x0F;
    for (size_t tile = 0; tile <= SCREEN_WIDTH / TILE; tile++) {
        unsigned description = word_at(&map_row[(x / TILE + tile) % MAP_TILES * 2]);
        uint64_t colours =
            (plane + 1) * LAYER_COLOURS + (description >> palette_shift & palette_mask) * 4;
        uint64_t eight = character_row(memory, description, y % TILE) | colours * EVERY_BYTE;
        memcpy(&pixels[tile * TILE], &eight, sizeof eight);
    }
    return &pixels[x % TILE];
}

/* A hidden sprite still takes part in a chain. */
static void place_sprites(struct renderer *self, const uint8_t *memory) {
    memset(self->sprites_in_row, 0, sizeof self->sprites_in_row);
    unsigned x = 0;
    unsigned y = 0;
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        const uint8_t *sprite = &memory[SPRITES + 4 * number];
        unsigned description = word_at(sprite);
        x = sprite[2] + (description & H_CHAIN ? x : 0);
        y = sprite[3] + (description & V_CHAIN ? y : 0);
        self->sprite_x[number] = (uint8_t)(x + memory[PO_H]);
        self->sprite_y[number] = (uint8_t)(y + memory[PO_V]);
        for (unsigned row = 0; row < TILE && (description >> SPRITE_PRIORITY_SHIFT & 3); row++) {
            self->sprites_in_row[(uint8_t)(self->sprite_y[number] + row)] |= UINT64_C(1) << number;
        }
    }
    self->sprites_moved = false;
}

/* Where sprites overlap, the lowest number wins, whatever its priority. */
static const uint8_t *draw_sprites(const struct renderer *self, const uint8_t *memory, unsigned row,
                                   uint8_t pixels[256 + TILE]) {
    memset(&pixels[TILE], 0, SCREEN_WIDTH);
    for (uint64_t rest = self->sprites_in_row[row]; rest;) {
        unsigned number = 63 - (unsigned)__builtin_clzll(rest);
        rest ^= UINT64_C(1) << number;
        unsigned description = word_at(&memory[SPRITES + 4 * number]);
        unsigned palette = is_mono(memory) ? description >> MONO_PALETTE_SHIFT & 1
                                           : memory[SPRITE_PALETTE_CODES + number] & 0x0FU;
        uint64_t colours =
            (description >> SPRITE_PRIORITY_SHIFT & 3) << PRIORITY_SHIFT | palette * 4;
        uint64_t eight = character_row(memory, description, (row - self->sprite_y[number]) % TILE);
        uint64_t opaque = ((eight | eight >> 1) & EVERY_BYTE) * 0xFF;
        uint8_t *place = &pixels[(uint8_t)(self->sprite_x[number] + TILE)];
        uint64_t under = 0;
        memcpy(&under, place, sizeof under);
        eight = (under & ~opaque) | ((eight | colours * EVERY_BYTE) & opaque);
        memcpy(place, &eight, sizeof eight);
    }
    return &pixels[TILE];
}

/* Written without branches, so that the compiler does sixteen pixels at a time. */
static void merge(uint8_t *restrict merged, const uint8_t *restrict back,
                  const uint8_t *restrict front, const uint8_t *restrict sprites) {
    for (size_t x = 0; x < SCREEN_WIDTH; x++) {
        uint8_t in_back = back[x] & PIXEL ? 0xFF : 0;
        uint8_t in_front = front[x] & PIXEL ? 0xFF : 0;
        uint8_t planes = (uint8_t)((front[x] & in_front) | (back[x] & in_back & ~in_front));
        uint8_t least_priority = (uint8_t)((0x40 + (in_back & 0x40)) | (in_front & 0xC0));
        uint8_t in_sprite = sprites[x] >= least_priority ? 0xFF : 0;
        merged[x] =
            (uint8_t)((sprites[x] & (LAYER_COLOURS - 1) & in_sprite) | (planes & ~in_sprite));
    }
}

/* A monochrome game picks one of eight shades for each pixel value, and each shade has a colour. */
static void look_up_shades(const struct renderer *self, const uint8_t *memory,
                           uint32_t colours[COLOURS]) {
    for (unsigned layer = 0; layer < 3; layer++) {
        for (unsigned entry = 0; entry < 8; entry++) {
            unsigned shade = memory[MONO_PALETTES + layer * 8 + entry] & 7;
            colours[layer * LAYER_COLOURS + entry] =
                self->colours[MONO_COLOURS + layer * 16 + entry / 4 * 8 + shade];
        }
    }
}

static void paint(struct renderer *self, const uint8_t *memory, const uint8_t *merged,
                  uint32_t *restrict out) {
    uint32_t mono_colours[COLOURS];
    uint32_t *colours = self->colours;
    unsigned background = memory[BGC] & 7;
    if (is_mono(memory)) {
        colours = mono_colours;
        look_up_shades(self, memory, colours);
        background = (memory[BGC] & BGC_MODE) == BGC_ON ? background : 0;
    }
    /* No opaque pixel has the first colour, so it can stand for the background. */
    colours[0] = self->colours[BACKGROUND_COLOURS + background];
#pragma GCC unroll 8
    for (size_t x = 0; x < SCREEN_WIDTH; x++) {
        out[x] = colours[merged[x]];
    }
}

static void fill(uint32_t *out, unsigned from, unsigned to, uint32_t colour) {
    for (unsigned x = from; x < to && x < SCREEN_WIDTH; x++) {
        out[x] = colour;
    }
}

static void draw_row(struct renderer *self, const uint8_t *memory, unsigned row, uint32_t *out) {
    uint32_t outside = self->colours[WINDOW_COLOURS + (memory[VIDEO_CONTROL] & 7)];
    if (row - memory[WBA_V] < memory[WSI_V]) {
        uint8_t planes[2][SCREEN_WIDTH + TILE];
        uint8_t sprites[256 + TILE];
        uint8_t merged[SCREEN_WIDTH];
        unsigned front = (memory[PLANE_ORDER] & SECOND_PLANE_IN_FRONT) != 0;
        merge(merged, draw_plane(memory, !front, row, planes[0]),
              draw_plane(memory, front, row, planes[1]), draw_sprites(self, memory, row, sprites));
        paint(self, memory, merged, out);
        fill(out, 0, memory[WBA_H], outside);
        fill(out, (unsigned)memory[WBA_H] + memory[WSI_H], SCREEN_WIDTH, outside);
    } else {
        fill(out, 0, SCREEN_WIDTH, outside);
    }
    for (size_t x = 0; x < SCREEN_WIDTH && (memory[VIDEO_CONTROL] & CONTROL_NEGATIVE); x++) {
        out[x] ^= WHITE;
    }
}

void render_resume(struct renderer *self, const struct video *video, lc_time time, bool wanted) {
    self->due = LC_NEVER;
    if (!wanted) {
        return;
    }
    unsigned position = video_frame_position(video, time);
    bool is_done = position / LINE_TICKS >= SCREEN_HEIGHT;
    self->row = is_done ? 0 : position / LINE_TICKS;
    self->due =
        time - position + (is_done ? FRAME_TICKS : 0) + (self->row + 1) * (lc_time)LINE_TICKS;
    self->sprites_moved = true;
    for (unsigned entry = 0; entry < COLOURS; entry++) {
        render_update_colour(self, video, entry);
    }
}

void render_rows(struct renderer *self, const struct video *video, lc_time time) {
    if (self->sprites_moved) {
        place_sprites(self, video->memory);
    }
    for (; self->due <= time; self->due += LINE_TICKS) {
        uint32_t *picture = self->pictures[self->canvas];
        draw_row(self, video->memory, self->row, &picture[(size_t)self->row * SCREEN_WIDTH]);
        if (++self->row == SCREEN_HEIGHT) {
            *self->finished = picture;
            self->canvas ^= 1;
            self->row = 0;
            self->due += (lc_time)(LINES - SCREEN_HEIGHT) * LINE_TICKS;
        }
    }
}
