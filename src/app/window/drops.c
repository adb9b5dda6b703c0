/* Files dropped on the window, and the question that comes before one restarts the game. */
#include "app/window/desk.h"

#include "files/disk.h"
#include "files/rom_file.h"
#include "files/state_file.h"

static const char *first_dropped(const struct desk *desk) {
    return json_string_value(json_array_get(desk->dropped, 0));
}

/* Wayland does not tell where, so the question offers every console. */
static int console_under_pointer(const struct desk *desk) {
    SDL_Point pointer = {};
    SDL_Point window = {};
    SDL_GetGlobalMouseState(&pointer.x, &pointer.y);
    SDL_GetWindowPosition(desk->display.window, &window.x, &window.y);
    pointer = display_point(&desk->display, pointer.x - window.x, pointer.y - window.y);
    for (int i = 0; i < desk->controls.players; i++) {
        if (SDL_PointInRect(&pointer, &desk->game->screens[i].place)) {
            return i;
        }
    }
    return controls_focus(&desk->controls);
}

static const struct console_type *console_for_file(const char *path) {
    struct buffer rom = {};
    struct failure ignored;
    const struct console_type *type =
        rom_file_read(path, &rom, &ignored) ? console_for_rom(buffer_bytes(&rom)) : nullptr;
    buffer_free(&rom);
    return type;
}

/* Other options might belong to the game that is replaced. */
static bool can_swap_one_game(const struct desk *desk, const struct console_type *type) {
    const struct request *request = &desk->game->request;
    size_t options = json_array_size(request->to_repeat) - 1 - (size_t)request->options.rom_count;
    return request->command == PLAY && options == (request->options.save_folder != nullptr) &&
           request->options.players > 1 && json_array_size(desk->dropped) == 1 &&
           type == rig_type(runner_rig(desk->game->runner));
}

static void ask_about_drop(struct desk *desk) {
    const struct console_type *type = console_for_file(first_dropped(desk));
    desk->chosen_player = console_under_pointer(desk);
    desk->question = !type ? USE_SAVE : can_swap_one_game(desk, type) ? SWAP_GAME : CHANGE_GAMES;
    desk_show(desk, QUESTION_PAGE);
    desk->form.chosen = desk->question == CHANGE_GAMES ? 0 : desk->chosen_player;
}

static void take_drop(struct desk *desk) {
    const char *path = first_dropped(desk);
    struct failure failure;
    if (!desk->game) {
        game_launch(desk, desk->dropped);
    } else if (!game_is_local(desk->game)) {
        desk_tell(desk, "Close this game first");
    } else if (state_file_is_one(path)) {
        desk_show(desk, NO_PAGE);
        shortcut_load_state(desk, path);
    } else if (json_array_size(desk->dropped) > 1 && !console_for_file(path)) {
        failure_set(&failure, EXIT_BAD_INPUT, "%s: drop one save at a time, on its screen", path);
        desk_warn(desk, &failure);
    } else {
        ask_about_drop(desk);
    }
}

void drops_handle(struct desk *desk, const SDL_Event *event) {
    if (event->type == SDL_DROPBEGIN) {
        desk_show(desk, desk->page == QUESTION_PAGE ? NO_PAGE : desk->page);
        json_decref(desk->dropped);
        desk->dropped = json_array();
    } else if (event->type == SDL_DROPFILE) {
        json_array_append_new(desk->dropped, json_string_nocheck(event->drop.file));
    } else if (event->type == SDL_DROPCOMPLETE && first_dropped(desk)) {
        take_drop(desk);
    }
    SDL_free(event->drop.file);
}

static void use_save(struct desk *desk, int player) {
    struct game *game = desk->game;
    struct failure failure;
    if (!runner_replace_save(game->runner, player, first_dropped(desk), &failure)) {
        desk_show_trouble(desk, &failure);
        return;
    }
    buffer_free(&game->undo);
    game->is_paused = false;
    game_announce_saves(game);
    desk_show(desk, NO_PAGE);
    desk_tell(desk, "Copied %s to %s", path_name(first_dropped(desk)),
              runner_save_path(game->runner, player));
}

static void swap_game(struct desk *desk, int player) {
    const struct options *options = &desk->game->request.options;
    json_t *arguments = json_array();
    if (options->save_folder) {
        json_array_append(arguments, json_array_get(desk->game->request.to_repeat, 0));
    }
    json_array_append_new(arguments, json_string("--"));
    for (int i = 0; i < options->players; i++) {
        json_array_append_new(arguments, json_string_nocheck(i == player ? first_dropped(desk)
                                                                         : options->rom_paths[i]));
    }
    game_launch(desk, arguments);
    json_decref(arguments);
}

static bool offer_console(struct desk *desk, SDL_Rect place, int player) {
    static const char *const verbs[] = {
        [USE_SAVE] = "Use it on", [RESTORE_BACKUP] = "Restore it on", [SWAP_GAME] = "Put it in"};
    char *label = format_text("%s console %d", verbs[desk->question], player + 1);
    bool pressed = form_button(&desk->form, place, label,
                               runner_cartridges(desk->game->runner)->list[player].name);
    free(label);
    return pressed;
}

void question_page(struct desk *desk) {
    static const char *const titles[] = {[USE_SAVE] = "Use this save?",
                                         [RESTORE_BACKUP] = "Restore this backup?",
                                         [SWAP_GAME] = "Play this game?",
                                         [CHANGE_GAMES] = "Play this instead?"};
    struct form *form = &desk->form;
    enum question question = desk->question;
    bool is_save = question == USE_SAVE || question == RESTORE_BACKUP;
    form_begin(form, titles[question], first_dropped(desk));
    form_paragraph(
        form, (SDL_Rect){20, 78, 600, 0},
        is_save ? "It is copied over the console's save, which is backed up first. Every console "
                  "restarts, and loses what its game has not saved."
                : "Every console restarts, and loses what its game has not saved.");
    SDL_Rect place = {20, 130, 600, 32};
    for (int i = 0; i < desk->controls.players && question != CHANGE_GAMES; i++) {
        if (question == RESTORE_BACKUP && i != desk->chosen_player) {
            continue;
        }
        if (offer_console(desk, place, i)) {
            (is_save ? use_save : swap_game)(desk, i);
            return;
        }
        place.y += 38;
    }
    if (!is_save && form_button(form, place, "Play it in place of all", "")) {
        game_launch(desk, desk->dropped);
    } else if (form_button(form, form_foot(0), "Cancel", nullptr)) {
        desk_show(desk, NO_PAGE);
    }
}
