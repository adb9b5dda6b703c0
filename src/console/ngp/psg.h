/* The T6W28: three square waves and noise, each with a volume for either side.
 *
 * It has a port for each side, and both take volumes. The left also takes the tones' periods, and
 * the right the noise's mode and a period of the noise's own, in the third tone's place. */
#ifndef CONSOLE_NGP_PSG_H
#define CONSOLE_NGP_PSG_H

#include "console/ngp/synthesizer.h"

struct psg_voice {
    lc_time due; /* the next edge, or shift of the noise */
    uint16_t period;
    uint8_t attenuations[SIDES];
};

struct psg {
    lc_time time;
    struct psg_voice voices[PSG_VOICES];
    uint16_t noise;
    uint8_t tone_outputs; /* a bit each */
    uint8_t noise_mode;
    uint8_t latches[SIDES];
    bool muted;
};

void psg_reset(struct psg *self, lc_time time);
void psg_catch_up(struct psg *self, struct synthesizer *output, lc_time time);
/* Acts at the time that it has caught up to. */
void psg_write(struct psg *self, int side, uint8_t value);
void psg_visit(struct psg *self, struct visitor *visitor);

#endif
