/* Starts a game in the window, runs its frames, and ends it. */
#include "app/window/desk.h"

#include "app/host.h"
#include "app/window/recent.h"

enum {
    FRAMES_SHOWING_SAVES = 360,
    FRAMES_A_LIGHT_GLOWS = 6,
    FASTEST_FORWARD = 8,
    FRAMES_IN_A_PICTURE = 2
};

void game_discard(struct game *game) {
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
    *request = (struct request){0};
    game->runner = runner_open(&game->request.options, FOR_PLAY, failure);
    if (!game->runner) {
        game_discard(game);
        return NULL;
    }
    return game;
}

void game_announce_saves(struct game *game) {
    game->saves_shown_until = rig_frame(runner_rig(game->runner)) + FRAMES_SHOWING_SAVES;
}

void game_begin(struct desk *desk, struct game *game) {
    const struct rig *rig = runner_rig(game->runner);
    for (int i = 0; i < rig_players(rig); i++) {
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
    struct request request = {0};
    size_t count = json_array_size(arguments) + 1;
    char **words = allocate_zeroed((count + 1) * sizeof *words);
    for (size_t i = 0; i < count; i++) {
        const char *word = i > 0 ? json_string_value(json_array_get(arguments, i - 1)) : NULL;
        words[i] = (char *)(word ? word : "");
    }
    json_incref(arguments);
    struct game *game = NULL;
    if (arguments_read(&request, (int)count, words, &failure) &&
        request_finish(&request, &failure) && game_end(desk, &failure) &&
        (game = game_open(&request, &failure))) {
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
    for (char *notice = NULL; (notice = runner_take_notice(desk->game->runner)); free(notice)) {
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
    if (!runner_step(game->runner, game->input, outputs, &failure)) {
        desk_warn(desk, &failure);
    }
    game->input = (struct rig_input){0};
    take_notices(desk);
}

/* In fast-forward, half of the time to the deadline goes on frames that nobody sees or hears. */
void game_advance(struct desk *desk, double deadline) {
    if (controls_want_fast_forward(&desk->controls)) {
        double unseen_until = (host_seconds() + deadline) / 2;
        for (int i = FRAMES_IN_A_PICTURE; i < FASTEST_FORWARD && host_seconds() < unseen_until;
             i++) {
            step(desk, 0);
        }
        step(desk, OUTPUT_PICTURE);
    }
    step(desk, OUTPUT_PICTURE | OUTPUT_SOUND);
    watch_traffic(desk->game);
    int sound = desk->settings.sound;
    unsigned everyone = (1U << desk->controls.players) - 1;
    unsigned heard = sound == NO_SOUND                                      ? 0
                     : sound == ALL_SOUND || sound > desk->controls.players ? everyone
                                                                            : 1U << (sound - 1);
    speaker_play(&desk->speaker, runner_rig(desk->game->runner), heard);
}

bool game_end(struct desk *desk, struct failure *failure) {
    struct game *game = desk->game;
    if (!game) {
        return true;
    }
    bool saved = runner_finish(game->runner, failure);
    take_notices(desk);
    for (int i = 0; i < MAX_PLAYERS && game->screens[i].texture; i++) {
        SDL_DestroyTexture(game->screens[i].texture);
    }
    game_discard(game);
    desk->game = NULL;
    SDL_SetWindowTitle(desk->display.window, "linkcable");
    return saved;
}
