/* Hands out the source line by line, from a stack of passages: files, expansions of macros, and
 * the bodies of `rept` and `if`. It also knows the scope of local names (see symbols.h). */
#ifndef ASSEMBLER_READER_H
#define ASSEMBLER_READER_H

#include "problems.h"
#include "source_files.h"

enum { DEEPEST_NESTING = 256 };

struct passage {
    struct text text;
    struct place start;
};

/* The words around a block. */
struct block_kind {
    const char *opener;
    const char *closer;
    const char *divider; /* may end the block early; null if there is none */
};

struct block {
    struct passage body;
    bool is_divided;
};

struct open_passage {
    struct passage passage;
    struct text unread;
    unsigned next_line;
    int64_t repeats_left;
    bool is_file;
    char *expansion;         /* the text, if it is ours to free */
    struct place macro_call; /* see struct problems */
    unsigned macro_scope;    /* 0 outside macros */
};

struct reader {
    struct problems *problems;
    struct open_passage stack[DEEPEST_NESTING];
    size_t depth;
    unsigned scope_count;
    unsigned label_scope;
    size_t effort; /* of this pass: roughly, the characters read */
};

void reader_begin_pass(struct reader *reader);
void reader_free(struct reader *reader);

/* Each has its text read next. The reader takes `expansion` over, and frees it. */
bool reader_enter_file(struct reader *reader, const struct source_file *file);
bool reader_enter_block(struct reader *reader, struct passage body, int64_t times);
bool reader_enter_macro(struct reader *reader, char *expansion, struct place start);

/* Fails at the end of the source, or with a problem. The line is good until the next call. */
bool reader_next_line(struct reader *reader, struct text *line);
/* Takes the rest of the block that the line in hand opens. */
bool reader_take_block(struct reader *reader, const struct block_kind *kind, struct block *block);

unsigned reader_scope(const struct reader *reader);
void reader_begin_label_scope(struct reader *reader);

#endif
