#include "console/mgba/library.h"

#include <mgba/core/log.h>
#include <mgba/core/version.h>

enum { LONGEST_WAIT = 1 << 28 }; /* an Advance's slowest timer takes a quarter of this */

static void ignore_log(struct mLogger *, int, enum mLogLevel, const char *, va_list) {
}

bool mgba_start(struct failure *failure) {
    static const char known_release[] = "0.10.";
    static struct mLogger silent = {.log = ignore_log};
    mLogSetDefaultLogger(&silent);
    if (strncmp(projectVersion, known_release, strlen(known_release)) != 0) {
        return JOB_FAILED(failure, "libmgba %s is not supported; install a 0.10 release",
                          projectVersion);
    }
    return true;
}

bool mgba_layout_matches(bool as_expected, struct failure *failure) {
    return as_expected ||
           JOB_FAILED(failure,
                      "libmgba %s does not match the headers that linkcable was built with; "
                      "rebuild linkcable",
                      projectVersion);
}

/* No two events share a priority, so their times alone decide the order of the queue. */
void mgba_visit_events(struct visitor *visitor, struct mTiming *timing,
                       const struct named_event *events, size_t count, int32_t most_overdue) {
    int32_t next_event = *timing->nextEvent;
    VISIT(visitor, "masterCycles", timing->masterCycles);
    if (visitor->loading) {
        timing->root = nullptr;
    }
    for (size_t i = 0; i < count; i++) {
        struct mTimingEvent *event = events[i].event;
        uint32_t scheduled_when[] = {mTimingIsScheduled(timing, event), event->when};
        VISIT(visitor, events[i].name, scheduled_when);
        event->when = scheduled_when[1];
        if (visitor->loading && scheduled_when[0]) {
            int32_t until = (int32_t)(event->when - timing->masterCycles);
            visitor->refused |= until < -most_overdue || until > LONGEST_WAIT;
        }
        if (visitor->loading && scheduled_when[0] && !visitor->refused) {
            mTimingSchedule(timing, event, mTimingUntil(timing, event));
        }
    }
    *timing->nextEvent = next_event;
}

void mgba_visit_time(struct visitor *visitor, const char *name, time_t *time) {
    int64_t seconds = *time;
    VISIT(visitor, name, seconds);
    *time = (time_t)seconds;
}
