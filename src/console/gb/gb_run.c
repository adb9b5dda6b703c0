/* Runs the machine one machine cycle at a time. The library's own loop jumps a halted CPU far
 * past any stop, and its serial port swaps whole bytes, so both are replaced here. */
#include "console/gb/gb.h"

enum {
    QUARTERS = 4, /* of a machine cycle; each lasts cpu->tMultiplier ticks */
    /* The library clears an interrupt's IF bit early in the dispatch. Hardware does so at its
     * end, this many quarters later, and so loses a request that comes meanwhile. */
    ACKNOWLEDGE_QUARTERS_DMG = 13,
    ACKNOWLEDGE_QUARTERS_CGB = 14
};

static struct gb_console *gb_of_cpu(struct SM83Core *cpu) {
    return CONTAINER_OF(cpu, struct gb_console, machine.cpu);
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
    struct gb_console *self = gb_of_cpu(cpu);
    /* While the CPU is blocked the reader is HDMA, which cannot see the registers. */
    if (gb_is_serial_register(address) && !self->machine.board.cpuBlocked) {
        struct console_link *link = self->console.link;
        return (uint8_t)link->read(link, access_time(self), address - GB_BASE_IO);
    }
    return GBLoad8(cpu, address);
}

static void store(struct SM83Core *cpu, uint16_t address, int8_t value) {
    struct gb_console *self = gb_of_cpu(cpu);
    if (gb_is_serial_register(address)) {
        write_port(self, access_time(self), address - GB_BASE_IO, (uint8_t)value);
        return;
    }
    if (address == (GB_BASE_IO | GB_REG_DIV)) {
        write_port(self, access_time(self), LC_GB_DIV, 0);
    }
    GBStore8(cpu, address, value);
}

static void stop(struct SM83Core *cpu) {
    struct gb_console *self = gb_of_cpu(cpu);
    lc_time cycle_start = quarters_ago(self, QUARTERS - 1);
    self->library_handlers.stop(cpu);
    write_port(self, cycle_start, LC_GB_KEY1,
               self->machine.board.doubleSpeed ? LC_GB_KEY1_DOUBLE_SPEED : 0);
}

static void halt(struct SM83Core *cpu) {
    const struct GBMemory *memory = &gb_of_cpu(cpu)->machine.board.memory;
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

static void run_events(struct SM83Core *cpu) {
    struct gb_machine *machine = &gb_of_cpu(cpu)->machine;
    int32_t elapsed = cpu->cycles;
    machine->cycles_epoch += (lc_time)elapsed;
    cpu->cycles = 0;
    cpu->nextEvent = INT_MAX;
    cpu->nextEvent = mTimingTick(&machine->board.timing, elapsed);
}

/* Timer and frame events read executionState to learn which quarter they fell in. */
static void idle_through_event(struct SM83Core *cpu) {
    enum SM83ExecutionState next_state = cpu->executionState;
    for (int quarter = 0; quarter < QUARTERS - 1; quarter++) {
        cpu->cycles += cpu->tMultiplier;
        if (cpu->cycles >= cpu->nextEvent) {
            cpu->executionState = (enum SM83ExecutionState)quarter;
            run_events(cpu);
        }
    }
    cpu->cycles += cpu->tMultiplier;
    cpu->executionState = next_state;
}

/* Passes whole machine cycles, up to the next event or the limit. */
static void idle(struct gb_console *self) {
    struct SM83Core *cpu = &self->machine.cpu;
    lc_time part_cycle = (lc_time)(QUARTERS * cpu->tMultiplier - 1);
    lc_time to_event = (lc_time)(cpu->nextEvent - cpu->cycles) & ~part_cycle;
    lc_time to_limit = (self->console.limit - gb_now(self) + part_cycle) & ~part_cycle;
    if (to_event == 0) {
        idle_through_event(cpu);
    } else {
        cpu->cycles += (int32_t)(to_event < to_limit ? to_event : to_limit);
    }
}

static uint8_t read_code(struct gb_console *self) {
    struct SM83Core *cpu = &self->machine.cpu;
    struct GBMemory *memory = &self->machine.board.memory;
    uint16_t address = cpu->pc;
    if (cpu->memory.cpuLoad8 == GBLoad8 || address >= cpu->memory.activeRegionEnd) {
        return cpu->memory.cpuLoad8(cpu, address);
    }
    memory->cartBusPc = address;
    memory->cartBus = cpu->memory.activeRegion[address & cpu->memory.activeMask];
    return memory->cartBus;
}

/* SM83Tick() for the common case: a machine cycle that reads the next byte of code, with no
 * interrupt to take and no event inside it. Most cycles are such, and a call costs as much. */
static void run_cycle(struct gb_console *self) {
    struct SM83Core *cpu = &self->machine.cpu;
    int quarter = cpu->tMultiplier;
    bool is_opcode = cpu->executionState == SM83_CORE_FETCH && !cpu->irqPending;
    if ((!is_opcode && cpu->executionState != SM83_CORE_READ_PC) ||
        cpu->cycles + (QUARTERS - 1) * quarter >= cpu->nextEvent || cpu->pc >= GB_BASE_OAM) {
        SM83Tick(cpu);
        return;
    }
    cpu->bus = read_code(self);
    cpu->pc++;
    if (is_opcode) {
        cpu->instruction = _sm83InstructionTable[cpu->bus];
    }
    cpu->cycles += (QUARTERS - 1) * quarter;
    cpu->executionState = SM83_CORE_FETCH;
    cpu->instruction(cpu);
    cpu->cycles += quarter;
}

void gb_install_hooks(struct gb_console *self) {
    struct SM83Core *cpu = &self->machine.cpu;
    self->library_handlers = cpu->irqh;
    cpu->irqh.processEvents = run_events;
    cpu->irqh.irqVector = acknowledge_interrupt;
    cpu->irqh.halt = halt;
    cpu->irqh.stop = stop;
    cpu->memory.load8 = load;
    cpu->memory.store8 = store;
}

struct console_progress gb_run(struct console *console) {
    struct gb_console *self = gb_of(console);
    struct SM83Core *cpu = &self->machine.cpu;
    while (gb_now(self) < console->limit) {
        if (cpu->cycles >= cpu->nextEvent) {
            run_events(cpu);
        }
        if (cpu->halted || self->machine.board.cpuBlocked) {
            idle(self);
        } else {
            if (console->is_watched) {
                gb_watch_cycle(self);
            }
            run_cycle(self);
        }
    }
    int32_t asleep_for =
        cpu->halted && cpu->nextEvent > cpu->cycles ? cpu->nextEvent - cpu->cycles : 0;
    return (struct console_progress){gb_now(self), gb_now(self) + (lc_time)asleep_for};
}

void gb_interrupt(struct console *console, lc_time time, unsigned signals) {
    (void)signals;
    struct gb_machine *machine = &gb_of(console)->machine;
    if (time >= machine->serial_deaf_until) {
        machine->board.memory.io[GB_REG_IF] |= 1 << GB_IRQ_SIO;
        GBUpdateIRQs(&machine->board);
    }
}
