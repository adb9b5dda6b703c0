/* For an interpreter that is written once, by an opcode's fields, and that the compiler turns into
 * a case for each opcode. */
#ifndef CONSOLE_MGBA_DISPATCH_H
#define CONSOLE_MGBA_DISPATCH_H

#include "base/inlining.h"

#define EACH_OF_4(CASE, n) CASE(n) CASE((n) + 1) CASE((n) + 2) CASE((n) + 3)
#define EACH_OF_16(CASE, n)                                                                        \
    EACH_OF_4(CASE, n) EACH_OF_4(CASE, (n) + 4) EACH_OF_4(CASE, (n) + 8) EACH_OF_4(CASE, (n) + 12)
#define EACH_OF_64(CASE, n)                                                                        \
    EACH_OF_16(CASE, n)                                                                            \
    EACH_OF_16(CASE, (n) + 16) EACH_OF_16(CASE, (n) + 32) EACH_OF_16(CASE, (n) + 48)
#define EACH_BYTE(CASE)                                                                            \
    EACH_OF_64(CASE, 0) EACH_OF_64(CASE, 64) EACH_OF_64(CASE, 128) EACH_OF_64(CASE, 192)

#endif
