/* Reads an option's value piece by piece. A call that fails leaves the text where it was. */
#ifndef RUNNER_SCANNER_H
#define RUNNER_SCANNER_H

#include <stddef.h>
#include <stdint.h>

struct word {
    const char *text; /* null ends a list */
    unsigned value;
};

bool scan_character(const char **text, char wanted);
bool scan_number(const char **text, int base, uint64_t least, uint64_t most, uint64_t *number);

/* Takes one of `words`, in any letter case, if a ':', a '+' or the end follows it. */
bool scan_word(const char **text, const struct word *words, unsigned *value);

#endif
