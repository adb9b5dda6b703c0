/* What each shortcut does, from its key or from the menu. */
#include "app/window/desk.h"

#include "app/host.h"
#include "files/disk.h"
#include "files/screenshot.h"

#include <inttypes.h>

static struct rig *rig_of(const struct desk *desk) {
    return runner_rig(desk->game->runner);
}

/* The number keeps apart games that share a name, and rigs that share their games. */
static char *slot_path(const struct game *game) {
    const struct cartridges *cartridges = runner_cartridges(game->runner);
    char *title = cartridges_title(cartridges);
    char *name = format_text("states/%.160s.%08" PRIx32 ".%d.state", title,
                             (uint32_t)rig_identity(runner_rig(game->runner)), game->slot + 1);
    char *path = host_path(DATA_FOLDER, name);
    free(name);
    free(title);
    return path;
}

static void save_state(struct desk *desk) {
    struct failure failure;
    char *path = slot_path(desk->game);
    disk_make_folders_for(path);
    if (runner_save_state(desk->game->runner, path, &failure)) {
        desk_tell(desk, "Saved the state in slot %d", desk->game->slot + 1);
    } else {
        desk_warn(desk, &failure);
    }
    free(path);
}

/* A slip of the finger must not cost an evening, so the menu can go back to `before`. */
static void allow_undo(struct desk *desk, struct buffer before) {
    buffer_free(&desk->game->undo);
    desk->game->undo = before;
    desk->game->saves_shown_until = 0;
}

static struct buffer present_state(const struct desk *desk) {
    struct buffer state = {};
    rig_store(rig_of(desk), &state);
    return state;
}

void shortcut_load_state(struct desk *desk, const char *path) {
    struct game *game = desk->game;
    struct failure failure;
    struct buffer before = present_state(desk);
    if (path ? runner_load_state(game->runner, path, &failure)
             : runner_go_to_state(game->runner, buffer_bytes(&game->undo), &failure)) {
        allow_undo(desk, before);
        desk_tell(desk, path ? "Loaded the state. The menu can undo this" : "Undone");
    } else {
        buffer_free(&before);
        desk_warn(desk, &failure);
    }
}

static void load_slot(struct desk *desk) {
    char *path = slot_path(desk->game);
    if (disk_exists(path)) {
        shortcut_load_state(desk, path);
    } else {
        desk_tell(desk, "Slot %d is empty", desk->game->slot + 1);
    }
    free(path);
}

/* Online, input is given as if for the first console. */
static uint8_t focus_in_input(const struct desk *desk) {
    return (uint8_t)(desk->game->connection.online ? 1 : 1 << game_focus(desk));
}

static void reset(struct desk *desk) {
    bool can_undo = game_is_local(desk->game);
    if (can_undo) {
        allow_undo(desk, present_state(desk));
    }
    desk->game->input.faults[FAULT_POWER_OFF] |= focus_in_input(desk);
    desk->game->input.faults[FAULT_POWER_ON] |= focus_in_input(desk);
    desk_tell(desk, "Reset console %d%s", game_focus(desk) + 1,
              can_undo ? ". The menu can undo this" : "");
}

static uint8_t pulled_plugs(const struct desk *desk) {
    if (desk->game->seat >= 0) {
        return screens_is_plugged(desk, desk->game->seat) ? 0 : focus_in_input(desk);
    }
    unsigned pulled = 0;
    for (int i = 0; i < desk->controls.players; i++) {
        pulled |= screens_is_plugged(desk, i) ? 0 : 1U << i;
    }
    return (uint8_t)pulled;
}

static void pull_or_replug(struct desk *desk) {
    uint8_t pulled = pulled_plugs(desk);
    desk->game->input.faults[FAULT_PLUG] = pulled;
    desk->game->input.faults[FAULT_UNPLUG] = pulled ? 0 : focus_in_input(desk);
    desk_tell(desk, pulled ? "Plugged the cable back in" : "Pulled the plug from console %d",
              game_focus(desk) + 1);
}

static void pause_or_resume(struct game *game) {
    if (game->connection.online) {
        online_toggle_pause(game->connection.online);
    } else {
        game->is_paused = !game->is_paused;
    }
}

/* The window grows for the strip, so that the screens keep their size. */
static void show_or_hide_traffic(struct desk *desk) {
    struct game *game = desk->game;
    game->shows_traffic = !game->shows_traffic;
    strip_start(&game->strip, runner_trace_header(game->runner));
    (game->shows_traffic ? tap_add : tap_remove)(runner_tap(game->runner), &game->strip.sink);
    SDL_Point size;
    SDL_GetWindowSize(desk->display.window, &size.x, &size.y);
    int height = strip_height(&game->strip, &desk->display) * size.y / desk->display.size.y;
    SDL_SetWindowSize(desk->display.window, size.x,
                      size.y + (game->shows_traffic ? height : -height));
}

static void take_screenshot(struct desk *desk) {
    const char *rom = desk->game->request.options.rom_paths[0];
    char *stem =
        rom ? path_without_extension(rom) : format_text("%s/linkcable-demo", home_folder());
    char *start = format_text("%s-", stem);
    char *path = disk_unused_path(start, ".png");
    struct failure failure;
    if (screenshot_write(path, rig_of(desk), &failure)) {
        desk_tell(desk, "Saved %s", path);
    } else {
        desk_warn(desk, &failure);
    }
    free(path);
    free(start);
    free(stem);
}

static void change_setting(struct desk *desk, enum shortcut shortcut) {
    struct settings *settings = &desk->settings;
    if (shortcut == NEXT_LAYOUT) {
        settings->layout = (settings->layout + 1) % LAYOUTS;
    } else if (shortcut == NEXT_SOUND) {
        bool is_last = settings->sound >= desk->controls.players || desk->game->seat >= 0;
        settings->sound = settings->sound == NO_SOUND ? ALL_SOUND
                          : is_last                   ? NO_SOUND
                                                      : settings->sound + 1;
    } else {
        settings->full_screen = !settings->full_screen;
    }
    screens_fit_window(desk);
    if (shortcut != FULL_SCREEN && desk->page == NO_PAGE) {
        desk_tell(desk, "%s", shortcut_status(desk, shortcut));
    }
    desk_keep_settings(desk);
}

/* Online, a picture or a state would also give away the others' screens. */
bool shortcut_is_offered(const struct desk *desk, enum shortcut shortcut) {
    static const unsigned online = 1 << SHOW_CONTROLS | 1 << PAUSE | 1 << NEXT_SOUND |
                                   1 << PULL_CABLE | 1 << RESET | 1 << FULL_SCREEN;
    static const unsigned not_in_a_replay =
        1 << LOAD_STATE | 1 << PULL_CABLE | 1 << RESET | 1 << ALL_CONSOLES;
    if (!desk->game || game_is_local(desk->game)) {
        return true;
    }
    return (desk->game->request.options.is_online ? online : ~not_in_a_replay) >> shortcut & 1;
}

void shortcut_carry_out(struct desk *desk, enum shortcut shortcut) {
    if (!shortcut_is_offered(desk, shortcut)) {
        desk_tell(desk, "%s is off %s",
                  binding_name((struct binding){SHORTCUT_KEYS, (int)shortcut}),
                  desk->game->request.options.is_online ? "online" : "in a replay");
        return;
    }
    switch (shortcut) {
    case SHOW_CONTROLS:
        desk_show(desk, desk->page == CONTROLS_PAGE ? NO_PAGE : CONTROLS_PAGE);
        break;
    case NEXT_CONSOLE:
        controls_move_keyboard(&desk->controls);
        break;
    case ALL_CONSOLES:
        controls_toggle_keyboard_for_all(&desk->controls);
        break;
    case PAUSE:
        pause_or_resume(desk->game);
        break;
    case NEXT_LAYOUT:
    case NEXT_SOUND:
    case FULL_SCREEN:
        change_setting(desk, shortcut);
        break;
    case SAVE_STATE:
        save_state(desk);
        break;
    case NEXT_SLOT:
        desk->game->slot = (desk->game->slot + 1) % STATE_SLOTS;
        desk_tell(desk, "%s", shortcut_status(desk, shortcut));
        break;
    case LOAD_STATE:
        load_slot(desk);
        break;
    case PULL_CABLE:
        pull_or_replug(desk);
        break;
    case RESET:
        reset(desk);
        break;
    case SHOW_TRAFFIC:
        show_or_hide_traffic(desk);
        break;
    case SCREENSHOT:
        take_screenshot(desk);
        break;
    default: /* fast-forward is held, like a button */
        break;
    }
}

const char *shortcut_status(const struct desk *desk, enum shortcut shortcut) {
    static char words[64];
    const char *name = binding_name((struct binding){SHORTCUT_KEYS, (int)shortcut});
    if (shortcut == NEXT_LAYOUT) {
        snprintf(words, sizeof words, "%s: %s", name, layout_names[desk->settings.layout]);
    } else if (shortcut == NEXT_SOUND) {
        snprintf(words, sizeof words, "%s: %s", name, sound_names[desk->settings.sound]);
    } else if (shortcut == NEXT_SLOT) {
        char *path = slot_path(desk->game);
        snprintf(words, sizeof words, "%s: %d%s", name, desk->game->slot + 1,
                 disk_exists(path) ? "" : ", empty");
        free(path);
    } else if (shortcut == RESET) {
        snprintf(words, sizeof words, "Reset console %d", game_focus(desk) + 1);
    } else if (shortcut == PULL_CABLE) {
        return pulled_plugs(desk) ? "Plug the cable in" : "Pull the cable";
    } else {
        return name;
    }
    return words;
}
