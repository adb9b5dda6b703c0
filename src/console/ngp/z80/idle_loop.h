/* Skips the rounds of a loop that is waiting for something.
 *
 * If a backward jump leaves every register as an earlier one did, and in between no memory
 * changed, nothing went out on the bus, no interrupt was taken and R was not used, then the same
 * steps must repeat until it is disturbed. All that they change is the clock and R. */
#ifndef CONSOLE_NGP_Z80_IDLE_LOOP_H
#define CONSOLE_NGP_Z80_IDLE_LOOP_H

#include "console/ngp/z80/core.h"

#include <string.h>

INLINE void set_mark(struct core *core) {
    struct z80_watch *watch = &core->bus->watch;
    memcpy(watch->mark.registers, core->z80, sizeof watch->mark.registers);
    watch->mark.pc = core->pc;
    watch->mark.refreshes = core->refreshes;
    watch->mark.clock = core->clock;
}

INLINE bool is_back_at_mark(const struct core *core) {
    const struct z80_watch *watch = &core->bus->watch;
    const uint8_t *registers = (const uint8_t *)core->z80;
    return watch->quiet_jumps > 0 && watch->mark.pc == core->pc &&
           memcmp(watch->mark.registers, registers, sizeof watch->mark.registers) == 0;
}

INLINE void become_idle(struct core *core, uint64_t round_time, uint8_t round_refreshes) {
    core->bus->watch.round_time = round_time;
    core->bus->watch.round_refreshes = round_refreshes;
    end_stretch(core);
}

/* This holds from any step of the loop. */
INLINE void skip_whole_rounds(struct core *core) {
    const struct z80_watch *watch = &core->bus->watch;
    uint64_t rounds = (core->bus->until - core->clock) / watch->round_time;
    core->clock += rounds * watch->round_time;
    core->refreshes = (uint8_t)(core->refreshes + rounds * watch->round_refreshes);
}

/* The last thing that a backward jump does. The mark moves on at the first, second, fourth, eighth
 * ... quiet jump, so it comes to rest in a loop with any number of jumps (Brent's method). */
INLINE void watch_for_idle_loop(struct core *core) {
    struct z80_watch *watch = &core->bus->watch;
    if (z80_is_idle(core->bus)) {
        return;
    }
    if (is_back_at_mark(core)) {
        become_idle(core, core->clock - watch->mark.clock,
                    (uint8_t)(core->refreshes - watch->mark.refreshes));
        return;
    }
    uint32_t earlier_jumps = watch->quiet_jumps++;
    if ((watch->quiet_jumps & earlier_jumps) == 0) {
        set_mark(core);
    }
}

#endif
