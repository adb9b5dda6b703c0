/* Each ring's `in` is written by one side and its `out` by the other, a byte at a time. So the main
 * loop and the interrupts need no lock. */
#include "lk_stream.h"

#include "lk_frame.h"

#define LONGEST_RUN 15
#define CREDIT (2 * (LONGEST_RUN + 1)) /* one filler may be damaged */
#define ESCAPE_FLIP 0x80
#define IS_RESERVED(byte) ((lk_u8)((byte)-LK_LEADER_FILLER) <= LK_ESCAPE - LK_LEADER_FILLER)

/* A longer ring would only add delay when the cable is behind. */
#define SEND_RING (LK_MAX_PAYLOAD + LK_FRAME_OVERHEAD > 24 ? 64 : 32)
#define RECEIVE_RING 64

/* With one line the index is a constant, which makes far better code on the Game Boy. */
#define LINE lines[LK_LINES > 1 ? line : 0]

volatile struct lk_pipe lk_pipe;

static volatile struct {
    lk_u8 in;
    lk_u8 out;
    lk_u8 bytes[SEND_RING];
} sending;

static volatile struct {
    lk_u8 in;
    lk_u8 out;
    lk_u8 credit;
    lk_u8 flip;
    lk_u8 bytes[RECEIVE_RING];
} lines[LK_LINES];

static volatile lk_u8 live_lines;
static lk_u8 own_filler;
static lk_u8 others_filler;
static lk_u8 run_left;
static lk_u8 escaped; /* the byte that follows an escape, or 0 */

void lk_stream_set_fillers(lk_u8 own, lk_u8 others) {
    own_filler = own;
    others_filler = others;
}

void lk_stream_cut(void) {
    lk_u8 line;
    for (line = 0; line < LK_LINES; line++) {
        LINE.credit = 0;
    }
    live_lines = 0;
}

void lk_stream_open(void) {
    lk_u8 line;
    for (line = 0; line < LK_LINES; line++) {
        LINE.out = LINE.in;
    }
    lk_stream_cut();
    lk_pipe.seat = LK_NO_SEAT;
}

lk_u8 lk_stream_next(void) {
    lk_u8 byte;
    if (!live_lines) {
        sending.out = sending.in;
    } else if (escaped) {
        byte = escaped;
        escaped = 0;
        return byte;
    } else if (run_left && sending.out != sending.in) {
        run_left--;
        byte = sending.bytes[sending.out & (SEND_RING - 1)];
        sending.out++;
        if (!IS_RESERVED(byte)) {
            return byte;
        }
        if (run_left) {
            run_left--;
        }
        escaped = byte ^ ESCAPE_FLIP;
        return LK_ESCAPE;
    }
    escaped = 0;
    run_left = LONGEST_RUN;
    return own_filler;
}

lk_u8 lk_stream_hear(lk_u8 line, lk_u8 byte) {
    if (byte == others_filler) {
        if (!LINE.credit) {
            live_lines++;
        }
        LINE.credit = CREDIT;
        LINE.flip = 0;
        return 1;
    }
    if (!LINE.credit) {
        return 0;
    }
    if (!--LINE.credit) {
        live_lines--;
        return 0;
    }
    if (byte == LK_ESCAPE) {
        LINE.flip = ESCAPE_FLIP;
        return 1;
    }
    if ((lk_u8)(LINE.in - LINE.out) != RECEIVE_RING) {
        LINE.bytes[LINE.in & (RECEIVE_RING - 1)] = byte ^ LINE.flip;
        LINE.in++;
    }
    LINE.flip = 0;
    return 1;
}

lk_u8 lk_pipe_write(const lk_u8 *bytes, lk_u8 count) {
    lk_u8 in = sending.in;
    lk_u8 end = (lk_u8)(in + count);
    if (!live_lines || count > (lk_u8)(SEND_RING - (lk_u8)(in - sending.out))) {
        return 0;
    }
    for (; in != end; in++) {
        sending.bytes[in & (SEND_RING - 1)] = *bytes++;
    }
    sending.in = end;
    return 1;
}

lk_u8 lk_pipe_read(lk_u8 line, lk_u8 *bytes, lk_u8 room) {
    lk_u8 out = LINE.out;
    lk_u8 count = (lk_u8)(LINE.in - out);
    lk_u8 end;
    if (count > room) {
        count = room;
    }
    for (end = (lk_u8)(out + count); out != end; out++) {
        *bytes++ = LINE.bytes[out & (RECEIVE_RING - 1)];
    }
    LINE.out = end;
    return count;
}
