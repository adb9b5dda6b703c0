#include "demo/gba_link.h"

#include "demo/demo.h"
#include "gba/hardware.h"

/* The tag keeps a word from being FFFF, which is what an empty place reads as. */
#define TAG_MASK 0xC0C0
#define TAG 0x4080
#define PATIENCE 8 /* frames of silence before the link counts as lost */

static volatile uint16_t words[MAX_PLAYERS];
static volatile uint8_t self;
static volatile uint8_t fresh_for;

void link_start(void) {
    RCNT = 0;
    SIOCNT = SIOCNT_MULTIPLAYER | SIOCNT_115200 | SIOCNT_IRQ;
}

void link_on_transfer(void) {
    if (SIOCNT & SIOCNT_ERROR) {
        return;
    }
    self = (SIOCNT & SIOCNT_ID) >> SIOCNT_ID_SHIFT;
    for (int i = 0; i < MAX_PLAYERS; i++) {
        words[i] = SIOMULTI[i];
    }
    fresh_for = PATIENCE;
}

void link_update(const struct marker *own, struct room *room) {
    room->self = self;
    room->present = 0;
    for (uint8_t i = 0; i < MAX_PLAYERS && fresh_for; i++) {
        uint16_t word = words[i];
        if (i != self && (word & TAG_MASK) == TAG) {
            room->present |= (uint8_t)(1 << i);
            room->markers[i].x = (uint8_t)(word & ~TAG_MASK);
            room->markers[i].y = (uint8_t)((word & ~TAG_MASK) >> 8);
        }
    }
    if (fresh_for) {
        fresh_for--;
    }
    SIOMLT_SEND = (uint16_t)(TAG | own->y << 8 | own->x);
    /* SI means "child" only between transfers. */
    if ((SIOCNT & (SIOCNT_SI | SIOCNT_SD | SIOCNT_BUSY)) == SIOCNT_SD) {
        SIOCNT |= SIOCNT_BUSY;
    }
}
