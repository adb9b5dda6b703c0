/* The byte pipe: all that the session knows of a console. Each driver provides it.
 *
 * Bytes arrive in order, but any may be lost or changed. What is written goes to every other
 * console. These calls are for the main loop, and none of them waits. */
#ifndef LK_PIPE_H
#define LK_PIPE_H

#include "lk_config.h"

#define LK_NO_SEAT 0xFF

struct lk_pipe {
    lk_u8 seat;   /* our place on a cable that gives an order, or LK_NO_SEAT */
    lk_u8 chance; /* anyone may add what could differ between two consoles */
};
extern volatile struct lk_pipe lk_pipe;

void lk_pipe_open(void);

/* Takes all of a frame and returns 1, or none: if there is no room, or nobody to hear it. */
lk_u8 lk_pipe_write(const lk_u8 *bytes, lk_u8 count);

/* Returns how many bytes it gave, which is less than `room` only if no more have come. */
lk_u8 lk_pipe_read(lk_u8 line, lk_u8 *bytes, lk_u8 room);

#endif
