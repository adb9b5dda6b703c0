#include "lk_gba.h"

#define VCOUNT (*(volatile lk_u16 *)0x04000006)
#define SIOMULTI ((volatile lk_u16 *)0x04000120)
#define SIOCNT (*(volatile lk_u16 *)0x04000128)
#define SIOMLT_SEND (*(volatile lk_u16 *)0x0400012A)
#define RCNT (*(volatile lk_u16 *)0x04000134)

#define SIOCNT_SI 0x0004
#define SIOCNT_SD 0x0008
#define SIOCNT_ID 0x0030
#define SIOCNT_ID_SHIFT 4
#define SIOCNT_ERROR 0x0040
#define SIOCNT_BUSY 0x0080
#define SIOCNT_MULTIPLAYER 0x2000
#define SIOCNT_IRQ 0x4000
#define RCNT_GENERAL_PURPOSE 0x8000

#define LAST_LINE 227
#define LONG_AGO 0xFF

volatile struct lk_gba_port lk_gba_port;

/* Leaving the mode for a moment ends a transfer that is stuck. */
static void reset(void) {
    RCNT = RCNT_GENERAL_PURPOSE;
    SIOCNT = lk_gba_port.control;
    RCNT = 0;
}

void lk_gba_open(lk_u8 rate) {
    lk_gba_port.state = LK_GBA_IDLE;
    lk_gba_port.control = (lk_u16)(SIOCNT_MULTIPLAYER | SIOCNT_IRQ | rate);
    lk_gba_port.ended_on_line = LONG_AGO;
    reset();
}

void lk_gba_begin(lk_u16 word, lk_u8 ticks) {
    lk_gba_port.state = LK_GBA_IDLE;
    SIOMLT_SEND = word;
    lk_gba_port.word = word;
    lk_gba_port.ticks_left = ticks;
    lk_gba_port.state = LK_GBA_WAITING;
}

/* SI gives the role only while SD is high and no transfer is under way.
 *
 * A child sets the busy bit too. That starts nothing, but the bit then stays set until a transfer
 * ends, so the words of the round before are never taken for this one's. */
static void join_round(lk_u8 may_start) {
    lk_u16 status = SIOCNT;
    lk_u8 is_parent = !(status & SIOCNT_SI);
    if ((status & (SIOCNT_SD | SIOCNT_BUSY)) == SIOCNT_SD && (may_start || !is_parent)) {
        lk_gba_port.is_parent = is_parent;
        lk_gba_port.state = LK_GBA_RUNNING;
        SIOCNT = lk_gba_port.control | SIOCNT_BUSY;
    }
}

lk_u8 lk_gba_poll(void) {
    if (lk_gba_port.state == LK_GBA_WAITING) {
        join_round(0);
    } else if (lk_gba_port.state == LK_GBA_RUNNING && !(SIOCNT & SIOCNT_BUSY)) {
        lk_gba_port.ended_on_line = (lk_u8)VCOUNT;
        lk_gba_port.state = LK_GBA_FINISHED;
    }
    return lk_gba_port.state;
}

/* A whole line of the screen, 1,232 clocks, covers the manual's margin of 600. It only runs short
 * when a tick was late. */
static lk_u8 margin_has_passed(void) {
    lk_u8 line = (lk_u8)VCOUNT;
    lk_u8 ended = lk_gba_port.ended_on_line;
    lk_gba_port.ended_on_line = LONG_AGO;
    return line != ended && (line ? line - 1 : LAST_LINE) != ended;
}

lk_u8 lk_gba_tick(void) {
    lk_u8 state = lk_gba_poll();
    if (state != LK_GBA_WAITING && state != LK_GBA_RUNNING) {
        return state;
    }
    if (!--lk_gba_port.ticks_left) {
        reset();
        lk_gba_port.state = LK_GBA_TIMED_OUT;
    } else if (state == LK_GBA_WAITING && margin_has_passed()) {
        join_round(1);
    }
    return lk_gba_port.state;
}

lk_u8 lk_gba_accept(lk_u16 words[LK_GBA_SEATS]) {
    lk_u16 found[LK_GBA_SEATS];
    lk_u16 status;
    lk_u8 id;
    lk_u8 seat;
    if (lk_gba_port.state != LK_GBA_FINISHED) {
        return lk_gba_port.state;
    }
    for (seat = 0; seat < LK_GBA_SEATS; seat++) {
        found[seat] = SIOMULTI[seat];
    }
    /* Read last: if the next round has begun, it has wiped the words. */
    status = SIOCNT;
    id = (lk_u8)((status & SIOCNT_ID) >> SIOCNT_ID_SHIFT);
    if ((status & (SIOCNT_ERROR | SIOCNT_BUSY)) == SIOCNT_ERROR) {
        lk_gba_port.state = LK_GBA_HARDWARE_ERROR;
    } else if ((status & SIOCNT_BUSY) || (id == 0) != lk_gba_port.is_parent ||
               found[id] != lk_gba_port.word) {
        lk_gba_port.state = LK_GBA_REJECTED;
    } else {
        for (seat = 0; seat < LK_GBA_SEATS; seat++) {
            words[seat] = found[seat];
        }
        lk_gba_port.id = id;
        lk_gba_port.state = LK_GBA_ACCEPTED;
    }
    return lk_gba_port.state;
}
