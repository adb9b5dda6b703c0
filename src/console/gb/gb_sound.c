/* Makes a batch of samples. The library works out every channel for every sample; this asks it
 * only for the samples at which some channel moves, and leaves the same state behind. */
#include "console/gb/gb.h"

enum {
    DEAD_AND_SILENT = 2,
    ALL_CHANNELS_WITHOUT_SAMPLING = 0x1F,
    TICKS_PER_CLOCK = 2,
    PERIOD_BASE = 2048,
    CHARGE_KEPT = 65368 /* of 65,536, by the output's capacitor from one sample to the next */
};

static void bring_forward(int32_t *wait, uint32_t from, uint32_t time) {
    if ((int32_t)(time - from) < *wait) {
        *wait = (int32_t)(time - from);
    }
}

static void heed_square(int32_t *wait, uint32_t from, const struct GBAudioSquareChannel *square) {
    if (square->envelope.dead != DEAD_AND_SILENT) {
        int period = 4 * TICKS_PER_CLOCK * (PERIOD_BASE - square->control.frequency);
        bring_forward(wait, from, (uint32_t)square->lastUpdate + (uint32_t)period);
    }
}

/* How long after `from` GBAudioRun() next has anything to do. */
static int32_t time_to_next_move(const struct GBAudio *audio, uint32_t from) {
    int32_t wait = INT32_MAX;
    if (audio->playingCh1) {
        heed_square(&wait, from, &audio->ch1);
    }
    if (audio->playingCh2) {
        heed_square(&wait, from, &audio->ch2);
    }
    if (audio->playingCh3) {
        bool is_closing = audio->style == GB_AUDIO_DMG && audio->ch3.readable;
        bring_forward(&wait, from, is_closing ? from : (uint32_t)audio->ch3.nextUpdate);
    }
    if (audio->playingCh4) {
        uint32_t period = (audio->ch4.ratio ? 2U * (uint32_t)audio->ch4.ratio : 1U) * 8U;
        period = period * TICKS_PER_CLOCK << audio->ch4.frequency;
        bring_forward(&wait, from, (uint32_t)audio->ch4.lastEvent + period);
    }
    return wait;
}

static int16_t amplified(const struct GBAudio *audio, int16_t level) {
    return (int16_t)(level * audio->masterVolume * 6 >> 7);
}

static int16_t through_capacitor(int32_t *charge, int16_t level) {
    int16_t passed = (int16_t)(level - (*charge >> 16));
    *charge = (int32_t)(((uint32_t)level << 16) - (uint32_t)passed * CHARGE_KEPT);
    return passed;
}

static void make_samples(struct GBAudio *audio, int end) {
    int32_t left_charge = audio->capLeft;
    int32_t right_charge = audio->capRight;
    for (int i = audio->sampleIndex; i < end;) {
        uint32_t time = (uint32_t)audio->lastSample + (uint32_t)i * GB_SAMPLE_TICKS;
        int16_t left = 0;
        int16_t right = 0;
        GBAudioRun(audio, (int32_t)time, ALL_CHANNELS_WITHOUT_SAMPLING);
        bool noise_is_averaged = audio->ch4.nSamples > 1; /* for this sample alone */
        GBAudioSamplePSG(audio, &left, &right);
        int32_t wait = noise_is_averaged ? 0 : time_to_next_move(audio, time);
        left = amplified(audio, left);
        right = amplified(audio, right);
        int32_t waited = 0;
        do {
            audio->currentSamples[i].left = through_capacitor(&left_charge, left);
            audio->currentSamples[i].right = through_capacitor(&right_charge, right);
            waited += GB_SAMPLE_TICKS;
        } while (++i < end && waited < wait);
        audio->sampleIndex = i;
    }
    audio->capLeft = left_charge;
    audio->capRight = right_charge;
}

static void end_batch(struct mTiming *timing, void *context, uint32_t late) {
    struct GBAudio *audio = context;
    struct gb_console *self = CONTAINER_OF(audio, struct gb_console, machine.board.audio);
    uint32_t elapsed = (uint32_t)mTimingCurrentTime(timing) - (uint32_t)audio->lastSample;
    int32_t due = (int32_t)elapsed / GB_SAMPLE_TICKS;
    make_samples(audio, due < GB_MAX_SAMPLES ? due : GB_MAX_SAMPLES);
    if (audio->sampleIndex == GB_MAX_SAMPLES) {
        audio->lastSample =
            (int32_t)((uint32_t)audio->lastSample + GB_MAX_SAMPLES * GB_SAMPLE_TICKS);
        audio->sampleIndex = 0;
    }
    mgba_outputs_add_sound(&self->outputs, audio->currentSamples, GB_MAX_SAMPLES, GB_SAMPLE_TICKS);
    mTimingSchedule(timing, &audio->sampleEvent, GB_MAX_SAMPLES * GB_SAMPLE_TICKS - (int32_t)late);
}

void gb_take_over_sound(struct gb_console *self) {
    self->machine.board.audio.sampleEvent.callback = end_batch;
}
