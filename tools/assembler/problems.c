#include "problems.h"

#include "base/memory.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_MESSAGE = 1024 };

static char *describe_place(struct place place) {
    return place.line ? format_text("%s:%u", place.path, place.line)
                      : format_text("-D %s", place.path);
}

void problem_note(struct problems *problems, enum gravity gravity, const char *format, ...) {
    if (gravity <= problems->gravity) {
        return;
    }
    problems->gravity = gravity;
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);

    char *place = describe_place(problems->place);
    if (problems->macro_call.path) {
        failure_set(problems->failure, EXIT_BAD_INPUT, "%s: %s (in a macro called at %s:%u)", place,
                    message, problems->macro_call.path, problems->macro_call.line);
    } else {
        failure_set(problems->failure, EXIT_BAD_INPUT, "%s: %s", place, message);
    }
    free(place);
}

void problem_note_unexpected(struct problems *problems, struct text rest, const char *wanted) {
    struct text token = peek_token(rest);
    if (text_is_empty(token)) {
        problem_note(problems, BAD_SOURCE, "something is missing; add %s", wanted);
    } else {
        problem_note(problems, BAD_SOURCE, "'%.*s' is out of place; write %s there", SHOWN(token),
                     wanted);
    }
}

bool expect_end(struct problems *problems, struct text rest) {
    struct text token = peek_token(rest);
    return text_is_empty(token) ||
           REFUSE(problems, "'%.*s' is left over; remove it, or add what is missing before it",
                  SHOWN(token));
}

bool check_range(struct problems *problems, const struct range *range, int64_t value) {
    if (!range_holds(range, value)) {
        problem_note(problems, BAD_VALUE,
                     "%s must be %" PRId64 " to %" PRId64 ", not %" PRId64 "; %s", range->name,
                     range->least, range->most, value, range->advice);
    }
    return range_holds(range, value);
}
