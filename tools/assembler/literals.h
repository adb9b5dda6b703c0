/* Numbers, characters and strings as they are written. */
#ifndef ASSEMBLER_LITERALS_H
#define ASSEMBLER_LITERALS_H

#include "base/memory.h"
#include "problems.h"

/* A character in single quotes is a number too. */
bool token_is_number(struct text token);
bool read_number(struct problems *problems, struct text token, int64_t *number);

bool token_is_string(struct text token);
/* Replaces `string`. A NUL follows its bytes, and does not count in its size. */
bool take_string(struct problems *problems, struct text *rest, struct buffer *string);

#endif
