/* The CPU's sizes of data and addresses, and the values that fit them. */
#ifndef ASSEMBLER_SIZES_H
#define ASSEMBLER_SIZES_H

#include "problems.h"

/* In the order of the `zz` field of an instruction's first byte. */
enum size { BYTE, WORD, LONG, SIZE_COUNT };

static inline unsigned size_in_bytes(enum size size) {
    return 1U << size;
}

/* Data may be signed or unsigned. */
extern const struct range data_ranges[SIZE_COUNT];
extern const struct range address_range;

#endif
