#include "lk_stream.h"

#define IS_RESERVED(byte) ((lk_u8)((byte) - LK_LEADER_FILLER) < 3)
#define PUT(byte) (lk_outgoing.bytes[in & (LK_SEND_RING - 1)] = (byte), in++)
#define PEEK() (LINE.bytes[out & (LK_RECEIVE_RING - 1)])

/* More would only add delay. Above it, the ring has room for a frame that is all escapes. */
#define LONGEST_BACKLOG 16
/* Bytes that may come while the ring is being read. */
#define READING_MARGIN 8

/* With one line the index is a constant, which makes far better code on the Game Boy. */
#define LINE lk_lines[LK_LINES > 1 ? line : 0]

volatile struct lk_pipe lk_pipe;
volatile struct lk_outgoing lk_outgoing;
volatile struct lk_line lk_lines[LK_LINES];

void lk_stream_cut(lk_u8 own_filler) {
    lk_u8 line;
    for (line = 0; line < LK_LINES; line++) {
        LINE.credit = 0;
    }
    lk_outgoing.out = lk_outgoing.in;
    lk_outgoing.filler = own_filler;
}

void lk_stream_open(void) {
    lk_u8 line;
    for (line = 0; line < LK_LINES; line++) {
        LINE.out = LINE.in;
    }
    lk_stream_cut(LK_LEADER_FILLER);
    lk_pipe.seat = LK_NO_SEAT;
}

static lk_u8 is_anyone_there(void) {
    lk_u8 line = LK_LINES - 1;
    while (line && !LINE.credit) {
        line--;
    }
    return LINE.credit;
}

lk_u8 lk_pipe_write(const lk_u8 *bytes, lk_u8 count) {
    static lk_u8 in;
    static lk_u8 left;
    in = lk_outgoing.in;
    left = count;
    if (!is_anyone_there() || (lk_u8)(in - lk_outgoing.out) > LONGEST_BACKLOG) {
        return 0;
    }
    do {
        lk_u8 byte = *bytes++;
        if (IS_RESERVED(byte)) {
            PUT(LK_ESCAPE);
            byte ^= LK_ESCAPE_FLIP;
        }
        PUT(byte);
    } while (--left);
    PUT(lk_outgoing.filler);
    lk_outgoing.in = in;
    return 1;
}

lk_u8 lk_pipe_read(lk_u8 line, lk_u8 *bytes, lk_u8 room) {
    static lk_u8 out;
    static lk_u8 left;
    static lk_u8 count;
    out = LINE.out;
    left = (lk_u8)(LINE.in - out);
    if (left > LK_RECEIVE_RING - READING_MARGIN) {
        LINE.out = LINE.in; /* the game has been away, and the ring has run over */
        return 0;
    }
    for (count = 0; left && count != room; count++) {
        lk_u8 byte = PEEK();
        if (byte == LK_ESCAPE) {
            if (!--left) {
                break; /* it stays until the byte after it has come */
            }
            out++;
            byte = PEEK() ^ LK_ESCAPE_FLIP;
        }
        *bytes++ = byte;
        out++;
        left--;
    }
    LINE.out = out;
    return count;
}
