/* The files that --trace names. */
#include "runner/parts.h"

struct tap *runner_tap(struct runner *runner) {
    return &runner->tap;
}

struct trace_header runner_trace_header(const struct runner *runner) {
    return (struct trace_header){rig_type(runner->rig), rig_cable(runner->rig)->end_count};
}

bool traces_open(struct runner *runner, struct failure *failure) {
    const char *const *paths = runner->options->trace_paths;
    for (int i = 0; i < MOST_TRACES && paths[i]; i++) {
        if (!disk_check_writable(paths[i], failure) ||
            !trace_file_open(&runner->traces[i], paths[i], runner_trace_header(runner), failure)) {
            return false;
        }
        tap_add(&runner->tap, &runner->traces[i].sink);
    }
    return true;
}

static bool close_trace(struct runner *runner, struct trace_file *trace, struct failure *failure) {
    if (trace->stream) {
        tap_remove(&runner->tap, &trace->sink);
    }
    return trace_file_close(trace, failure);
}

bool traces_check(struct runner *runner, struct failure *failure) {
    for (int i = 0; i < MOST_TRACES; i++) {
        if (!trace_file_check(&runner->traces[i], failure)) {
            return close_trace(runner, &runner->traces[i], failure);
        }
    }
    return true;
}

bool traces_close(struct runner *runner, struct failure *failure) {
    bool written = true;
    for (int i = 0; i < MOST_TRACES; i++) {
        written &= close_trace(runner, &runner->traces[i], failure);
    }
    return written;
}
