#include "runner/scanner.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool scan_character(const char **text, char wanted) {
    bool found = **text == wanted;
    *text += found;
    return found;
}

bool scan_number(const char **text, int base, uint64_t least, uint64_t most, uint64_t *number) {
    if (!isxdigit((unsigned char)**text)) {
        return false; /* strtoull() would take a minus sign */
    }
    char *end = nullptr;
    errno = 0;
    uint64_t value = strtoull(*text, &end, base);
    if (end == *text || errno != 0 || value < least || value > most) {
        return false;
    }
    *text = end;
    *number = value;
    return true;
}

bool scan_word(const char **text, const struct word *words, unsigned *value) {
    size_t length = strcspn(*text, ":+");
    for (; words->text; words++) {
        if (strlen(words->text) == length && strncasecmp(*text, words->text, length) == 0) {
            *text += length;
            *value = words->value;
            return true;
        }
    }
    return false;
}
