/* Keeps the picture up to date, a row or two in each frame so that the link never waits for it. */
#ifndef DEMO_VIEW_H
#define DEMO_VIEW_H

#include "demo/screens.h"

/* Call after each step of the game. */
void view_follow_game(void);
/* Call once a frame. */
void view_update(uint8_t screen, uint8_t banner);

#endif
