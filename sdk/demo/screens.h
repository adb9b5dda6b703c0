/* What each of the demo's screens looks like. */
#ifndef DEMO_SCREENS_H
#define DEMO_SCREENS_H

#include "demo/game.h"

/* The first three are the link screen. */
enum screen { SEARCHING, WRONG_GAME, LINKED_UP, ARENA, CABLE_LOST, OUT_OF_STEP };
/* A box in the middle of the arena. */
enum banner { NO_BANNER, THREE, TWO, ONE, RESULT, WAITING, GET_READY };

#define SCORE_ROW 0
#define BANNER_TOP ((TOP_ROW + ROWS - 1) / 2 - 1)
#define BANNER_ROWS 4
/* The link screens differ from this row down. */
#define STATUS_TOP ((ROWS - 18) / 2 + 10)

/* Returns the row's tiles, which are good until the next call. */
const uint8_t *screen_row(uint8_t screen, uint8_t banner, uint8_t y);
void screen_add_sprites(uint8_t screen, uint8_t frame);

#endif
