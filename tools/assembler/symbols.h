/* Labels and constants. One that a pass has yet to reach has its value from the pass before.
 *
 * A `.local` name belongs to a numbered scope: the stretch after an ordinary label, or one
 * expansion of a macro. Written as `.local@7`, it belongs to scope 7 wherever it stands, which is
 * how a macro's argument keeps the meaning that it had at the call. */
#ifndef ASSEMBLER_SYMBOLS_H
#define ASSEMBLER_SYMBOLS_H

#include "base/memory.h"
#include "problems.h"

struct value {
    int64_t number; /* 0 unless known */
    bool is_known;
};

struct symbols {
    struct problems *problems;
    void *tree;
    unsigned pass;
    size_t defined;             /* in this pass */
    size_t defined_before;      /* in the pass before */
    bool has_changed;           /* in this pass */
    const struct symbol *mover; /* the first to change, in the last pass that changed any */
};

void symbols_begin_pass(struct symbols *symbols, unsigned pass);
void symbols_free(struct symbols *symbols);

bool symbols_define(struct symbols *symbols, struct text name, unsigned scope, struct value value);
struct value symbols_look_up(struct symbols *symbols, struct text name, unsigned scope);

/* Appends a line with the value in hex and the name, for each that is not local. */
void symbols_list(const struct symbols *symbols, struct buffer *listing);

/* Whether this pass defined just what the one before did. */
bool symbols_have_settled(const struct symbols *symbols);
void symbols_note_unsettled(struct symbols *symbols);

#endif
