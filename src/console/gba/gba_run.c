/* Runs the machine up to a limit. The events are run here, not in the library's loop, and only when
 * one is due, so that a stop leaves no mark on the machine. */
#include "console/gba/gba.h"

static void leave_events_to_us(struct ARMCore *) {
}

/* On the scale of cpu.cycles. The screen always has an event scheduled. */
static int32_t next_event(const struct gba_console *self) {
    const struct mTiming *timing = &self->machine.board.timing;
    return (int32_t)(timing->root->when - timing->masterCycles);
}

static int32_t next_stop(const struct gba_console *self) {
    int64_t limit = (int64_t)(self->console.limit - self->machine.cycles_epoch);
    return limit < next_event(self) ? (int32_t)limit : next_event(self);
}

static bool is_idle(const struct gba_machine *machine) {
    return machine->cpu.halted || machine->board.cpuBlocked;
}

static void run_events(struct gba_console *self) {
    struct gba_machine *machine = &self->machine;
    struct ARMCore *cpu = &machine->cpu;
    if (!is_idle(machine)) {
        /* What an open-bus read by DMA will see. */
        uint32_t opcode = cpu->prefetch[1];
        machine->board.bus = cpu->executionMode == MODE_THUMB ? opcode | opcode << 16 : opcode;
    }
    int32_t elapsed = cpu->cycles;
    machine->cycles_epoch += (lc_time)elapsed;
    cpu->cycles = 0;
    self->in_events = true;
    mTimingTick(&machine->board.timing, elapsed);
    self->in_events = false;
    if (cpu->cycles != 0) { /* it took an interrupt */
        polling_stop(&self->polling);
    }
}

static void run_dma(struct mTiming *timing, void *board, uint32_t late) {
    struct gba_console *self = CONTAINER_OF(board, struct gba_console, machine.board);
    polling_stop(&self->polling);
    self->run_dma(timing, board, late);
}

void gba_take_over_loop(struct gba_console *self) {
    struct mTimingEvent *dma = &self->machine.board.memory.dmaEvent;
    self->machine.cpu.irqh.processEvents = leave_events_to_us;
    self->run_dma = dma->callback;
    dma->callback = run_dma;
}

struct console_progress gba_run(struct console *console) {
    struct gba_console *self = gba_of(console);
    struct ARMCore *cpu = &self->machine.cpu;
    bool is_waiting = false; /* for its next event, or for its port, in a loop */
    while (gba_now(self) < console->limit) {
        is_waiting = false;
        if (cpu->cycles >= next_event(self)) {
            run_events(self);
        } else if (is_idle(&self->machine)) {
            polling_stop(&self->polling);
            cpu->cycles = next_stop(self);
        } else if (self->polling.phase != POLLING_OFF) {
            lc_time event = self->machine.cycles_epoch + (lc_time)next_event(self);
            is_waiting = gba_skip_loop(self, event);
        } else {
            cpu->nextEvent = next_stop(self);
            (cpu->executionMode == MODE_THUMB ? gba_run_thumb : ARMRunLoop)(cpu);
            gba_look_for_loop(self);
        }
    }
    bool sleeps_on = (is_idle(&self->machine) || is_waiting) && next_event(self) > cpu->cycles;
    lc_time asleep_for = sleeps_on ? (lc_time)(next_event(self) - cpu->cycles) : 0;
    return (struct console_progress){gba_now(self), gba_now(self) + asleep_for};
}

void gba_interrupt(struct console *console, lc_time time, unsigned) {
    struct gba_console *self = gba_of(console);
    GBARaiseIRQ(&self->machine.board, GBA_IRQ_SIO, (uint32_t)(gba_now(self) - time));
}

/* One event can take an interrupt, which adds cycles, before another runs DMA. */
static lc_time step_start(const struct gba_console *self) {
    return self->in_events ? self->machine.cycles_epoch : gba_now(self);
}

static void heed_new_limit(struct gba_console *self) {
    int32_t stop = self->in_events ? INT32_MAX : next_stop(self);
    if (stop < self->machine.cpu.nextEvent) {
        self->machine.cpu.nextEvent = stop;
    }
}

uint16_t gba_read_port(struct gba_console *self, unsigned reg) {
    uint16_t value = self->console.link->read(self->console.link, step_start(self), reg);
    heed_new_limit(self);
    return value;
}

void gba_write_port(struct gba_console *self, unsigned reg, uint16_t value) {
    self->console.link->write(self->console.link, step_start(self), reg, value);
    heed_new_limit(self);
}
