/* libmgba, as both adapters use it. They build its machines from their parts rather than through
 * mCore, so no BIOS file, setting or override of the user's own mGBA can reach them. */
#ifndef CONSOLE_MGBA_LIBRARY_H
#define CONSOLE_MGBA_LIBRARY_H

/* Without this first, the library's structs silently get the wrong layout. */
#include <mgba/flags.h>

#include "console/console.h"

#include <mgba/core/timing.h>

/* Silences the library, and checks that it is the release whose internals we know. */
bool mgba_start(struct failure *failure);

/* The check for an adapter to make once the library has filled in its structs. */
bool mgba_layout_matches(bool as_expected, struct failure *failure);

struct named_event {
    const char *name;
    struct mTimingEvent *event;
};

/* `events` must hold every event that can be scheduled. */
void mgba_visit_events(struct visitor *visitor, struct mTiming *timing,
                       const struct named_event *events, size_t count, int32_t most_overdue);

/* A time_t's size depends on the host. */
void mgba_visit_time(struct visitor *visitor, const char *name, time_t *time);

/* The four sound channels that both machines have. */
struct GBAudio;
void mgba_visit_psg(struct visitor *visitor, struct GBAudio *psg);

#endif
