#include "console/mgba/outputs.h"

#include <mgba/core/blip_buf.h>

enum {
    /* Faster samples are averaged down to this rate first, which halves the resampler's work. */
    BLOCK_RATE = 65536,
    RESAMPLER_CAPACITY = 4000,
    /* Machines deliver sound in batches that do not line up with frames. */
    SPARE_SAMPLES = 32,
    MOST_SPARE_SAMPLES = 512,
    SKIP_EVERY_FRAME = 1 << 20
};

static struct mgba_outputs *outputs_of(struct mAVStream *stream) {
    return CONTAINER_OF(stream, struct mgba_outputs, stream);
}

static void on_vblank(struct mAVStream *stream, const color_t *pixels, size_t) {
    struct mgba_outputs *outputs = outputs_of(stream);
    memcpy(outputs->picture, pixels, outputs->picture_size);
}

static inline void end_block(struct sound_channel *channel, uint32_t time, int length) {
    /* Nearly always one or two, and a division by a variable is slow. */
    int sum = channel->block_sum;
    int level = length == 1 ? sum : length == 2 ? sum / 2 : sum / length;
    if (level != channel->level) {
        blip_add_delta(channel->resampler, time, level - channel->level);
    }
    channel->level = level;
    channel->block_sum = 0;
}

void mgba_outputs_add_sound(struct mgba_outputs *outputs, const struct mStereoSample *samples,
                            int count, int32_t ticks_each) {
    for (int i = 0;
         i < count && outputs->wants_sound && outputs->sound_time < outputs->most_sound_time; i++) {
        outputs->left.block_sum += samples[i].left;
        outputs->right.block_sum += samples[i].right;
        uint32_t ticks = (uint32_t)(++outputs->block_length * ticks_each);
        if (ticks >= outputs->block_ticks) {
            end_block(&outputs->left, outputs->sound_time, outputs->block_length);
            end_block(&outputs->right, outputs->sound_time, outputs->block_length);
            outputs->sound_time += ticks;
            outputs->block_length = 0;
        }
    }
}

static struct sound_channel new_channel(const struct console_type *type) {
    struct sound_channel channel = {.resampler = blip_new(RESAMPLER_CAPACITY)};
    blip_set_rates(channel.resampler, type->ticks_per_second, SOUND_RATE);
    return channel;
}

static void take_channel(struct sound_channel *channel, uint32_t ticks, int16_t *first, int count) {
    struct blip_t *resampler = channel->resampler;
    blip_end_frame(resampler, ticks);
    int spare = blip_samples_avail(resampler) - count;
    if (spare < 0) {
        blip_end_frame(resampler, (unsigned)blip_clocks_needed(resampler, SPARE_SAMPLES - spare));
    } else if (spare > MOST_SPARE_SAMPLES) {
        blip_read_samples(resampler, first, MOST_SPARE_SAMPLES - SPARE_SAMPLES, true);
    }
    blip_read_samples(resampler, first, count, true);
}

void mgba_outputs_init(struct mgba_outputs *outputs, const struct console_type *type) {
    size_t picture_size = (size_t)type->width * (size_t)type->height * sizeof(uint32_t);
    *outputs = (struct mgba_outputs){
        .canvas = allocate_zeroed(picture_size),
        .picture = allocate_zeroed(picture_size),
        .picture_size = picture_size,
        .block_ticks = type->ticks_per_second / BLOCK_RATE,
        .most_sound_time = 2 * type->ticks_per_frame,
        .left = new_channel(type),
        .right = new_channel(type),
    };
    memset(outputs->picture, UINT8_MAX, picture_size);
}

void mgba_outputs_free(struct mgba_outputs *outputs) {
    free(outputs->canvas);
    free(outputs->picture);
    blip_delete(outputs->left.resampler);
    blip_delete(outputs->right.resampler);
}

int mgba_outputs_want(struct mgba_outputs *outputs, unsigned wanted) {
    outputs->stream.postVideoFrame = wanted & OUTPUT_PICTURE ? on_vblank : nullptr;
    outputs->wants_sound = wanted & OUTPUT_SOUND;
    return wanted & OUTPUT_PICTURE ? 0 : SKIP_EVERY_FRAME;
}

void mgba_outputs_take_sound(struct mgba_outputs *outputs, struct stereo_sample *samples,
                             size_t count) {
    take_channel(&outputs->left, outputs->sound_time, &samples->left, (int)count);
    take_channel(&outputs->right, outputs->sound_time, &samples->right, (int)count);
    outputs->sound_time = 0;
}
