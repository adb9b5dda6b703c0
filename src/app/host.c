#include "app/host.h"

#include <signal.h>
#include <time.h>

#define NANOSECONDS 1e9

static volatile sig_atomic_t stop_wanted;

double host_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

void host_sleep_until(double seconds) {
    struct timespec until = {.tv_sec = (time_t)seconds};
    until.tv_nsec = (long)((seconds - (double)until.tv_sec) * NANOSECONDS);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

static void request_stop(int number) {
    (void)number;
    stop_wanted = true;
}

void host_catch_stop_signals(void) {
    signal(SIGINT, request_stop);
    signal(SIGTERM, request_stop);
    signal(SIGHUP, request_stop);
    /* These then show as failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool host_wants_stop(void) {
    return stop_wanted;
}
