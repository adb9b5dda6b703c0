/* One line of source: a label, and then a constant, directive, macro or instruction. */
#ifndef ASSEMBLER_STATEMENT_H
#define ASSEMBLER_STATEMENT_H

#include "assembly.h"

bool assemble_line(struct assembly *assembly, struct text line);

/* For a NAME=VALUE from the command line. */
bool assemble_definition(struct assembly *assembly, const char *definition);

#endif
