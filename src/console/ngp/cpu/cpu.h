/* The TLCS-900/H, the Neo Geo Pocket's main CPU.
 *
 *   bus     | fetch | fetch | fetch | data  | fetch | ...     A bus cycle takes four clocks. It
 *   queue     two bus cycles ahead, emptied by a jump         moves a word inside the console,
 *   CPU         |  instruction  |   instruction   | ...       and a byte on the cartridge.
 *
 * An instruction takes the manual's time, and longer if it must wait for its own bytes, as code on
 * the cartridge mostly does. All its accesses count as made at the moment when it begins.
 *
 * Known inaccuracies: the wait for the bus is averaged over each instruction, the result of a
 * signed division that overflows is not the chip's, and an interrupt may come before the first
 * instruction of another's handler. */
#ifndef CONSOLE_NGP_CPU_CPU_H
#define CONSOLE_NGP_CPU_CPU_H

#include "base/visitor.h"
#include "linkcable/port.h"

enum {
    ADDRESS_MASK = 0xFFFFFF,
    WORK_RAM = 0x4000,
    WORK_RAM_SIZE = 0x3000,
    CARTRIDGE = 0x200000,
    BIOS = 0xFF0000,
    VECTORS = 0xFFFF00,
    BUS_CYCLE = 4,                /* clocks */
    LONGEST_LEAD = 2 * BUS_CYCLE, /* as timings taken on a console show */
    MOST_PREFETCHED = 1 << 30,    /* micro-DMA during a halt could count up for ever */
    SLOWEST_GEAR = 4,
    DMA_CHANNELS = 4
};

/* Where each register lies in the file. Any operand but memory is a place in it. */
enum {
    BANK_SIZE = 16,
    BANKS = 4,
    FILE_XIX = BANKS * BANK_SIZE,
    FILE_XSP = FILE_XIX + 12,
    FILE_ZERO = FILE_XSP + 4, /* stands in for an operand that has no register */
    FILE_F = FILE_ZERO + 4,
    FILE_OTHER_F,
    FILE_NOWHERE = FILE_F + 4, /* for codes that name no register */
    FILE_CONTROL = FILE_NOWHERE + 8,
    FILE_DMAS = FILE_CONTROL,
    FILE_DMAD = FILE_CONTROL + 0x10,
    FILE_DMAC = FILE_CONTROL + 0x20,
    FILE_DMAM = FILE_CONTROL + 0x22,
    FILE_INTNEST = FILE_CONTROL + 0x3C,
    FILE_SIZE = FILE_CONTROL + 0x40
};

struct cpu_state {
    lc_time time; /* when the next step begins */
    uint8_t file[FILE_SIZE];
    uint32_t pc;
    int32_t prefetched; /* clocks that the bus has spent on bytes past `pc` */
    uint16_t repeating; /* the two bytes of a block instruction that is under way, or 0 */
    uint8_t iff;
    uint8_t bank;
    uint8_t gear; /* a clock is 1 << gear ticks */
    bool halted;
};

/* A loop that comes round with nothing changed will do so again, until something outside changes.
 * Skipping its turns gives the same result as running them, so none of this is state. */
struct loop_watch {
    struct instruction *jump; /* where the rest was noted, or null */
    uint32_t changes;         /* not 0 if this turn has changed memory */
    lc_time steady_until;     /* until when all that this turn has read stays as it is */
    lc_time turn_began;
    lc_time period; /* not 0 once the loop is known to be idle */
    uint32_t pc;
    int32_t prefetched;
    uint8_t file[FILE_SIZE];
};

/* Where an instruction can be taken from without asking the bus. */
struct code {
    const uint8_t *memory; /* eight bytes, or null */
    bool is_fixed;         /* they change only with `code_version` */
};

/* Memory on the 16-bit bus, where it makes no difference when before `until` a byte is written. */
struct room {
    uint32_t size;
    lc_time until;
};

struct cpu {
    struct cpu_state state;
    lc_time step_began;
    uint32_t step_address; /* of the last instruction begun */
    lc_time deadline;      /* cpu_run() begins no step from this time on; the bus may lower it */
    bool mask_matters;     /* a request waits, so the run must end if the mask is lowered */
    uint8_t *work_ram;
    const uint8_t *cartridge;
    uint32_t cartridge_size; /* how much of it may be read directly just now */
    uint64_t code_version;   /* the bus yields when it changes this */
    struct cache *cache;
    struct loop_watch loop;
};

void cpu_create(struct cpu *cpu, uint8_t *work_ram);
void cpu_destroy(struct cpu *cpu);
void cpu_reset(struct cpu *cpu, lc_time time);
void cpu_visit(struct cpu *cpu, struct visitor *visitor);

/* Takes at least one step. It may return early, and does on a halt, a change of bank or an idle
 * loop (see `loop.period`). */
void cpu_run(struct cpu *cpu, lc_time deadline);

/* Each of these is one step. `vector` counts entries of the table at VECTORS. */
void cpu_interrupt(struct cpu *cpu, unsigned vector, unsigned level);
/* Returns true if that was the channel's last transfer. */
bool cpu_transfer(struct cpu *cpu, unsigned channel);

/* The machine provides the rest. An access is of 1, 2 or 4 bytes, and accounts for its own time
 * with cpu_use_bus(). Unless it says otherwise through `loop`, it keeps a loop from being idle. */
uint32_t bus_read(struct cpu *cpu, uint32_t address, unsigned size);
void bus_write(struct cpu *cpu, uint32_t address, unsigned size, uint32_t value);
struct room bus_room_at(struct cpu *cpu, uint32_t address, lc_time time);
void bus_fill_room(struct cpu *cpu, uint32_t address, const uint8_t *bytes, uint32_t count);
struct code bus_code_at(struct cpu *cpu, uint32_t address);
uint8_t bus_fetch(struct cpu *cpu, uint32_t address);
void bus_undefined_opcode(struct cpu *cpu, uint32_t address);

static inline void cpu_yield(struct cpu *cpu) {
    cpu->deadline = 0;
}

static inline void cpu_spend(struct cpu *cpu, unsigned clocks) {
    cpu->state.time += clocks << cpu->state.gear;
}

/* The manual's times allow for an aligned access to a 16-bit bus. */
static inline int32_t allowed_bus_clocks(unsigned size) {
    return (int32_t)(size + 1) / 2 * BUS_CYCLE;
}

static inline unsigned extra_bus_clocks(uint32_t address, unsigned size, bool narrow) {
    return (narrow ? size / 2 : size > 1 ? address & 1 : 0) * BUS_CYCLE;
}

static inline void cpu_use_bus(struct cpu *cpu, uint32_t address, unsigned size, bool narrow) {
    cpu->state.prefetched -= allowed_bus_clocks(size);
    cpu_spend(cpu, extra_bus_clocks(address, size, narrow));
}

#endif
