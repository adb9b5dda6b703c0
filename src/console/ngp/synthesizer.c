#include "console/ngp/synthesizer.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLE_TICKS = LC_NGP_TICKS_PER_SECOND / SOUND_RATE,
    FRACTION_BITS = 12,
    /* The sum leaks, as through the console's output capacitor: a high-pass filter at 15 Hz. */
    LEAK_SHIFT = 9
};

static_assert(SAMPLE_TICKS * SOUND_RATE == LC_NGP_TICKS_PER_SECOND, "a sample is whole ticks");

constexpr double CUT_OFF = 0.8; /* of half the sample rate */

/* A sinc pulse under a Blackman window, `x` samples from its middle. */
static double pulse(double x) {
    double turn = 2 * M_PI * x / STEP_SAMPLES;
    double window = 0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn);
    return window * sin(M_PI * CUT_OFF * x) / x;
}

void synthesizer_create(struct synthesizer *self) {
    for (int phase = 0; phase < STEP_PHASES; phase++) {
        double pulses[STEP_SAMPLES];
        double total = 0;
        for (int i = 0; i < STEP_SAMPLES; i++) {
            total += pulses[i] = pulse(i + 1 - STEP_SAMPLES / 2.0 - (phase + 0.5) / STEP_PHASES);
        }
        for (int i = 0; i < STEP_SAMPLES; i++) {
            self->steps[phase][i] = (float)(pulses[i] / total * (1 << FRACTION_BITS));
        }
    }
}

void synthesizer_resume(struct synthesizer *self, lc_time frame_start, bool wanted) {
    self->wanted = wanted;
    self->origin = frame_start - frame_start % SAMPLE_TICKS;
}

static void add_step(float *restrict slopes, const float *restrict step, float height) {
    for (size_t i = 0; i < STEP_SAMPLES; i++) {
        slopes[i] += step[i] * height;
    }
}

void synthesizer_set_level(struct synthesizer *self, lc_time time, int voice, int side, int level) {
    int height = level - self->levels[voice][side];
    lc_time sample = (time - self->origin) / SAMPLE_TICKS;
    if (self->wanted && height != 0 && sample < SYNTHESIZER_SAMPLES) {
        const float *step = self->steps[time % SAMPLE_TICKS * STEP_PHASES / SAMPLE_TICKS];
        add_step(&self->slopes[side][sample], step, (float)height);
        self->levels[voice][side] = level;
    }
}

static int16_t next_sample(int *sum, float slope) {
    *sum += (int)slope - (*sum >> LEAK_SHIFT);
    int sample = *sum >> FRACTION_BITS;
    return (int16_t)(sample < INT16_MIN ? INT16_MIN : sample > INT16_MAX ? INT16_MAX : sample);
}

void synthesizer_take(struct synthesizer *self, struct stereo_sample *samples, size_t count) {
    int left = self->sums[LEFT];
    int right = self->sums[RIGHT];
    for (size_t i = 0; i < count; i++) {
        samples[i].left = next_sample(&left, self->slopes[LEFT][i]);
        samples[i].right = next_sample(&right, self->slopes[RIGHT][i]);
    }
    self->sums[LEFT] = left;
    self->sums[RIGHT] = right;
    for (int side = 0; side < SIDES; side++) {
        float *slopes = self->slopes[side];
        size_t kept = COUNT_OF(self->slopes[side]) - count;
        memmove(slopes, &slopes[count], kept * sizeof *slopes);
        memset(&slopes[kept], 0, count * sizeof *slopes);
    }
}
