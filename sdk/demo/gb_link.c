/* The demo's link on the Game Boy.
 *
 * Both consoles listen. Now and then one that has heard nothing clocks a byte itself, and if a
 * listener answers, it keeps the clock and is player 1. Each frame then carries one coordinate
 * each way. Its tag keeps a byte from being 00 or FF, which is what silence sounds like. */
#include "demo/demo.h"
#include "gb/hardware.h"

#define TAG 0xC0
#define TAG_X 0x40
#define TAG_Y 0x80
#define PATIENCE 8 /* frames of silence before the link counts as lost */

static volatile uint8_t clocking;
static volatile uint8_t silent_frames;
static volatile uint8_t heard_tags;
static volatile uint8_t next_tag;
static volatile struct marker mine;
static volatile struct marker theirs;

static void arm(void) {
    next_tag = next_tag == TAG_X ? TAG_Y : TAG_X;
    SB = next_tag | (next_tag == TAG_X ? mine.x : mine.y);
    SC = clocking ? SC_START | SC_INTERNAL_CLOCK : SC_START;
}

void on_serial(void) {
    uint8_t tag = SB & TAG;
    uint8_t value = SB & (uint8_t)~TAG;
    if (tag == TAG_X) {
        theirs.x = value;
    } else if (tag == TAG_Y) {
        theirs.y = value;
    }
    if (tag == TAG_X || tag == TAG_Y) {
        heard_tags |= tag;
        silent_frames = 0;
    } else if (!heard_tags) {
        clocking = 0; /* nobody answered */
    }
    if (!clocking) {
        arm();
    }
}

void link_update(const struct marker *own, struct room *room) {
    mine.x = own->x;
    mine.y = own->y;
    /* Two consoles that time out together would both clock for ever, so DIV varies the wait. */
    if (++silent_frames > PATIENCE + (DIV & 3)) {
        silent_frames = 0;
        heard_tags = 0;
        clocking = 1;
    }
    if (clocking || !(SC & SC_START)) {
        arm();
    }
    room->present = 0;
    if (heard_tags == TAG) {
        room->self = clocking ? 0 : 1;
        room->present = clocking ? 2 : 1;
        room->markers[1 - room->self].x = theirs.x;
        room->markers[1 - room->self].y = theirs.y;
    }
}
