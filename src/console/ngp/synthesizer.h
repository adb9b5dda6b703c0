/* Turns levels that jump at any tick into samples without aliasing: each jump is added as a smooth
 * step. Nothing here is state. */
#ifndef CONSOLE_NGP_SYNTHESIZER_H
#define CONSOLE_NGP_SYNTHESIZER_H

#include "console/console.h"

enum { LEFT, RIGHT, SIDES };

enum {
    PSG_VOICES = 4,
    DAC_VOICE = PSG_VOICES,
    VOICES,
    STEP_PHASES = 32,
    STEP_SAMPLES = 16,
    SYNTHESIZER_SAMPLES = 1024
};

struct synthesizer {
    bool wanted;
    lc_time origin; /* the time of the first sample not yet taken */
    int levels[VOICES][SIDES];
    int sums[SIDES];
    float slopes[SIDES][SYNTHESIZER_SAMPLES + STEP_SAMPLES];
    float steps[STEP_PHASES][STEP_SAMPLES];
};

void synthesizer_create(struct synthesizer *self);
/* The next samples taken will be those of the rig's frame that begins at `frame_start`. */
void synthesizer_resume(struct synthesizer *self, lc_time frame_start, bool wanted);
void synthesizer_set_level(struct synthesizer *self, lc_time time, int voice, int side, int level);
void synthesizer_take(struct synthesizer *self, struct stereo_sample *samples, size_t count);

#endif
