#include "libretro/stage.h"

#include <stdlib.h>
#include <string.h>

enum { PIXELS_AT_ONCE = 16 }; /* it divides every screen's width, and lets the compiler vectorise */

void stage_arrange(struct stage *self, const struct rig *rig) {
    stage_free(self);
    self->presentation = choices_presentation(rig_players(rig));
    unsigned count = (unsigned)__builtin_popcount(self->presentation.shown);
    const unsigned columns[] = {
        [IN_A_GRID] = count > 1 ? 2 : 1, [IN_A_ROW] = count, [IN_A_COLUMN] = 1};
    self->columns = columns[self->presentation.arrangement];

    unsigned width = (unsigned)rig_type(rig)->width;
    unsigned height = (unsigned)rig_type(rig)->height;
    struct retro_game_geometry *geometry = &self->geometry;
    geometry->base_width = width * self->columns;
    geometry->base_height = height * ((count + self->columns - 1) / self->columns);
    geometry->max_width = width * (unsigned)rig_players(rig);
    geometry->max_height = height * (unsigned)rig_players(rig);
    geometry->aspect_ratio = (float)geometry->base_width / (float)geometry->base_height;
    self->pixels = allocate_zeroed(sizeof(uint32_t) * geometry->base_width * geometry->base_height);
}

void stage_free(struct stage *self) {
    free(self->pixels);
    *self = (struct stage){};
}

static void swap_red_and_blue(uint32_t *restrict to, const uint32_t *restrict from, size_t count) {
    for (size_t done = 0; done < count; done += PIXELS_AT_ONCE) {
        for (size_t i = 0; i < PIXELS_AT_ONCE; i++) {
            uint32_t red_and_blue = from[done + i] & 0xFF00FF;
            to[done + i] = red_and_blue << 16 | red_and_blue >> 16 | (from[done + i] & 0xFF00);
        }
    }
}

void stage_show(struct stage *self, const struct rig *rig) {
    size_t width = (size_t)rig_type(rig)->width;
    size_t height = (size_t)rig_type(rig)->height;
    size_t stride = self->geometry.base_width;
    unsigned place = 0;
    for (unsigned rest = self->presentation.shown; rest; rest &= rest - 1, place++) {
        const uint32_t *picture = rig_picture(rig, __builtin_ctz(rest));
        uint32_t *corner =
            &self->pixels[place / self->columns * height * stride + place % self->columns * width];
        for (size_t y = 0; y < height; y++) {
            if (picture) {
                swap_red_and_blue(&corner[y * stride], &picture[y * width], width);
            } else {
                memset(&corner[y * stride], 0, width * sizeof *corner);
            }
        }
    }
    front_end_show(self->pixels, self->geometry.base_width, self->geometry.base_height);
}

void stage_play(const struct stage *self, const struct rig *rig) {
    unsigned heard = self->presentation.heard;
    int voices = __builtin_popcount(heard);
    if (voices == 1) {
        front_end_play(rig_sound(rig, __builtin_ctz(heard)));
        return;
    }
    struct rig_sound mix = {.count = rig_sound(rig, 0)->count};
    for (; heard; heard &= heard - 1) {
        const struct stereo_sample *voice = rig_sound(rig, __builtin_ctz(heard))->samples;
        for (size_t i = 0; i < mix.count; i++) {
            mix.samples[i].left = (int16_t)(mix.samples[i].left + voice[i].left / voices);
            mix.samples[i].right = (int16_t)(mix.samples[i].right + voice[i].right / voices);
        }
    }
    front_end_play(&mix);
}
