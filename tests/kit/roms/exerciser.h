/* A program that uses the kit and checks all that it is given. It is the same on every console.
 *
 * With a setting of 0 it plays lockstep, with inputs that follow from the settings and the step, so
 * that each console knows what the others' should be. Any other setting is a payload size, and it
 * sends such a packet in every frame. */
#ifndef TESTS_KIT_ROMS_EXERCISER_H
#define TESTS_KIT_ROMS_EXERCISER_H

#include <stdint.h>

#define LOCKSTEP 0
/* Added to a Game Boy's setting. Both make its timer half as fast. */
#define HALF_RATE 0x40    /* it runs in every second frame */
#define DOUBLE_SPEED 0x80 /* it is a Color, at double speed */
#define SETTINGS_SIZE 6   /* more than a packet holds */

/* What it does while a button is held. */
#define STAY_OFF_LINK 0x04 /* Select; it says goodbye if it was on */
#define GO_WRONG 0x02      /* B: its game takes a turn of its own */
#define RESTART 0x08       /* Start */
#define CHANGE_MATCH 0x20  /* Left: as if its cable had come from another match */
#define COUNT_SPARE 0x10   /* Right: it counts in place of sleeping */
#define FORCE_HOST 0x40    /* Up, as it opens */
#define FORCE_GUEST 0x80   /* Down */

#define GB_REPORT 0xD000
#define GBA_REPORT 0x02000000

struct report {
    uint16_t steps; /* or packets received */
    uint16_t wrong;
    uint16_t refused; /* packets that lk_send() did not take */
    uint16_t spare;   /* how far it counted in the last frame */
    uint8_t frames;
    uint8_t status;
    uint8_t statuses_seen; /* a bit for each lk_status */
    uint8_t starts;
    uint8_t state;
    uint8_t player;
    uint8_t players;
    uint8_t damaged;
    uint8_t settings[SETTINGS_SIZE];
};

/* The report starts as zeros. */
void exercise(struct report *report, uint8_t setting, uint8_t buttons);

#endif
