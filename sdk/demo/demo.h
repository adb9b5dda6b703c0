/* The demo: each player moves a marker, and sees everyone's. demo.c is the part that is the same
 * on every console, and each console's file provides the rest. */
#ifndef DEMO_DEMO_H
#define DEMO_DEMO_H

#include <stdint.h>

#define MAX_PLAYERS 4
#define FIELD_WIDTH 64 /* in steps; a coordinate fits six bits */
#define FIELD_HEIGHT 44

#define BUTTON_RIGHT 0x10
#define BUTTON_LEFT 0x20
#define BUTTON_UP 0x40
#define BUTTON_DOWN 0x80

struct marker {
    uint8_t x;
    uint8_t y;
};

/* What the link has lately heard. */
struct room {
    uint8_t self;    /* our player, from 0 */
    uint8_t present; /* a bit for each other player */
    struct marker markers[MAX_PLAYERS];
};

void console_start(void);
void console_wait_for_frame(void);
uint8_t console_buttons(void);
void console_beep(void);
/* Centres up to 20 characters on the top line (0) or the bottom line (1). */
void console_print(uint8_t line, const char *text);
/* A null marker hides the player. */
void console_show(uint8_t player, const struct marker *marker);

/* Call once a frame. */
void link_update(const struct marker *own, struct room *room);

/* One row of a marker's 8 by 8 picture: its player's number on a solid block. */
uint8_t marker_row(uint8_t player, uint8_t y);

#endif
