#include "trace/decode.h"

#include "trace/jsonl.h"
#include "trace/session_frames.h"
#include "trace/summary.h"

#include <inttypes.h>
#include <string.h>

struct decoder {
    FILE *output;
    const struct console_type *console;
    struct summary summary;
    struct frame_finder finders[LC_MAX_ENDS][LC_MAX_ENDS]; /* by receiver, and sender's seat */
    struct trace_event last_round;
};

static void begin_line(const struct decoder *self, const struct trace_event *event) {
    fprintf(self->output, "%7" PRIu64 " %12.6f  player %d  ",
            event->time / self->console->ticks_per_frame,
            (double)event->time / self->console->ticks_per_second, event->end + 1);
}

/* Units that end a round together with the same words get one line. */
static bool is_same_round(const struct trace_event *a, const struct trace_event *b) {
    return a->is_round && b->is_round && a->time == b->time && a->has_error == b->has_error &&
           memcmp(a->words, b->words, sizeof a->words) == 0;
}

static void print_transfer(const struct decoder *self, const struct trace_event *event) {
    FILE *output = self->output;
    begin_line(self, event);
    if (event->is_round) {
        fprintf(output, "round %04X %04X %04X %04X  id %d", event->words[0], event->words[1],
                event->words[2], event->words[3], event->id);
    } else if (event->sent != NOTHING) {
        fprintf(output, "sent %0*" PRIX64, event->bits / 4, event->sent);
    }
    if (event->received != NOTHING) {
        fprintf(output, "%sreceived %0*" PRIX64, event->sent == NOTHING ? "" : "  ",
                event->bits / 4, event->received);
    }
    fputs(event->has_overrun ? " OVERRUN\n" : event->has_error ? "  ERROR\n" : "\n", output);
}

static void look_for_frames(struct decoder *self, const struct trace_event *event, int seat,
                            unsigned byte, bool is_news) {
    struct frame_finder *finder = &self->finders[event->end][seat];
    struct end_summary *counts = &self->summary.ends[event->end];
    frame_finder_put(finder, (lk_u8)byte);
    for (enum lk_parsed parsed; (parsed = frame_finder_next(finder)) != LK_PARSED_NOTHING;) {
        ++*(parsed == LK_PARSED_FRAME ? &counts->frames : &counts->damaged_frames);
        if (is_news) {
            begin_line(self, event);
            fprintf(self->output, event->is_round ? "  from id %d: " : "  ", seat);
            frame_finder_print(finder, self->output);
            fputc('\n', self->output);
        }
    }
}

static void decode_transfer(struct decoder *self, const struct trace_event *event) {
    bool is_news = !is_same_round(event, &self->last_round);
    if (is_news) {
        print_transfer(self, event);
        self->last_round = *event;
    }
    if (event->received != NOTHING && event->bits == 8) {
        look_for_frames(self, event, 0, (unsigned)event->received, true);
    }
    for (int seat = 0; event->is_round && seat < LC_MAX_ENDS; seat++) {
        /* The unit that got the line did not hear itself; the next one speaks for that seat. */
        bool tells =
            is_news || (seat == self->last_round.id && event->end == self->last_round.end + 1);
        if (seat != event->id) {
            look_for_frames(self, event, seat, event->words[seat] & UINT8_MAX, tells);
            look_for_frames(self, event, seat, event->words[seat] >> 8, tells);
        }
    }
}

static void decode_event(struct decoder *self, const struct trace_event *event) {
    if (event->kind == TRACE_TRANSFER) {
        decode_transfer(self, event);
    } else if (event->kind == TRACE_UNARMED) {
        begin_line(self, event);
        fprintf(self->output, "NOT ARMED for %" PRIu64 " of 8 clock pulses\n", event->value);
    } else if (event->kind == TRACE_HELD) {
        begin_line(self, event);
        fprintf(self->output, "held by CTS for %.3f ms\n",
                1000 * (double)event->value / self->console->ticks_per_second);
    } else if (summary_round_is_early(&self->summary, event)) {
        begin_line(self, event);
        fprintf(self->output,
                "TOO SOON: starts a round %" PRIu64 " cycles after the last; allow %d\n",
                event->time - self->summary.ends[event->end].last_beat, ROUND_MARGIN);
    }
    summary_add(&self->summary, event);
}

bool trace_decode(FILE *trace, const char *name, FILE *output, struct failure *failure) {
    struct trace_reader reader = {trace, name, .line = 0};
    if (!trace_read_header(&reader, failure)) {
        return false;
    }
    struct decoder self = {output, reader.header.console, .summary.header = reader.header};
    for (int i = 0; i < LC_MAX_ENDS * LC_MAX_ENDS; i++) {
        frame_finder_start(&self.finders[i / LC_MAX_ENDS][i % LC_MAX_ENDS],
                           self.console != &neo_geo_pocket);
    }
    fprintf(output, "%7s %12s\n", "frame", "seconds");
    struct trace_event event = {};
    while (event.kind != TRACE_END && !ferror(output)) {
        if (!trace_read_event(&reader, &event, failure)) {
            return false;
        }
        decode_event(&self, &event);
    }
    fprintf(output, "\n%s, to frame %" PRIu64 "%s\n", self.console->name,
            event.time / self.console->ticks_per_frame,
            event.value ? ", where the trace is cut short" : "");
    summary_print(&self.summary, output);
    return true;
}
