/* Keeps rounds going, each with two bytes from every unit. All use the leader's filler. */
#include "lk_gba.h"
#include "lk_stream.h"

#define ROUND_TICKS 16

static volatile lk_u8 is_open;

static void begin_round(void) {
    lk_u8 first = LK_STREAM_NEXT();
    lk_gba_begin((lk_u16)(first | (LK_STREAM_NEXT() << 8)), ROUND_TICKS);
    lk_gba_poll();
}

static void hear_round(const lk_u16 *words) {
    lk_u8 seat;
    if (lk_pipe.seat != lk_gba_port.id) {
        lk_pipe.seat = lk_gba_port.id;
        lk_stream_cut(LK_LEADER_FILLER);
    }
    for (seat = 0; seat < LK_GBA_SEATS; seat++) {
        if (seat != lk_pipe.seat) {
            LK_STREAM_HEAR(seat, (lk_u8)words[seat], LK_LEADER_FILLER);
            LK_STREAM_HEAR(seat, (lk_u8)(words[seat] >> 8), LK_LEADER_FILLER);
        }
    }
}

static void act_on(lk_u8 state) {
    lk_u16 words[LK_GBA_SEATS];
    if (state == LK_GBA_TIMED_OUT) {
        lk_stream_cut(LK_LEADER_FILLER);
        begin_round();
    } else if (state == LK_GBA_FINISHED) {
        state = lk_gba_accept(words);
        /* The parent will not wait, so be ready for it before anything else. */
        begin_round();
        if (state == LK_GBA_ACCEPTED) {
            hear_round(words);
        }
    }
}

void lk_pipe_open(void) {
    is_open = 0;
    lk_stream_open();
    lk_gba_open(LK_GBA_115200);
    begin_round();
    is_open = 1;
}

void lk_gba_on_serial(void) {
    if (is_open) {
        act_on(lk_gba_poll());
    }
}

void lk_gba_on_timer(void) {
    if (is_open) {
        act_on(lk_gba_tick());
    }
}
