/* The benchmark's three tables. All times are CPU time. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "support/session.h"

#include <time.h>

enum { MOST_CORES = 8, SHOWN = OUTPUT_PICTURE | OUTPUT_SOUND };

struct workload {
    const char *arguments; /* the ROM comes first */
    const char *remark;
    bool suits_lockstep;
    bool goes_through_interfaces;
};

static inline double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline double time_frames(struct session *session, uint64_t frames, unsigned outputs) {
    double start = cpu_seconds();
    session_run(session, frames, outputs);
    return cpu_seconds() - start;
}

void games_print_heading(void);
/* `cores` ends with null. */
void games_measure(const struct workload *workload, char *const cores[]);

void interfaces_print_heading(void);
void interfaces_measure(const struct workload *workload);

void library_measure(void);

#endif
