/* Whether operands are of the kinds that a form takes. */
#ifndef ASSEMBLER_MATCHING_H
#define ASSEMBLER_MATCHING_H

#include "forms.h"

/* A number's size counts only where another form would take a larger one. Elsewhere it is checked
 * in encoding, which can name the field that it overflows. */
bool operands_fit_form(const struct instruction *instruction);

/* The register by which a double one is named in an instruction. */
struct cpu_register low_half(struct cpu_register double_register);

#endif
