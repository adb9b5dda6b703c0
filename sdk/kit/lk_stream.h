/* The pipe over a port that must send something whenever it is clocked: the Game Boy's and the
 * Advance's. lk_stream.c has the pipe's reads and writes, and a driver's interrupts move the bytes.
 *
 * A filler goes out when there is no data, and after each frame in any case. Data that looks like a
 * filler is escaped. Any byte may be data, FF included, so only a filler shows that someone is
 * there: a line is alive from a filler until two frames' worth of bytes lack one.
 *
 * Each ring's `in` is written by one side and its `out` by the other, so there is no lock. */
#ifndef LK_STREAM_H
#define LK_STREAM_H

#include "lk_frame.h"
#include "lk_pipe.h"

/* Neither is a rotation of the other, or a pad that can be held (it has up with down). */
#define LK_LEADER_FILLER 0xCD
#define LK_FOLLOWER_FILLER 0xCE
#define LK_ESCAPE 0xCF /* the next byte has its top bit flipped */
#define LK_ESCAPE_FLIP 0x80

/* Enough for a damaged filler, or for a frame that is all escapes. */
#define LK_LONGEST_SENT (LK_MAX_PAYLOAD > LK_HELLO_SIZE ? LK_MAX_PAYLOAD : LK_HELLO_SIZE)
#define LK_CREDIT (2 * (LK_FRAME_OVERHEAD + LK_LONGEST_SENT + 1))
#define LK_SEND_RING (LK_MAX_PAYLOAD > 19 ? 128 : 64)
#define LK_RECEIVE_RING 64

struct lk_outgoing {
    lk_u8 in;
    lk_u8 out;
    lk_u8 filler;
    lk_u8 bytes[LK_SEND_RING];
};
extern volatile struct lk_outgoing lk_outgoing;

struct lk_line {
    lk_u8 in;
    lk_u8 out;
    lk_u8 credit; /* 0 while the line is dead */
    lk_u8 bytes[LK_RECEIVE_RING];
};
extern volatile struct lk_line lk_lines[LK_LINES];

/* Call with the driver's interrupts doing nothing. */
void lk_stream_open(void);

/* The rest are for interrupt handlers, which must not interrupt each other. Two are macros because
 * on the Game Boy a call costs as much as their work. */

/* Every line is dead, and what has not been sent will not be. */
void lk_stream_cut(lk_u8 own_filler);

#define LK_STREAM_NEXT()                                                                           \
    (lk_outgoing.out == lk_outgoing.in                                                             \
         ? lk_outgoing.filler                                                                      \
         : lk_outgoing.bytes[lk_outgoing.out++ & (LK_SEND_RING - 1)])

#define LK_STREAM_HEAR(line, byte, senders_filler)                                                 \
    do {                                                                                           \
        if ((byte) == (senders_filler)) {                                                          \
            lk_lines[line].credit = LK_CREDIT;                                                     \
        } else if (lk_lines[line].credit) {                                                        \
            lk_lines[line].credit--;                                                               \
            lk_lines[line].bytes[lk_lines[line].in++ & (LK_RECEIVE_RING - 1)] = (byte);            \
        }                                                                                          \
    } while (0)

#endif
