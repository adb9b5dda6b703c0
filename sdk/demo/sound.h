/* The demo's effects, and a bass line that keeps time with the plugs. */
#ifndef DEMO_SOUND_H
#define DEMO_SOUND_H

#include <stdint.h>

enum jingle { LINKED, UNLINKED, COUNT, GO, HOPPED, SPARKED, ROUND_WON, MATCH_WON };

void sound_start(uint8_t jingle);
/* Call after each step of the game. */
void sound_follow_game(void);
/* Call once a frame. */
void sound_update(void);

#endif
