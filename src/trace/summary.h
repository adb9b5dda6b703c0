/* What a trace adds up to. */
#ifndef TRACE_SUMMARY_H
#define TRACE_SUMMARY_H

#include "trace/event.h"

#include <stdio.h>

/* The clocks that Nintendo's manual asks for between one round's end and the next one's start. */
enum { ROUND_MARGIN = 600 };

struct end_summary {
    uint64_t bytes_sent;
    uint64_t bytes_received;
    uint64_t beats; /* transfers in which it sent */
    lc_time first_beat;
    lc_time last_beat;
    lc_time shortest_gap;
    lc_time longest_gap;
    uint64_t in_this_frame;
    uint64_t most_in_a_frame;
    lc_time held;
    uint64_t unarmed;
    uint64_t overruns;
    uint64_t errors;
    uint64_t early_rounds;
    uint64_t frames;
    uint64_t damaged_frames;
};

/* Starts as {header}. */
struct summary {
    struct trace_header header;
    struct end_summary ends[LC_MAX_ENDS];
};

/* Ask before adding the event. */
bool summary_round_is_early(const struct summary *summary, const struct trace_event *event);
void summary_add(struct summary *summary, const struct trace_event *event);
void summary_print(const struct summary *summary, FILE *output);

#endif
