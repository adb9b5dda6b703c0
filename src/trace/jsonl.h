/* A trace's events as JSON, one to a line. */
#ifndef TRACE_JSONL_H
#define TRACE_JSONL_H

#include "trace/event.h"

#include <stdio.h>

#define TRACE_KEY "linkcable_trace"
enum { TRACE_VERSION = 1 };

/* By trace_kind. The second has the key of an event's `value`, or null. */
extern const char *const trace_kind_names[TRACE_KINDS];
extern const char *const trace_value_names[TRACE_KINDS];

struct trace_reader {
    FILE *stream;
    const char *name; /* for messages */
    uint64_t line;
    lc_time time;
    struct trace_header header;
};

/* Give it a stream and a name. */
bool trace_read_header(struct trace_reader *reader, struct failure *failure);
/* A file that stops between two lines gives TRACE_END too, with a `value` of 1. Registers and
 * program counters are passed over. */
bool trace_read_event(struct trace_reader *reader, struct trace_event *event,
                      struct failure *failure);

#endif
