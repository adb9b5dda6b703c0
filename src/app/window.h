/* Shows every console's screen, tiled, with a name above each and a hint below. */
#ifndef APP_WINDOW_H
#define APP_WINDOW_H

#include "app/controls.h"
#include "rig/rig.h"

#include <SDL.h>

enum { LABEL_SIZE = 64 };

/* Starts as {0}. */
struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *font;
    struct tile {
        SDL_Texture *screen;
        SDL_Rect place;
        char title[LABEL_SIZE];
    } tiles[MAX_PLAYERS];
};

/* Close it even after a failure. */
bool window_open(struct window *window, const struct rig *rig, struct failure *failure);
void window_close(struct window *window);

void window_label(struct window *window, int player, const char *game);

/* A `warning` takes the place of the hints. */
void window_draw(struct window *window, const struct rig *rig, const struct controls *controls,
                 const char *warning);

#endif
