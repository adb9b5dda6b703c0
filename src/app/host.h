/* Time and signals of the machine that we run on. Nothing emulated may see these. */
#ifndef APP_HOST_H
#define APP_HOST_H

#include <stdbool.h>

double host_seconds(void);
void host_sleep_until(double seconds);

/* Turns Ctrl-C, a kill and a closed terminal into a request, so that saves still get written. */
void host_catch_stop_signals(void);
bool host_wants_stop(void);

#endif
