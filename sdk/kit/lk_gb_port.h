/* The steps of the Game Boy's state machine, as macros, for handlers that cannot afford calls. */
#ifndef LK_GB_PORT_H
#define LK_GB_PORT_H

#include "lk_gb.h"

#define SB (*(volatile lk_u8 *)0xFF01)
#define SC (*(volatile lk_u8 *)0xFF02)
#define DIV (*(volatile lk_u8 *)0xFF04)
#define SC_START 0x80
#define SC_INTERNAL_CLOCK 0x01

/* Handlers leave an idle port alone, so the state is written last. */
#define BEGIN_BYTE(new_state, byte, ticks)                                                         \
    do {                                                                                           \
        SB = (byte);                                                                               \
        SC = (new_state) == LK_GB_ACTIVE ? SC_START | SC_INTERNAL_CLOCK : SC_START;                \
        lk_gb_port.ticks_left = (ticks);                                                           \
        lk_gb_port.state = (new_state);                                                            \
    } while (0)

#define BYTE_HAS_ENDED() (!(SC & SC_START))
/* A deadline counts down, so there is no clock to wrap. */
#define TICK_IS_THE_LAST() (!--lk_gb_port.ticks_left)

#endif
