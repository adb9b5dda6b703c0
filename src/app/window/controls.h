/* Turns the keyboard and game pads into each console's buttons. Any device can have any seat. */
#ifndef APP_WINDOW_CONTROLS_H
#define APP_WINDOW_CONTROLS_H

#include "app/window/bindings.h"
#include "rig/rig.h"

enum { DEVICES = KEY_SETS + 6, EVERY_SEAT = -1 };

struct device {
    SDL_GameController *pad;
    int seat;
    uint16_t held;
    uint16_t tapped; /* so that a press shorter than a frame still counts */
};

struct controls {
    const struct bindings *bindings;
    int players;
    struct device devices[DEVICES]; /* the sets of keys, and then places for pads */
    bool fast_forward_key;
};

void controls_open(struct controls *controls, const struct bindings *bindings);
void controls_close(struct controls *controls);

/* Players 1 and 2 get the keys. A pad takes the first seat without one, starting with the seats
 * that have no keys. */
void controls_seat_everyone(struct controls *controls, int players);

/* While a menu is open, presses are not the game's. */
void controls_handle(struct controls *controls, const SDL_Event *event, bool is_playing);
void controls_read(struct controls *controls, uint16_t buttons[MAX_PLAYERS]);
bool controls_want_fast_forward(const struct controls *controls);

/* Both sets of keys move on together, so either serves one person, and a full turn restores two. */
void controls_move_keyboard(struct controls *controls);
void controls_toggle_keyboard_for_all(struct controls *controls);
/* The console that the left keys drive, which the shortcuts act on. */
int controls_focus(const struct controls *controls);

bool controls_has_device(const struct controls *controls, int device);
bool controls_drives(const struct controls *controls, int device, int player);

#endif
