/* Timer 0, as a source of interrupts. */
#ifndef GBA_TIMER_H
#define GBA_TIMER_H

#include "gba/hardware.h"

#define TIMER_IRQ 0x0040
#define INTERRUPT_TIMER0 0x0008

static inline void start_timer(uint16_t period_in_clocks) {
    TM0CNT_L = (uint16_t)-period_in_clocks;
    TM0CNT_H = TIMER_ENABLE | TIMER_IRQ;
}

#endif
