/* Text in the desktop's own fonts, in any script. */
#ifndef APP_WINDOW_TEXT_H
#define APP_WINDOW_TEXT_H

#include <SDL.h>

enum { TEXTS_KEPT = 256 };

struct text_style {
    int size; /* these two are in pixels */
    int width;
    bool wraps; /* or else it ends in dots if it is too wide */
    bool bold;
};

/* White, so that it can be drawn in any colour. */
struct text {
    char *words;
    struct text_style style;
    SDL_Texture *texture; /* null if there is nothing to draw */
    SDL_Point size;
    uint64_t last_use;
};

/* Starts as {}. */
struct texts {
    struct text kept[TEXTS_KEPT];
    uint64_t uses;
};

/* The result is good until the next call. */
const struct text *texts_get(struct texts *texts, SDL_Renderer *renderer, const char *words,
                             struct text_style style);
void texts_free(struct texts *texts);

#endif
