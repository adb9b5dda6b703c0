#include "demo/sound.h"

#include "demo/game.h"

#define PITCH(hertz) ((uint16_t)(2048 - (131072L + (hertz) / 2) / (hertz)))
#define PLUCK 0xB1
#define RING 0xB3
#define BASS_PLUCK 0x81
#define TICK 0x31
#define TICK_NOISE 0x10
#define CRASH 0xF3
#define CRASH_NOISE 0x63
#define BASS_NOTES 32

enum note { END, F2, G2, A2, C3, D3, E3, F3, G3, A3, A4, C5, E5, G5, A5, C6, E6, A6 };

static const uint16_t pitches[] = {
    0,          PITCH(87),  PITCH(98),  PITCH(110),  PITCH(131),  PITCH(147),
    PITCH(165), PITCH(175), PITCH(196), PITCH(220),  PITCH(440),  PITCH(523),
    PITCH(659), PITCH(784), PITCH(880), PITCH(1047), PITCH(1319), PITCH(1760),
};

static const uint8_t bass_line[BASS_NOTES] = {A2, A2, A3, A2, E3, A2, G3, A3, A2, A2, A3,
                                              A2, E3, A2, G3, E3, F2, F2, F3, F2, C3, F2,
                                              E3, F3, G2, G2, G3, G2, D3, G2, G3, E3};

static const struct {
    uint8_t frames_per_note;
    uint8_t notes[9];
} jingles[] = {
    {5, {A4, E5, A5}},                     /* LINKED */
    {9, {E5, C5, A4, A3}},                 /* UNLINKED */
    {1, {A4}},                             /* COUNT */
    {1, {A5}},                             /* GO */
    {2, {A4, C5, E5, A5}},                 /* HOPPED */
    {4, {E6, A6}},                         /* SPARKED */
    {7, {C5, E5, G5, C6}},                 /* ROUND_WON */
    {8, {C5, E5, G5, C6, G5, C6, C6, E6}}, /* MATCH_WON */
};

static const uint8_t *next_note;
static uint8_t frames_per_note;
static uint8_t frames_left;
static uint8_t beat;

void sound_start(uint8_t jingle) {
    next_note = jingles[jingle].notes;
    frames_per_note = jingles[jingle].frames_per_note;
    frames_left = 1;
}

static void announce_phase(void) {
    if (game.phase == RACING) {
        beat = 0;
        sound_start(GO);
    } else if (game.phase == MATCH_OVER) {
        sound_start(MATCH_WON);
    } else if (game.phase == ROUND_OVER && game.winner != NOBODY) {
        sound_start(ROUND_WON);
    }
}

void sound_follow_game(void) {
    uint8_t events = game.events;
    if (events & EVENT_CRASHED) {
        console_play(NOISE, CRASH, CRASH_NOISE);
    } else if ((events & EVENT_MOVED) && game.phase == RACING) {
        console_play(BASS, BASS_PLUCK, pitches[bass_line[beat++ % BASS_NOTES]]);
        if (beat % 4 == 3) {
            console_play(NOISE, TICK, TICK_NOISE);
        }
    }
    if (events & EVENT_COUNTED) {
        sound_start(COUNT);
    } else if (events & EVENT_NEW_PHASE) {
        announce_phase();
    } else if (events & EVENT_SPARKED) {
        sound_start(SPARKED);
    } else if (events & EVENT_HOPPED) {
        sound_start(HOPPED);
    }
}

void sound_update(void) {
    if (frames_left && !--frames_left) {
        uint8_t note = *next_note++;
        console_play(LEAD, *next_note == END ? RING : PLUCK, pitches[note]);
        frames_left = *next_note == END ? 0 : frames_per_note;
    }
}
