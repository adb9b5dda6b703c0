#include "console/mgba/library.h"

#include <mgba/internal/gb/audio.h>

#define F(member) FIELD_OF(struct GBAudioEnvelope, member)
static const struct field envelope_fields[] = {
    F(length),        F(duty),      F(stepTime), F(initialVolume),
    F(currentVolume), F(direction), F(dead),     F(nextStep),
};
#undef F

#define F(member) FIELD_OF(struct GBAudioSquareChannel, member)
static const struct field square_fields[] = {
    F(sweep.shift),    F(sweep.time),     F(sweep.step),          F(sweep.direction),
    F(sweep.enable),   F(sweep.occurred), F(sweep.realFrequency), F(control.frequency),
    F(control.length), F(control.stop),   F(lastUpdate),          F(index),
    F(sample),
};
#undef F

#define F(member) FIELD_OF(struct GBAudioWaveChannel, member)
static const struct field wave_fields[] = {
    F(size), F(bank), F(enable), F(sample),   F(length),     F(volume),
    F(rate), F(stop), F(window), F(readable), F(wavedata32), F(nextUpdate),
};
#undef F

#define F(member) FIELD_OF(struct GBAudioNoiseChannel, member)
static const struct field noise_fields[] = {
    F(ratio), F(frequency), F(power),   F(stop),      F(length),
    F(lfsr),  F(nSamples),  F(samples), F(lastEvent), F(sample),
};
#undef F

#define F(member) FIELD_OF(struct GBAudio, member)
static const struct field mixer_fields[] = {
    F(capLeft),    F(capRight),    F(volumeRight),    F(volumeLeft), F(ch1Right), F(ch2Right),
    F(ch3Right),   F(ch4Right),    F(ch1Left),        F(ch2Left),    F(ch3Left),  F(ch4Left),
    F(playingCh1), F(playingCh2),  F(playingCh3),     F(playingCh4), F(frame),    F(skipFrame),
    F(lastSample), F(sampleIndex), F(currentSamples), F(enable),
};
#undef F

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
