/* Plays all the consoles' sound, mixed.
 *
 * The sound card's clock never quite agrees with the host's. Rather than bend the sound to fit,
 * the speaker asks for frames a shade sooner or later, and so keeps its queue at one length. */
#ifndef APP_SPEAKER_H
#define APP_SPEAKER_H

#include "rig/rig.h"

#include <SDL.h>

struct speaker {
    SDL_AudioDeviceID device; /* 0 if there is none, and play is silent */
    double average_queued;    /* samples */
};

void speaker_open(struct speaker *speaker);
void speaker_close(struct speaker *speaker);
void speaker_play(struct speaker *speaker, const struct rig *rig);

/* What to multiply the next frame's length by. Within half a percent of 1. */
double speaker_pace(const struct speaker *speaker);

#endif
