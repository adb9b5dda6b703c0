#include "lk_gb_port.h"

volatile struct lk_gb_port lk_gb_port;

void lk_gb_listen(lk_u8 byte, lk_u8 ticks) {
    lk_gb_port.state = LK_GB_IDLE;
    BEGIN_BYTE(LK_GB_ARMED, byte, ticks);
}

void lk_gb_clock(lk_u8 byte, lk_u8 ticks) {
    lk_gb_port.state = LK_GB_IDLE;
    BEGIN_BYTE(LK_GB_ACTIVE, byte, ticks);
}

void lk_gb_stop(void) {
    lk_gb_port.state = LK_GB_IDLE;
    SC = 0;
}

static lk_u8 is_under_way(void) {
    return lk_gb_port.state == LK_GB_ARMED || lk_gb_port.state == LK_GB_ACTIVE;
}

lk_u8 lk_gb_poll(void) {
    if (is_under_way() && BYTE_HAS_ENDED()) {
        lk_gb_port.received = SB;
        lk_gb_port.state = LK_GB_COMPLETE;
    }
    return lk_gb_port.state;
}

/* The byte may have ended just now, with its interrupt still to come. */
lk_u8 lk_gb_tick(void) {
    lk_gb_poll();
    if (is_under_way() && TICK_IS_THE_LAST()) {
        SC = 0;
        lk_gb_port.state = LK_GB_TIMED_OUT;
    }
    return lk_gb_port.state;
}
