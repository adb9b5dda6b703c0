/* Finds source files and reads each once, however many passes there are. */
#ifndef ASSEMBLER_SOURCE_FILES_H
#define ASSEMBLER_SOURCE_FILES_H

#include "base/memory.h"
#include "problems.h"

struct source_file {
    char *path;
    struct text text; /* without any byte order mark */
    struct buffer content;
    struct source_file *next;
};

struct source_files {
    const char *const *include_folders;
    size_t include_folder_count;
    struct source_file *first;
};

/* Both give null on failure. A file lasts until source_files_free(). */
const struct source_file *source_files_read(struct source_files *files, const char *path,
                                            struct failure *failure);
/* Looks beside the file of the line in hand, and then in the include folders. */
const struct source_file *source_files_find(struct source_files *files, const char *name,
                                            struct problems *problems);

void source_files_free(struct source_files *files);

#endif
