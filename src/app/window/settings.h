/* The user's choices for the window, in linkcable/settings.ini of their configuration folder. */
#ifndef APP_WINDOW_SETTINGS_H
#define APP_WINDOW_SETTINGS_H

#include "app/window/bindings.h"
#include "app/window/layout.h"

/* Between these two lie the consoles, from 1. */
enum { ALL_SOUND = 0, NO_SOUND = MAX_PLAYERS + 1 };

enum { LONGEST_SERVER = 150 };

struct settings {
    struct bindings bindings;
    enum layout layout;
    int sound;
    bool full_screen;
    char server[LONGEST_SERVER + 1]; /* a room server; there is none by default */
    bool has_mistake;                /* then the file is left for its owner to mend */
};

/* After a failure, the settings have all that could be understood. */
bool settings_load(struct settings *settings, struct failure *failure);
bool settings_save(const struct settings *settings, struct failure *failure);

extern const char *const layout_names[LAYOUTS];
extern const char *const sound_names[NO_SOUND + 1];

#endif
