/* Observes a rig's cable, and tells its sinks what happened there. It changes nothing, and costs
 * nothing while it has no sink. */
#ifndef TRACE_TAP_H
#define TRACE_TAP_H

#include "rig/rig.h"
#include "trace/event.h"

enum { MOST_SINKS = 4, REMEMBERED_READS = 4 };

/* What the port's registers no longer show when it is needed. */
struct tapped_end {
    struct remembered_read {
        unsigned reg;
        unsigned value;
        int64_t pc;
    } reads[REMEMBERED_READS];
    unsigned read_count;
    uint64_t repeats;
    uint64_t sent_count;
    uint64_t received_count;
    uint32_t outgoing;
    bool is_sending;
    bool is_full; /* a UART's receiver */
    unsigned missed_pulses;
    lc_time last_heard;
    lc_time held_for;
};

/* Starts as {}. */
struct tap {
    lc_observer observer;
    struct trace_sink *sinks[MOST_SINKS];
    struct rig *rig;
    lc_time now;    /* on the trace's clock, which goes on when a state takes the rig's back */
    lc_time offset; /* between the two */
    bool is_following;
    struct tapped_end ends[LC_MAX_ENDS];
};

void tap_add(struct tap *tap, struct trace_sink *sink);
/* The sink's last event is TRACE_END. */
void tap_remove(struct tap *tap, struct trace_sink *sink);

/* Before and after each step of the rig, which may be another than the last time. */
void tap_begin_step(struct tap *tap, struct rig *rig);
void tap_end_step(struct tap *tap);

/* For this folder. The port's state is that before a write or a change of lines, and after
 * anything else. */
void tap_tell(struct tap *tap, struct trace_event event);
struct trace_event tap_event(const struct tap *tap, enum trace_kind kind, int end);
void tap_follow_port(struct tap *tap, const lc_event *event);
void tap_tell_hold(struct tap *tap, int end);

#endif
