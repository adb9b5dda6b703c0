/* Draws the consoles: each screen, with its name and link light above and its controls below. */
#include "app/window/desk.h"

#include "files/disk.h"

/* In units. */
enum { GAP = 12, CAPTION = 20, FOOTER = 22, BADGE = 15, LIGHT = 9, RIM = 2, NOTE = 24 };

enum { LARGEST_START_SCALE = 4, WINDOW_FRAME = 60 };

constexpr float LARGEST_START_UNIT = 1.4F;

static const uint32_t player_colours[MAX_PLAYERS] = {0xFF7B6EFF, 0x6EB4FFFF, 0x78DC82FF,
                                                     0xFAD25AFF};

static struct layout_request request_for(const struct desk *desk, float unit) {
    const struct rig *rig = runner_rig(desk->game->runner);
    return (struct layout_request){desk->game->seat >= 0 ? ONE_ALONE : desk->settings.layout,
                                   rig_players(rig),
                                   game_focus(desk),
                                   {rig_type(rig)->width, rig_type(rig)->height},
                                   {(int)(2 * GAP * unit), (int)(2 * CAPTION * unit)}};
}

void screens_fit_window(struct desk *desk) {
    SDL_Point size = {PAGE_WIDTH * 5 / 4, PAGE_HEIGHT * 5 / 4};
    SDL_Window *window = desk->display.window;
    SDL_SetWindowFullscreen(window, desk->settings.full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    if (desk->game) {
        SDL_Rect desktop = {};
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &desktop);
        struct layout_request request = request_for(desk, LARGEST_START_UNIT);
        int footer = (int)(FOOTER * LARGEST_START_UNIT);
        SDL_Point snug =
            layout_snug_room(&request, (SDL_Point){desktop.w, desktop.h - footer - WINDOW_FRAME},
                             LARGEST_START_SCALE);
        size = (SDL_Point){SDL_max(snug.x, PAGE_WIDTH), SDL_max(snug.y + footer, PAGE_HEIGHT)};
    }
    display_resize(&desk->display, size);
}

bool screens_is_plugged(const struct desk *desk, int player) {
    return (uint8_t)(rig_cable(runner_rig(desk->game->runner))->plugged_pins >> 8 * player) != 0;
}

static SDL_Rect centred(SDL_Rect outer, int width, int height) {
    return (SDL_Rect){outer.x + (outer.w - width) / 2, outer.y + (outer.h - height) / 2, width,
                      height};
}

static void draw_heading(struct desk *desk, int player, SDL_Rect line) {
    struct display *display = &desk->display;
    const struct cartridges *cartridges = runner_cartridges(desk->game->runner);
    int size = display_pixels(display, BADGE);
    int light = display_pixels(display, LIGHT);
    SDL_Rect badge = centred((SDL_Rect){line.x, line.y, size, line.h}, size, size);
    display_fill(display, badge, BADGE / 4, player_colours[player]);
    display_line(display, badge, CENTRED, BOLD_TYPE, DARK_INK, (char[]){(char)('1' + player), 0});

    bool is_plugged = screens_is_plugged(desk, player);
    uint32_t colour = !is_plugged ? TROUBLE : desk->game->screens[player].frames_lit ? LIT : UNLIT;
    display_fill(display,
                 centred((SDL_Rect){line.x + line.w - light, line.y, light, line.h}, light, light),
                 LIGHT, colour);
    line.x += size * 3 / 2;
    line.w -= size * 3 / 2 + light * 3 / 2;
    line.w -= display_line(display, line, FLUSH_RIGHT, SMALL_TYPE, FAINT_INK,
                           is_plugged ? "link" : "unplugged") +
              light;
    display_line(display, line, FLUSH_LEFT, PLAIN_TYPE, INK,
                 cartridges->setup.consoles[player].without_cartridge
                     ? "no cartridge"
                     : cartridges->list[player].name);
}

static void append(struct buffer *text, const char *words) {
    buffer_append(text, words, strlen(words));
}

static void append_keys(struct buffer *text, const struct bindings *bindings,
                        enum binding_set set) {
    enum { UP, LEFT, DOWN, RIGHT, A, B, L, R, START };
    static const int named[] = {A, B, START};
    bool has_arrows = bindings->codes[set][UP] == SDL_SCANCODE_UP;
    for (int row = UP; row <= RIGHT && !has_arrows; row++) {
        append(text, binding_label(bindings, (struct binding){set, row}));
    }
    append(text, has_arrows ? "Arrows" : "");
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        append(text, "   ");
        append(text, binding_name((struct binding){set, named[i]}));
        append(text, ": ");
        append(text, binding_label(bindings, (struct binding){set, named[i]}));
    }
}

static void draw_devices(struct desk *desk, int player, SDL_Rect line) {
    struct buffer text = {};
    bool has_keys = false;
    for (int device = DEVICES - 1; device >= KEY_SETS; device--) {
        if (controls_drives(&desk->controls, device, player)) {
            append(&text,
                   (char[]){'P', 'a', 'd', ' ', (char)('1' + device - KEY_SETS), ' ', ' ', ' ', 0});
        }
    }
    for (int set = 0; set < KEY_SETS && !has_keys; set++) {
        has_keys = controls_drives(&desk->controls, set, player);
        if (has_keys) {
            append_keys(&text, &desk->settings.bindings, (enum binding_set)set);
        }
    }
    append(&text, text.size ? "" : "Plug in a pad, or move the keys here");
    buffer_append(&text, "", 1);
    display_line(&desk->display, line, FLUSH_LEFT, SMALL_TYPE, FAINT_INK, (const char *)text.data);
    buffer_free(&text);
}

static void draw_save_note(struct desk *desk, int player, SDL_Rect screen) {
    struct display *display = &desk->display;
    const struct runner *runner = desk->game->runner;
    const char *path = runner_save_path(runner, player);
    char *note =
        !path ? format_text("This game keeps no save")
              : format_text("%s %s", runner_save_is_new(runner, player) ? "New save:" : "Loaded",
                            path_name(path));
    make_printable(note);
    int height = display_pixels(display, NOTE);
    SDL_Rect band = {screen.x, screen.y + screen.h - height, screen.w, height};
    display_fill(display, band, 0, SHADE);
    display_line(display, centred(band, band.w - height / 2, height), CENTRED, SMALL_TYPE, INK,
                 note);
    free(note);
}

static void draw_console(struct desk *desk, int player) {
    struct display *display = &desk->display;
    const struct rig *rig = runner_rig(desk->game->runner);
    const struct screen *screen = &desk->game->screens[player];
    SDL_Rect place = screen->place;
    if (controls_drives(&desk->controls, LEFT_KEYS, player) && desk->controls.players > 1) {
        int rim = display_pixels(display, RIM);
        display_fill(display, centred(place, place.w + 2 * rim, place.h + 2 * rim), RIM,
                     player_colours[player]);
    }
    const uint32_t *picture = rig_picture(rig, player);
    if (picture) {
        SDL_UpdateTexture(screen->texture, nullptr, picture,
                          rig_type(rig)->width * (int)sizeof *picture);
        SDL_RenderCopy(display->renderer, screen->texture, nullptr, &place);
    } else {
        display_fill(display, place, 0, SCREEN_OFF);
    }
    int caption = display_pixels(display, CAPTION);
    draw_heading(desk, player, (SDL_Rect){place.x, place.y - caption, place.w, caption});
    draw_devices(desk, desk->game->seat >= 0 ? 0 : player,
                 (SDL_Rect){place.x, place.y + place.h, place.w, caption});
    if (rig_frame(rig) < desk->game->saves_shown_until &&
        desk->game->request.options.rom_paths[0]) {
        draw_save_note(desk, player, place);
    }
}

static void draw_footer(struct desk *desk, SDL_Rect line) {
    static const enum shortcut named[] = {SHOW_CONTROLS, NEXT_CONSOLE, ALL_CONSOLES, FAST_FORWARD};
    struct buffer text = {};
    append(&text, "Esc: Menu");
    if (desk->game->connection.online) {
        const struct online_status *status = online_status(desk->game->connection.online);
        char *figures = format_text("     Ping: %d ms, %s     Delay: %d",
                                    (status->ping + 2) / 5 * 5, status->path, status->delay);
        append(&text, figures);
        free(figures);
    }
    for (size_t i = 0; i < COUNT_OF(named) && shortcut_is_offered(desk, named[i]); i++) {
        struct binding binding = {SHORTCUT_KEYS, (int)named[i]};
        append(&text, "     ");
        append(&text, binding_label(&desk->settings.bindings, binding));
        append(&text, ": ");
        append(&text, binding_name(binding));
    }
    buffer_append(&text, "", 1);
    display_line(&desk->display, line, CENTRED, SMALL_TYPE, FAINT_INK, (const char *)text.data);
    buffer_free(&text);
}

static void draw_banner(struct display *display, const char *words) {
    SDL_Rect window = {0, 0, display->size.x, display->size.y};
    int padding = display_pixels(display, 2 * GAP);
    int width = display_line(display, window, CENTRED, BOLD_TYPE, 0, words);
    display_fill(display, centred(window, width + 2 * padding, 2 * padding), GAP, SHADE);
    display_line(display, window, CENTRED, BOLD_TYPE, INK, words);
}

void screens_draw(struct desk *desk) {
    struct display *display = &desk->display;
    struct layout_request request = request_for(desk, display->unit);
    int footer = display_pixels(display, FOOTER);
    SDL_Rect places[MAX_PLAYERS];
    int strip = desk->game->shows_traffic ? strip_height(&desk->game->strip, display) : 0;
    int bottom = display->size.y - footer - strip;
    layout_place(&request, (SDL_Point){display->size.x, bottom}, places);
    if (strip > 0) {
        int gap = display_pixels(display, GAP);
        strip_draw(&desk->game->strip, display,
                   (SDL_Rect){gap, bottom, display->size.x - 2 * gap, strip}, player_colours);
    }
    for (int i = 0; i < request.count; i++) {
        desk->game->screens[i].place = places[i];
        if (!SDL_RectEmpty(&places[i])) {
            draw_console(desk, i);
        }
    }
    if (desk->page == NO_PAGE && !desk->news.words) {
        draw_footer(desk, (SDL_Rect){0, display->size.y - footer, display->size.x, footer});
    }
    const struct online *online = desk->game->connection.online;
    const char *wait = online ? online_status(online)->wait : desk->game->is_paused ? "Paused" : "";
    if (desk->page == NO_PAGE && *wait) {
        draw_banner(display, wait);
    }
}
