#include "base/failure.h"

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

/* The size of the UTF-8 character at `text`; or 0 if it is malformed, or one that XML forbids. */
static size_t printable_size(const unsigned char *text) {
    static const unsigned long least[] = {0, ' ', 0xA0, 0x800, 0x10000};
    size_t size = *text < 0x80 ? 1 : *text < 0xC0 ? 0 : *text < 0xE0 ? 2 : *text < 0xF0 ? 3 : 4;
    unsigned long code = size > 1 ? *text & 0xFFU >> size : *text;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    bool is_no_character = code == 0x7F || code == 0xFFFE || code == 0xFFFF || code > 0x10FFFF;
    return code < least[size] || is_surrogate || is_no_character ? 0 : size;
}

void make_printable(char *text) {
    while (*text) {
        size_t size = printable_size((const unsigned char *)text);
        if (size == 0) {
            *text = '?';
        }
        text += size;
    }
}
