/* linkcable ROM...: a game in the window, or with no ROM its home page. */
#include "app/commands.h"
#include "app/host.h"
#include "app/window/desk.h"
#include "base/clock.h"

#include <unistd.h>

/* A script that cannot answer must not wait for ever. */
constexpr double SECONDS_SHOWING_TROUBLE = 20;

static bool play(struct desk *desk, struct game *game, const struct failure *trouble,
                 struct failure *failure) {
    if (game) {
        game_begin(desk, game);
    } else {
        screens_fit_window(desk);
        desk_show(desk, HOME_PAGE);
    }
    if (trouble) {
        desk_show_trouble(desk, trouble);
        desk->closes_at = clock_seconds() + SECONDS_SHOWING_TROUBLE;
    }
    while (desk_turn(desk)) {
    }
    if (trouble && !desk->game) {
        *failure = (struct failure){.status = trouble->status}; /* it has been reported */
        return false;
    }
    return game_end(desk, failure);
}

/* Someone who did not start us from a terminal would never see why nothing happens. */
bool command_play(struct request *request, struct failure *failure) {
    bool has_game = options_name_a_game(&request->options);
    struct game *game = has_game ? game_open(request, failure) : nullptr;
    bool has_failed = has_game && !game;
    if (has_failed && isatty(STDERR_FILENO)) {
        return false;
    }
    struct desk *desk = allocate_zeroed(sizeof *desk);
    struct failure no_window;
    bool done = false;
    if (desk_open(desk, &no_window) && (game || display_is_visible())) {
        done = play(desk, game, has_failed ? failure : nullptr, failure);
    } else if (game) {
        *failure = no_window;
        game_discard(game);
    } else if (!has_game) {
        options_finish(&request->options, failure);
    }
    desk_close(desk);
    free(desk);
    return done;
}
