/* Where the screens go. Each is scaled by a whole number, so that its pixels stay square. */
#ifndef APP_WINDOW_LAYOUT_H
#define APP_WINDOW_LAYOUT_H

#include "rig/setup.h"

#include <SDL.h>

enum layout { BEST_FIT, SIDE_BY_SIDE, STACKED, ONE_LARGE, ONE_ALONE, LAYOUTS };

/* In pixels. */
struct layout_request {
    enum layout layout;
    int count;
    int focus; /* the one that is large, or alone */
    SDL_Point screen;
    SDL_Point border; /* the room that each screen needs around it, in all */
};

/* The place of a screen that is not shown is empty. */
void layout_place(const struct layout_request *request, SDL_Point room,
                  SDL_Rect places[MAX_PLAYERS]);
/* The room that shows the screens large, but not over `largest_scale`, within `room`. */
SDL_Point layout_snug_room(const struct layout_request *request, SDL_Point room, int largest_scale);

#endif
