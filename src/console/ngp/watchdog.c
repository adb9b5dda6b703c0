#include "console/ngp/ngp.h"

enum { WDMOD_WDTE = 0x80, WDMOD_WDTP_SHIFT = 5, SHORTEST_PERIOD = 1 << 16 };

static lc_time period(const struct ngp *ngp) {
    unsigned wdtp = ngp->state.io[WDMOD] >> WDMOD_WDTP_SHIFT & 3;
    return (lc_time)SHORTEST_PERIOD << 2 * wdtp << ngp->cpu.state.gear;
}

static void clear(struct ngp *ngp, lc_time time) {
    ngp->state.watchdog.due = ngp->state.io[WDMOD] & WDMOD_WDTE ? time + period(ngp) : LC_NEVER;
}

void watchdog_reset(struct ngp *ngp, lc_time time) {
    ngp->state.io[WDMOD] = WDMOD_WDTE;
    clear(ngp, time);
}

void watchdog_catch_up(struct ngp *ngp, lc_time time) {
    if (ngp->state.watchdog.due <= time) {
        interrupt_request(&ngp->state.interrupts, INTWD);
        mishap_note(&ngp->state.mishaps, MISHAP_WATCHDOG, ngp->cpu.state.pc);
        clear(ngp, ngp->state.watchdog.due);
    }
}

/* The manual also asks for a code in WDCR to switch it off, which software always gives. */
void watchdog_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value) {
    bool changes_mode = reg == WDMOD && value != ngp->state.io[WDMOD];
    ngp->state.io[reg] = value;
    if (changes_mode || (reg == WDCR && value == WDCR_CLEAR)) {
        clear(ngp, time);
    }
}

void watchdog_change_gear(struct ngp *ngp, lc_time time, unsigned gear) {
    lc_time *due = &ngp->state.watchdog.due;
    if (*due != LC_NEVER) {
        *due = time + ((((*due - time - 1) >> ngp->cpu.state.gear) + 1) << gear);
    }
}
