/* All that is known while one source is assembled. */
#ifndef ASSEMBLER_ASSEMBLY_H
#define ASSEMBLER_ASSEMBLY_H

#include "image.h"
#include "macros.h"
#include "problems.h"
#include "reader.h"
#include "source_files.h"
#include "symbols.h"

struct assembly {
    struct problems problems;
    struct source_files files;
    struct reader reader;
    struct macros macros;
    struct symbols symbols;
    struct image image;
    int64_t line_address; /* `$` */
    struct buffer string; /* the last one read */
};

#endif
