/* The Advance's driver, in two layers: single rounds of multiplayer mode (lk_gba_port.c), and the
 * pipe on top of them (lk_gba_pipe.c). A game that uses the session only calls the two handlers.
 *
 *        begin           SD high            busy clears            accept   +--> ACCEPTED
 *   IDLE -----> WAITING --------> RUNNING -------------> FINISHED ----------+--> HARDWARE_ERROR
 *                  +-----------------+--> TIMED_OUT                         +--> REJECTED
 *
 * An empty seat reads FFFF, and so does a unit that sent FFFF. A round cannot tell who is there. */
#ifndef LK_GBA_H
#define LK_GBA_H

#include "lk_config.h"

/* Call these from the serial interrupt, and from a timer's. They must not interrupt each other. */
void lk_gba_on_serial(void);
void lk_gba_on_timer(void);

/* One round crosses in each tick of that timer. This period, in CPU clocks, gives ten a frame. The
 * shortest has room for four words, the manual's margin, and the handlers. */
#define LK_GBA_PERIOD 28000
#define LK_GBA_SHORTEST_PERIOD 18000

#define LK_GBA_SEATS 4

enum lk_gba_rate { LK_GBA_9600, LK_GBA_38400, LK_GBA_57600, LK_GBA_115200 };

enum lk_gba_state {
    LK_GBA_IDLE,
    LK_GBA_WAITING, /* for every unit to be in multiplayer mode, or for the parent's tick */
    LK_GBA_RUNNING,
    LK_GBA_FINISHED,       /* the transfer has ended, and nothing has been checked */
    LK_GBA_ACCEPTED,       /* the words have been delivered */
    LK_GBA_HARDWARE_ERROR, /* SIOCNT's error flag was set */
    LK_GBA_REJECTED, /* it was not, but the id or our own word is wrong, or we read too late */
    LK_GBA_TIMED_OUT /* the port has been reset; the hardware reported nothing */
};

struct lk_gba_port {
    lk_u8 state;      /* an lk_gba_state */
    lk_u8 is_parent;  /* from RUNNING on */
    lk_u8 id;         /* of the last round that was accepted */
    lk_u8 ticks_left; /* a deadline counts down, so there is no clock to wrap */
    lk_u8 ended_on_line;
    lk_u16 control;
    lk_u16 word;
};
extern volatile struct lk_gba_port lk_gba_port;

/* Enters multiplayer mode at an lk_gba_rate. To poll, leave the interrupt out of IE. */
void lk_gba_open(lk_u8 rate);

/* Begins a round that may take 1 to 255 ticks. */
void lk_gba_begin(lk_u16 word, lk_u8 ticks);

/* These return the state. Call them from the two handlers, or all from the main loop. A parent
 * starts only on a tick, and never within 600 clocks of the last round. */
lk_u8 lk_gba_poll(void);
lk_u8 lk_gba_tick(void);
/* Checks a round that has FINISHED. Only if it is ACCEPTED are the words written. */
lk_u8 lk_gba_accept(lk_u16 words[LK_GBA_SEATS]);

#endif
