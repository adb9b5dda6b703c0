/* The window's loop: takes events, runs the game at its own frame rate, and draws. */
#include "app/window/desk.h"

#include "app/host.h"
#include "app/window/recent.h"
#include "base/clock.h"

#include <limits.h>

constexpr double SECONDS_BETWEEN_IDLE_TURNS = 0.03;
constexpr double SECONDS_OF_NEWS = 3;
constexpr double SECONDS_OF_WARNING = 10;

enum {
    DRAWINGS_AFTER_A_CHANGE = 2, /* the first after a resize can still have the old size */
    NEWS_MARGIN = 8,
    WIDEST_NEWS = 560
};

bool desk_open(struct desk *desk, struct failure *failure) {
    if (!display_open(&desk->display, failure)) {
        return false;
    }
    struct failure mistake;
    if (!settings_load(&desk->settings, &mistake)) {
        desk_warn(desk, &mistake);
    }
    desk->is_open = true;
    desk->form.display = &desk->display;
    controls_open(&desk->controls, &desk->settings.bindings);
    speaker_open(&desk->speaker);
    return true;
}

void desk_close(struct desk *desk) {
    speaker_close(&desk->speaker);
    controls_close(&desk->controls);
    display_close(&desk->display);
    backups_free(&desk->backups);
    json_decref(desk->recent);
    json_decref(desk->dropped);
    free(desk->news.words);
}

static enum page page_at_rest(const struct desk *desk) {
    if (!desk->game) {
        return HOME_PAGE;
    }
    if (desk->game->connection.online && desk->game->seat < 0) {
        return LOBBY_PAGE;
    }
    return desk->game->has_ended ? ENDING_PAGE : NO_PAGE;
}

void desk_show(struct desk *desk, enum page page) {
    desk->page = page == NO_PAGE ? page_at_rest(desk) : page;
    desk->form.chosen = 0;
    desk->form.is_pressed = false;
    desk->is_rebinding = false;
    form_stop_typing(&desk->form);
    desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
    if (desk->page == HOME_PAGE) {
        json_decref(desk->recent);
        desk->recent = recent_load();
    }
    if (desk->page == SAVES_PAGE) {
        const char *path = runner_save_path(desk->game->runner, desk->chosen_player);
        backups_free(&desk->backups);
        if (path) {
            backups_list(path, &desk->backups);
        }
    }
}

void desk_show_trouble(struct desk *desk, const struct failure *failure) {
    failure_report(failure);
    desk->trouble = *failure;
    desk_show(desk, TROUBLE_PAGE);
}

static void set_news(struct desk *desk, const char *words, bool is_trouble) {
    free(desk->news.words);
    desk->news =
        (struct news){format_text("%s", words), is_trouble,
                      clock_seconds() + (is_trouble ? SECONDS_OF_WARNING : SECONDS_OF_NEWS)};
    make_printable(desk->news.words);
    desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
}

void desk_tell(struct desk *desk, const char *format, ...) {
    char words[PATH_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words, sizeof words, format, arguments);
    va_end(arguments);
    set_news(desk, words, false);
}

/* One that comes again and again stays up, and is printed once. */
void desk_warn(struct desk *desk, const struct failure *failure) {
    if (!desk->news.words || strcmp(desk->news.words, failure->message) != 0) {
        failure_report(failure);
    }
    set_news(desk, failure->message, true);
}

void desk_keep_settings(struct desk *desk) {
    struct failure failure;
    if (!settings_save(&desk->settings, &failure)) {
        desk_warn(desk, &failure);
    }
}

static void draw_news(struct desk *desk) {
    struct display *display = &desk->display;
    int margin = display_pixels(display, NEWS_MARGIN);
    int width = display_pixels(display, WIDEST_NEWS);
    SDL_Point size = display_paragraph_size(display, width, desk->news.words);
    SDL_Rect words = {(display->size.x - size.x) / 2, display->size.y - size.y - margin, width,
                      size.y};
    display_fill(display,
                 (SDL_Rect){words.x - 2 * margin, words.y - margin / 2, size.x + 4 * margin,
                            size.y + margin},
                 NEWS_MARGIN, desk->news.is_trouble ? TROUBLE : HIGHLIGHT);
    display_paragraph(display, words, desk->news.words);
}

void desk_draw(struct desk *desk) {
    display_begin(&desk->display);
    if (desk->game && page_at_rest(desk) != LOBBY_PAGE) {
        screens_draw(desk);
    }
    pages_draw(desk);
    if (desk->news.words) {
        draw_news(desk);
    }
}

static void handle_press(struct desk *desk, const SDL_Event *event) {
    int key =
        event->type == SDL_KEYDOWN && !event->key.repeat ? (int)event->key.keysym.scancode : -1;
    int shortcut = bindings_find(&desk->settings.bindings, SHORTCUT_KEYS, key);
    bool is_guide = event->type == SDL_CONTROLLERBUTTONDOWN &&
                    event->cbutton.button == SDL_CONTROLLER_BUTTON_GUIDE;
    /* Alt and Tab belong to the desktop. */
    if (key >= 0 && (event->key.keysym.mod & (KMOD_ALT | KMOD_GUI)) && key == SDL_SCANCODE_TAB) {
        return;
    }
    if (desk->form.typing) {
        form_handle(&desk->form, event);
        return;
    }
    if (desk->is_rebinding) {
        controls_page_capture(desk, event);
    } else if (key == SDL_SCANCODE_ESCAPE || is_guide) {
        desk_show(desk, desk->page == NO_PAGE ? MENU_PAGE : NO_PAGE);
    } else if (shortcut >= 0 &&
               (desk->page == NO_PAGE || shortcut == SHOW_CONTROLS || shortcut == FULL_SCREEN)) {
        shortcut_carry_out(desk, (enum shortcut)shortcut);
    } else if (desk->page != NO_PAGE) {
        form_handle(&desk->form, event);
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT) {
        desk_show(desk, MENU_PAGE);
    }
}

static void handle(struct desk *desk, const SDL_Event *event) {
    enum page page = desk->page;
    controls_handle(&desk->controls, event, page == NO_PAGE);
    switch (event->type) {
    case SDL_QUIT:
        desk->is_open = false;
        break;
    case SDL_KEYDOWN:
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_MOUSEBUTTONDOWN:
        desk->closes_at = 0;
        handle_press(desk, event);
        break;
    case SDL_TEXTINPUT:
        form_handle(&desk->form, event);
        break;
    case SDL_MOUSEMOTION:
        desk->closes_at = event->motion.xrel || event->motion.yrel ? 0 : desk->closes_at;
        form_handle(&desk->form, event);
        break;
    case SDL_DROPFILE:
    case SDL_DROPTEXT:
    case SDL_DROPBEGIN:
    case SDL_DROPCOMPLETE:
        desk->closes_at = 0;
        drops_handle(desk, event);
        break;
    case SDL_JOYAXISMOTION:
    case SDL_CONTROLLERAXISMOTION:
        return; /* a resting stick trembles */
    default:
        break;
    }
    desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
    /* A page acts as it is drawn, and the next event may need the buttons of the one after it. */
    if (desk->form.is_pressed || desk->form.has_typed) {
        desk_draw(desk);
    }
    if (desk->page != page) {
        desk_draw(desk);
    }
}

bool desk_turn(struct desk *desk) {
    if (desk->game && desk->game->connection.online) {
        connection_wait(&desk->game->connection, desk->next_frame);
    } else {
        clock_sleep_until(desk->next_frame);
    }
    for (SDL_Event event; SDL_PollEvent(&event);) {
        handle(desk, &event);
    }
    double now = clock_seconds();
    if (desk->news.words && now > desk->news.until) {
        free(desk->news.words);
        desk->news.words = nullptr;
        desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
    }
    if (desk->game && desk->game->connection.online) {
        online_advance(desk);
        desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
    } else if (desk->game && desk->page == NO_PAGE && !desk->game->is_paused) {
        game_advance(desk);
        desk->drawings_due = DRAWINGS_AFTER_A_CHANGE;
    } else {
        desk->next_frame = now + SECONDS_BETWEEN_IDLE_TURNS;
    }
    if (desk->drawings_due > 0) {
        desk->drawings_due--;
        desk_draw(desk);
        SDL_RenderPresent(desk->display.renderer);
    }
    return desk->is_open && !host_wants_stop() && !(desk->closes_at > 0 && now > desk->closes_at);
}
