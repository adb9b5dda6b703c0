/* C's integer expressions, in 64 bits. */
#ifndef ASSEMBLER_EXPRESSION_H
#define ASSEMBLER_EXPRESSION_H

#include "assembly.h"

/* Takes tokens for as long as they continue the expression. Fails only if it is badly formed: a
 * symbol with no value yet makes the result unknown. */
bool take_expression(struct assembly *assembly, struct text *rest, struct value *value);

#endif
