#include "app/window/strip.h"

#include <inttypes.h>

/* In units. */
enum { ROW = 22, PADDING = 3, RATE_WIDTH = 70, TEXT_WIDTH = 250 };

enum { SHOWN_CHARACTERS = 36 };

static void append_value(char *text, const struct trace_event *event) {
    size_t length = strlen(text);
    size_t added = (size_t)snprintf(text + length, STRIP_TEXT - length, "%0*" PRIX64 " ",
                                    event->bits / 4, event->sent);
    if (length + added > SHOWN_CHARACTERS) {
        const char *kept = strchr(text + length + added - SHOWN_CHARACTERS - 1, ' ') + 1;
        memmove(text, kept, strlen(kept) + 1);
    }
}

static void hear(struct trace_sink *sink, const struct trace_event *event) {
    struct strip *strip = CONTAINER_OF(sink, struct strip, sink);
    struct strip_row *row = &strip->rows[event->end];
    size_t slot = strip->frame % STRIP_FRAMES;
    if (event->kind == TRACE_TRANSFER && event->sent != NOTHING) {
        row->bytes[slot] += (unsigned)event->bits / 8;
        append_value(row->sent, event);
    }
    row->had_trouble[slot] |=
        event->kind == TRACE_UNARMED ||
        (event->kind == TRACE_TRANSFER && (event->has_error || event->has_overrun));
}

void strip_start(struct strip *strip, struct trace_header header) {
    *strip = (struct strip){.sink.hear = hear, .header = header};
}

void strip_next_frame(struct strip *strip) {
    size_t slot = ++strip->frame % STRIP_FRAMES;
    for (int end = 0; end < LC_MAX_ENDS; end++) {
        strip->rows[end].bytes[slot] = 0;
        strip->rows[end].had_trouble[slot] = false;
    }
}

int strip_height(const struct strip *strip, const struct display *display) {
    return strip->header.ends * display_pixels(display, ROW);
}

static void draw_bars(const struct strip *strip, const struct strip_row *row,
                      const struct display *display, SDL_Rect place) {
    unsigned most = 1;
    for (size_t i = 0; i < STRIP_FRAMES; i++) {
        most = SDL_max(most, row->bytes[i]);
    }
    display_fill(display, place, 0, PANEL);
    for (int i = 0; i < STRIP_FRAMES; i++) {
        size_t slot = (strip->frame + 1 + (size_t)i) % STRIP_FRAMES;
        int left = place.x + i * place.w / STRIP_FRAMES;
        int width = place.x + (i + 1) * place.w / STRIP_FRAMES - left;
        int height = (int)((row->bytes[slot] * (unsigned)place.h + most - 1) / most);
        if (row->had_trouble[slot]) {
            display_fill(display, (SDL_Rect){left, place.y, width, place.h}, 0, TROUBLE);
        } else if (height > 0) {
            display_fill(display, (SDL_Rect){left, place.y + place.h - height, width, height}, 0,
                         FAINT_INK);
        }
    }
}

static unsigned bytes_a_second(const struct strip *strip, const struct strip_row *row) {
    const struct console_type *console = strip->header.console;
    uint64_t bytes = 0;
    for (size_t i = 0; i < STRIP_FRAMES; i++) {
        bytes += row->bytes[i];
    }
    uint64_t frames = SDL_clamp(strip->frame, 1, STRIP_FRAMES);
    return (unsigned)(bytes * console->ticks_per_second / (frames * console->ticks_per_frame));
}

void strip_draw(const struct strip *strip, struct display *display, SDL_Rect place,
                const uint32_t colours[]) {
    int padding = display_pixels(display, PADDING);
    int rate_width = display_pixels(display, RATE_WIDTH);
    int text_width = display_pixels(display, TEXT_WIDTH);
    int height = place.h / strip->header.ends;
    for (int end = 0; end < strip->header.ends; end++) {
        const struct strip_row *row = &strip->rows[end];
        SDL_Rect line = {place.x, place.y + end * height + padding, rate_width,
                         height - 2 * padding};
        char rate[32];
        snprintf(rate, sizeof rate, "%d:  %u B/s", end + 1, bytes_a_second(strip, row));
        display_line(display, line, FLUSH_LEFT, SMALL_TYPE, colours[end], rate);
        line.x += rate_width;
        line.w = place.w - rate_width - text_width;
        draw_bars(strip, row, display, line);
        line.x += line.w + 2 * padding;
        line.w = text_width - 2 * padding;
        display_line(display, line, FLUSH_LEFT, SMALL_TYPE, INK,
                     *row->sent ? row->sent : "nothing sent");
    }
}
