/* Collects a libmgba machine's picture and sound. All of it lies outside the emulated state, so
 * a rollback neither tears the picture nor puts a step in the sound. */
#ifndef CONSOLE_MGBA_OUTPUTS_H
#define CONSOLE_MGBA_OUTPUTS_H

#include "console/mgba/library.h"

#include <mgba/core/interface.h>

struct mgba_outputs {
    struct mAVStream stream; /* give this to the machine */

    uint32_t *canvas; /* the renderer draws here; a rig frame ends mid-screen */
    uint32_t *picture;
    size_t picture_size;

    bool wants_sound;
    uint32_t block_ticks;
    struct sound_channel {
        struct blip_t *resampler;
        int level;
        int block_sum;
    } left, right;
    int block_length;
    uint32_t sound_time;
    uint32_t most_sound_time; /* one long step can bring more than the resampler holds */
};

void mgba_outputs_init(struct mgba_outputs *outputs, const struct console_type *type);
void mgba_outputs_free(struct mgba_outputs *outputs);

/* Returns the value for the machine's frameskipCounter, which keeps it from drawing in vain. */
int mgba_outputs_want(struct mgba_outputs *outputs, unsigned wanted);
void mgba_outputs_add_sound(struct mgba_outputs *outputs, const struct mStereoSample *samples,
                            int count, int32_t ticks_each);
void mgba_outputs_take_sound(struct mgba_outputs *outputs, struct stereo_sample *samples,
                             size_t count);

#endif
