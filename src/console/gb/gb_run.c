/* Runs the machine in sprints, and between them one machine cycle at a time. The library's own loop
 * jumps a halted CPU far past any stop, and its serial port swaps whole bytes, so both are
 * replaced. */
#include "console/gb/gb.h"

enum {
    /* The library clears an interrupt's IF bit early in the dispatch. Hardware does so at its
     * end, this many quarters later, and so loses a request that comes meanwhile. */
    ACKNOWLEDGE_QUARTERS_DMG = 13,
    ACKNOWLEDGE_QUARTERS_CGB = 14
};

/* For whatever the CPU does outside a sprint that might keep a loop from repeating, or bring a
 * disturbance forward. */
static struct gb_console *leave_loop(struct SM83Core *cpu) {
    struct gb_console *self = gb_of_cpu(cpu);
    self->loop.steady_until = 0;
    self->next_disturbance = 0;
    return self;
}

static lc_time quarters_ago(const struct gb_console *self, int quarters) {
    return gb_now(self) - (lc_time)(quarters * self->machine.cpu.tMultiplier);
}

/* Memory is accessed after the first quarter. */
static lc_time access_time(const struct gb_console *self) {
    return quarters_ago(self, 1);
}

static void write_port(struct gb_console *self, lc_time time, unsigned reg, uint8_t value) {
    self->console.link->write(self->console.link, time, reg, value);
}

static uint8_t load(struct SM83Core *cpu, uint16_t address) {
    struct gb_console *self = leave_loop(cpu);
    /* While the CPU is blocked the reader is HDMA, which cannot see the registers. */
    if (gb_is_serial_register(address) && !self->machine.board.cpuBlocked) {
        struct console_link *link = self->console.link;
        return (uint8_t)link->read(link, access_time(self), address - GB_BASE_IO);
    }
    return GBLoad8(cpu, address);
}

static void store(struct SM83Core *cpu, uint16_t address, int8_t value) {
    struct gb_console *self = leave_loop(cpu);
    if (gb_is_serial_register(address)) {
        write_port(self, access_time(self), address - GB_BASE_IO, (uint8_t)value);
        return;
    }
    if (address == (GB_BASE_IO | GB_REG_DIV)) {
        write_port(self, access_time(self), LC_GB_DIV, 0);
    }
    GBStore8(cpu, address, value);
}

static void set_interrupts(struct SM83Core *cpu, bool enable) {
    leave_loop(cpu)->library_handlers.setInterrupts(cpu, enable);
}

static void stop(struct SM83Core *cpu) {
    struct gb_console *self = leave_loop(cpu);
    lc_time cycle_start = quarters_ago(self, GB_QUARTERS - 1);
    self->library_handlers.stop(cpu);
    write_port(self, cycle_start, LC_GB_KEY1,
               self->machine.board.doubleSpeed ? LC_GB_KEY1_DOUBLE_SPEED : 0);
}

static void halt(struct SM83Core *cpu) {
    const struct GBMemory *memory = &leave_loop(cpu)->machine.board.memory;
    const unsigned all_interrupts = (2U << GB_IRQ_KEYPAD) - 1;
    if (!(memory->ie & memory->io[GB_REG_IF] & all_interrupts)) {
        cpu->halted = true;
    } else if (!memory->ime) {
        cpu->executionState = SM83_CORE_HALT_BUG;
    }
    cpu->cycles += cpu->tMultiplier; /* the library's HALT takes a quarter back */
}

static uint16_t acknowledge_interrupt(struct SM83Core *cpu) {
    struct gb_console *self = gb_of_cpu(cpu);
    uint16_t vector = self->library_handlers.irqVector(cpu);
    if (vector == GB_VECTOR_SIO) {
        int quarters = self->is_cgb ? ACKNOWLEDGE_QUARTERS_CGB : ACKNOWLEDGE_QUARTERS_DMG;
        self->machine.serial_deaf_until = gb_now(self) + (lc_time)(quarters * cpu->tMultiplier);
    }
    return vector;
}

void gb_install_hooks(struct gb_console *self) {
    struct SM83Core *cpu = &self->machine.cpu;
    self->library_handlers = cpu->irqh;
    cpu->irqh.setInterrupts = set_interrupts;
    cpu->irqh.irqVector = acknowledge_interrupt;
    cpu->irqh.halt = halt;
    cpu->irqh.stop = stop;
    cpu->memory.load8 = load;
    cpu->memory.store8 = store;
}

static bool is_idle(const struct gb_machine *machine) {
    return machine->cpu.halted || machine->board.cpuBlocked;
}

static void run_cycle(struct gb_console *self) {
    if (self->console.is_watched) {
        gb_watch_cycle(self);
    }
    /* Code that lies elsewhere is fetched behind our back, and may change by itself. */
    if (self->machine.cpu.pc >= GB_BASE_VRAM) {
        leave_loop(&self->machine.cpu);
    }
    SM83Tick(&self->machine.cpu);
}

struct console_progress gb_run(struct console *console) {
    struct gb_console *self = gb_of(console);
    const struct SM83Core *cpu = &self->machine.cpu;
    bool has_sprinted = false;
    while (gb_now(self) < console->limit) {
        gb_run_due_events(self);
        if (is_idle(&self->machine)) {
            gb_idle(leave_loop(&self->machine.cpu), console->limit);
        } else if (cpu->executionState == SM83_CORE_FETCH && !has_sprinted) {
            gb_sprint(self);
            has_sprinted = true;
        } else {
            run_cycle(self);
            has_sprinted = false;
        }
    }
    lc_time now = gb_now(self);
    lc_time quiet_until = cpu->halted ? gb_next_disturbance(self) : self->loop.waits_until;
    return (struct console_progress){now, quiet_until > now ? quiet_until : now};
}

void gb_interrupt(struct console *console, lc_time time, unsigned) {
    struct gb_machine *machine = &gb_of(console)->machine;
    gb_of(console)->loop = (struct gb_loop){};
    if (time >= machine->serial_deaf_until) {
        machine->board.memory.io[GB_REG_IF] |= 1 << GB_IRQ_SIO;
        GBUpdateIRQs(&machine->board);
    }
}
