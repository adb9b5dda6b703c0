/* The Game Boy's driver, in two layers: single bytes (lk_gb_port.c), and the pipe on top of them
 * (lk_gb_pipe.c). A game that uses the session only calls the two handlers.
 *
 *           listen                eight clocks
 *   IDLE --+-------> ARMED  --+--------------> COMPLETE
 *          +-------> ACTIVE --+--------------> TIMED_OUT
 *           clock                 deadline
 *
 * COMPLETE says nothing of who was there: with no cable, a console that clocks a byte reads FF. */
#ifndef LK_GB_H
#define LK_GB_H

#include "lk_config.h"

/* Call these from the serial interrupt, and from a timer's. They must not interrupt each other. */
void lk_gb_on_serial(void);
void lk_gb_on_timer(void);

/* One byte crosses in each tick of that timer. These give a tick every 5,376 clocks. */
#define LK_GB_TAC 0x07
#define LK_GB_TMA 0xEB /* 21 counts of 256 clocks */
/* Half as often: for a Color at double speed, or a game that updates in every second frame. */
#define LK_GB_SLOW_TMA 0xD6

/* The least time from the end of a byte to the start of the next, in counts of DIV (256 clocks).
 * A tick that comes sooner, because the one before was late, is left out. */
#ifndef LK_GB_GAP
#define LK_GB_GAP 2
#endif

enum lk_gb_state { LK_GB_IDLE, LK_GB_ARMED, LK_GB_ACTIVE, LK_GB_COMPLETE, LK_GB_TIMED_OUT };

struct lk_gb_port {
    lk_u8 state;    /* an lk_gb_state */
    lk_u8 received; /* once COMPLETE */
    lk_u8 ticks_left;
};
extern volatile struct lk_gb_port lk_gb_port;

/* Each begins a byte that may take 1 to 255 ticks, on the other console's clock or on ours. The
 * main loop may call them, and read the port's state, with interrupts on. */
void lk_gb_listen(lk_u8 byte, lk_u8 ticks);
void lk_gb_clock(lk_u8 byte, lk_u8 ticks);

/* Clears SC, as a timeout does too. That stops the clock and forgets the bits so far, so the next
 * byte starts from its first. SB is left half shifted, and no interrupt follows. */
void lk_gb_stop(void);

/* Both return the state. Call them from the two handlers, or both from the main loop. */
lk_u8 lk_gb_poll(void);
lk_u8 lk_gb_tick(void);

#endif
