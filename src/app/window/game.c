/* Starts a game in the window, runs its frames, and ends it. */
#include "app/window/desk.h"

#include "app/window/recent.h"
#include "base/clock.h"

enum {
    FRAMES_SHOWING_SAVES = 360,
    FRAMES_A_LIGHT_GLOWS = 6,
    FASTEST_FORWARD = 8,
    FRAMES_IN_A_PICTURE = 2
};

void game_discard(struct game *game) {
    connection_close(&game->connection);
    if (game->runner) {
        runner_close(game->runner);
    }
    request_free(&game->request);
    json_decref(game->arguments);
    buffer_free(&game->undo);
    free(game);
}

struct game *game_open(struct request *request, struct failure *failure) {
    struct game *game = allocate_zeroed(sizeof *game);
    game->request = *request;
    *request = (struct request){};
    game->runner = runner_open(&game->request.options, FOR_PLAY, failure);
    game->seat = -1;
    if (!game->runner ||
        (game->request.options.is_online &&
         !connection_open(&game->connection, &game->request, game->runner, failure))) {
        game_discard(game);
        return nullptr;
    }
    return game;
}

void game_announce_saves(struct game *game) {
    game->saves_shown_until = rig_frame(runner_rig(game->runner)) + FRAMES_SHOWING_SAVES;
}

void game_begin(struct desk *desk, struct game *game) {
    const struct rig *rig = runner_rig(game->runner);
    for (int i = 0; i < MAX_PLAYERS; i++) {
        game->screens[i].texture = SDL_CreateTexture(
            desk->display.renderer, SDL_PIXELFORMAT_XBGR8888, SDL_TEXTUREACCESS_STREAMING,
            rig_type(rig)->width, rig_type(rig)->height);
    }
    char *title = cartridges_title(runner_cartridges(game->runner));
    char *heading = format_text("%s - linkcable", title);
    SDL_SetWindowTitle(desk->display.window, heading);
    if (game->request.command == PLAY) {
        recent_add(title, game->request.to_repeat);
    }
    free(heading);
    free(title);
    desk->game = game;
    game_announce_saves(game);
    controls_seat_everyone(&desk->controls, rig_players(rig));
    screens_fit_window(desk);
    desk_show(desk, NO_PAGE);
}

/* The game in play ends first, for the new one may want its saves. */
void game_launch(struct desk *desk, json_t *arguments) {
    struct failure failure;
    struct request request = {};
    size_t count = json_array_size(arguments) + 1;
    char **words = allocate_zeroed((count + 1) * sizeof *words);
    for (size_t i = 0; i < count; i++) {
        const char *word = i > 0 ? json_string_value(json_array_get(arguments, i - 1)) : nullptr;
        words[i] = (char *)(word ? word : "");
    }
    json_incref(arguments);
    bool is_ready = arguments_read(&request, (int)count, words, &failure) &&
                    request_finish(&request, &failure) && game_end(desk, &failure);
    struct game *game = is_ready ? game_open(&request, &failure) : nullptr;
    if (game) {
        game->arguments = json_incref(arguments);
        game_begin(desk, game);
    } else {
        desk_show_trouble(desk, &failure);
    }
    json_decref(arguments);
    request_free(&request);
    free(words);
}

static void take_notices(struct desk *desk) {
    for (char *notice = nullptr; (notice = runner_take_notice(desk->game->runner)); free(notice)) {
        fprintf(stderr, "linkcable: %s\n", notice);
        desk_tell(desk, "%s", notice);
    }
}

static void watch_traffic(struct game *game) {
    const struct rig *rig = runner_rig(game->runner);
    for (int i = 0; i < rig_players(rig); i++) {
        struct screen *screen = &game->screens[i];
        const lc_port *port = &rig_cable(rig)->ends[i].as.port;
        bool has_moved = port->sent + port->received != screen->traffic;
        screen->frames_lit = has_moved ? FRAMES_A_LIGHT_GLOWS : SDL_max(screen->frames_lit - 1, 0);
        screen->traffic = port->sent + port->received;
    }
}

/* A save that cannot be written does not stop the game: the disk may yet be put right. */
static void step(struct desk *desk, unsigned outputs) {
    struct game *game = desk->game;
    struct failure failure;
    controls_read(&desk->controls, game->input.buttons);
    strip_next_frame(&game->strip);
    if (game->seat > 0) {
        game->input.buttons[game->seat] = game->input.buttons[0];
    }
    if (!runner_is_over(game->runner) &&
        !runner_step(game->runner, game->input, outputs, &failure)) {
        desk_warn(desk, &failure);
    }
    game->input = (struct rig_input){};
}

/* A bit for each console. */
static unsigned heard(const struct desk *desk) {
    int sound = desk->settings.sound;
    if (sound == NO_SOUND || desk->game->seat >= 0) {
        return sound == NO_SOUND ? 0 : 1U << desk->game->seat;
    }
    return sound == ALL_SOUND || sound > desk->controls.players ? (1U << desk->controls.players) - 1
                                                                : 1U << (sound - 1);
}

/* In local play a screenshot may want any screen. */
unsigned game_outputs(const struct desk *desk) {
    unsigned seen = desk->game->seat >= 0 ? 1U << desk->game->seat : ~0U;
    return outputs_from(OUTPUT_PICTURE | OUTPUT_SOUND, seen, heard(desk));
}

/* In fast-forward, half of the time to the deadline goes on frames that nobody sees or hears. */
void game_advance(struct desk *desk) {
    struct game *game = desk->game;
    const struct console_type *type = rig_type(runner_rig(game->runner));
    desk->next_frame =
        clock_next_frame(desk->next_frame, (double)type->ticks_per_frame / type->ticks_per_second);
    if (controls_want_fast_forward(&desk->controls)) {
        double unseen_until = (clock_seconds() + desk->next_frame) / 2;
        for (int i = FRAMES_IN_A_PICTURE; i < FASTEST_FORWARD && clock_seconds() < unseen_until;
             i++) {
            step(desk, 0);
        }
        step(desk, OUTPUT_PICTURE);
    }
    step(desk, game_outputs(desk));
    game_present(desk, true);
    if (runner_is_over(game->runner)) {
        game->is_paused = true;
        desk_tell(desk, "The replay ends here");
    }
}

void game_present(struct desk *desk, bool has_frame) {
    take_notices(desk);
    if (has_frame) {
        watch_traffic(desk->game);
        speaker_play(&desk->speaker, runner_rig(desk->game->runner), heard(desk));
    }
}

int game_focus(const struct desk *desk) {
    return desk->game->seat >= 0 ? desk->game->seat : controls_focus(&desk->controls);
}

bool game_end(struct desk *desk, struct failure *failure) {
    struct game *game = desk->game;
    if (!game) {
        return true;
    }
    for (double due = 0;
         game->connection.online && online_status(game->connection.online)->stage != OVER;) {
        online_leave(game->connection.online);
        connection_turn(&game->connection, &due, &game->input, 0);
    }
    connection_close(&game->connection);
    bool saved = runner_finish(game->runner, failure);
    take_notices(desk);
    for (int i = 0; i < MAX_PLAYERS; i++) {
        SDL_DestroyTexture(game->screens[i].texture);
    }
    game_discard(game);
    desk->game = nullptr;
    SDL_SetWindowTitle(desk->display.window, "linkcable");
    return saved;
}

void game_close(struct desk *desk) {
    struct failure failure;
    if (game_end(desk, &failure)) {
        desk_show(desk, HOME_PAGE);
    } else {
        desk_show_trouble(desk, &failure);
    }
}
