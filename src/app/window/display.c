#include "app/window/display.h"

#include <math.h>

enum { DISC_RADIUS = 16, TALLEST_IN_UNITS = 800 };

constexpr float USUAL_UNIT = 1.25F;

static SDL_Texture *new_disc(SDL_Renderer *renderer) {
    uint32_t pixels[2 * DISC_RADIUS][2 * DISC_RADIUS];
    for (int y = 0; y < 2 * DISC_RADIUS; y++) {
        for (int x = 0; x < 2 * DISC_RADIUS; x++) {
            double depth = DISC_RADIUS - hypot(x + 0.5 - DISC_RADIUS, y + 0.5 - DISC_RADIUS);
            pixels[y][x] = 0xFFFFFF00 | (uint32_t)(SDL_clamp(depth / 2 + 0.25, 0, 1) * UINT8_MAX);
        }
    }
    SDL_Texture *disc =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA8888, SDL_TEXTUREACCESS_STATIC,
                          2 * DISC_RADIUS, 2 * DISC_RADIUS);
    SDL_UpdateTexture(disc, nullptr, pixels, sizeof pixels[0]);
    SDL_SetTextureBlendMode(disc, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(disc, SDL_ScaleModeLinear);
    return disc;
}

static bool create_parts(struct display *display) {
    display->window = SDL_CreateWindow(
        "linkcable", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, PAGE_WIDTH, PAGE_HEIGHT,
        SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    display->renderer = display->window ? SDL_CreateRenderer(display->window, -1, 0) : nullptr;
    if (!display->renderer) {
        return false;
    }
    SDL_SetWindowMinimumSize(display->window, PAGE_WIDTH, PAGE_HEIGHT);
    SDL_SetRenderDrawBlendMode(display->renderer, SDL_BLENDMODE_BLEND);
    SDL_StopTextInput(); /* an input method would swallow the players' keys */
    display->disc = new_disc(display->renderer);
    return display->disc;
}

bool display_open(struct display *display, struct failure *failure) {
    const char *wayland = getenv("WAYLAND_DISPLAY");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Left to choose, SDL would settle for a driver that shows nothing. */
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, wayland && *wayland ? "x11,wayland" : "x11",
                            SDL_HINT_DEFAULT);
    return (SDL_Init(SDL_INIT_VIDEO) == 0 && create_parts(display)) ||
           JOB_FAILED(failure, "cannot open a window (%s); with no display, use 'linkcable run'",
                      SDL_GetError());
}

/* Any other textures go with their renderer. */
void display_close(struct display *display) {
    texts_free(&display->texts);
    if (display->renderer) {
        SDL_DestroyRenderer(display->renderer);
    }
    if (display->window) {
        SDL_DestroyWindow(display->window);
    }
    SDL_Quit();
}

void display_resize(struct display *display, SDL_Point size) {
    if (!(SDL_GetWindowFlags(display->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))) {
        int centre = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(
            (unsigned)SDL_GetWindowDisplayIndex(display->window));
        SDL_SetWindowSize(display->window, size.x, size.y);
        SDL_SetWindowPosition(display->window, centre, centre);
    }
    SDL_ShowWindow(display->window);
}

bool display_is_visible(void) {
    const char *driver = SDL_GetCurrentVideoDriver();
    return strcmp(driver, "dummy") != 0 && strcmp(driver, "offscreen") != 0;
}

static SDL_Color split(uint32_t colour) {
    return (SDL_Color){(Uint8)(colour >> 24), (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                       (Uint8)colour};
}

static void choose_colour(const struct display *display, SDL_Texture *texture, uint32_t colour) {
    SDL_Color parts = split(colour);
    SDL_SetRenderDrawColor(display->renderer, parts.r, parts.g, parts.b, parts.a);
    SDL_SetTextureColorMod(texture, parts.r, parts.g, parts.b);
    SDL_SetTextureAlphaMod(texture, parts.a);
}

void display_begin(struct display *display) {
    SDL_GetRendererOutputSize(display->renderer, &display->size.x, &display->size.y);
    float height = (float)display->size.y;
    float largest = fminf((float)display->size.x / PAGE_WIDTH, height / PAGE_HEIGHT);
    display->unit = fminf(largest, fmaxf(USUAL_UNIT, height / TALLEST_IN_UNITS));
    choose_colour(display, display->disc, BACKDROP);
    SDL_RenderClear(display->renderer);
}

int display_pixels(const struct display *display, int units) {
    return (int)lroundf((float)units * display->unit);
}

SDL_Point display_point(const struct display *display, int x, int y) {
    SDL_Point size = {1, 1};
    SDL_GetWindowSize(display->window, &size.x, &size.y);
    return (SDL_Point){x * display->size.x / size.x, y * display->size.y / size.y};
}

void display_fill(const struct display *display, SDL_Rect place, int corner_units,
                  uint32_t colour) {
    int radius = SDL_min(display_pixels(display, corner_units), SDL_min(place.w, place.h) / 2);
    choose_colour(display, display->disc, colour);
    const SDL_Rect bands[] = {
        {place.x + radius, place.y, place.w - 2 * radius, radius},
        {place.x, place.y + radius, place.w, place.h - 2 * radius},
        {place.x + radius, place.y + place.h - radius, place.w - 2 * radius, radius},
    };
    for (int i = 0; i < 3; i++) {
        if (!SDL_RectEmpty(&bands[i])) {
            SDL_RenderFillRect(display->renderer, &bands[i]);
        }
    }
    for (int corner = 0; corner < 4 && radius > 0; corner++) {
        int right = corner % 2;
        int low = corner / 2;
        SDL_RenderCopy(
            display->renderer, display->disc,
            &(SDL_Rect){right * DISC_RADIUS, low * DISC_RADIUS, DISC_RADIUS, DISC_RADIUS},
            &(SDL_Rect){place.x + right * (place.w - radius), place.y + low * (place.h - radius),
                        radius, radius});
    }
}

static const struct text *text_for(struct display *display, enum type type, int width, bool wraps,
                                   const char *words) {
    static const int sizes[] = {
        [SMALL_TYPE] = 11, [PLAIN_TYPE] = 13, [BOLD_TYPE] = 13, [TITLE_TYPE] = 22};
    struct text_style style = {display_pixels(display, sizes[type]), width, wraps,
                               type >= BOLD_TYPE};
    return texts_get(&display->texts, display->renderer, words, style);
}

static void copy_text(const struct display *display, const struct text *text, int x, int y,
                      uint32_t colour) {
    if (text->texture) {
        choose_colour(display, text->texture, colour);
        SDL_RenderCopy(display->renderer, text->texture, nullptr,
                       &(SDL_Rect){x, y, text->size.x, text->size.y});
    }
}

int display_line(struct display *display, SDL_Rect place, enum alignment alignment, enum type type,
                 uint32_t colour, const char *words) {
    const struct text *text = text_for(display, type, place.w, false, words);
    copy_text(display, text, place.x + (place.w - text->size.x) * (int)alignment / FLUSH_RIGHT,
              place.y + (place.h - text->size.y) / 2, colour);
    return text->size.x;
}

SDL_Point display_paragraph_size(struct display *display, int width, const char *words) {
    return text_for(display, PLAIN_TYPE, width, true, words)->size;
}

void display_paragraph(struct display *display, SDL_Rect place, const char *words) {
    copy_text(display, text_for(display, PLAIN_TYPE, place.w, true, words), place.x, place.y, INK);
}
