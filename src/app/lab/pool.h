/* Runs scenarios side by side, each in a process of its own, so that none can harm the rest. */
#ifndef APP_LAB_POOL_H
#define APP_LAB_POOL_H

#include "app/lab/scenario.h"

struct job_result {
    enum scenario_verdict verdict;
    uint64_t frames;
    double seconds;
    char *message; /* these two go to free() */
    char *output;
};

struct pool_client {
    /* False skips the job. A job is planned again after needs_more(). */
    bool (*plan)(struct pool_client *client, size_t job, struct scenario_plan *plan);
    void (*needs_more)(struct pool_client *client, size_t job, unsigned needs);
    /* In any order. */
    void (*take)(struct pool_client *client, size_t job, struct job_result result);
};

bool pool_run(struct pool_client *client, size_t job_count, unsigned at_once,
              struct failure *failure);

#endif
