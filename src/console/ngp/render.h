/* Draws the K2GE's picture. Rows are drawn as late as can be: before a write that could change
 * them, and at the end of a run. Nothing here is state, and nothing here affects any. */
#ifndef CONSOLE_NGP_RENDER_H
#define CONSOLE_NGP_RENDER_H

#include "console/ngp/plane.h"

enum { SPRITE_COUNT = 64, COLOURS = (PALETTES_END - PALETTES) / 2 };

struct placed_sprite {
    uint8_t x;
    uint8_t y;
    bool is_shown;
};

struct renderer {
    lc_time due; /* when `row` is drawn; LC_NEVER if no picture is wanted */
    unsigned row;
    const uint32_t **finished; /* is pointed to each picture once it is whole */
    unsigned canvas;
    uint32_t pictures[2][SCREEN_HEIGHT * SCREEN_WIDTH];

    /* What follows from video memory, kept so as not to work it out for every row. */
    uint32_t colours[COLOURS];
    bool sprites_moved;
    bool tiles_changed;
    struct placed_sprite sprites[SPRITE_COUNT];
    uint64_t sprites_in_row[256];
    struct plane planes[PLANES];
};

/* Goes on from `time`, with video memory as it now is. */
void render_resume(struct renderer *self, const struct video *video, lc_time time, bool wanted);
void render_rows(struct renderer *self, const struct video *video, lc_time time);

static inline void render_catch_up(struct renderer *self, const struct video *video, lc_time time) {
    if (self->due <= time) {
        render_rows(self, video, time);
    }
}

/* From `first` to before `end`. Four bits each of red, green and blue become eight. */
static inline void render_update_colours(struct renderer *self, const struct video *video,
                                         size_t first, size_t end) {
    for (size_t entry = first; entry < end && self->due != LC_NEVER; entry++) {
        unsigned colour = word_at(&video->memory[PALETTES + 2 * entry]);
        self->colours[entry] = ((colour & 0x0F) | (colour & 0xF0) << 4 | colour >> 8 << 16) * 0x11;
    }
}

#endif
