/* Every form of every TLCS-900/H instruction.
 *
 * An instruction is [prefix] opcode [numbers]. An operand's shape says what may be written, and
 * in which of those three parts it goes. The comments give Toshiba's notation. */
#ifndef ASSEMBLER_FORMS_H
#define ASSEMBLER_FORMS_H

#include "operand.h"

enum { MOST_OPERANDS = 2 };

enum shape {
    NOTHING,

    /* Implied by the opcode. */
    ONLY_A,
    ONLY_F,
    ONLY_OTHER_F,
    ONLY_SR,
    ALWAYS,      /* the condition T */
    ACCUMULATOR, /* A or WA, by size */
    COPY_TARGET, /* (XDE+) before (XHL+), or (XIX+) before (XIY+); likewise with - */

    /* In the prefix. */
    ANY_REGISTER,    /* r */
    ANY_DOUBLE,      /* rr: twice the size, and named by its low half */
    SOURCE,          /* (mem), with the size in the prefix */
    DESTINATION,     /* (mem), with the size in the opcode */
    ADDRESS,         /* mem, with or without parentheses */
    RISING_POINTER,  /* (R+) */
    FALLING_POINTER, /* (R-) */
    NEARBY_ADDRESS,  /* $+4+d16 */

    /* Added to the opcode. */
    MAIN_REGISTER, /* R */
    MAIN_DOUBLE,   /* RR */
    CONDITION,     /* cc */
    QUICK_VALUE,   /* #3; a larger value takes another form */
    STEP,          /* #3, from 1 to 8 */
    MEMORY_BIT,    /* #3 */
    VECTOR,        /* #3 */

    /* After the opcode. */
    IMMEDIATE,        /* # */
    CONTROL_REGISTER, /* cr */
    DIRECT_8,         /* (#8) */
    DIRECT_16,        /* (#16) */
    TARGET_16,        /* #16 */
    TARGET_24,        /* #24 */
    SHORT_BRANCH,     /* $+2+d8 */
    LOOP_BRANCH,      /* $+3+d8, or $+4+d8 */
    LONG_BRANCH,      /* $+3+d16 */
    STACK_OFFSET,     /* d16 */
    REGISTER_BIT,     /* #4 */
    SHIFT_COUNT,      /* #4, from 1 to 16 */
    INTERRUPT_LEVEL,  /* #3 */
    BANK,             /* #3 */
    MODULUS,          /* # */
    PADDED_DIRECT,    /* (#8), between zeros */
    PADDED_BYTE,      /* #, before a zero */
};

struct form {
    const char *mnemonic;
    unsigned sizes; /* a bit for each enum size; none if it takes no suffix */
    enum shape shapes[MOST_OPERANDS];
    unsigned opcode; /* two bytes if over 0xFF, the high one first */
};

/* Of two forms that fit and are equally short, the earlier is used. */
extern const struct form forms[];
extern const size_t form_count;

/* One way to read a line's operands. */
struct instruction {
    const struct form *form;
    enum size size;
    const struct operand *operands; /* MOST_OPERANDS of them */
};

#endif
