#include "lk_gb.h"

#define SB (*(volatile lk_u8 *)0xFF01)
#define SC (*(volatile lk_u8 *)0xFF02)
#define SC_START 0x80
#define SC_INTERNAL_CLOCK 0x01

volatile struct lk_gb_port lk_gb_port;

/* Handlers leave an idle port alone, so the state is the first thing written and the last. */
void lk_gb_listen(lk_u8 byte, lk_u8 ticks) {
    lk_gb_port.state = LK_GB_IDLE;
    SB = byte;
    SC = SC_START;
    lk_gb_port.deadline = (lk_u8)(lk_gb_port.now + ticks);
    lk_gb_port.state = LK_GB_ARMED;
}

void lk_gb_clock(lk_u8 byte, lk_u8 ticks) {
    lk_gb_port.state = LK_GB_IDLE;
    SB = byte;
    SC = SC_START | SC_INTERNAL_CLOCK;
    lk_gb_port.deadline = (lk_u8)(lk_gb_port.now + ticks);
    lk_gb_port.state = LK_GB_ACTIVE;
}

void lk_gb_stop(void) {
    lk_gb_port.state = LK_GB_IDLE;
    SC = 0;
}

lk_u8 lk_gb_poll(void) {
    lk_u8 state = lk_gb_port.state;
    if ((state != LK_GB_ARMED && state != LK_GB_ACTIVE) || (SC & SC_START)) {
        return state;
    }
    lk_gb_port.received = SB;
    lk_gb_port.state = LK_GB_COMPLETE;
    return LK_GB_COMPLETE;
}

lk_u8 lk_gb_tick(void) {
    lk_u8 state = lk_gb_port.state;
    lk_u8 now = ++lk_gb_port.now;
    if ((state != LK_GB_ARMED && state != LK_GB_ACTIVE) || !LK_IS_DUE(now, lk_gb_port.deadline)) {
        return state;
    }
    /* The byte may have ended just now, with its interrupt still to come. */
    if (lk_gb_poll() == LK_GB_COMPLETE) {
        return LK_GB_COMPLETE;
    }
    SC = 0;
    lk_gb_port.state = LK_GB_TIMED_OUT;
    return LK_GB_TIMED_OUT;
}
