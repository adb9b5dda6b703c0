/* An instruction's operand, as it is written. */
#ifndef ASSEMBLER_OPERAND_H
#define ASSEMBLER_OPERAND_H

#include "assembly.h"
#include "registers.h"

enum operand_kind {
    NO_OPERAND,
    CONDITION_OPERAND,
    REGISTER_OPERAND,
    VALUE_OPERAND,
    MEMORY_OPERAND,
    BARE_ADDRESS_OPERAND, /* such as xhl+4, with no parentheses */
};

enum addressing_mode {
    ABSOLUTE,       /* (n) */
    DISPLACED,      /* (xrr), (xrr+d) */
    INDEXED,        /* (xrr+r) */
    PRE_DECREMENT,  /* (-xrr) */
    POST_INCREMENT, /* (xrr+) */
    POST_DECREMENT, /* (xrr-), which only block instructions have */
};

/* A register has a mode as (xrr) does, and a value as (n) does, so either can be an address. */
struct operand {
    enum operand_kind kind;
    enum addressing_mode mode;
    struct cpu_register base;
    struct cpu_register index;
    int64_t number;        /* the value, address, displacement or condition's code */
    unsigned forced_bytes; /* the width of the number, or the step; 0 leaves it to the assembler */
};

/* `text` has no spaces around it. */
bool read_operand(struct assembly *assembly, struct text text, struct operand *operand);

/* How many bytes an absolute address takes. */
unsigned absolute_width(const struct operand *operand);

#endif
