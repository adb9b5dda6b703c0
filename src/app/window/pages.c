/* The home page, the menu, the list of backups, and the page that tells of trouble. */
#include "app/window/desk.h"

#include "app/window/recent.h"

#include <errno.h>
#include <unistd.h>

static void start_recent_game(struct desk *desk, json_t *game) {
    const char *folder = json_string_value(json_object_get(game, "folder"));
    if (chdir(folder) == 0) {
        game_launch(desk, json_object_get(game, "arguments"));
        return;
    }
    struct failure failure;
    failure_set(&failure, EXIT_BAD_INPUT, "%s: cannot be opened (%s); drop the ROM here", folder,
                strerror(errno));
    desk_show_trouble(desk, &failure);
}

static void home_page(struct desk *desk) {
    static const char *const demos[][2] = {
        {"gb", "Game Boy"}, {"gba", "Game Boy Advance"}, {"ngp", "Neo Geo Pocket"}};
    struct form *form = &desk->form;
    form_begin(form, "linkcable", "Game Boy, Game Boy Advance and Neo Geo Pocket games, linked");
    form_paragraph(form, (SDL_Rect){20, 78, 600, 0},
                   "Drop a ROM on this window to play it on two linked consoles. To link different "
                   "games, drop them together. Later, drop a save on a screen to use it there.");
    int top = 140;
    for (size_t i = 0; i < json_array_size(desk->recent); i++, top += 31) {
        json_t *game = json_array_get(desk->recent, i);
        if (i == 0) {
            form_label(form, (SDL_Rect){20, top - 20, 600, 18}, FLUSH_LEFT, "Play again");
        }
        if (form_button(form, (SDL_Rect){20, top, 600, 27},
                        json_string_value(json_object_get(game, "title")), recent_detail(game))) {
            start_recent_game(desk, game);
            return;
        }
    }
    top += top > 140 ? 26 : 20;
    form_label(form, (SDL_Rect){20, top - 20, 600, 18}, FLUSH_LEFT, "Try the demo");
    for (int i = 0; i < (int)COUNT_OF(demos); i++) {
        if (form_button(form, (SDL_Rect){20 + 203 * i, top, 194, 34}, demos[i][1], nullptr)) {
            json_t *arguments = json_pack("[ss]", "demo", demos[i][0]);
            game_launch(desk, arguments);
            json_decref(arguments);
        }
    }
    if (form_button(form, form_foot(0), "Controls", nullptr)) {
        desk_show(desk, CONTROLS_PAGE);
    }
    desk->is_open &= !form_button(form, form_foot(1), "Quit", nullptr);
}

/* `place` moves down to the next. */
static bool menu_button(struct desk *desk, SDL_Rect *place, const char *label, const char *key) {
    bool pressed = form_button(&desk->form, *place, label, key);
    place->y += 38;
    return pressed;
}

/* Those that change a setting leave the menu open, to show it. */
static void offer(struct desk *desk, SDL_Rect *place, enum shortcut shortcut) {
    const char *key =
        binding_label(&desk->settings.bindings, (struct binding){SHORTCUT_KEYS, (int)shortcut});
    if (shortcut_is_offered(desk, shortcut) &&
        menu_button(desk, place, shortcut_status(desk, shortcut), key)) {
        if (shortcut != NEXT_SLOT && shortcut != NEXT_LAYOUT && shortcut != NEXT_SOUND &&
            shortcut != FULL_SCREEN) {
            desk_show(desk, NO_PAGE);
        }
        shortcut_carry_out(desk, shortcut);
    }
}

static void offer_for_the_game(struct desk *desk, SDL_Rect place) {
    static const enum shortcut shortcuts[] = {SAVE_STATE, LOAD_STATE, NEXT_SLOT, PULL_CABLE, RESET};
    if (menu_button(desk, &place, "Resume", "Esc")) {
        desk->game->is_paused = false;
        desk_show(desk, NO_PAGE);
    }
    if (desk->game->connection.online) {
        offer(desk, &place, PAUSE);
    }
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        offer(desk, &place, shortcuts[i]);
    }
    if (desk->game->undo.size > 0 && menu_button(desk, &place, "Undo the last load or reset", "")) {
        desk_show(desk, NO_PAGE);
        shortcut_load_state(desk, nullptr);
    }
}

static void offer_for_the_window(struct desk *desk, SDL_Rect place) {
    static const enum shortcut shortcuts[] = {NEXT_LAYOUT, NEXT_SOUND, FULL_SCREEN, SCREENSHOT,
                                              SHOW_CONTROLS};
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        offer(desk, &place, shortcuts[i]);
    }
    if (game_is_local(desk->game) && menu_button(desk, &place, "Who plays where", "")) {
        desk_show(desk, SEATS_PAGE);
    }
    if (game_is_local(desk->game) && menu_button(desk, &place, "Saves and backups", "")) {
        desk->chosen_player = game_focus(desk);
        desk_show(desk, SAVES_PAGE);
    }
    if (game_is_local(desk->game) && menu_button(desk, &place, "Play online", "")) {
        desk_show(desk, ONLINE_PAGE);
    }
}

static void menu_page(struct desk *desk) {
    struct form *form = &desk->form;
    char *title = cartridges_title(runner_cartridges(desk->game->runner));
    form_begin(form, desk->game->connection.online ? "The match goes on" : "Paused", title);
    free(title);
    offer_for_the_game(desk, (SDL_Rect){20, 72, 295, 32});
    offer_for_the_window(desk, (SDL_Rect){325, 72, 295, 32});
    bool closes = form_button(form, form_foot(0), "Close the game", nullptr);
    desk->is_open &= !form_button(form, form_foot(1), "Quit", nullptr);
    if (closes) {
        game_close(desk);
    }
}

static void saves_page(struct desk *desk) {
    struct form *form = &desk->form;
    const char *path = runner_save_path(desk->game->runner, desk->chosen_player);
    char heading[] = "Console 1's save";
    heading[strlen("Console ")] = (char)('1' + desk->chosen_player);
    form_begin(form, heading, path ? path : "This game keeps no save");
    form_label(form, (SDL_Rect){20, 70, 600, 18}, FLUSH_LEFT,
               desk->backups.count ? "Choose a backup to restore"
                                   : "A backup is made whenever a session first changes a save");
    for (int i = 0; i < (int)desk->backups.count && i < 2 * BACKUPS_KEPT; i++) {
        const struct backup *backup = &desk->backups.list[i];
        SDL_Rect place = {20 + i / BACKUPS_KEPT * 305, 92 + i % BACKUPS_KEPT * 27, 295, 23};
        if (form_button(form, place, backup->date, backup_reason(backup))) {
            json_decref(desk->dropped);
            desk->dropped = json_pack("[o]", json_string_nocheck(backup->path));
            desk->question = RESTORE_BACKUP;
            desk_show(desk, QUESTION_PAGE);
        }
    }
    if (form_button(form, form_foot(0), "Back", nullptr)) {
        desk_show(desk, MENU_PAGE);
    }
    if (desk->controls.players > 1 && form_button(form, form_foot(1), "Next console", nullptr)) {
        desk->chosen_player = (desk->chosen_player + 1) % desk->controls.players;
        desk_show(desk, SAVES_PAGE);
    }
}

static void trouble_page(struct desk *desk) {
    form_begin(&desk->form, "That did not work",
               desk->closes_at > 0 ? "This window will close by itself" : "");
    int height = form_paragraph(&desk->form, (SDL_Rect){20, 78, 600, 0}, desk->trouble.message);
    if (form_button(&desk->form, (SDL_Rect){20, SDL_min(100 + height, form_foot(0).y), 143, 30},
                    "OK", nullptr)) {
        desk_show(desk, NO_PAGE);
    }
}

void pages_draw(struct desk *desk) {
    static void (*const pages[])(struct desk *) = {
        [HOME_PAGE] = home_page,       [MENU_PAGE] = menu_page,     [CONTROLS_PAGE] = controls_page,
        [SEATS_PAGE] = seats_page,     [SAVES_PAGE] = saves_page,   [QUESTION_PAGE] = question_page,
        [TROUBLE_PAGE] = trouble_page, [ONLINE_PAGE] = online_page, [LOBBY_PAGE] = lobby_page,
        [ENDING_PAGE] = ending_page,
    };
    if (desk->page != NO_PAGE) {
        pages[desk->page](desk);
        form_end(&desk->form);
    }
}
