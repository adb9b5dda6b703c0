/* All that is in the window: a game, a page over it, and a line of news. The files of this folder
 * share it. */
#ifndef APP_WINDOW_DESK_H
#define APP_WINDOW_DESK_H

#include "app/connection.h"
#include "app/window/controls.h"
#include "app/window/form.h"
#include "app/window/settings.h"
#include "app/window/speaker.h"
#include "app/window/strip.h"
#include "files/backups.h"
#include "runner/runner.h"

enum { STATE_SLOTS = 9 };

struct game {
    struct request request;
    json_t *arguments; /* the text that the request points into, unless that is main()'s */
    struct runner *runner;
    struct connection connection;
    int seat; /* the only console shown, once an online match has begun; or else -1 */
    bool has_ended;
    bool may_go_on;
    struct rig_input input; /* gathers the next frame's faults */
    bool is_paused;
    bool shows_traffic;
    struct strip strip;
    int slot;
    struct buffer undo;         /* the state before the last load or reset */
    uint64_t saves_shown_until; /* a frame */
    struct screen {
        SDL_Texture *texture;
        SDL_Rect place;
        uint64_t traffic;
        int frames_lit;
    } screens[MAX_PLAYERS];
};

enum page {
    NO_PAGE,
    HOME_PAGE,
    MENU_PAGE,
    CONTROLS_PAGE,
    SEATS_PAGE,
    SAVES_PAGE,
    QUESTION_PAGE,
    TROUBLE_PAGE,
    ONLINE_PAGE,
    LOBBY_PAGE,
    ENDING_PAGE
};

enum question { USE_SAVE, RESTORE_BACKUP, SWAP_GAME, CHANGE_GAMES };

struct news {
    char *words;
    bool is_trouble;
    double until;
};

/* Neither online nor a replay. */
static inline bool game_is_local(const struct game *game) {
    return !game->request.options.is_online && !game->request.options.replay_path;
}

/* Starts as {}. */
struct desk {
    struct display display;
    struct settings settings;
    struct controls controls;
    struct speaker speaker;
    struct game *game; /* null if there is none */
    struct news news;
    bool is_open;
    int drawings_due;
    double next_frame;
    double closes_at; /* unless someone is there; 0 for never */

    enum page page;
    struct form form;
    struct failure trouble; /* what TROUBLE_PAGE tells */
    json_t *recent;
    char invite[256];
    bool is_rebinding;
    struct binding rebinding;
    int chosen_player; /* whose backups are listed, or whose screen a file was dropped on */
    struct backups backups;
    json_t *dropped; /* paths, or a backup's */
    enum question question;
};

/* desk.c. Close it even after a failure. A turn waits for its time, and is false after the last. */
bool desk_open(struct desk *desk, struct failure *failure);
bool desk_turn(struct desk *desk);
void desk_close(struct desk *desk);
void desk_draw(struct desk *desk);
void desk_show(struct desk *desk, enum page page);
void desk_show_trouble(struct desk *desk, const struct failure *failure);
[[gnu::format(printf, 2, 3)]] void desk_tell(struct desk *desk, const char *format, ...);
void desk_warn(struct desk *desk, const struct failure *failure);
void desk_keep_settings(struct desk *desk);

/* game.c. The first takes over the request, and needs no window. Ending writes the saves. */
struct game *game_open(struct request *request, struct failure *failure);
void game_discard(struct game *game);
void game_begin(struct desk *desk, struct game *game);
void game_launch(struct desk *desk, json_t *arguments);
void game_announce_saves(struct game *game);
unsigned game_outputs(const struct desk *desk);
void game_advance(struct desk *desk);
void game_present(struct desk *desk, bool has_frame);
/* The console that the shortcuts act on. */
int game_focus(const struct desk *desk);
/* Ends it, and goes to the home page. */
void game_close(struct desk *desk);
bool game_end(struct desk *desk, struct failure *failure);

/* shortcuts.c. The status is good until the next call. With no path, the load is an undo. */
bool shortcut_is_offered(const struct desk *desk, enum shortcut shortcut);
void shortcut_carry_out(struct desk *desk, enum shortcut shortcut);
const char *shortcut_status(const struct desk *desk, enum shortcut shortcut);
void shortcut_load_state(struct desk *desk, const char *path);

/* screens.c */
void screens_fit_window(struct desk *desk);
void screens_draw(struct desk *desk);
bool screens_is_plugged(const struct desk *desk, int player);

/* pages.c, controls_pages.c */
void pages_draw(struct desk *desk);
void controls_page(struct desk *desk);
void seats_page(struct desk *desk);
void controls_page_capture(struct desk *desk, const SDL_Event *event);

/* online_pages.c */
void online_advance(struct desk *desk);
void online_page(struct desk *desk);
void lobby_page(struct desk *desk);
void ending_page(struct desk *desk);

/* drops.c */
void drops_handle(struct desk *desk, const SDL_Event *event);
void question_page(struct desk *desk);

#endif
