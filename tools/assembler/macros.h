/* The macros defined so far in a pass, and their expansion. */
#ifndef ASSEMBLER_MACROS_H
#define ASSEMBLER_MACROS_H

#include "reader.h"

struct macros {
    void *tree;
};

/* Takes the body from the reader. `parameters` is the rest of the `macro` line. */
bool macros_define(struct macros *macros, struct reader *reader, struct text name,
                   struct text parameters);
const struct macro *macros_find(const struct macros *macros, struct text name);
void macros_clear(struct macros *macros);

/* Has the reader go on with the macro's body. `arguments` is the rest of the calling line. */
bool macro_call(const struct macro *macro, struct reader *reader, struct text arguments);

#endif
