/* Assembles a line that names an instruction, in the shortest form that fits its operands. */
#ifndef ASSEMBLER_INSTRUCTION_H
#define ASSEMBLER_INSTRUCTION_H

#include "assembly.h"

bool is_mnemonic(struct text word);
bool assemble_instruction(struct assembly *assembly, struct text mnemonic, struct text rest);

#endif
