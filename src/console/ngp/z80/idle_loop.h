/* Skips the rounds of a loop that is waiting for something.
 *
 * If a backward jump leaves every register as an earlier one did, and in between no memory
 * changed, nothing went out on the bus, no interrupt was taken and R was not used, then the same
 * steps must repeat until the run ends. All that they change is the clock and R. */
#ifndef CONSOLE_NGP_Z80_IDLE_LOOP_H
#define CONSOLE_NGP_Z80_IDLE_LOOP_H

#include "console/ngp/z80/core.h"

#include <string.h>

INLINE void set_mark(struct core *core) {
    struct loop_mark *mark = core->mark;
    memcpy(mark->registers, core->z80, sizeof(mark->registers));
    mark->pc = core->pc;
    mark->refreshes = core->refreshes;
    mark->clock = core->clock;
}

INLINE bool is_back_at_mark(const struct core *core) {
    const struct loop_mark *mark = core->mark;
    return core->quiet_jumps > 0 && mark->pc == core->pc &&
           memcmp(mark->registers, (const uint8_t *)core->z80, sizeof(mark->registers)) == 0;
}

INLINE void skip_whole_rounds(struct core *core) {
    if (core->clock >= core->bus->until) {
        return;
    }
    uint64_t round_time = core->clock - core->mark->clock;
    uint8_t round_refreshes = (uint8_t)(core->refreshes - core->mark->refreshes);
    uint64_t rounds = (core->bus->until - core->clock) / round_time;
    core->clock += rounds * round_time;
    core->refreshes = (uint8_t)(core->refreshes + rounds * round_refreshes);
}

/* The last thing that a backward jump does. The mark moves on at the first, second, fourth, eighth
 * ... quiet jump, so it comes to rest in a loop with any number of jumps (Brent's method). */
INLINE void watch_for_idle_loop(struct core *core) {
    if (is_back_at_mark(core)) {
        skip_whole_rounds(core);
        return;
    }
    uint32_t earlier_jumps = core->quiet_jumps++;
    if ((core->quiet_jumps & earlier_jumps) == 0) {
        set_mark(core);
    }
}

#endif
