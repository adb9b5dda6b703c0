/* Times the Advance's serial interrupt. It takes all four timers, IE and IF, and leaves IME off. */
#ifndef PROBES_GBA_STOPWATCH_H
#define PROBES_GBA_STOPWATCH_H

#include <stdint.h>

#define NO_INTERRUPT (-1)

/* Writes SIOCNT. Returns the cycles until the interrupt, or NO_INTERRUPT after 30 ms. */
int32_t time_transfer(uint16_t siocnt);

void sleep_for(uint16_t cycles);

#endif
