/* Settles who clocks, and then keeps bytes moving.
 *
 * Both consoles listen. One that hears nothing for a random time clocks a leader's filler, and goes
 * on leading for as long as a follower's fillers come back. Two leaders, a pulled cable and a bit
 * count that has slipped all end alike: the fillers stop, and both listen again. */
#include "lk_gb.h"
#include "lk_stream.h"

#define DIV (*(volatile lk_u8 *)0xFF04)

#define BYTE_TICKS 4
#define SHORTEST_WAIT 6 /* ticks; a leader that is merely late must not be taken for gone */
#define WAIT_MASK 15

enum role { CLOSED, FOLLOWING, LEADING };

static volatile lk_u8 role;
static lk_u8 byte_ended_at;

/* Two calls that collide are garbled differently at each end, and that parts their next waits. */
static void start_following(void) {
    lk_u8 chance = (lk_u8)(lk_pipe.chance * 5 + lk_gb_port.received + 1);
    lk_pipe.chance = chance;
    lk_stream_cut();
    lk_stream_set_fillers(LK_FOLLOWER_FILLER, LK_LEADER_FILLER);
    lk_gb_listen(lk_stream_next(), (lk_u8)(SHORTEST_WAIT + ((chance ^ (chance >> 4)) & WAIT_MASK)));
    role = FOLLOWING;
}

static void start_leading(void) {
    role = LEADING;
    lk_stream_cut();
    lk_stream_set_fillers(LK_LEADER_FILLER, LK_FOLLOWER_FILLER);
    lk_gb_clock(lk_stream_next(), BYTE_TICKS);
}

void lk_pipe_open(void) {
    role = CLOSED;
    lk_gb_stop();
    lk_stream_open();
    start_following();
}

void lk_gb_on_serial(void) {
    if (role == CLOSED || lk_gb_poll() != LK_GB_COMPLETE) {
        return;
    }
    if (role == FOLLOWING) {
        /* The leader will not wait, so be ready for it before anything else. */
        lk_gb_listen(lk_stream_next(), SHORTEST_WAIT);
        lk_stream_hear(0, lk_gb_port.received);
        return;
    }
    byte_ended_at = DIV;
    lk_gb_port.state = LK_GB_IDLE;
    if (!lk_stream_hear(0, lk_gb_port.received)) {
        start_following();
    }
}

void lk_gb_on_timer(void) {
    lk_u8 state;
    if (role == CLOSED) {
        return;
    }
    state = lk_gb_tick();
    if (state == LK_GB_IDLE) {
        if ((lk_u8)(DIV - byte_ended_at) >= LK_GB_GAP) {
            lk_gb_clock(lk_stream_next(), BYTE_TICKS);
        }
    } else if (state == LK_GB_COMPLETE) {
        lk_gb_on_serial();
    } else if (state == LK_GB_TIMED_OUT) {
        if (role == FOLLOWING) {
            start_leading();
        } else {
            start_following();
        }
    }
}
