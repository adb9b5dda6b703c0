/* A stretch of source text, and the lines, tokens and list items that can be taken off its front.
 *
 * A token is a word (a name or number, with any prime after it), a quoted string or character, or
 * an operator. A comment counts as the end of the text. */
#ifndef ASSEMBLER_TEXT_H
#define ASSEMBLER_TEXT_H

#include <stddef.h>

struct text {
    const char *start;
    const char *end;
};

/* The arguments for a "%.*s" in a message, cut so that the advice after them still shows. */
#define SHOWN(text) (text_length(text) < 80 ? (int)text_length(text) : 80), (text).start

static inline size_t text_length(struct text text) {
    return (size_t)(text.end - text.start);
}

static inline bool text_is_empty(struct text text) {
    return text.start == text.end;
}

struct text text_of(const char *string);
int text_compare(struct text text, struct text other);
/* In any letter case. `word` is in lower case. */
bool text_is(struct text text, const char *word);

/* Both give an empty token when none is left. */
struct text take_token(struct text *rest);
struct text peek_token(struct text rest);
/* Takes the next token only if it is `word`. */
bool take_if(struct text *rest, const char *word);

/* Gives the line without its ending. */
struct text take_line(struct text *rest);
/* Takes a name and its colon, and gives the name; or takes nothing and gives an empty text. */
struct text take_label(struct text *rest);
/* Takes all that comes before the next comma. */
struct text take_item(struct text *rest);

bool token_is_name(struct text token);
bool token_is_local_name(struct text token);

#endif
