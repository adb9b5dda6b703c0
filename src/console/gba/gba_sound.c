/* Ends a batch of samples. The library's own handler would also feed a resampler that we do not
 * use, and work out the four Game Boy channels for every sample, though few games play them. */
#include "console/gba/gba.h"

enum { HIGHEST_LEVEL = 0x3FF, FULL_VOLUME = 4 };

struct side {
    int psg;
    int gain_a;
    int gain_b;
};

static int gain_of(bool is_heard, bool is_loud) {
    return is_heard ? (is_loud ? 4 : 2) : 0;
}

static int16_t output_of(const struct GBAAudio *audio, struct side side, int sample) {
    int bias = GBARegisterSOUNDBIASGetBias(audio->soundbias);
    int level = bias + side.psg + side.gain_a * audio->chA.samples[sample] +
                side.gain_b * audio->chB.samples[sample];
    level = level < 0 ? 0 : level > HIGHEST_LEVEL ? HIGHEST_LEVEL : level;
    return (int16_t)((level - bias) * audio->masterVolume * 3 >> 4);
}

static void mix_with_resting_psg(struct GBAAudio *audio, int count) {
    struct mStereoSample psg = {};
    GBAudioSamplePSG(&audio->psg, &psg.left, &psg.right);
    int shift = FULL_VOLUME - (audio->volume & 3);
    struct side left = {psg.left >> shift, gain_of(audio->chALeft, audio->volumeChA),
                        gain_of(audio->chBLeft, audio->volumeChB)};
    struct side right = {psg.right >> shift, gain_of(audio->chARight, audio->volumeChA),
                         gain_of(audio->chBRight, audio->volumeChB)};
    for (int i = 0; i < count; i++) {
        audio->currentSamples[i] =
            (struct mStereoSample){output_of(audio, left, i), output_of(audio, right, i)};
    }
    audio->lastSample = (int32_t)((uint32_t)audio->lastSample + GBA_SOUND_BATCH_TICKS);
}

static void end_batch(struct mTiming *timing, void *context, uint32_t late) {
    struct GBAAudio *audio = context;
    struct gba_console *self = CONTAINER_OF(audio, struct gba_console, machine.board.audio);
    const struct GBAudio *psg = &audio->psg;
    int count = 2 << GBARegisterSOUNDBIASGetResolution(audio->soundbias);
    uint32_t end = timing->masterCycles + (uint32_t)self->machine.cpu.cycles - late;
    int32_t elapsed = (int32_t)(end - (uint32_t)audio->lastSample);
    bool is_whole = audio->sampleIndex == 0 && elapsed >= (int64_t)count * audio->sampleInterval;
    if (is_whole && !(psg->playingCh1 | psg->playingCh2 | psg->playingCh3 | psg->playingCh4)) {
        mix_with_resting_psg(audio, count);
    } else {
        GBAAudioSample(audio, (int32_t)end);
    }
    memset(audio->chA.samples, audio->chA.samples[count - 1], sizeof audio->chA.samples);
    memset(audio->chB.samples, audio->chB.samples[count - 1], sizeof audio->chB.samples);
    mgba_outputs_add_sound(&self->outputs, audio->currentSamples, count, audio->sampleInterval);
    mTimingSchedule(timing, &audio->sampleEvent, GBA_SOUND_BATCH_TICKS - (int32_t)late);
}

void gba_take_over_sound(struct gba_console *self) {
    self->machine.board.audio.sampleEvent.callback = end_batch;
}
