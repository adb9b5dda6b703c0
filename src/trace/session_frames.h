/* Finds the kit's session frames in the bytes that one console received from another. */
#ifndef TRACE_SESSION_FRAMES_H
#define TRACE_SESSION_FRAMES_H

#include "lk_frame.h"

#include <stdio.h>

struct frame_finder {
    struct lk_parser parser;
    bool has_fillers;
    bool is_escaped;
    bool is_session; /* other games' bytes look like frames now and then, so wait for a HELLO */
};

void frame_finder_start(struct frame_finder *finder, bool has_fillers);
/* After each byte, ask for frames until there is LK_PARSED_NOTHING. */
void frame_finder_put(struct frame_finder *finder, lk_u8 byte);
enum lk_parsed frame_finder_next(struct frame_finder *finder);
/* The frame that was just found, whole or damaged. */
void frame_finder_print(const struct frame_finder *finder, FILE *output);

#endif
