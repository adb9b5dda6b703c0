/* What is wrong with a source, as one `file:line: message`.
 *
 * Until the layout has settled, a value may be wrong only for the time being. So a pass goes on
 * after anything short of BAD_SOURCE, and keeps the first problem of the gravest kind. */
#ifndef ASSEMBLER_PROBLEMS_H
#define ASSEMBLER_PROBLEMS_H

#include "base/failure.h"
#include "text.h"

#include <stdint.h>

/* Each kind can be a mere effect of those after it. */
enum gravity { NO_PROBLEM, BAD_VALUE, CIRCULAR_SYMBOL, MISSING_SYMBOL, BAD_SOURCE };

struct place {
    const char *path;
    unsigned line; /* 0 on the command line */
};

struct problems {
    struct place place;      /* of the line in hand */
    struct place macro_call; /* the outermost that led to it; no path if none did */
    enum gravity gravity;
    struct failure *failure;
};

struct range {
    int64_t least;
    int64_t most;
    const char *name;
    const char *advice;
};

[[gnu::format(printf, 3, 4)]] void problem_note(struct problems *problems, enum gravity gravity,
                                                const char *format, ...);

/* Is false, so that a function can give up with `return REFUSE(...)`. */
#define REFUSE(problems, ...) (problem_note(problems, BAD_SOURCE, __VA_ARGS__), false)

/* Notes that the next token of `rest` is not `wanted`, which is a phrase such as "a name". */
void problem_note_unexpected(struct problems *problems, struct text rest, const char *wanted);
#define REFUSE_TOKEN(problems, rest, wanted)                                                       \
    (problem_note_unexpected(problems, rest, wanted), false)

/* Refuses any token that is left. */
bool expect_end(struct problems *problems, struct text rest);

static inline bool range_holds(const struct range *range, int64_t value) {
    return value >= range->least && value <= range->most;
}

/* Notes a BAD_VALUE if the value is outside. */
bool check_range(struct problems *problems, const struct range *range, int64_t value);

#endif
