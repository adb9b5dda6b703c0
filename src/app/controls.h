/* Turns the keyboard and game pads into each player's buttons.
 *
 * Players 1 and 2 share the keyboard. A pad takes the first seat without one, starting with the
 * seats that have no keys. */
#ifndef APP_CONTROLS_H
#define APP_CONTROLS_H

#include "rig/rig.h"

#include <SDL.h>

struct controls {
    int players;
    SDL_GameController *pads[MAX_PLAYERS];
    uint16_t keys_held[MAX_PLAYERS];
    uint16_t keys_tapped[MAX_PLAYERS]; /* so that a press shorter than a frame still counts */
};

void controls_open(struct controls *controls, int players);
void controls_close(struct controls *controls);
void controls_handle(struct controls *controls, const SDL_Event *event);
void controls_read(struct controls *controls, uint16_t buttons[MAX_PLAYERS]);

/* A few words on how this player plays. */
const char *controls_hint(const struct controls *controls, int player);

#endif
