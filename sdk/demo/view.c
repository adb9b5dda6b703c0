#include "demo/view.h"

static uint8_t shown_screen;
static uint8_t shown_banner;
static uint8_t frame;
static uint8_t is_drawn[ROWS];
static uint8_t drawn_rows; /* every row above this one is */

static void redraw(uint8_t y, uint8_t count) {
    if (y < drawn_rows) {
        drawn_rows = y;
    }
    for (; count; count--) {
        is_drawn[y++] = 0;
    }
}

static void draw_new_cable(void) {
    const struct plug *plug = game.plugs;
    uint8_t left = game.players;
    for (; left; left--, plug++) {
        console_draw(plug->x, plug->y, &field[plug->y][plug->x], 1);
    }
}

void view_follow_game(void) {
    uint8_t events = game.events;
    if (game.phase == LOBBY && (events & EVENT_NEW_PHASE)) {
        redraw(STATUS_TOP, ROWS - STATUS_TOP);
    } else if (game.phase == BUILDING) {
        redraw(game.timer, 1);
    } else if (events & (EVENT_HOPPED | EVENT_SPARKED | EVENT_CRASHED)) {
        redraw(SCORE_ROW, 1);
    }
    if ((events & EVENT_MOVED) && shown_screen == ARENA) {
        draw_new_cable();
    }
}

static void change_to(uint8_t screen) {
    uint8_t top = screen < ARENA && shown_screen < ARENA ? STATUS_TOP : 0;
    shown_screen = screen;
    redraw(top, ROWS - top);
}

void view_update(uint8_t screen, uint8_t banner) {
    uint8_t budget = ROWS_DRAWN_PER_FRAME;
    /* An arena that is being built is not drawn further than it has got. */
    uint8_t rows = screen == ARENA && game.phase == BUILDING ? game.timer + 1 : ROWS;
    if (screen != shown_screen) {
        change_to(screen);
    }
    if (banner != shown_banner) {
        shown_banner = banner;
        redraw(BANNER_TOP, BANNER_ROWS);
    }
    for (; drawn_rows < rows && budget; drawn_rows++) {
        if (!is_drawn[drawn_rows]) {
            is_drawn[drawn_rows] = 1;
            console_draw(0, drawn_rows, screen_row(screen, banner, drawn_rows), COLUMNS);
            budget--;
        }
    }
    screen_add_sprites(screen, frame++);
}
