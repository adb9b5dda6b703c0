/* The runs that one `linkcable test` makes, and what became of them. */
#ifndef APP_LAB_SUITE_H
#define APP_LAB_SUITE_H

#include "app/lab/pool.h"

struct suite_run {
    const char *path;
    uint32_t phase; /* in a sweep */
    bool is_done;
    bool is_skipped; /* its scenario had proved unusable */
    struct job_result result;
    char *evidence; /* how its files' names begin, or null */
};

struct suite {
    const struct request *request;
    size_t phases; /* runs for each scenario, which lie together */
    size_t count;
    struct suite_run *runs;
};

static inline bool suite_run_has_failed(const struct suite_run *run) {
    return !run->is_skipped && run->result.verdict != SCENARIO_PASSED;
}

/* results.c */
void results_print_run(const struct suite *suite, size_t index);
bool results_write_junit(const struct suite *suite, const char *path, struct failure *failure);

#endif
