/* The session: finds the other consoles, numbers the players, carries packets and notices loss.
 *
 *   OFF --open--> SEARCHING <--> READY <--> LOST        and MISMATCH, from any but OFF
 *
 * Whoever has searched longest is player 0, the host. On the Advance the cable gives the order.
 * A packet may be lost, and about one damaged packet in 256 passes the frame's check; lockstep
 * (lk_lockstep.h) deals with both. */
#ifndef LK_SESSION_H
#define LK_SESSION_H

#include "lk_frame.h"

enum lk_state {
    LK_OFF,
    LK_SEARCHING,
    LK_READY,
    LK_LOST,    /* someone said goodbye, or was silent for 120 frames; the search goes on */
    LK_MISMATCH /* someone has another version or payload size; the search goes on */
};

enum lk_role { LK_HOST, LK_GUEST };

struct lk_packet {
    lk_u8 player;
    lk_u8 payload[LK_MAX_PAYLOAD];
};

struct lk_peer {
    struct lk_parser parser;
    lk_u16 token;
    lk_u16 echo;
    lk_u8 standing;
    lk_u8 silent_frames;
    lk_u8 player;
};

struct lk_session {
    /* For the game to read. The counts wrap. */
    lk_u8 state;    /* an lk_state */
    lk_u8 player;   /* ours, from 0, as of the last time that the session became ready */
    lk_u8 players;  /* likewise */
    lk_u8 meetings; /* how often it has become ready */
    lk_u8 damaged;  /* frames with a wrong check */
    lk_u8 dropped;  /* packets that found the queue full */

    /* The kit's own. */
    lk_u8 payload_size;
    lk_u8 seat;
    lk_u8 sequence;
    lk_u8 burst;
    lk_u8 quiet_frames;
    lk_u8 token_is_frozen;
    lk_u16 token;
    lk_u16 chance;
    lk_u8 queue_in;
    lk_u8 queue_out;
    struct lk_peer peers[LK_LINES];
    struct lk_packet queue[LK_QUEUE_LENGTH];
};
extern struct lk_session lk_session;

/* Opens the port and starts to search. The seed is anything that may differ between consoles.
 * Returns 0, and does nothing, unless the size is from 1 to LK_MAX_PAYLOAD. */
lk_u8 lk_open(lk_u8 payload_size, lk_u16 seed);

/* For a menu that has already asked. If both ask for one lk_role, chance decides. It has no effect
 * on the Advance. */
void lk_force_role(lk_u8 role);

/* Call once a frame, soon after V-blank. The pad only breaks ties. Returns the lk_state. */
lk_u8 lk_update(lk_u8 pad);

/* Returns 0, having sent nothing, if the session is not ready or the cable is behind. */
lk_u8 lk_send(const lk_u8 *payload);

/* The oldest packet that has not been taken, or null. It is good until the next lk_update(). */
const struct lk_packet *lk_receive(void);

/* Says goodbye, which takes the driver up to three more frames. */
void lk_close(void);

#endif
