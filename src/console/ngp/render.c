/* Draws a row's sprites, merges them with the planes, and looks up the colours. */
#include "console/ngp/render.h"

#include <string.h>

enum {
    PRIORITY_SHIFT = 6, /* a sprite's pixel carries its priority where a plane's has the layer */

    /* In the word that describes a sprite. */
    V_CHAIN = 0x0200,
    H_CHAIN = 0x0400,
    SPRITE_PRIORITY_SHIFT = 11,

    SECOND_PLANE_IN_FRONT = 0x80,
    CONTROL_NEGATIVE = 0x80,
    BGC_MODE = 0xC0,
    BGC_ON = 0x80,
    BACKGROUND_COLOURS = 0xF0,
    WINDOW_COLOURS = 0xF8
};

constexpr uint32_t WHITE = 0xFFFFFF;

static void toggle_rows(struct renderer *self, unsigned number, struct placed_sprite sprite) {
    for (unsigned row = 0; row < TILE && sprite.is_shown; row++) {
        self->sprites_in_row[(uint8_t)(sprite.y + row)] ^= UINT64_C(1) << number;
    }
}

/* A hidden sprite still takes part in a chain. */
static void place_sprites(struct renderer *self, const uint8_t *memory) {
    unsigned x = 0;
    unsigned y = 0;
    for (unsigned number = 0; number < SPRITE_COUNT; number++) {
        const uint8_t *sprite = &memory[SPRITES + 4 * number];
        unsigned description = word_at(sprite);
        x = sprite[2] + (description & H_CHAIN ? x : 0);
        y = sprite[3] + (description & V_CHAIN ? y : 0);
        struct placed_sprite was = self->sprites[number];
        struct placed_sprite is = {(uint8_t)(x + memory[PO_H]), (uint8_t)(y + memory[PO_V]),
                                   description >> SPRITE_PRIORITY_SHIFT & 3};
        self->sprites[number] = is;
        if (is.y != was.y || is.is_shown != was.is_shown) {
            toggle_rows(self, number, was);
            toggle_rows(self, number, is);
        }
    }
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
        uint64_t eight = character_row(memory, description, (row - self->sprites[number].y) % TILE);
        uint64_t opaque = ((eight | eight >> 1) & EVERY_BYTE) * 0xFF;
        uint8_t *place = &pixels[(uint8_t)(self->sprites[number].x + TILE)];
        uint64_t under = 0;
        memcpy(&under, place, sizeof under);
        eight = (under & ~opaque) | ((eight | colours * EVERY_BYTE) & opaque);
        memcpy(place, &eight, sizeof eight);
    }
    return &pixels[TILE];
}

/* Written without branches, so that the compiler does a whole span at a time. */
static void merge(uint8_t *restrict merged, const uint8_t *restrict back,
                  const uint8_t *restrict front, const uint8_t *restrict sprites) {
    for (size_t x = 0; x < SPAN; x++) {
        uint8_t in_back = back[x] & PIXEL ? 0xFF : 0;
        uint8_t in_front = front[x] & PIXEL ? 0xFF : 0;
        uint8_t planes = (uint8_t)((front[x] & in_front) | (back[x] & in_back & ~in_front));
        uint8_t least_priority = (uint8_t)((0x40 + (in_back & 0x40)) | (in_front & 0xC0));
        uint8_t in_sprite = sprites[x] >= least_priority ? 0xFF : 0;
        merged[x] =
            (uint8_t)((sprites[x] & (LAYER_COLOURS - 1) & in_sprite) | (planes & ~in_sprite));
    }
}

static void merge_row(struct renderer *self, const uint8_t *memory, unsigned row, uint8_t *merged) {
    uint8_t sprite_pixels[256 + TILE];
    unsigned in_front = (memory[PLANE_ORDER] & SECOND_PLANE_IN_FRONT) != 0;
    struct plane_row back = plane_row(&self->planes[!in_front], memory, !in_front, row);
    struct plane_row front = plane_row(&self->planes[in_front], memory, in_front, row);
    const uint8_t *sprites = draw_sprites(self, memory, row, sprite_pixels);
    for (size_t x = 0; x < SCREEN_WIDTH; x += SPAN) {
        merge(&merged[x], plane_span(back, x), plane_span(front, x), &sprites[x]);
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
        uint8_t merged[SCREEN_WIDTH];
        merge_row(self, memory, row, merged);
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
    self->sprites_moved = self->tiles_changed = true;
    render_update_colours(self, video, 0, COLOURS);
}

void render_rows(struct renderer *self, const struct video *video, lc_time time) {
    if (self->sprites_moved) {
        place_sprites(self, video->memory);
    }
    for (int number = 0; number < PLANES && self->tiles_changed; number++) {
        plane_doubt(&self->planes[number]);
    }
    self->sprites_moved = self->tiles_changed = false;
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
