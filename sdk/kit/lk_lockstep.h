/* Input lockstep: every console runs the whole game, and only the pads cross the cable.
 *
 *   switch (lk_lockstep_update(pad, checksum_of(&game))) {
 *   case LK_START: set_up(&game, lk_lockstep.settings, lk_lockstep.players); break;
 *   case LK_STEP:  advance(&game, lk_lockstep.inputs); break;
 *   default:       leave the game as it is, and say why
 *   }
 *
 * A pad takes effect two steps after it was read. Lockstep takes over the session's packets. */
#ifndef LK_LOCKSTEP_H
#define LK_LOCKSTEP_H

#include "lk_session.h"

#if LK_INPUT_SIZE == 1
typedef lk_u8 lk_input;
#else
typedef lk_u16 lk_input;
#endif

#define LK_DELAY 2
#define LK_LOCKSTEP_PAYLOAD (4 + (LK_DELAY + 1) * LK_INPUT_SIZE)
#define LK_STEPS_KEPT 16

enum lk_status {
    LK_GATHERING,    /* there is no match yet */
    LK_INCOMPATIBLE, /* nor can there be: the session is in LK_MISMATCH */
    LK_START,        /* once: set the game up from the settings; this is step 0 */
    LK_STEP,         /* advance the game by the inputs */
    LK_WAIT,         /* someone's input is late */
    LK_CABLE_LOST,   /* someone is gone; the match goes on if they come back */
    LK_DESYNC,       /* the checksums differed; the match stands still until it is restarted */
    LK_RESTARTED     /* once: someone restarted or joined, so the match is over */
};

struct lk_lockstep {
    /* For the game to read, from LK_START on. */
    lk_u16 step; /* the next to be taken */
    lk_u8 player;
    lk_u8 players;
    lk_input inputs[LK_MAX_PLAYERS];
    const lk_u8 *settings; /* the host's */

    /* The kit's own. */
    const lk_u8 *own_settings;
    lk_u8 terms_size;
    lk_u8 terms[1 + LK_MAX_SETTINGS]; /* a number for the match, and then the settings */
    lk_u16 key;                       /* their check, which goes into that of every step */
    lk_u8 missing_chunks;
    lk_u8 next_chunk;
    lk_u8 everyone;
    lk_u8 has_started;
    lk_u8 has_ended;
    lk_u8 is_desynced;
    lk_u8 has_read_pad;
    lk_u8 resend_is_due;
    lk_u8 strange_packets;
    lk_u8 known[LK_STEPS_KEPT]; /* a bit for each player's input, and one for the checksum */
    lk_u8 checksums[LK_STEPS_KEPT];
    lk_input history[LK_MAX_PLAYERS * LK_STEPS_KEPT];
};
extern struct lk_lockstep lk_lockstep;

/* Opens the session too. The host reads `settings` whenever it offers a match, so they must stay
 * in place. Returns 0, and does nothing, if their size is over LK_MAX_SETTINGS. */
lk_u8 lk_lockstep_open(const void *settings, lk_u8 size, lk_u16 seed);

/* Call once a frame, in place of lk_update(), with a checksum of the game as it now is. Returns an
 * lk_status. */
lk_u8 lk_lockstep_update(lk_input pad, lk_u8 checksum);

/* Ends the match for everyone. Those who are linked then gather for a new one. */
void lk_lockstep_restart(void);

#endif
