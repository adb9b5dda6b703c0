/* An assembler for the TLCS-900/H in maximum mode. docs/assembler.md describes its language. */
#ifndef ASSEMBLER_ASSEMBLER_H
#define ASSEMBLER_ASSEMBLER_H

#include "base/failure.h"
#include "base/memory.h"

struct assembler_job {
    const char *source_path;
    const char **include_folders;
    size_t include_folder_count;
    const char **definitions; /* each NAME=VALUE */
    size_t definition_count;
    struct buffer *symbols; /* if set, it gets the text of a .sym file */
};

/* Replaces `output` with the flat image, or leaves it alone and tells of one problem. */
bool assemble(const struct assembler_job *job, struct buffer *output, struct failure *failure);

#endif
