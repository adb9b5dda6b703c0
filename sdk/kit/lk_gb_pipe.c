/* Settles who clocks, and then keeps bytes moving. The follower is ARMED; the leader is ACTIVE, and
 * COMPLETE during the gap.
 *
 * Both consoles listen. One that hears nothing for a random time clocks a leader's filler, and goes
 * on leading for as long as a follower's fillers come back. Two leaders, a pulled cable and a bit
 * count that has slipped all end alike: the fillers stop, and both listen again. */
#include "lk_gb_port.h"
#include "lk_stream.h"

#define BYTE_TIME 16 /* in counts of DIV */
#define BYTE_TICKS 4
#define SHORTEST_WAIT 6 /* ticks; a leader that is merely late must not be taken for gone */
#define WAIT_MASK 15

static lk_u8 began_at;

/* Two calls that collide are garbled differently at each end, and that parts their next waits. */
static void start_following(void) {
    lk_u8 chance = (lk_u8)(lk_pipe.chance * 5 + SB + 1);
    lk_pipe.chance = chance;
    lk_stream_cut(LK_FOLLOWER_FILLER);
    lk_gb_listen(LK_FOLLOWER_FILLER,
                 (lk_u8)(SHORTEST_WAIT + ((chance ^ (chance >> 4)) & WAIT_MASK)));
}

static void start_leading(void) {
    lk_stream_cut(LK_LEADER_FILLER);
    lk_gb_clock(LK_LEADER_FILLER, BYTE_TICKS);
    began_at = DIV;
}

void lk_pipe_open(void) {
    lk_gb_stop();
    lk_stream_open();
    start_following();
}

void lk_gb_on_serial(void) {
    lk_u8 byte;
    if (!BYTE_HAS_ENDED()) {
        return;
    }
    byte = SB;
    if (lk_gb_port.state == LK_GB_ARMED) {
        /* The leader will not wait, so be ready for it before anything else. */
        BEGIN_BYTE(LK_GB_ARMED, LK_STREAM_NEXT(), SHORTEST_WAIT);
        LK_STREAM_HEAR(0, byte, LK_LEADER_FILLER);
    } else if (lk_gb_port.state == LK_GB_ACTIVE) {
        lk_gb_port.state = LK_GB_COMPLETE;
        LK_STREAM_HEAR(0, byte, LK_FOLLOWER_FILLER);
        if (!lk_lines[0].credit) {
            start_following();
        }
    }
}

void lk_gb_on_timer(void) {
    lk_u8 state = lk_gb_port.state;
    if (state == LK_GB_COMPLETE) {
        if ((lk_u8)(DIV - began_at) > BYTE_TIME + LK_GB_GAP) {
            BEGIN_BYTE(LK_GB_ACTIVE, LK_STREAM_NEXT(), BYTE_TICKS);
            began_at = DIV;
        }
    } else if (state != LK_GB_IDLE && TICK_IS_THE_LAST()) {
        if (state == LK_GB_ARMED) {
            start_leading();
        } else {
            start_following();
        }
    }
}
