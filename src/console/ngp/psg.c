#include "console/ngp/psg.h"

enum {
    NOISE_VOICE = PSG_VOICES - 1,
    PERIOD_TICKS = 32,
    SHORTEST_AUDIBLE_PERIOD = 5, /* a tone above 24 kHz is heard as its average */
    SILENT = 15,

    LATCH = 0x80,
    LATCH_VOLUME = 0x10,
    LATCH_VOICE_SHIFT = 5,
    NOISE_RATE = 0x03,
    NOISE_OWN_PERIOD = 0x03,
    NOISE_WHITE = 0x04,
    NOISE_TOP_BIT = 14
};

void psg_reset(struct psg *self, lc_time time) {
    *self = (struct psg){.time = time, .noise = 1 << NOISE_TOP_BIT, .muted = true};
    for (int voice = 0; voice < PSG_VOICES; voice++) {
        self->voices[voice] = (struct psg_voice){time + PERIOD_TICKS, 0, {SILENT, SILENT}};
    }
}

/* `halves` is 2 for a high output, and 1 for the average of high and low. */
static void output_level(const struct psg *self, struct synthesizer *output, lc_time time,
                         int voice, int halves) {
    /* 2 dB a step. */
    static const int half_levels[] = {2560, 2033, 1615, 1283, 1019, 810, 643, 511,
                                      406,  322,  256,  203,  162,  128, 102, 0};
    for (int side = 0; side < SIDES; side++) {
        int level = half_levels[self->voices[voice].attenuations[side] & SILENT] * halves;
        synthesizer_set_level(output, time, voice, side, self->muted ? 0 : level);
    }
}

static bool is_heard(const struct psg *self, const struct synthesizer *output, int voice) {
    const uint8_t *attenuations = self->voices[voice].attenuations;
    return output->wanted && !self->muted && (attenuations[LEFT] & attenuations[RIGHT]) != SILENT;
}

static lc_time period_ticks(unsigned period) {
    return (lc_time)(period ? period : 1) * PERIOD_TICKS;
}

static void run_tone(struct psg *self, struct synthesizer *output, int number, lc_time time) {
    struct psg_voice *voice = &self->voices[number];
    lc_time ticks = period_ticks(voice->period);
    bool is_audible = voice->period >= SHORTEST_AUDIBLE_PERIOD;
    int high = self->tone_outputs >> number & 1;
    if (output->wanted) {
        output_level(self, output, self->time, number, is_audible ? 2 * high : 1);
    }
    for (; voice->due <= time && is_audible && is_heard(self, output, number);
         voice->due += ticks) {
        high ^= 1;
        output_level(self, output, voice->due, number, 2 * high);
    }
    if (voice->due <= time) {
        uint64_t edges = (time - voice->due) / ticks + 1;
        voice->due += edges * ticks;
        high ^= (int)(edges & 1);
    }
    self->tone_outputs = (uint8_t)((self->tone_outputs & ~(1 << number)) | high << number);
}

/* Up to NOISE_TOP_BIT shifts at once: until then, no new bit has come down to the taps. */
static unsigned shifted_noise(const struct psg *self, unsigned noise, unsigned shifts) {
    unsigned feedback = noise ^ (self->noise_mode & NOISE_WHITE ? noise >> 1 : 0);
    return noise >> shifts | (feedback & ((1U << shifts) - 1)) << (NOISE_TOP_BIT + 1 - shifts);
}

static void run_noise(struct psg *self, struct synthesizer *output, lc_time time) {
    struct psg_voice *voice = &self->voices[NOISE_VOICE];
    unsigned rate = self->noise_mode & NOISE_RATE;
    lc_time ticks = 2 * period_ticks(rate == NOISE_OWN_PERIOD ? voice->period : 16U << rate);
    bool heard = is_heard(self, output, NOISE_VOICE);
    unsigned noise = self->noise;
    if (output->wanted) {
        output_level(self, output, self->time, NOISE_VOICE, noise & 1 ? 2 : 0);
    }
    for (; !heard && voice->due + NOISE_TOP_BIT * ticks <= time;
         voice->due += NOISE_TOP_BIT * ticks) {
        noise = shifted_noise(self, noise, NOISE_TOP_BIT);
    }
    for (; voice->due <= time; voice->due += ticks) {
        noise = shifted_noise(self, noise, 1);
        if (heard) {
            output_level(self, output, voice->due, NOISE_VOICE, noise & 1 ? 2 : 0);
        }
    }
    self->noise = (uint16_t)noise;
}

void psg_catch_up(struct psg *self, struct synthesizer *output, lc_time time) {
    if (time > self->time) {
        for (int tone = 0; tone < NOISE_VOICE; tone++) {
            run_tone(self, output, tone, time);
        }
        run_noise(self, output, time);
        self->time = time;
    }
}

/* A latch byte carries the low four bits, and any byte after it the upper six. */
static void set_period(struct psg_voice *voice, unsigned value) {
    voice->period = (uint16_t)(value & LATCH ? (voice->period & 0x3F0U) | (value & 0x0F)
                                             : (voice->period & 0x00FU) | (value & 0x3F) << 4);
}

void psg_write(struct psg *self, int side, uint8_t value) {
    self->latches[side] = value & LATCH ? value : self->latches[side];
    int voice = self->latches[side] >> LATCH_VOICE_SHIFT & 3;
    if (self->latches[side] & LATCH_VOLUME) {
        self->voices[voice].attenuations[side] = value & SILENT;
    } else if (side == LEFT && voice != NOISE_VOICE) {
        set_period(&self->voices[voice], value);
    } else if (side == RIGHT && voice == NOISE_VOICE - 1) {
        set_period(&self->voices[NOISE_VOICE], value);
    } else if (side == RIGHT && voice == NOISE_VOICE) {
        self->noise_mode = value & (NOISE_WHITE | NOISE_RATE);
        self->noise = 1 << NOISE_TOP_BIT;
    }
}

void psg_visit(struct psg *self, struct visitor *visitor) {
#define F(member) FIELD_OF(struct psg, member)
    static const struct field fields[] = {F(time),       F(noise),   F(tone_outputs),
                                          F(noise_mode), F(latches), F(muted)};
#undef F
#define F(member) FIELD_OF(struct psg_voice, member)
    static const struct field voice_fields[] = {F(due), F(period), F(attenuations)};
#undef F
    VISIT_FIELDS(visitor, "psg", self, fields);
    for (int voice = 0; voice < PSG_VOICES; voice++) {
        VISIT_FIELDS(visitor, "voice", &self->voices[voice], voice_fields);
    }
}
