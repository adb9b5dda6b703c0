/* Which key or pad button does what. Both go by their place, so the defaults hold on any keyboard,
 * and a pad's A is on the right, as on the consoles. */
#ifndef APP_WINDOW_BINDINGS_H
#define APP_WINDOW_BINDINGS_H

#include "console/console.h"

#include <SDL.h>

enum shortcut {
    SHOW_CONTROLS,
    NEXT_CONSOLE,
    ALL_CONSOLES,
    PAUSE,
    FAST_FORWARD,
    NEXT_LAYOUT,
    NEXT_SOUND,
    SAVE_STATE,
    NEXT_SLOT,
    LOAD_STATE,
    PULL_CABLE,
    RESET,
    SHOW_TRAFFIC,
    FULL_SCREEN,
    SCREENSHOT,
    SHORTCUTS
};

/* Each set of keys is one player's. */
enum binding_set { LEFT_KEYS, RIGHT_KEYS, PAD_BUTTONS, SHORTCUT_KEYS, BINDING_SETS };

enum { KEY_SETS = 2, BOUND_BUTTONS = 10 };

/* A place in `bindings`. `row` is a shortcut, or counts the buttons in the order of their names. */
struct binding {
    enum binding_set set;
    int row;
};

/* Scancodes, or for a pad its buttons. */
struct bindings {
    int codes[BINDING_SETS][SHORTCUTS];
};

void bindings_reset(struct bindings *bindings);
/* Whatever had this code gets the binding's old one, so no key has two jobs and no job is lost. */
void bindings_set(struct bindings *bindings, struct binding binding, int code);
/* The row, or -1. */
int bindings_find(const struct bindings *bindings, enum binding_set set, int code);

int binding_rows(enum binding_set set);
enum button binding_button(int row);
const char *binding_set_name(enum binding_set set);
const char *binding_name(struct binding binding);
/* As it is printed on the user's keyboard. The result is good until the next call. */
const char *binding_label(const struct bindings *bindings, struct binding binding);

/* The names in the settings file. The second is -1 for one that is unknown or kept for the menu. */
const char *binding_code_name(enum binding_set set, int code);
int binding_code(enum binding_set set, const char *name);

#endif
