#include "trace/summary.h"

enum { COLUMN = 13 };

bool summary_round_is_early(const struct summary *summary, const struct trace_event *event) {
    const struct end_summary *self = &summary->ends[event->end];
    return event->kind == TRACE_SEND && event->is_round && event->id == 0 && self->beats > 0 &&
           event->time - self->last_beat < ROUND_MARGIN;
}

static void add_beat(struct end_summary *self, const struct trace_event *event, lc_time frame) {
    unsigned bytes = (unsigned)event->bits / 8;
    lc_time gap = event->time - self->last_beat;
    if (self->beats++ == 0) {
        self->first_beat = event->time;
    } else {
        self->shortest_gap =
            self->beats == 2 || gap < self->shortest_gap ? gap : self->shortest_gap;
        self->longest_gap = gap > self->longest_gap ? gap : self->longest_gap;
    }
    bool is_same_frame = event->time / frame == self->last_beat / frame;
    self->in_this_frame = (is_same_frame ? self->in_this_frame : 0) + bytes;
    if (self->in_this_frame > self->most_in_a_frame) {
        self->most_in_a_frame = self->in_this_frame;
    }
    self->last_beat = event->time;
    self->bytes_sent += bytes;
}

static void add_transfer(struct summary *summary, const struct trace_event *event) {
    struct end_summary *self = &summary->ends[event->end];
    if (event->sent != NOTHING) {
        add_beat(self, event, summary->header.console->ticks_per_frame);
    }
    self->bytes_received += event->received != NOTHING ? (unsigned)event->bits / 8 : 0;
    for (int seat = 0; event->is_round && seat < LC_MAX_ENDS; seat++) {
        self->bytes_received += seat != event->id && event->words[seat] != UINT16_MAX ? 2 : 0;
    }
    self->errors += event->has_error;
    self->overruns += event->has_overrun;
}

void summary_add(struct summary *summary, const struct trace_event *event) {
    struct end_summary *self = &summary->ends[event->end];
    self->early_rounds += summary_round_is_early(summary, event);
    self->unarmed += event->kind == TRACE_UNARMED;
    self->held += event->kind == TRACE_HELD ? event->value : 0;
    if (event->kind == TRACE_TRANSFER) {
        add_transfer(summary, event);
    }
}

struct row {
    const char *name;
    int decimals;
    double value;
};

enum { ROWS = 14 };

static void work_out_rows(const struct end_summary *self, double rate, struct row rows[ROWS]) {
    double millisecond = rate / 1000;
    double gaps = self->beats > 1 ? (double)(self->beats - 1) : 1;
    double mean_gap = (double)(self->last_beat - self->first_beat) / gaps;
    double bytes_a_beat = self->beats ? (double)self->bytes_sent / (double)self->beats : 0;
    const struct row all[ROWS] = {
        {"bytes sent", 0, (double)self->bytes_sent},
        {"bytes received", 0, (double)self->bytes_received},
        {"throughput, bytes sent a second", 0, mean_gap > 0 ? bytes_a_beat * rate / mean_gap : 0},
        {"most bytes sent in a frame", 0, (double)self->most_in_a_frame},
        {"cadence, mean ms", 3, mean_gap / millisecond},
        {"cadence, shortest ms", 3, (double)self->shortest_gap / millisecond},
        {"cadence, longest ms", 3, (double)self->longest_gap / millisecond},
        {"held by CTS, ms", 3, (double)self->held / millisecond},
        {"bytes clocked while unarmed", 0, (double)self->unarmed},
        {"overruns", 0, (double)self->overruns},
        {"transfers with an error", 0, (double)self->errors},
        {"rounds started too soon", 0, (double)self->early_rounds},
        {"session frames received", 0, (double)self->frames},
        {"session frames damaged", 0, (double)self->damaged_frames},
    };
    for (int row = 0; row < ROWS; row++) {
        rows[row] = all[row];
    }
}

void summary_print(const struct summary *summary, FILE *output) {
    struct row rows[LC_MAX_ENDS][ROWS] = {};
    fprintf(output, "%-32s", "");
    for (int end = 0; end < summary->header.ends; end++) {
        work_out_rows(&summary->ends[end], summary->header.console->ticks_per_second, rows[end]);
        fprintf(output, "%*s %d", COLUMN - 2, "player", end + 1);
    }
    for (int row = 0; row < ROWS && rows[0][row].name; row++) {
        fprintf(output, "\n%-32s", rows[0][row].name);
        for (int end = 0; end < summary->header.ends; end++) {
            fprintf(output, "%*.*f", COLUMN, rows[end][row].decimals, rows[end][row].value);
        }
    }
    fputc('\n', output);
}
