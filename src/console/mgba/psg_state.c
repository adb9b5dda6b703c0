#include "console/mgba/library.h"

#include <mgba/internal/gb/audio.h>

#define F(member) FIELD_OF(struct GBAudioEnvelope, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAudioEnvelope, member, least, most)
static const struct field envelope_fields[] = {
    F(length),        R(duty, 0, 3), F(stepTime), F(initialVolume),
    F(currentVolume), F(direction),  F(dead),     F(nextStep),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAudioSquareChannel, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAudioSquareChannel, member, least, most)
static const struct field square_fields[] = {
    R(sweep.shift, 0, 7),
    F(sweep.time),
    F(sweep.step),
    F(sweep.direction),
    F(sweep.enable),
    F(sweep.occurred),
    F(sweep.realFrequency),
    R(control.frequency, 0, 0x7FF),
    F(control.length),
    F(control.stop),
    F(lastUpdate),
    R(index, 0, 7),
    F(sample),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAudioWaveChannel, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAudioWaveChannel, member, least, most)
static const struct field wave_fields[] = {
    F(size),           F(bank), F(enable),        F(sample),   F(length),     R(volume, 0, 7),
    R(rate, 0, 0x7FF), F(stop), R(window, 0, 63), F(readable), F(wavedata32), F(nextUpdate),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAudioNoiseChannel, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAudioNoiseChannel, member, least, most)
static const struct field noise_fields[] = {
    R(ratio, 0, 7), R(frequency, 0, 15),           F(power),   F(stop),      F(length),
    F(lfsr),        R(nSamples, 0, INT32_MAX / 2), F(samples), F(lastEvent), F(sample),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAudio, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAudio, member, least, most)
static const struct field mixer_fields[] = {
    F(capLeft),        F(capRight),   F(volumeRight), F(volumeLeft),
    F(ch1Right),       F(ch2Right),   F(ch3Right),    F(ch4Right),
    F(ch1Left),        F(ch2Left),    F(ch3Left),     F(ch4Left),
    F(playingCh1),     F(playingCh2), F(playingCh3),  F(playingCh4),
    F(frame),          F(skipFrame),  F(lastSample),  R(sampleIndex, 0, GB_MAX_SAMPLES),
    F(currentSamples), F(enable),
};
#undef F
#undef R

void mgba_visit_psg(struct visitor *visitor, struct GBAudio *psg) {
    VISIT_FIELDS(visitor, "square 1", &psg->ch1, square_fields);
    VISIT_FIELDS(visitor, "square 1 envelope", &psg->ch1.envelope, envelope_fields);
    VISIT_FIELDS(visitor, "square 2", &psg->ch2, square_fields);
    VISIT_FIELDS(visitor, "square 2 envelope", &psg->ch2.envelope, envelope_fields);
    VISIT_FIELDS(visitor, "wave", &psg->ch3, wave_fields);
    VISIT_FIELDS(visitor, "noise", &psg->ch4, noise_fields);
    VISIT_FIELDS(visitor, "noise envelope", &psg->ch4.envelope, envelope_fields);
    VISIT_FIELDS(visitor, "psg", psg, mixer_fields);
}
