/* A trace as it is written: waveforms in a .vcd, or events in a .jsonl. docs/traces.md has both. */
#ifndef TRACE_TRACE_FILE_H
#define TRACE_TRACE_FILE_H

#include "trace/event.h"

#include <stdio.h>

/* Starts as {}. */
struct trace_file {
    struct trace_sink sink;
    struct trace_header header;
    const char *path;
    FILE *stream;
    uint64_t time_written; /* in a waveform's own unit */
    unsigned levels_written[LC_MAX_ENDS];
};

bool trace_file_has_known_form(const char *path);
bool trace_file_open(struct trace_file *file, const char *path, struct trace_header header,
                     struct failure *failure);
/* False if anything so far could not be written. */
bool trace_file_check(const struct trace_file *file, struct failure *failure);
bool trace_file_close(struct trace_file *file, struct failure *failure);

/* vcd.c and jsonl.c: each writes its head, and becomes the sink. */
void vcd_begin(struct trace_file *file);
void jsonl_begin(struct trace_file *file);

#endif
