/* Turns an instruction into bytes. */
#ifndef ASSEMBLER_ENCODING_H
#define ASSEMBLER_ENCODING_H

#include "forms.h"
#include "machine_code.h"

/* The operands must fit the form. The length is right even if a number is out of range. */
struct machine_code encode(const struct instruction *instruction, int64_t address);

#endif
