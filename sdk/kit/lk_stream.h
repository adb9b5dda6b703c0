/* The pipe over a port that must send something whenever it is clocked: the Game Boy's and the
 * Advance's. This file has the pipe's reads and writes, and a driver feeds it from its interrupts.
 *
 * A filler goes out when there is no data, and after 15 bytes in any case. Data that looks like a
 * filler is escaped. Any byte may be data, FF included, so only a filler shows that someone is
 * there: a line is alive from a filler until 32 bytes have come without one. */
#ifndef LK_STREAM_H
#define LK_STREAM_H

#include "lk_pipe.h"

/* Neither is a rotation of the other, or a pad that can be held (it has up with down). */
#define LK_LEADER_FILLER 0xCD
#define LK_FOLLOWER_FILLER 0xCE
#define LK_ESCAPE 0xCF /* the next byte has its top bit flipped */

/* Call with the driver's interrupts doing nothing. */
void lk_stream_open(void);

/* The rest are for interrupt handlers, which must not interrupt each other. */
void lk_stream_set_fillers(lk_u8 own, lk_u8 others);
lk_u8 lk_stream_next(void);
/* Returns whether that line is alive. */
lk_u8 lk_stream_hear(lk_u8 line, lk_u8 byte);
/* Every line is dead. What has not been sent will not be. */
void lk_stream_cut(void);

#endif
