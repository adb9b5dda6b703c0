/* The run loop. The headers beside it are its parts, and are included nowhere else. */
#include "console/ngp/z80/main_page.h"

/* Runs steps for as long as no interrupt can come between them. */
INLINE void run_stretch(struct core *core) {
    struct z80 *z80 = core->z80;
    bool interrupt_is_waiting = z80->nmi || wants_irq(z80);
    core->stretch_end = interrupt_is_waiting ? core->clock + 1 : core->bus->until;
    z80->last_step = Z80_AFTER_OTHER;
    if (z80->halted) {
        spend_opcode_cycles(core, (core->stretch_end - core->clock - 1) / OPCODE_CYCLE + 1);
        become_idle(core, interrupt_is_waiting ? 0 : OPCODE_CYCLE, 1);
        return;
    }
    do {
        execute_instruction(core);
    } while (USUALLY(core->clock < core->stretch_end));
}

void z80_run(struct z80 *z80, struct z80_bus *bus) {
    struct core core = {
        .z80 = z80,
        .bus = bus,
        .clock = z80->clock,
        .pc = z80->pc,
        .refreshes = z80->r,
        .q = z80->q,
    };
    z80->q = 0; /* as it is after any jump, which is when the registers are compared */
    while (core.clock < bus->until) {
        if (z80_is_idle(bus) && bus->until - core.clock >= bus->watch.round_time) {
            skip_whole_rounds(&core);
        } else if (accepts_nmi(z80)) {
            take_nmi(&core);
        } else if (accepts_irq(z80)) {
            take_irq(&core);
        } else {
            run_stretch(&core);
        }
    }
    z80->clock = core.clock;
    z80->pc = core.pc;
    z80->q = core.q;
    z80->r = current_r(&core);
}
