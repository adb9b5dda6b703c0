#include "app/window.h"

#include "font/font.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In console pixels. */
enum { MARGIN = 6, LABEL_HEIGHT = 12, GLYPH_ADVANCE = FONT_WIDTH + 1, LARGEST_START_SCALE = 4 };

static const SDL_Color background = {24, 26, 32, SDL_ALPHA_OPAQUE};
static const SDL_Color hint_color = {140, 146, 160, SDL_ALPHA_OPAQUE};
static const SDL_Color warning_color = {255, 90, 90, SDL_ALPHA_OPAQUE};
static const SDL_Color player_colors[MAX_PLAYERS] = {
    {255, 120, 110, SDL_ALPHA_OPAQUE},
    {110, 180, 255, SDL_ALPHA_OPAQUE},
    {120, 220, 130, SDL_ALPHA_OPAQUE},
    {250, 210, 90, SDL_ALPHA_OPAQUE},
};

/* Places the screens two abreast, and returns the size of the whole. */
static SDL_Point lay_out(struct window *window, const struct rig *rig) {
    const struct console_type *type = rig_type(rig);
    SDL_Point cell = {type->width + MARGIN, type->height + 2 * LABEL_HEIGHT + MARGIN / 2};
    int players = rig_players(rig);
    for (int i = 0; i < players; i++) {
        window->tiles[i].place =
            (SDL_Rect){MARGIN + i % 2 * cell.x, MARGIN / 2 + LABEL_HEIGHT + i / 2 * cell.y,
                       type->width, type->height};
    }
    return (SDL_Point){MARGIN + SDL_min(players, 2) * cell.x,
                       MARGIN / 2 + (players + 1) / 2 * cell.y};
}

static int start_scale(SDL_Point size) {
    SDL_Rect room = {0};
    SDL_GetDisplayUsableBounds(0, &room);
    return SDL_clamp(SDL_min(room.w / size.x, room.h / size.y), 1, LARGEST_START_SCALE);
}

static SDL_Texture *new_font_texture(SDL_Renderer *renderer) {
    uint32_t pixels[FONT_HEIGHT][FONT_GLYPHS * FONT_WIDTH];
    for (int y = 0; y < FONT_HEIGHT; y++) {
        for (int x = 0; x < FONT_GLYPHS * FONT_WIDTH; x++) {
            unsigned row = font_row((unsigned char)(x / FONT_WIDTH), (unsigned char)y);
            pixels[y][x] = row & (FONT_LEFT_PIXEL >> x % FONT_WIDTH) ? UINT32_MAX : 0;
        }
    }
    SDL_Texture *font =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_ARGB8888, SDL_TEXTUREACCESS_STATIC,
                          FONT_GLYPHS * FONT_WIDTH, FONT_HEIGHT);
    SDL_UpdateTexture(font, NULL, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    return font;
}

static bool create_parts(struct window *window, const struct rig *rig) {
    SDL_Point size = lay_out(window, rig);
    int scale = start_scale(size);
    window->frame = SDL_CreateWindow("linkcable", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     scale * size.x, scale * size.y,
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    window->renderer = window->frame ? SDL_CreateRenderer(window->frame, -1, 0) : NULL;
    if (!window->renderer) {
        return false;
    }
    SDL_SetWindowMinimumSize(window->frame, size.x, size.y);
    SDL_RenderSetLogicalSize(window->renderer, size.x, size.y);
    SDL_RenderSetIntegerScale(window->renderer, SDL_TRUE);
    window->font = new_font_texture(window->renderer);
    bool complete = window->font;
    for (int i = 0; i < rig_players(rig); i++) {
        struct tile *tile = &window->tiles[i];
        tile->screen = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_XBGR8888,
                                         SDL_TEXTUREACCESS_STREAMING, tile->place.w, tile->place.h);
        complete &= tile->screen != NULL;
    }
    return complete;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool window_open(struct window *window, const struct rig *rig, struct failure *failure) {
    const char *trouble = NULL;
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Left to choose, SDL would settle for a driver that shows nothing. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, is_set("WAYLAND_DISPLAY") ? "x11,wayland" : "x11",
                            SDL_HINT_DEFAULT);
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !create_parts(window, rig)) {
        trouble = SDL_GetError();
    }
    SDL_StopTextInput(); /* an input method would swallow the players' keys */
    return !trouble ||
           JOB_FAILED(failure, "cannot open a window (%s); with no display, use 'linkcable run'",
                      trouble);
}

/* The textures go with their renderer. */
void window_close(struct window *window) {
    if (window->renderer) {
        SDL_DestroyRenderer(window->renderer);
    }
    if (window->frame) {
        SDL_DestroyWindow(window->frame);
    }
    SDL_Quit();
}

void window_label(struct window *window, int player, const char *game) {
    struct tile *tile = &window->tiles[player];
    snprintf(tile->title, sizeof tile->title, "P%d  %s", player + 1, game);
}

static bool continues_utf8_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static void draw_text(const struct window *window, const SDL_Rect *screen, int y, SDL_Color color,
                      const char *text) {
    SDL_SetTextureColorMod(window->font, color.r, color.g, color.b);
    SDL_Rect place = {screen->x, y, FONT_WIDTH, FONT_HEIGHT};
    for (; *text && place.x + FONT_WIDTH <= screen->x + screen->w; text++) {
        if (!continues_utf8_character(*text)) {
            SDL_Rect glyph = {font_glyph(*text) * FONT_WIDTH, 0, FONT_WIDTH, FONT_HEIGHT};
            SDL_RenderCopy(window->renderer, window->font, &glyph, &place);
            place.x += GLYPH_ADVANCE;
        }
    }
}

static void draw_screen(const struct window *window, const struct tile *tile,
                        const uint32_t *picture) {
    if (picture) {
        SDL_UpdateTexture(tile->screen, NULL, picture, tile->place.w * (int)sizeof *picture);
        SDL_RenderCopy(window->renderer, tile->screen, NULL, &tile->place);
    } else {
        SDL_SetRenderDrawColor(window->renderer, 0, 0, 0, SDL_ALPHA_OPAQUE);
        SDL_RenderFillRect(window->renderer, &tile->place);
    }
}

void window_draw(struct window *window, const struct rig *rig, const struct controls *controls,
                 const char *warning) {
    const int text_inset = (LABEL_HEIGHT - FONT_HEIGHT + 1) / 2;
    SDL_SetRenderDrawColor(window->renderer, background.r, background.g, background.b,
                           background.a);
    SDL_RenderClear(window->renderer);
    for (int i = 0; i < rig_players(rig); i++) {
        const struct tile *tile = &window->tiles[i];
        const SDL_Rect *screen = &tile->place;
        draw_screen(window, tile, rig_picture(rig, i));
        draw_text(window, screen, screen->y - text_inset - FONT_HEIGHT, player_colors[i],
                  tile->title);
        draw_text(window, screen, screen->y + screen->h + text_inset,
                  warning ? warning_color : hint_color,
                  warning ? warning : controls_hint(controls, i));
    }
    SDL_RenderPresent(window->renderer);
}
