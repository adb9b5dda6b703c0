#include "app/speaker.h"

#include <stdio.h>

enum {
    DEVICE_BLOCK = 512,
    /* Left in the queue when a frame arrives: 50 ms, which rides out a late frame or a save. */
    WANTED_QUEUED = SOUND_RATE / 20,
    MOST_QUEUED = 4 * WANTED_QUEUED
};

#define LARGEST_NUDGE 0.005
#define SMOOTHING 0.02

void speaker_open(struct speaker *speaker) {
    SDL_AudioSpec wanted = {
        .freq = SOUND_RATE, .format = AUDIO_S16SYS, .channels = 2, .samples = DEVICE_BLOCK};
    *speaker = (struct speaker){.average_queued = WANTED_QUEUED};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        speaker->device = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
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

static void mix(const struct rig *rig, struct rig_sound *mixed) {
    int players = rig_players(rig);
    mixed->count = rig_sound(rig, 0)->count;
    for (size_t i = 0; i < mixed->count; i++) {
        int left = 0;
        int right = 0;
        for (int player = 0; player < players; player++) {
            left += rig_sound(rig, player)->samples[i].left;
            right += rig_sound(rig, player)->samples[i].right;
        }
        mixed->samples[i] =
            (struct stereo_sample){(int16_t)(left / players), (int16_t)(right / players)};
    }
}

void speaker_play(struct speaker *speaker, const struct rig *rig) {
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
    speaker->average_queued += SMOOTHING * ((double)queued - speaker->average_queued);
    struct rig_sound mixed;
    mix(rig, &mixed);
    SDL_QueueAudio(speaker->device, mixed.samples, (Uint32)(mixed.count * sizeof *mixed.samples));
}

double speaker_pace(const struct speaker *speaker) {
    double surplus = 2 * (speaker->average_queued - WANTED_QUEUED) / WANTED_QUEUED;
    return 1 + LARGEST_NUDGE * SDL_clamp(surplus, -1, 1);
}
