/* Lists the state's fields, and refuses a loaded state from which the machine could not go on: one
 * that would index outside an array, or have it catch up for ever. */
#include "console/ngp/ngp.h"

enum { LONGEST_WAIT = 1 << 27 /* the watchdog's, at the slowest gear, is half of this */ };

static bool is_near(lc_time time, lc_time now) {
    return time < now ? now - time <= FRAME_TICKS : time - now <= LONGEST_WAIT;
}

static bool is_near_or_never(lc_time time, lc_time now) {
    return time == LC_NEVER || is_near(time, now);
}

static bool sound_makes_sense(const struct ngp *ngp, lc_time now) {
    const struct sound *sound = &ngp->state.sound;
    bool makes_sense = is_near(sound->psg.time, now) && is_boolean(&sound->psg.muted) &&
                       is_near_or_never(sound->request_due, now) &&
                       (!z80_runs(ngp) || is_near(sound->z80.clock, now / Z80_CLOCK_TICKS));
    for (int voice = 0; voice < PSG_VOICES; voice++) {
        makes_sense &= is_near(sound->psg.voices[voice].due, now);
    }
    return makes_sense;
}

static bool makes_sense(const struct ngp *ngp, lc_time now) {
    const struct ngp_state *state = &ngp->state;
    const struct cpu_state *cpu = &ngp->cpu.state;
    return cpu->time == now && cpu->bank < BANKS && cpu->gear <= SLOWEST_GEAR &&
           is_boolean(&cpu->halted) && cpu->prefetched >= -MOST_PREFETCHED &&
           cpu->prefetched <= MOST_PREFETCHED && state->video.origin <= now &&
           is_near(state->video.vblank_due, now) && is_near(state->rtc.due, now) &&
           is_near_or_never(state->adc.due, now) && is_near_or_never(state->watchdog.due, now) &&
           sound_makes_sense(ngp, now) && timers_make_sense(state, now);
}

void ngp_visit(struct console *console, struct visitor *visitor) {
#define F(member) FIELD_OF(struct ngp_state, member)
    static const struct field fields[] = {
        F(work_ram),
        F(io),
        F(interrupts.pending),
        F(interrupts.enabled),
        F(interrupts.for_dma),
        F(adc.due),
        F(watchdog.due),
        F(video.origin),
        F(video.vblank_due),
        F(video.memory),
        F(bios.stage),
        F(buttons),
        F(rtc.due),
        F(rtc.registers),
    };
#undef F
    struct ngp *ngp = ngp_of(console);
    VISIT_FIELDS(visitor, "pocket", &ngp->state, fields);
    cpu_visit(&ngp->cpu, visitor);
    timers_visit(&ngp->state.timers, visitor);
    sound_visit(&ngp->state.sound, visitor);
    flash_visit(&ngp->state.flash, &ngp->cartridge, visitor);
    /* A console that is off is set up afresh before it runs. */
    if (visitor->loading && console->limit != LC_NEVER) {
        visitor->refused |= !makes_sense(ngp, console->limit);
    }
}
