/* The lines that are neither instructions nor calls of macros. */
#ifndef ASSEMBLER_DIRECTIVES_H
#define ASSEMBLER_DIRECTIVES_H

#include "assembly.h"

struct directive {
    const char *name;
    bool (*obey)(struct assembly *assembly, struct text rest);
};

/* Gives null if the word is not a directive. */
const struct directive *find_directive(struct text word);

#endif
