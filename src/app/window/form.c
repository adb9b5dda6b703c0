#include "app/window/form.h"

#include "base/memory.h"

#include <limits.h>

enum { MARGIN = 20, PADDING = 9, CORNER = 5, LOW_BUTTON = 24, COST_OF_STRAYING = 12 };

static int gap_between(int start, int length, int other_start, int other_length) {
    return SDL_max(0,
                   SDL_max(start - other_start - other_length, other_start - start - length) + 1);
}

/* To the nearest button that lies wholly in that direction. */
static void move(struct form *form, int dx, int dy) {
    SDL_Rect from = form->buttons[form->chosen];
    int least = INT_MAX;
    for (int i = 0; i < form->count; i++) {
        SDL_Rect to = form->buttons[i];
        int across = gap_between(from.x, from.w, to.x, to.w);
        int down = gap_between(from.y, from.h, to.y, to.h);
        int ahead = dx ? across : down;
        int cost = ahead + COST_OF_STRAYING * (dx ? down : across);
        if (ahead > 0 && dx * (to.x - from.x) + dy * (to.y - from.y) > 0 && cost < least) {
            least = cost;
            form->chosen = i;
        }
    }
}

static bool point_at(struct form *form, int x, int y) {
    SDL_Point point = display_point(form->display, x, y);
    for (int i = 0; i < form->count; i++) {
        if (SDL_PointInRect(&point, &form->buttons[i])) {
            form->chosen = i;
            return true;
        }
    }
    return false;
}

static void type(struct form *form, const char *words) {
    for (size_t length = strlen(form->typing); *words && length + 1 < form->typing_size; words++) {
        if (*words >= ' ' && *words <= '~') {
            form->typing[length++] = *words;
            form->typing[length] = '\0';
        }
    }
}

void form_stop_typing(struct form *form) {
    form->typing = nullptr;
    SDL_StopTextInput();
}

static void handle_typing(struct form *form, const SDL_Event *event) {
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    bool pastes = (key == SDLK_v && (event->key.keysym.mod & KMOD_CTRL)) || key == SDLK_INSERT;
    if (event->type == SDL_TEXTINPUT) {
        type(form, event->text.text);
    } else if (pastes) {
        char *words = SDL_GetClipboardText();
        type(form, words);
        SDL_free(words);
    } else if (key == SDLK_BACKSPACE && *form->typing) {
        form->typing[strlen(form->typing) - 1] = '\0';
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_ESCAPE ||
               event->type == SDL_MOUSEBUTTONDOWN) {
        form_stop_typing(form);
        form->has_typed = true;
    }
}

void form_handle(struct form *form, const SDL_Event *event) {
    if (form->typing) {
        handle_typing(form, event);
        return;
    }
    SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
    int pad = event->type == SDL_CONTROLLERBUTTONDOWN ? event->cbutton.button : -1;
    int dx = (key == SDLK_RIGHT || pad == SDL_CONTROLLER_BUTTON_DPAD_RIGHT) -
             (key == SDLK_LEFT || pad == SDL_CONTROLLER_BUTTON_DPAD_LEFT);
    int dy = (key == SDLK_DOWN || pad == SDL_CONTROLLER_BUTTON_DPAD_DOWN) -
             (key == SDLK_UP || pad == SDL_CONTROLLER_BUTTON_DPAD_UP);
    if (dx || dy) {
        move(form, dx, dy);
    } else if (event->type == SDL_MOUSEMOTION) {
        point_at(form, event->motion.x, event->motion.y);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        form->is_pressed = point_at(form, event->button.x, event->button.y);
    } else if (key == SDLK_RETURN || key == SDLK_KP_ENTER || key == SDLK_SPACE) {
        form->is_pressed = !event->key.repeat;
    } else {
        form->is_pressed = pad == SDL_CONTROLLER_BUTTON_A || pad == SDL_CONTROLLER_BUTTON_B;
    }
}

static SDL_Rect in_pixels(const struct form *form, SDL_Rect place) {
    const struct display *display = form->display;
    return (SDL_Rect){display->size.x / 2 + display_pixels(display, place.x - PAGE_WIDTH / 2),
                      display->size.y / 2 + display_pixels(display, place.y - PAGE_HEIGHT / 2),
                      display_pixels(display, place.w), display_pixels(display, place.h)};
}

void form_begin(struct form *form, const char *title, const char *subtitle) {
    struct display *display = form->display;
    form->count = 0;
    display_fill(display, (SDL_Rect){0, 0, display->size.x, display->size.y}, 0, SHADE);
    display_fill(display, in_pixels(form, (SDL_Rect){0, 0, PAGE_WIDTH, PAGE_HEIGHT}), PADDING,
                 BACKDROP);
    display_line(display, in_pixels(form, (SDL_Rect){MARGIN, 10, PAGE_WIDTH - 2 * MARGIN, 30}),
                 FLUSH_LEFT, TITLE_TYPE, INK, title);
    form_label(form, (SDL_Rect){MARGIN, 40, PAGE_WIDTH - 2 * MARGIN, 18}, FLUSH_LEFT, subtitle);
}

void form_end(struct form *form) {
    form->has_typed = false;
    form->is_pressed = false;
    form->chosen = form->chosen < form->count ? form->chosen : 0;
}

SDL_Rect form_foot(int column) {
    return (SDL_Rect){MARGIN + 152 * column, PAGE_HEIGHT - 54, 143, 30};
}

void form_label(struct form *form, SDL_Rect place, enum alignment alignment, const char *words) {
    display_line(form->display, in_pixels(form, place), alignment, SMALL_TYPE, FAINT_INK, words);
}

int form_paragraph(struct form *form, SDL_Rect place, const char *words) {
    place = in_pixels(form, place);
    display_paragraph(form->display, place, words);
    return (int)((float)display_paragraph_size(form->display, place.w, words).y /
                 form->display->unit);
}

bool form_button(struct form *form, SDL_Rect place, const char *label, const char *value) {
    struct display *display = form->display;
    SDL_assert_release(form->count < MOST_BUTTONS);
    enum type type = place.h < LOW_BUTTON ? SMALL_TYPE : PLAIN_TYPE;
    bool is_chosen = form->count == form->chosen;
    SDL_Rect button = form->buttons[form->count++] = in_pixels(form, place);
    display_fill(display, button, CORNER, is_chosen ? HIGHLIGHT : PANEL);
    int padding = value ? display_pixels(display, PADDING) : 0;
    button.x += padding;
    button.w -= 2 * padding;
    if (value) {
        SDL_Rect half = {button.x + button.w / 2, button.y, button.w / 2, button.h};
        button.w -=
            display_line(display, half, FLUSH_RIGHT, type, is_chosen ? INK : FAINT_INK, value) +
            padding;
    }
    display_line(display, button, value ? FLUSH_LEFT : CENTRED, type, INK, label);
    bool is_pressed = is_chosen && form->is_pressed;
    form->is_pressed &= !is_pressed;
    return is_pressed;
}

bool form_field(struct form *form, SDL_Rect place, const char *label, char *text, size_t size) {
    bool has_ended = form->has_typed && form->chosen == form->count;
    bool is_typed = form->typing == text;
    char *shown = format_text("%s%s", text, is_typed ? "▏" : "");
    if (form_button(form, place, shown, is_typed ? "Type, or paste with Ctrl+V" : label)) {
        form->typing = text;
        form->typing_size = size;
        SDL_StartTextInput();
    }
    free(shown);
    return has_ended;
}
