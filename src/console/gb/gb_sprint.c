/* The parts of a sprint that are too rare or too long to repeat in every instruction. */
#include "console/gb/gb_sprint.h"

static lc_time cycle_ticks(const struct gb_console *self) {
    return GB_QUARTERS * (lc_time)self->machine.cpu.tMultiplier;
}

static lc_time time_at(const struct gb_console *self, int cycles_left) {
    return self->sprint_end - (lc_time)cycles_left * cycle_ticks(self);
}

/* Neither OAM DMA nor an odd cartridge comes between the CPU and its memories. */
static bool bus_is_plain(const struct GBMemory *memory) {
    return !(memory->dmaRemaining | memory->mbcReadBank0 | memory->mbcReadBank1 |
             memory->mbcReadHigh | memory->mbcWriteHigh);
}

static struct code_window window_of(const uint8_t *bytes, unsigned start, unsigned size) {
    return (struct code_window){bytes, (uint16_t)start, (uint16_t)(size - LONGEST_INSTRUCTION + 1)};
}

/* The window is empty wherever the library must run the next instruction. */
struct code_window gb_find_code(struct gb_console *self, uint16_t pc) {
    const struct SM83Memory *bus = &self->machine.cpu.memory;
    const struct GBMemory *memory = &self->machine.board.memory;
    if (self->machine.cpu.irqPending || !bus_is_plain(memory)) {
        return (struct code_window){};
    }
    if (pc < GB_BASE_VRAM) {
        unsigned start = pc & GB_BASE_CART_BANK1;
        bool is_whole_bank = bus->cpuLoad8 == self->fetch_from_cartridge &&
                             bus->activeRegion == (start ? memory->romBank : memory->romBase) &&
                             bus->activeMask == GB_SIZE_CART_BANK0 - 1 &&
                             bus->activeRegionEnd == start + GB_SIZE_CART_BANK0;
        return is_whole_bank ? window_of(bus->activeRegion, start, GB_SIZE_CART_BANK0)
                             : (struct code_window){};
    }
    if (bus->cpuLoad8 != GBLoad8 || pc < GB_BASE_WORKING_RAM_BANK0) {
        return (struct code_window){};
    }
    if (pc >= GB_BASE_WORKING_RAM_BANK1 + GB_SIZE_WORKING_RAM_BANK0) {
        return window_of(memory->hram, GB_BASE_HRAM, GB_SIZE_HRAM);
    }
    uint16_t start = pc & GB_BASE_WORKING_RAM_BANK1;
    return window_of(gb_plain_ram(self, start), start, GB_SIZE_WORKING_RAM_BANK0);
}

/* How long reading `address` again would give the same and do nothing else. */
static lc_time steady_until(const struct gb_console *self, uint16_t address) {
    switch (address) {
    case GB_BASE_IO | GB_REG_JOYP:
        return LC_NEVER;
    case GB_BASE_IO | GB_REG_SC:
        return self->console.limit;
    case GB_BASE_IO | GB_REG_LY:
        return gb_line_lasts_until(self);
    case GB_BASE_IO | GB_REG_STAT:
        return gb_mode_lasts_until(self);
    case GB_BASE_IO | GB_REG_IF:
    case GB_BASE_IO | GB_REG_DIV:
    case GB_BASE_IO | GB_REG_TIMA:
        return self->machine.cycles_epoch + (lc_time)self->machine.cpu.nextEvent;
    default:
        return 0;
    }
}

/* Memory is accessed after a cycle's first quarter, which the caller must take back. */
static void reach_access(struct gb_console *self, int cycles_left) {
    gb_catch_up(self, time_at(self, cycles_left));
    gb_run_due_events(self);
    self->machine.cpu.cycles += self->machine.cpu.tMultiplier;
}

uint8_t gb_sprint_load(struct gb_console *self, uint16_t address, int cycles_left) {
    struct SM83Core *cpu = &self->machine.cpu;
    struct console_link *link = self->console.link;
    if (address < GB_BASE_VRAM) {
        return GBLoad8(cpu, address);
    }
    reach_access(self, cycles_left);
    uint8_t value = gb_is_serial_register(address) ? (uint8_t)link->peek(link, GB_REG_SC)
                                                   : GBLoad8(cpu, address);
    cpu->cycles -= cpu->tMultiplier;
    self->loop.steady_until = gb_earlier(self->loop.steady_until, steady_until(self, address));
    return value;
}

void gb_sprint_store(struct gb_console *self, uint16_t address, int cycles_left) {
    struct SM83Core *cpu = &self->machine.cpu;
    reach_access(self, cycles_left);
    GBStore8(cpu, address, (int8_t)cpu->bus);
    cpu->cycles -= cpu->tMultiplier;
    if (address != (GB_BASE_IO | GB_REG_JOYP)) {
        self->loop.steady_until = 0;
    }
}

/* A turn that ends as it began, and changed nothing, repeats for as long as its inputs hold. */
int gb_skip_turns(struct gb_console *self, int cycles_left) {
    const struct SM83Core *cpu = &self->machine.cpu;
    const uint8_t *io = self->machine.board.memory.io;
    struct gb_loop *loop = &self->loop;
    lc_time now = time_at(self, cycles_left);
    uint64_t bytes = (uint64_t)(cpu->a | cpu->f.packed << 8 | cpu->b << 16) << 32 |
                     (uint32_t)(cpu->c | cpu->d << 8 | cpu->e << 16);
    uint64_t words = (uint64_t)(cpu->h | cpu->l << 8 | io[GB_REG_JOYP] << 16) << 32 |
                     (uint32_t)cpu->sp << 16 | cpu->pc;
    lc_time skipped = 0;
    if (bytes == loop->state[0] && words == loop->state[1] && io[GB_REG_IF] == loop->requests &&
        now < loop->steady_until) {
        lc_time turn = now - loop->began;
        lc_time end = gb_earlier(loop->steady_until, self->sprint_end);
        skipped = (end - now) / turn * turn;
        loop->waits_until = gb_earlier(loop->steady_until, self->next_disturbance);
    }
    loop->state[0] = bytes;
    loop->state[1] = words;
    loop->requests = io[GB_REG_IF];
    loop->began = now + skipped;
    loop->steady_until = LC_NEVER;
    return skipped ? (int)(skipped / cycle_ticks(self)) : 0;
}

void gb_sprint(struct gb_console *self) {
    const struct SM83Core *cpu = &self->machine.cpu;
    struct code_window code = gb_find_code(self, cpu->pc);
    if (code.size == 0) {
        return;
    }
    lc_time now = gb_now(self);
    lc_time cycle = cycle_ticks(self);
    if (self->next_disturbance < self->console.limit + cycle) {
        self->next_disturbance = gb_next_disturbance(self);
    }
    /* A cycle may begin before the limit, but must end before it is disturbed. */
    lc_time end = gb_earlier(self->console.limit + cycle - 1, self->next_disturbance);
    if (end >= now + cycle) {
        int cycles = (int)((uint32_t)(end - now) / (uint32_t)cycle);
        self->sprint_end = now + (lc_time)cycles * cycle;
        gb_catch_up(self, time_at(self, gb_run_instructions(self, code, cycles)));
    }
}
