/* A page of buttons, for the keyboard, the mouse or a pad. A page is one function, which draws each
 * button and at once learns whether it was pressed. Places are in units, on a centred sheet of
 * PAGE_WIDTH by PAGE_HEIGHT. */
#ifndef APP_WINDOW_FORM_H
#define APP_WINDOW_FORM_H

#include "app/window/display.h"

enum { MOST_BUTTONS = 64 };

struct form {
    struct display *display;
    SDL_Rect buttons[MOST_BUTTONS]; /* in pixels, as last drawn */
    int count;
    int chosen;
    bool is_pressed;
    char *typing; /* the text of the field that has the keyboard; or null */
    size_t typing_size;
    bool has_typed;
};

/* Moves the choice, or presses the chosen button for the next drawing. */
void form_handle(struct form *form, const SDL_Event *event);

void form_begin(struct form *form, const char *title, const char *subtitle);
void form_end(struct form *form);

/* The place of a button in the row at the foot of a page. */
SDL_Rect form_foot(int column);

void form_label(struct form *form, SDL_Rect place, enum alignment alignment, const char *words);
/* Returns its height. */
int form_paragraph(struct form *form, SDL_Rect place, const char *words);
/* With no `value`, the label is centred. */
bool form_button(struct form *form, SDL_Rect place, const char *label, const char *value);

/* A line of plain ASCII to type or paste. True once that has ended. */
bool form_field(struct form *form, SDL_Rect place, const char *label, char *text, size_t size);
void form_stop_typing(struct form *form);

#endif
