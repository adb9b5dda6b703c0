#include "trace/tap.h"

#include <assert.h>
#include <string.h>

static void tell_sinks(struct tap *tap, const struct trace_event *event) {
    for (int i = 0; i < MOST_SINKS; i++) {
        if (tap->sinks[i]) {
            tap->sinks[i]->hear(tap->sinks[i], event);
        }
    }
}

struct trace_event tap_event(const struct tap *tap, enum trace_kind kind, int end) {
    return (struct trace_event){tap->now,           kind, end, .pc = NOTHING, .sent = NOTHING,
                                .received = NOTHING};
}

static void tell_repeats(struct tap *tap, int end) {
    if (tap->ends[end].repeats) {
        struct trace_event event = tap_event(tap, TRACE_REPEATS, end);
        event.value = tap->ends[end].repeats;
        tap->ends[end].repeats = 0;
        tell_sinks(tap, &event);
    }
}

void tap_tell(struct tap *tap, struct trace_event event) {
    if (event.kind != TRACE_LINES) {
        tell_repeats(tap, event.end);
    }
    if (event.kind != TRACE_LINES && event.kind != TRACE_READ) {
        tap->ends[event.end].read_count = 0;
    }
    tell_sinks(tap, &event);
}

/* A polling loop would fill the disk. It may look at a few registers in turn. */
static bool is_repeat(struct tapped_end *self, const struct trace_event *read) {
    for (unsigned i = 0; i < self->read_count && i < REMEMBERED_READS; i++) {
        struct remembered_read *last = &self->reads[i];
        if (last->reg == read->reg && last->pc == read->pc) {
            bool is_same = last->value == read->value;
            last->value = (unsigned)read->value;
            return is_same;
        }
    }
    self->reads[self->read_count++ % REMEMBERED_READS] =
        (struct remembered_read){read->reg, (unsigned)read->value, read->pc};
    return false;
}

static void tell_access(struct tap *tap, enum trace_kind kind, const lc_event *heard) {
    struct trace_event event = tap_event(tap, kind, heard->end);
    event.reg = heard->subject;
    event.value = heard->value;
    if (heard->end < rig_players(tap->rig)) {
        event.pc = rig_instruction_address(tap->rig, heard->end);
    }
    if (kind == TRACE_READ && is_repeat(&tap->ends[heard->end], &event)) {
        tap->ends[heard->end].repeats++;
    } else {
        tap_tell(tap, event);
    }
}

static void tell_value(struct tap *tap, enum trace_kind kind, int end, unsigned value) {
    struct trace_event event = tap_event(tap, kind, end);
    event.value = value;
    tap_tell(tap, event);
}

static void notify(void *context, const lc_event *event) {
    struct tap *tap = context;
    tap->now = event->time + tap->offset;
    if (event->kind == LC_EVENT_READ || event->kind == LC_EVENT_WRITE) {
        tell_access(tap, event->kind == LC_EVENT_READ ? TRACE_READ : TRACE_WRITE, event);
    } else if (event->kind == LC_EVENT_LINES) {
        tell_value(tap, TRACE_LINES, event->end, event->value);
    } else if (event->kind == LC_EVENT_INTERRUPT) {
        tell_value(tap, TRACE_INTERRUPT, event->end, event->subject);
    }
    tap_follow_port(tap, event);
}

void tap_add(struct tap *tap, struct trace_sink *sink) {
    int slot = 0;
    while (tap->sinks[slot]) {
        slot++;
        assert(slot < MOST_SINKS);
    }
    tap->sinks[slot] = sink;
    tap->is_following = false;
}

void tap_remove(struct tap *tap, struct trace_sink *sink) {
    for (int end = 0; end < LC_MAX_ENDS; end++) {
        tell_repeats(tap, end);
        tap_tell_hold(tap, end);
    }
    for (int i = 0; i < MOST_SINKS; i++) {
        if (tap->sinks[i] == sink) {
            sink->hear(sink, &(struct trace_event){.time = tap->now, .kind = TRACE_END});
            tap->sinks[i] = nullptr;
        }
    }
}

static void pick_up_the_thread(struct tap *tap, const lc_cable *cable) {
    tap->offset = tap->now > cable->now ? tap->now - cable->now : 0;
    tap->now = cable->now + tap->offset;
    for (int end = 0; end < cable->end_count; end++) {
        const lc_port *port = &cable->ends[end].as.port;
        tap->ends[end] = (struct tapped_end){
            .sent_count = port->sent, .received_count = port->received, .last_heard = tap->now};
        tell_value(tap, TRACE_LINES, end, lc_cable_levels(cable, end));
    }
}

void tap_begin_step(struct tap *tap, struct rig *rig) {
    static const struct trace_sink *const none[MOST_SINKS];
    bool has_sinks = memcmp(tap->sinks, none, sizeof none) != 0;
    tap->rig = has_sinks ? rig : nullptr;
    if (has_sinks) {
        tap->observer = (lc_observer){notify, tap};
        rig_observe(rig, &tap->observer);
        if (!tap->is_following || tap->now != rig_cable(rig)->now + tap->offset) {
            pick_up_the_thread(tap, rig_cable(rig));
        }
    }
    tap->is_following = has_sinks;
}

void tap_end_step(struct tap *tap) {
    if (tap->rig) {
        const lc_cable *cable = rig_cable(tap->rig);
        tap->now = cable->now + tap->offset;
        /* A hold that never ends still counts, so look at each port as if no line had moved. */
        for (int end = 0; end < cable->end_count; end++) {
            tap_follow_port(tap, &(lc_event){cable->now, LC_EVENT_LINES, .end = end});
        }
        rig_observe(tap->rig, nullptr);
        tap->rig = nullptr;
    }
}
