#include "app/window/speaker.h"

#include <stdio.h>
#include <string.h>

enum {
    DEVICE_BLOCK = 1024,
    /* Left in the queue when a frame arrives: 50 ms, which rides out a late frame or a save. */
    WANTED_QUEUED = SOUND_RATE / 20,
    MOST_QUEUED = 4 * WANTED_QUEUED
};

constexpr double LARGEST_STRETCH = 0.03;
constexpr double SMOOTHING = 0.02;

void speaker_open(struct speaker *speaker) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_BLOCK};
    *speaker = (struct speaker){.average_queued = WANTED_QUEUED};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(nullptr, false, &wanted, nullptr, 0);
    }
    if (speaker->device) {
        SDL_PauseAudioDevice(speaker->device, false);
    } else {
        fprintf(stderr, "linkcable: playing without sound (%s)\n", SDL_GetError());
    }
}

void speaker_close(struct speaker *speaker) {
    if (speaker->device) {
        SDL_CloseAudioDevice(speaker->device);
    }
}

static void take_in_sample(struct speaker *speaker, const struct rig *rig, unsigned heard,
                           size_t index) {
    float sums[2] = {};
    for (int player = 0; player < rig_players(rig); player++) {
        float share = heard >> player & 1 ? 1 / (float)__builtin_popcount(heard) : 0;
        sums[0] += share * (float)rig_sound(rig, player)->samples[index].left;
        sums[1] += share * (float)rig_sound(rig, player)->samples[index].right;
    }
    for (int side = 0; side < 2; side++) {
        float *recent = speaker->recent[side];
        memmove(recent, recent + 1, 3 * sizeof *recent);
        recent[3] = sums[side];
    }
}

/* A Catmull-Rom curve, from p[1] at t = 0 to p[2] at t = 1. */
static int16_t interpolate(const float p[4], float t) {
    float square = 2 * p[0] - 5 * p[1] + 4 * p[2] - p[3];
    float cube = 3 * (p[1] - p[2]) + p[3] - p[0];
    float value = p[1] + t * (p[2] - p[0] + t * (square + t * cube)) / 2;
    return (int16_t)SDL_clamp(value, INT16_MIN, INT16_MAX);
}

/* Samples in for each one out: more when the queue is long. */
static double stride_for(struct speaker *speaker, size_t queued) {
    speaker->average_queued += SMOOTHING * ((double)queued - speaker->average_queued);
    double surplus = (speaker->average_queued - WANTED_QUEUED) / WANTED_QUEUED;
    return 1 + LARGEST_STRETCH * SDL_min(surplus, 1);
}

void speaker_play(struct speaker *speaker, const struct rig *rig, unsigned heard) {
    static const struct stereo_sample silence[WANTED_QUEUED];
    if (!speaker->device) {
        return;
    }
    size_t queued = SDL_GetQueuedAudioSize(speaker->device) / sizeof(struct stereo_sample);
    /* At the start or after a stall, one clean gap is better than many short ones. */
    if (queued == 0 || queued > MOST_QUEUED) {
        SDL_ClearQueuedAudio(speaker->device);
        SDL_QueueAudio(speaker->device, silence, sizeof silence);
        queued = WANTED_QUEUED;
    }
    double stride = stride_for(speaker, queued);
    struct stereo_sample out[2 * MAX_FRAME_SAMPLES];
    size_t count = 0;
    for (size_t i = 0; i < rig_sound(rig, 0)->count; i++) {
        take_in_sample(speaker, rig, heard, i);
        while (speaker->position < 1) {
            out[count].left = interpolate(speaker->recent[0], (float)speaker->position);
            out[count++].right = interpolate(speaker->recent[1], (float)speaker->position);
            speaker->position += stride;
        }
        speaker->position -= 1;
    }
    SDL_QueueAudio(speaker->device, out, (Uint32)(count * sizeof *out));
}
