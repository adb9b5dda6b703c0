#include "trace/trace_file.h"

#include "files/disk.h"

#include <errno.h>
#include <string.h>

static bool cannot_write(const struct trace_file *file, struct failure *failure) {
    return JOB_FAILED(failure, "%s: cannot be written (%s); check the disk and the folder",
                      file->path, strerror(errno));
}

bool trace_file_has_known_form(const char *path) {
    return path_has_extension(path, "vcd") || path_has_extension(path, "jsonl");
}

bool trace_file_open(struct trace_file *file, const char *path, struct trace_header header,
                     struct failure *failure) {
    *file = (struct trace_file){.header = header, .path = path, .stream = fopen(path, "we")};
    if (!file->stream) {
        return cannot_write(file, failure);
    }
    (path_has_extension(path, "vcd") ? vcd_begin : jsonl_begin)(file);
    return true;
}

bool trace_file_check(const struct trace_file *file, struct failure *failure) {
    return !file->stream || !ferror(file->stream) || cannot_write(file, failure);
}

bool trace_file_close(struct trace_file *file, struct failure *failure) {
    bool written = trace_file_check(file, failure);
    written =
        (!file->stream || fclose(file->stream) == 0 || cannot_write(file, failure)) && written;
    file->stream = nullptr;
    return written;
}
