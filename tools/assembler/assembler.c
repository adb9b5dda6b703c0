/* An instruction's length can depend on a later label, so the whole source is assembled again
 * until no symbol changes. Only the problems of that last pass are real. */
#include "assembler.h"

#include "statement.h"

#include <stdlib.h>

enum { MOST_PASSES = 100 };
/* Keeps a huge source that never settles from taking all the passes. */
constexpr size_t MOST_TOTAL_EFFORT = 128 * MIB;

static bool run_pass(struct assembly *assembly, const struct assembler_job *job,
                     const struct source_file *source, unsigned pass) {
    assembly->problems = (struct problems){.failure = assembly->problems.failure};
    macros_clear(&assembly->macros);
    reader_begin_pass(&assembly->reader);
    symbols_begin_pass(&assembly->symbols, pass);
    image_begin_pass(&assembly->image, pass);

    bool goes_on = true;
    for (size_t i = 0; goes_on && i < job->definition_count; i++) {
        goes_on = assemble_definition(assembly, job->definitions[i]);
    }
    goes_on = goes_on && reader_enter_file(&assembly->reader, source);
    struct text line;
    while (goes_on && reader_next_line(&assembly->reader, &line)) {
        goes_on = assemble_line(assembly, line);
    }
    return assembly->problems.gravity != BAD_SOURCE;
}

static bool settle(struct assembly *assembly, const struct assembler_job *job,
                   const struct source_file *source) {
    size_t effort = 0;
    for (unsigned pass = 1; pass <= MOST_PASSES && effort <= MOST_TOTAL_EFFORT; pass++) {
        if (!run_pass(assembly, job, source, pass)) {
            return false;
        }
        if (symbols_have_settled(&assembly->symbols)) {
            return assembly->problems.gravity == NO_PROBLEM;
        }
        effort += assembly->reader.effort;
    }
    symbols_note_unsettled(&assembly->symbols);
    return false;
}

static struct assembly *assembly_create(const struct assembler_job *job, struct failure *failure) {
    struct assembly *assembly = allocate_zeroed(sizeof *assembly);
    assembly->problems.failure = failure;
    assembly->files.include_folders = job->include_folders;
    assembly->files.include_folder_count = job->include_folder_count;
    assembly->reader.problems = &assembly->problems;
    assembly->symbols.problems = &assembly->problems;
    image_init(&assembly->image, &assembly->problems);
    return assembly;
}

static void assembly_destroy(struct assembly *assembly) {
    buffer_free(&assembly->string);
    image_free(&assembly->image);
    symbols_free(&assembly->symbols);
    macros_clear(&assembly->macros);
    reader_free(&assembly->reader);
    source_files_free(&assembly->files);
    free(assembly);
}

bool assemble(const struct assembler_job *job, struct buffer *output, struct failure *failure) {
    struct assembly *assembly = assembly_create(job, failure);
    const struct source_file *source =
        source_files_read(&assembly->files, job->source_path, failure);
    bool done = source && settle(assembly, job, source) &&
                (assembly->image.end > 0 ||
                 BAD_INPUT(failure, "%s: makes no bytes; add an instruction or some data",
                           job->source_path));
    if (done) {
        image_flatten(&assembly->image, output);
    }
    if (done && job->symbols) {
        symbols_list(&assembly->symbols, job->symbols);
    }
    assembly_destroy(assembly);
    return done;
}
