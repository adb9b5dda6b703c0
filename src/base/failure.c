#include "base/failure.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>

void failure_set(struct failure *failure, enum exit_status status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->message, sizeof failure->message, format, arguments);
    va_end(arguments);
    make_printable(failure->message);
    failure->status = status;
}

int failure_report(const struct failure *failure) {
    if (*failure->message) {
        fprintf(stderr, "linkcable: %s\n", failure->message);
    }
    return (int)failure->status;
}

void make_printable(char *text) {
    for (; *text; text++) {
        bool is_upper_control = text[0] == '\xC2' && (text[1] & 0xE0) == 0x80; /* in UTF-8 */
        if (iscntrl((unsigned char)*text) || is_upper_control) {
            text[0] = text[is_upper_control] = '?';
        }
    }
}
