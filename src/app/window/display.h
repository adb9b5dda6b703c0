/* The window itself, and the shapes and words that are drawn in it. Places are in pixels. Sizes
 * that should grow with the window are in units, of which it is at least PAGE_WIDTH wide. */
#ifndef APP_WINDOW_DISPLAY_H
#define APP_WINDOW_DISPLAY_H

#include "app/window/text.h"
#include "base/failure.h"

enum { PAGE_WIDTH = 640, PAGE_HEIGHT = 440 };

/* As red, green, blue and opacity. */
constexpr uint32_t BACKDROP = 0x15171DFF;
constexpr uint32_t SHADE = 0x08090CD8;
constexpr uint32_t PANEL = 0x252934FF;
constexpr uint32_t HIGHLIGHT = 0x3D6FE0FF;
constexpr uint32_t INK = 0xECEFF5FF;
constexpr uint32_t FAINT_INK = 0x9AA2B4FF;
constexpr uint32_t DARK_INK = 0x15171DFF;
constexpr uint32_t TROUBLE = 0xB8343CFF;
constexpr uint32_t LIT = 0x5BE584FF;
constexpr uint32_t UNLIT = 0x3A4050FF;
constexpr uint32_t SCREEN_OFF = 0x000000FF;

enum type { SMALL_TYPE, PLAIN_TYPE, BOLD_TYPE, TITLE_TYPE };
enum alignment { FLUSH_LEFT, CENTRED, FLUSH_RIGHT };

/* Starts as {}. */
struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    SDL_Texture *disc;
    struct texts texts;
    SDL_Point size;
    float unit;
};

/* Close it even after a failure. */
bool display_open(struct display *display, struct failure *failure);
void display_close(struct display *display);
/* Shows the window, at this size unless it fills the screen. */
void display_resize(struct display *display, SDL_Point size);
bool display_is_visible(void);

/* Measures the window, and clears it. */
void display_begin(struct display *display);
int display_pixels(const struct display *display, int units);
/* From the window system's coordinates, which are coarser on some screens. */
SDL_Point display_point(const struct display *display, int x, int y);

void display_fill(const struct display *display, SDL_Rect place, int corner_units, uint32_t colour);

/* Returns its width. */
int display_line(struct display *display, SDL_Rect place, enum alignment alignment, enum type type,
                 uint32_t colour, const char *words);
SDL_Point display_paragraph_size(struct display *display, int width, const char *words);
void display_paragraph(struct display *display, SDL_Rect place, const char *words);

#endif
