/* The bytes of one instruction, as they are put together. */
#ifndef ASSEMBLER_MACHINE_CODE_H
#define ASSEMBLER_MACHINE_CODE_H

#include "problems.h"

enum { LONGEST_INSTRUCTION = 7 };

/* Several forms may be tried for a line, so what is wrong with one is kept until it is chosen. */
struct machine_code {
    int64_t address;
    uint8_t bytes[LONGEST_INSTRUCTION];
    unsigned length;
    const struct range *broken_range; /* the first, or null */
    int64_t misfit;                   /* the value outside it */
    bool has_uneven_modulus;
};

/* Both put the low `width` bytes of the value, the lowest first. */
void code_put(struct machine_code *code, int64_t value, unsigned width);
void code_put_within(struct machine_code *code, int64_t value, unsigned width,
                     const struct range *range);
/* The CPU measures a distance from the end of its field. */
void code_put_distance(struct machine_code *code, int64_t target, unsigned width,
                       const struct range *reach);

/* Gives the value, or the least of the range if it is outside. */
int64_t code_check(struct machine_code *code, int64_t value, const struct range *range);

void code_note_problems(const struct machine_code *code, struct problems *problems);

#endif
