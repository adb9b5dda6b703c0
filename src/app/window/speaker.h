/* Plays the consoles' sound, mixed.
 *
 * Frames follow the host's clock, which never quite agrees with the sound card's. The speaker
 * stretches the sound by as much as they differ, so its queue neither runs dry nor grows. */
#ifndef APP_WINDOW_SPEAKER_H
#define APP_WINDOW_SPEAKER_H

#include "rig/rig.h"

#include <SDL.h>

struct speaker {
    SDL_AudioDeviceID device; /* 0 if there is none, and play is silent */
    double average_queued;    /* samples */
    double position;          /* of the next sample out, from the second of the recent ones */
    float recent[2][4];       /* the last samples in, on each side */
};

void speaker_open(struct speaker *speaker);
void speaker_close(struct speaker *speaker);
/* `heard` has a bit for each console. */
void speaker_play(struct speaker *speaker, const struct rig *rig, unsigned heard);

#endif
