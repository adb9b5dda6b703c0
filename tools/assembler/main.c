/* as900: the assembler's command line. */
#include "assembler.h"
#include "files/disk.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

#define USAGE "as900 SOURCE.s -o OUTPUT [-s SYMBOLS.sym] [-I FOLDER]... [-D NAME=VALUE]..."

struct request {
    struct assembler_job job;
    const char *output_path;
    const char *symbols_path;
    bool wants_help;
};

static bool wrong_call(struct failure *failure, const char *cause) {
    return BAD_INPUT(failure, "as900: %s; the form is " USAGE, cause);
}

static bool read_arguments(struct request *request, int count, char **arguments,
                           struct failure *failure) {
    static const struct option long_options[] = {{"help", no_argument, nullptr, 'h'}, {}};
    struct assembler_job *job = &request->job;
    for (int option;
         (option = getopt_long(count, arguments, ":ho:s:I:D:", long_options, nullptr)) != -1;) {
        switch (option) {
        case 'h':
            request->wants_help = true;
            return true;
        case 'o':
            request->output_path = optarg;
            break;
        case 's':
            request->symbols_path = optarg;
            break;
        case 'I':
            job->include_folders[job->include_folder_count++] = optarg;
            break;
        case 'D':
            job->definitions[job->definition_count++] = optarg;
            break;
        case ':':
            return wrong_call(failure, "the last option has no value");
        default:
            return wrong_call(failure, "unknown option");
        }
    }
    if (optind != count - 1) {
        return wrong_call(failure, optind == count ? "no source given" : "more than one source");
    }
    job->source_path = arguments[optind];
    return (request->output_path && *request->output_path) ||
           wrong_call(failure, "no output given");
}

static bool write_output(const char *name, struct buffer *content, struct failure *failure) {
    char *path = disk_follow_links(name);
    bool done =
        disk_check_writable(path, failure) && disk_replace(path, buffer_bytes(content), failure);
    free(path);
    return done;
}

static bool carry_out(struct request *request, struct failure *failure) {
    if (request->wants_help) {
        puts("as900: an assembler for the Neo Geo Pocket's TLCS-900/H\n\n  " USAGE);
        return true;
    }
    if (disk_is_same_file(request->output_path, request->job.source_path)) {
        return BAD_INPUT(failure, "%s: the output would replace the source; give -o another name",
                         request->output_path);
    }
    if (request->symbols_path && !path_has_extension(request->symbols_path, "sym")) {
        return wrong_call(failure, "the name after -s must end in .sym");
    }
    struct buffer image = {};
    struct buffer symbols = {};
    request->job.symbols = &symbols;
    bool done = assemble(&request->job, &image, failure) &&
                write_output(request->output_path, &image, failure) &&
                (!request->symbols_path || write_output(request->symbols_path, &symbols, failure));
    request->job.symbols = nullptr;
    buffer_free(&symbols);
    buffer_free(&image);
    return done;
}

int main(int count, char **arguments) {
    size_t list_size = (size_t)count * sizeof(const char *);
    struct request request = {.job = {.include_folders = allocate_zeroed(list_size),
                                      .definitions = allocate_zeroed(list_size)}};
    struct failure failure;
    bool done =
        read_arguments(&request, count, arguments, &failure) && carry_out(&request, &failure);
    if (!done) {
        fprintf(stderr, "%s\n", failure.message);
    }
    free(request.job.include_folders);
    free(request.job.definitions);
    return done ? EXIT_DONE : EXIT_BAD_INPUT;
}
