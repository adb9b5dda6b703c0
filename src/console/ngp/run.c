/* The console's main loop: runs the CPU from one event to the next, and leaps over its waiting. */
#include "console/ngp/ngp.h"

void ngp_catch_up(struct ngp *ngp, lc_time time) {
    timers_catch_up(ngp, time);
    sound_catch_up(ngp, time);
    adc_catch_up(ngp, time);
}

/* These are rare, so the CPU stops for each whether it waits for them or not. */
static lc_time next_rare_event(const struct ngp_state *state) {
    return earlier(earlier(state->video.vblank_due, state->watchdog.due), state->rtc.due);
}

/* The next time at which a block other than the Z80 could interrupt. */
static lc_time next_event(const struct ngp *ngp) {
    const struct ngp_state *state = &ngp->state;
    uint64_t awaited = interrupts_awaited(&state->interrupts);
    lc_time event = earlier(next_rare_event(state), timers_next_wake(&state->timers, awaited));
    return earlier(event, awaited & interrupt_bit(INTAD) ? state->adc.due : LC_NEVER);
}

static lc_time next_z80_event(const struct ngp *ngp) {
    bool awaited = interrupts_awaited(&ngp->state.interrupts) & interrupt_bit(INT5);
    return awaited ? sound_next_request(ngp) : LC_NEVER;
}

static void carry_out_events(struct ngp *ngp, lc_time time) {
    video_catch_up(ngp, time);
    watchdog_catch_up(ngp, time);
    rtc_catch_up(ngp, time);
    ngp_catch_up(ngp, time);
}

/* The CPU will touch nothing before `time`, so the Z80 may run ahead of it. Returns `time`, or when
 * the Z80 interrupts if that is earlier. */
static lc_time wait_until(struct ngp *ngp, lc_time time) {
    const struct ngp_state *state = &ngp->state;
    while (next_z80_event(ngp) < time && state->sound.request_due == LC_NEVER) {
        lc_time stop = earlier(state->timers.due, time - 1);
        sound_run_ahead(ngp, stop);
        if (state->sound.request_due == LC_NEVER) {
            timers_catch_up(ngp, stop);
        }
    }
    return earlier(time, next_z80_event(ngp));
}

/* The last turn is really run, so that what the loop writes bears the right time. */
static void skip_idle_turns(struct ngp *ngp, lc_time event) {
    struct cpu *cpu = &ngp->cpu;
    lc_time end = wait_until(ngp, earlier(event, cpu->loop.steady_until));
    if (end > cpu->state.time + cpu->loop.period) {
        cpu->state.time += ((end - cpu->state.time) / cpu->loop.period - 1) * cpu->loop.period;
    }
}

static bool is_requested(const struct ngp *ngp) {
    return ngp->state.interrupts.pending & interrupts_awaited(&ngp->state.interrupts);
}

static void run_to_next_event(struct ngp *ngp) {
    struct cpu *cpu = &ngp->cpu;
    lc_time event = next_event(ngp);
    lc_time z80_event = next_z80_event(ngp);
    if (earlier(event, z80_event) <= cpu->state.time) {
        carry_out_events(ngp, cpu->state.time);
        return;
    }
    if (is_requested(ngp) && interrupts_serve(ngp)) {
        return;
    }
    event = earlier(event, ngp->console.limit);
    if (cpu->state.halted) {
        cpu->state.time = wait_until(ngp, event);
        return;
    }
    cpu->mask_matters = is_requested(ngp);
    cpu_run(cpu, earlier(event, z80_event));
    if (cpu->loop.period) {
        skip_idle_turns(ngp, event);
    }
    bios_hand_over(ngp);
}

static lc_time quiet_until(const struct ngp *ngp) {
    bool sleeps = ngp->cpu.state.halted && !is_requested(ngp);
    lc_time wake = sleeps ? earlier(next_event(ngp), next_z80_event(ngp)) : 0;
    return wake > ngp->cpu.state.time ? wake : ngp->cpu.state.time;
}

void ngp_settle(struct console *console) {
    struct ngp *ngp = ngp_of(console);
    lc_time time = ngp->cpu.state.time;
    carry_out_events(ngp, time);
    sound_flush(ngp, time);
    render_catch_up(&ngp->renderer, &ngp->state.video, time);
}

struct console_progress ngp_run(struct console *console) {
    struct ngp *ngp = ngp_of(console);
    bus_map(ngp);
    while (ngp->cpu.state.time < console->limit) {
        run_to_next_event(ngp);
    }
    if (ngp->cpu.state.time >= ngp->frame_end) {
        ngp_settle(console);
    }
    return (struct console_progress){ngp->cpu.state.time, quiet_until(ngp)};
}
