/* What tests expect of a command. */
#ifndef TESTS_SUPPORT_OUTCOMES_H
#define TESTS_SUPPORT_OUTCOMES_H

#include "support/check.h"
#include "support/files.h"

#include <string.h>

static inline void check_refused(const struct outcome *run, const char *words) {
    if (run->status != EXIT_BAD_INPUT || !strstr(run->errors, words)) {
        fail_msg("status %d, and no '%s' in:\n%s%s", run->status, words, run->output, run->errors);
    }
}

static inline void check_prints(const struct outcome *run, const char *words) {
    if (run->status != EXIT_DONE || !strstr(run->output, words)) {
        fail_msg("status %d, and no '%s' in:\n%s%s", run->status, words, run->output, run->errors);
    }
}

#endif
