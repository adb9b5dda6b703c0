/* One run of one Lua scenario, in a process of its own. docs/scenarios.md has the language. */
#ifndef APP_LAB_SCENARIO_H
#define APP_LAB_SCENARIO_H

#include "app/arguments.h"

/* What slows a run down, and so is left off until a scenario turns out to use it. */
enum scenario_need { NEEDS_PICTURES = 1 << 0, NEEDS_PRINTS = 1 << 1 };

struct scenario_plan {
    const char *path;
    const struct request *request; /* its options override the scenario's */
    bool is_swept;
    uint32_t phase; /* if swept */
    unsigned needs;
    unsigned seconds;
    /* If set, the run ends after `evidence_frame` frames, and leaves files whose names begin so. */
    const char *evidence;
    uint64_t evidence_frame;
};

enum scenario_verdict {
    SCENARIO_DIED, /* it never got to say */
    SCENARIO_PASSED,
    SCENARIO_FAILED,
    SCENARIO_STOPPED,
    SCENARIO_UNUSABLE,
    SCENARIO_NEEDS_MORE /* run it again, with `needs` */
};

struct scenario_outcome {
    enum scenario_verdict verdict;
    unsigned needs;
    uint64_t frames; /* of all the games that it started */
    char message[sizeof(struct failure)];
};

/* Fills in the outcome, and ends the process. */
[[noreturn]] void scenario_run(const struct scenario_plan *plan, struct scenario_outcome *outcome);

#endif
