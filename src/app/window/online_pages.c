/* Online play in the window: the page that starts it, the lobby, and the page that tells how a
 * match ended. */
#include "app/window/desk.h"

static const struct online_status *status_of(const struct desk *desk) {
    return online_status(desk->game->connection.online);
}

static int own_console(const struct desk *desk) {
    return desk->game->request.options.rom_count > 1 ? game_focus(desk) : 0;
}

/* The game goes online with its options, less those that are for the other consoles. */
static void go_online(struct desk *desk, const char *invite) {
    const struct request *request = &desk->game->request;
    const struct options *options = &request->options;
    json_t *arguments = invite ? json_pack("[ss]", "join", invite) : json_pack("[s]", "host");
    const char *option = nullptr;
    for (size_t i = 0;
         strcmp(option = json_string_value(json_array_get(request->to_repeat, i)), "--") != 0;
         i++) {
        const char *value = strchrnul(option, '=');
        bool is_anothers =
            *value && value[1] && value[2] == ':' && value[1] != '1' + own_console(desk);
        if (!is_anothers && strncmp(option, "--players", strlen("--players")) != 0) {
            json_array_append(arguments, json_array_get(request->to_repeat, i));
        }
    }
    const char *rom = options->rom_paths[own_console(desk)];
    json_array_append_new(arguments, json_string("--"));
    json_array_append_new(arguments, json_string_nocheck(rom ? rom : DEMO_NAME));
    json_array_append_new(arguments, json_string(options->demo_console));
    game_launch(desk, arguments);
    json_decref(arguments);
}

/* People paste the whole line that the host was given. */
static char *invite_in(const char *typed) {
    const char *command = strstr(typed, "join ");
    const char *invite = command ? command + strlen("join ") : typed + strspn(typed, " ");
    return format_text("%.*s", (int)strcspn(invite, strchr(invite, '@') ? " " : ""), invite);
}

void online_page(struct desk *desk) {
    struct form *form = &desk->form;
    struct settings *settings = &desk->settings;
    form_begin(form, "Play online",
               runner_cartridges(desk->game->runner)->list[own_console(desk)].name);
    form_paragraph(form, (SDL_Rect){20, 72, 600, 0},
                   ONLINE_TERMS " The game restarts, and loses what it has not saved.");
    bool hosts = form_button(form, (SDL_Rect){20, 140, 600, 32}, "Host a match", "");
    form_field(form, (SDL_Rect){20, 194, 600, 32}, "The host's code or line", desk->invite,
               sizeof desk->invite);
    bool joins = form_button(form, (SDL_Rect){20, 232, 600, 32}, "Join", "");
    if (form_field(form, (SDL_Rect){20, 286, 600, 32}, "Room server", settings->server,
                   sizeof settings->server)) {
        desk_keep_settings(desk);
    }
    form_label(
        form, (SDL_Rect){20, 322, 600, 18}, FLUSH_LEFT,
        "With a room server, a short code is enough. Without one, the host needs an open port.");
    if (form_button(form, form_foot(0), "Back", nullptr)) {
        desk_show(desk, MENU_PAGE);
    }
    char *invite = invite_in(desk->invite);
    if (joins && (!*invite || *invite == '-')) {
        desk_tell(desk, "First type the host's code");
    } else if (hosts || joins) {
        go_online(desk, joins ? invite : nullptr);
    }
    free(invite);
}

static void show_seats(struct desk *desk) {
    const struct online_status *status = status_of(desk);
    bool may_order = status->is_host && status->stage == IN_LOBBY;
    int players = (int)json_array_size(status->roster);
    form_label(&desk->form, (SDL_Rect){20, 196, 600, 18}, FLUSH_LEFT,
               may_order && players > 1 ? "Choose a seat to move it up" : "");
    for (int i = 0; i < players; i++) {
        const char *title = json_string_value(json_array_get(status->roster, (size_t)i));
        char *label = format_text("%d   %.120s", i + 1, title ? title : "");
        make_printable(label);
        bool pressed = form_button(&desk->form, (SDL_Rect){20, 216 + 36 * i, 600, 30}, label,
                                   i == status->seat ? "you" : "");
        free(label);
        if (pressed && may_order) {
            online_swap_seats(desk->game->connection.online, i, (i + players - 1) % players);
        }
    }
}

void lobby_page(struct desk *desk) {
    static const char *const doings[] = {[CALLING_HOST] = "Calling the host…",
                                         [IN_LOBBY] = "Waiting for the host to start",
                                         [PREPARING] = "Exchanging saves and finding the games…",
                                         [PLAYING] = "",
                                         [PARTING] = "Leaving…",
                                         [OVER] = ""};
    struct form *form = &desk->form;
    struct connection *connection = &desk->game->connection;
    const struct online_status *status = status_of(desk);
    bool is_choosing = status->is_host && status->stage == IN_LOBBY;
    form_begin(form, "Lobby",
               is_choosing ? "Send your friends this, and start when they are here"
                           : doings[status->stage]);
    if (is_choosing && form_button(form, form_foot(0), "Start", nullptr)) {
        if (json_array_size(status->roster) > 1) {
            online_start(connection->online);
        } else {
            desk_tell(desk, "Nobody has joined yet");
        }
    }
    if (form_button(form, form_foot(is_choosing), "Leave", nullptr)) {
        online_leave(connection->online);
    }
    int height = form_paragraph(form, (SDL_Rect){20, 112, 600, 0}, ONLINE_TERMS);
    if (connection->invite && !connection->uses_room) {
        form_paragraph(form, (SDL_Rect){20, 116 + height, 600, 0},
                       "Friends outside your home need your router's address in that line, and the "
                       "UDP port forwarded to this machine.");
    }
    if (connection->invite &&
        form_button(form, (SDL_Rect){20, 70, 600, 32}, connection->invite, "Copy")) {
        SDL_SetClipboardText(connection->invite);
        desk_tell(desk, "Copied");
    }
    show_seats(desk);
}

void ending_page(struct desk *desk) {
    struct form *form = &desk->form;
    struct game *game = desk->game;
    form_begin(form, "The match is over", "");
    int top = 100 + form_paragraph(form, (SDL_Rect){20, 78, 600, 0}, desk->trouble.message);
    if (game->may_go_on && form_button(form, (SDL_Rect){20, top, 295, 32},
                                       "Play on, with the cable pulled", nullptr)) {
        uint8_t others = (uint8_t)~(1 << game->seat);
        runner_release_save(game->runner);
        game->input.faults[FAULT_POWER_OFF] = others;
        game->input.faults[FAULT_UNPLUG] = UINT8_MAX;
        game->has_ended = false;
        desk_show(desk, NO_PAGE);
    } else if (form_button(form, (SDL_Rect){20 + 305 * game->may_go_on, top, 295, 32},
                           "Close the game", nullptr)) {
        game_close(desk);
    }
}

static void end_match(struct desk *desk) {
    struct game *game = desk->game;
    struct online_status status = *status_of(desk);
    struct failure failure;
    connection_close(&game->connection);
    if (status.ending == WE_LEFT) {
        game_close(desk);
    } else if (status.ending == NEVER_BEGAN) {
        game_end(desk, &failure);
        desk_show_trouble(desk, &status.outcome);
    } else {
        game->has_ended = true;
        game->may_go_on = status.ending != DESYNC;
        desk->trouble = status.outcome;
        desk->trouble.message[0] = (char)SDL_toupper(status.outcome.message[0]);
        failure_report(&status.outcome);
        desk_show(desk, ENDING_PAGE);
        if (!runner_flush_saves(game->runner, &failure)) {
            desk_warn(desk, &failure);
        }
    }
}

/* The game goes on under any page, since it is the others' game too. */
void online_advance(struct desk *desk) {
    struct game *game = desk->game;
    struct failure failure;
    controls_read(&desk->controls, game->input.buttons);
    bool has_frame =
        connection_turn(&game->connection, &desk->next_frame, &game->input, game_outputs(desk));
    game->input = (struct rig_input){};
    const struct online_status *status = status_of(desk);
    if (status->stage == PLAYING && game->seat < 0) {
        game->seat = status->seat;
        game_announce_saves(game);
        screens_fit_window(desk);
        desk_show(desk, NO_PAGE);
    }
    game_present(desk, has_frame);
    if (!online_check_saves(game->connection.online, &failure)) {
        desk_warn(desk, &failure);
    }
    if (status->stage == OVER) {
        end_match(desk);
    }
}
