/* The K2GE's registers, memory and raster, at 8000 to BFFF. render.h draws from them.
 *
 *   RAS.V    198 |  0  |  1  |  2  | ... | 151 | 152 | 153 | ... | 198      515 ticks a line
 *   H-int        ^     ^     ^           ^
 *   row drawn          0     1           150   151
 *   V-blank interrupt                                ^
 *
 * So a handler for H-int has a line's time to set up the row of the same number.
 *
 * The monochrome model's K1GE is this chip held in its monochrome mode, with fixed greys.
 *
 * Known inaccuracies: a row is drawn in one instant, the frame's length ignores REF, and the chip
 * never runs out of time for sprites. */
#ifndef CONSOLE_NGP_VIDEO_H
#define CONSOLE_NGP_VIDEO_H

#include "linkcable/port.h"

struct ngp;

enum {
    SCREEN_WIDTH = 160,
    SCREEN_HEIGHT = 152,
    LINE_TICKS = 515,
    DRAWING_TICKS = 484, /* of each line */
    LINES = 199,
    FRAME_TICKS = LINES * LINE_TICKS,
    VIDEO = 0x8000,
    VIDEO_SIZE = 0x4000
};

/* Offsets from VIDEO. */
enum video_address {
    INTERRUPT_ENABLE = 0x0000,
    WBA_H = 0x0002,
    WBA_V,
    WSI_H,
    WSI_V,
    REF,
    RAS_H = 0x0008,
    RAS_V,
    VIDEO_STATUS = 0x0010,
    VIDEO_CONTROL = 0x0012,
    PO_H = 0x0020,
    PO_V,
    PLANE_ORDER = 0x0030,
    SCROLL_OFFSETS = 0x0032, /* horizontal and vertical, for each plane */
    MONO_PALETTES = 0x0100,
    BGC = 0x0118,
    PALETTES = 0x0200,
    PALETTES_END = 0x0400,
    VIDEO_RESET = 0x07E0,
    VIDEO_MODE = 0x07E2,
    VIDEO_UNLOCK = 0x07F0,
    SPRITES = 0x0800,
    SPRITES_END = 0x0900,
    SPRITE_PALETTE_CODES = 0x0C00,
    TILE_MAPS = 0x1000,
    CHARACTERS = 0x2000
};

enum { MODE_MONO = 0x80, MONO_COLOURS = 0xC0 };

struct video {
    lc_time origin; /* when some frame's RAS.V became 0 */
    lc_time vblank_due;
    uint8_t memory[VIDEO_SIZE];
};

void video_reset(struct ngp *ngp, lc_time time);
void video_catch_up(struct ngp *ngp, lc_time time);

/* Accesses are by offset. `steady_until` is lowered to when the value may change by itself. */
uint8_t video_read(const struct video *self, lc_time time, unsigned offset, lc_time *steady_until);
void video_write(struct ngp *ngp, lc_time time, unsigned offset, uint8_t value);
/* How many bytes from `offset` on only keep what is written. So many can be stored at once, if the
 * picture has caught up. */
unsigned video_plain_bytes(const struct ngp *ngp, unsigned offset);
void video_store(struct ngp *ngp, unsigned offset, const uint8_t *bytes, unsigned count);

/* H-int pulses are counted from the origin, whether the chip gives them or not. */
bool video_gives_h_int(const struct video *self);
uint64_t video_h_ints_until(const struct video *self, lc_time time);
lc_time video_time_of_h_int(const struct video *self, uint64_t count);

static inline unsigned video_frame_position(const struct video *self, lc_time time) {
    return (unsigned)((time - self->origin) % FRAME_TICKS);
}

static inline bool video_draws_in(unsigned line) {
    return line >= 1 && line <= SCREEN_HEIGHT;
}

/* True while the chip is drawing, when an access from SPRITES on must wait a bus cycle. */
static inline bool video_holds_memory(const struct video *self, lc_time time) {
    unsigned position = video_frame_position(self, time);
    return video_draws_in(position / LINE_TICKS) && position % LINE_TICKS < DRAWING_TICKS;
}

#endif
