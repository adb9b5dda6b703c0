#include "console/ngp/ngp.h"

#include <string.h>

enum {
    V_INT_ENABLED = 0x80,
    H_INT_ENABLED = 0x40,
    STATUS_BLNK = 0x40,
    RESET_CODE = 0x52,
    UNLOCK_CODE = 0xAA,
    VBLANK_LINE = SCREEN_HEIGHT + 1,
    RAS_H_TICKS = 4
};

static void reset_registers(uint8_t *memory) {
    memset(&memory[WBA_H], 0, MONO_PALETTES - WBA_H);
    memory[WSI_H] = 0xFF;
    memory[WSI_V] = 0xFF;
    memory[REF] = LINES - 1;
}

static void fix_greys(uint8_t *memory) {
    memory[VIDEO_MODE] = MODE_MONO;
    for (unsigned entry = MONO_COLOURS; entry < COLOURS; entry++) {
        unsigned grey = (7 - entry % 8) * 15 / 7;
        memory[PALETTES + 2 * entry] = (uint8_t)(grey * 0x11);
        memory[PALETTES + 2 * entry + 1] = (uint8_t)grey;
    }
}

void video_reset(struct ngp *ngp, lc_time time) {
    struct video *self = &ngp->state.video;
    self->origin = time;
    self->vblank_due = time + (lc_time)VBLANK_LINE * LINE_TICKS;
    reset_registers(self->memory);
    if (ngp->is_monochrome) {
        fix_greys(self->memory);
    }
}

void video_catch_up(struct ngp *ngp, lc_time time) {
    struct video *self = &ngp->state.video;
    if (self->vblank_due <= time) {
        self->vblank_due += FRAME_TICKS;
        if (self->memory[INTERRUPT_ENABLE] & V_INT_ENABLED) {
            interrupt_request(&ngp->state.interrupts, INT4);
        }
    }
}

uint8_t video_read(const struct video *self, lc_time time, unsigned offset, lc_time *steady_until) {
    if (offset != RAS_H && offset != RAS_V && offset != VIDEO_STATUS) {
        return self->memory[offset];
    }
    unsigned position = video_frame_position(self, time);
    unsigned line = position / LINE_TICKS;
    unsigned ticks_left = LINE_TICKS - position % LINE_TICKS;
    *steady_until = earlier(*steady_until, offset == RAS_H ? time : time + ticks_left);
    if (offset == VIDEO_STATUS) {
        return video_draws_in(line) ? 0 : STATUS_BLNK;
    }
    return (uint8_t)(offset == RAS_V ? line : (ticks_left - 1) / RAS_H_TICKS);
}

static void write_register(struct ngp *ngp, lc_time time, unsigned offset, uint8_t value) {
    uint8_t *memory = ngp->state.video.memory;
    if (offset == INTERRUPT_ENABLE) {
        ngp_catch_up(ngp, time);
        timers_change(ngp, time, &memory[offset], value);
        cpu_yield(&ngp->cpu);
    } else if (offset == VIDEO_RESET && value == RESET_CODE) {
        reset_registers(memory);
    } else if ((offset != REF && offset != VIDEO_MODE) || memory[VIDEO_UNLOCK] == UNLOCK_CODE) {
        memory[offset] = value;
    }
}

static bool is_colour(unsigned offset) {
    return offset >= PALETTES && offset < PALETTES_END;
}

unsigned video_plain_bytes(const struct ngp *ngp, unsigned offset) {
    if (is_colour(offset)) {
        return ngp->is_monochrome ? 0 : PALETTES_END - offset;
    }
    return offset >= SPRITES ? VIDEO_SIZE - offset : 0;
}

/* A colour has twelve bits. */
static inline void store_colours(struct ngp *ngp, unsigned offset, const uint8_t *bytes,
                                 unsigned count) {
    struct video *self = &ngp->state.video;
    for (unsigned i = 0; i < count; i++) {
        self->memory[offset + i] = bytes[i] & ((offset + i) % 2 ? 0x0F : 0xFF);
    }
    render_update_colours(&ngp->renderer, self, (offset - PALETTES) / 2,
                          (offset + count + 1 - PALETTES) / 2);
}

static inline void store(struct ngp *ngp, unsigned offset, const uint8_t *bytes, unsigned count) {
    uint8_t *place = &ngp->state.video.memory[offset];
    if (is_colour(offset)) {
        store_colours(ngp, offset, bytes, count);
    } else if (memcmp(place, bytes, count) != 0) {
        memcpy(place, bytes, count);
        ngp->renderer.sprites_moved |= offset < SPRITES_END;
        ngp->renderer.tiles_changed |= offset + count > TILE_MAPS;
    }
}

void video_store(struct ngp *ngp, unsigned offset, const uint8_t *bytes, unsigned count) {
    store(ngp, offset, bytes, count);
}

void video_write(struct ngp *ngp, lc_time time, unsigned offset, uint8_t value) {
    render_catch_up(&ngp->renderer, &ngp->state.video, time);
    if (video_plain_bytes(ngp, offset) > 0) {
        store(ngp, offset, &value, 1);
    } else if (!ngp->is_monochrome || !(is_colour(offset) || offset == VIDEO_MODE)) {
        ngp->renderer.sprites_moved |= offset == PO_H || offset == PO_V || offset == VIDEO_RESET;
        ngp->renderer.tiles_changed |= offset == VIDEO_MODE;
        write_register(ngp, time, offset, value);
    }
}

bool video_gives_h_int(const struct video *self) {
    return self->memory[INTERRUPT_ENABLE] & H_INT_ENABLED;
}

uint64_t video_h_ints_until(const struct video *self, lc_time time) {
    uint64_t frames = (time - self->origin) / FRAME_TICKS;
    unsigned lines_begun = video_frame_position(self, time) / LINE_TICKS + 1;
    return frames * SCREEN_HEIGHT + earlier(lines_begun, SCREEN_HEIGHT);
}

lc_time video_time_of_h_int(const struct video *self, uint64_t count) {
    return self->origin + (count - 1) / SCREEN_HEIGHT * FRAME_TICKS +
           (count - 1) % SCREEN_HEIGHT * LINE_TICKS;
}
