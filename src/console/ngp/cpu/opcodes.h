/* The opcode maps. An instruction is one byte, or else a prefix that names a register or a place in
 * memory, and a byte from that kind of prefix's map. */
#ifndef CONSOLE_NGP_CPU_OPCODES_H
#define CONSOLE_NGP_CPU_OPCODES_H

#include "console/ngp/cpu/operations.h"

enum operand : uint8_t {
    NONE,
    /* Named by the prefix. */
    PREFIX,
    WIDE_PREFIX, /* the register that holds that one as its lower half */
    POINTER,     /* the register in the prefix's address */
    /* Named by the opcode's low three bits. */
    REG,
    WIDE_REG,
    FROM_0,
    FROM_1, /* 0 means 8 */
    /* Implied. */
    A,
    F,
    OTHER_F,
    ONE,
    /* In the bytes that follow. */
    IMMEDIATE, /* of the operation's size */
    BYTE,
    WORD,
    TRIPLE,
    SIGNED_BYTE,
    SIGNED_WORD,
    CONTROL,
    DIRECT,        /* memory, at a one-byte address */
    SPACED_DIRECT, /* LDX has a zero byte around each operand */
    SPACED_BYTE
};

struct opcode_row {
    uint8_t first;
    uint8_t last;
    /* For a byte, a word and a long word; 0 where there is no such instruction. If no prefix gives
     * the size, it is the first one here. A prefix adds the time of its addressing mode. */
    uint8_t states[SIZES];
    enum operand target;
    enum operand source;
    const struct operation *operation;
};

/* Each ends with a row that has no operation. */
extern const struct opcode_row plain_opcodes[];
extern const struct opcode_row register_opcodes[];
extern const struct opcode_row source_opcodes[];
extern const struct opcode_row destination_opcodes[];

#endif
