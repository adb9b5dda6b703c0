/* A live strip of the cable's traffic: for each console, what it last sent, and a bar for each
 * recent frame, which is red if anything went wrong in it. */
#ifndef APP_WINDOW_STRIP_H
#define APP_WINDOW_STRIP_H

#include "app/window/display.h"
#include "trace/event.h"

enum { STRIP_FRAMES = 120, STRIP_TEXT = 64 };

struct strip {
    struct trace_sink sink;
    struct trace_header header;
    uint64_t frame;
    struct strip_row {
        unsigned bytes[STRIP_FRAMES]; /* rings, by frame */
        bool had_trouble[STRIP_FRAMES];
        char sent[STRIP_TEXT];
    } rows[LC_MAX_ENDS];
};

/* Then give its sink to a tap. */
void strip_start(struct strip *strip, struct trace_header header);
void strip_next_frame(struct strip *strip);

int strip_height(const struct strip *strip, const struct display *display);
void strip_draw(const struct strip *strip, struct display *display, SDL_Rect place,
                const uint32_t colours[]);

#endif
