/* The time of the machine that we run on, in seconds. Nothing emulated may see it. */
#ifndef BASE_CLOCK_H
#define BASE_CLOCK_H

#include <time.h>

double clock_seconds(void);
void clock_sleep_until(double seconds);
struct timespec clock_timespec(double seconds);

/* When the frame after the one that was `due` is. After a long stall, play goes on from the present
 * rather than racing to catch up. */
double clock_next_frame(double due, double period);

#endif
