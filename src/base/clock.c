#include "base/clock.h"

#include <stddef.h>

constexpr double NANOSECONDS = 1e9;
constexpr double LONGEST_CATCH_UP = 0.1;

double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / NANOSECONDS;
}

struct timespec clock_timespec(double seconds) {
    time_t whole = (time_t)seconds;
    return (struct timespec){whole, (long)((seconds - (double)whole) * NANOSECONDS)};
}

void clock_sleep_until(double seconds) {
    struct timespec until = clock_timespec(seconds);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, nullptr);
}

double clock_next_frame(double due, double period) {
    double now = clock_seconds();
    return (due < now - LONGEST_CATCH_UP ? now : due) + period;
}
