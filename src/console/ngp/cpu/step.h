/* What operations are written in. Each is written once, for any size and any place of its operands,
 * and OPERATION() has the compiler make a fast copy for each. */
#ifndef CONSOLE_NGP_CPU_STEP_H
#define CONSOLE_NGP_CPU_STEP_H

#include "base/inlining.h"
#include "console/ngp/cpu/operations.h"

#include <string.h>

enum flag {
    FLAG_C = 0x01,
    FLAG_N = 0x02,
    FLAG_V = 0x04,
    FLAG_H = 0x10,
    FLAG_Z = 0x40,
    FLAG_S = 0x80,
    ALL_FLAGS = FLAG_S | FLAG_Z | FLAG_H | FLAG_V | FLAG_N | FLAG_C
};

/* Offsets within a bank. */
enum { BANK_XWA = 0, BANK_XBC = 4, BANK_XDE = 8, BANK_XHL = 12 };

/* These stand in for the CPU's own during a step, so that they can stay in the host's registers. */
struct pace {
    lc_time began;
    lc_time time;
    uint32_t pc;
    int32_t prefetched;
    bool jumped;
    bool went_back;
};

struct step {
    struct cpu *cpu;
    struct pace *pace;
    struct instruction *instruction; /* null for an interrupt or a micro-DMA transfer */
    unsigned size;
    enum form form;
    uint32_t address; /* of the operand in memory */
};

INLINE unsigned top_bit_of(unsigned size) {
    return (8 * size - 1) % 32;
}

INLINE uint32_t mask_of(unsigned size) {
    return UINT32_MAX >> (31 - top_bit_of(size));
}

INLINE int32_t sign_extended(uint32_t value, unsigned size) {
    return (int32_t)(value << (31 - top_bit_of(size))) >> (31 - top_bit_of(size));
}

INLINE uint32_t load_bytes(const uint8_t *bytes, unsigned size) {
    uint32_t value = 0;
    uint16_t word = 0;
    if (size == 4) {
        memcpy(&value, bytes, sizeof value);
    } else if (size == 2) {
        memcpy(&word, bytes, sizeof word);
    }
    return size == 1 ? *bytes : value | word;
}

INLINE uint32_t get_register(const struct cpu *cpu, unsigned place, unsigned size) {
    return load_bytes(&cpu->state.file[place], size);
}

INLINE void set_register(struct cpu *cpu, unsigned place, unsigned size, uint32_t value) {
    memcpy(&cpu->state.file[place], &value, size);
}

/* Returns the value that the register had. */
INLINE uint32_t move_register(struct cpu *cpu, unsigned place, unsigned size, uint32_t by) {
    uint32_t value = get_register(cpu, place, size);
    set_register(cpu, place, size, value + by);
    return value;
}

INLINE unsigned in_bank(const struct cpu *cpu, unsigned offset) {
    return cpu->state.bank * BANK_SIZE + offset;
}

INLINE int32_t useful_lead(int32_t prefetched) {
    return prefetched < LONGEST_LEAD ? prefetched : LONGEST_LEAD;
}

INLINE struct pace pace_of(const struct cpu *cpu) {
    const struct cpu_state *state = &cpu->state;
    return (struct pace){state->time, state->time, state->pc, .prefetched = state->prefetched};
}

/* Brings the CPU's own up to date, before anything else looks at them. */
INLINE void settle(struct step step) {
    struct cpu *cpu = step.cpu;
    cpu->step_began = step.pace->began;
    cpu->state.time = step.pace->time;
    cpu->state.pc = step.pace->pc;
    cpu->state.prefetched = step.pace->prefetched;
    if (step.instruction) {
        cpu->step_address = step.instruction->situation.address;
    }
}

/* The other way, after the bus has had its say. */
INLINE void take_bus_time(struct step step) {
    step.pace->began = step.cpu->step_began;
    step.pace->time = step.cpu->state.time;
    step.pace->prefetched = step.cpu->state.prefetched;
}

INLINE void spend(struct step step, unsigned clocks) {
    step.pace->time += clocks << step.cpu->state.gear;
}

/* Time beyond the instruction's least, in which the bus is free. */
INLINE void spend_states(struct step step, unsigned states) {
    spend(step, states * CLOCKS_PER_STATE);
    step.pace->prefetched += (int32_t)(states * CLOCKS_PER_STATE);
}

INLINE void use_bus(struct step step, uint32_t address, unsigned size, bool narrow) {
    step.pace->prefetched -= allowed_bus_clocks(size);
    spend(step, extra_bus_clocks(address, size, narrow));
}

INLINE bool is_in_work_ram(uint32_t address, unsigned size) {
    return address - WORK_RAM <= WORK_RAM_SIZE - size;
}

INLINE bool is_in_cartridge(const struct cpu *cpu, uint32_t address, unsigned size) {
    return (uint64_t)(address - CARTRIDGE) + size <= cpu->cartridge_size;
}

INLINE uint32_t read_memory(struct step step, uint32_t address, unsigned size) {
    struct cpu *cpu = step.cpu;
    address &= ADDRESS_MASK;
    if (USUALLY(is_in_work_ram(address, size))) {
        use_bus(step, address, size, false);
        return load_bytes(&cpu->work_ram[address - WORK_RAM], size);
    }
    if (USUALLY(is_in_cartridge(cpu, address, size))) {
        use_bus(step, address, size, true);
        return load_bytes(&cpu->cartridge[address - CARTRIDGE], size);
    }
    settle(step);
    uint32_t value = bus_read(cpu, address, size);
    take_bus_time(step);
    return value;
}

INLINE void write_memory(struct step step, uint32_t address, unsigned size, uint32_t value) {
    struct cpu *cpu = step.cpu;
    address &= ADDRESS_MASK;
    if (USUALLY(is_in_work_ram(address, size))) {
        uint8_t *bytes = &cpu->work_ram[address - WORK_RAM];
        use_bus(step, address, size, false);
        cpu->loop.changes |= (load_bytes(bytes, size) ^ value) & mask_of(size);
        memcpy(bytes, &value, size);
    } else {
        settle(step);
        bus_write(cpu, address, size, value);
        take_bus_time(step);
    }
}

INLINE void push(struct step step, unsigned size, uint32_t value) {
    write_memory(step, move_register(step.cpu, FILE_XSP, 4, -size) - size, size, value);
}

INLINE uint32_t pop(struct step step, unsigned size) {
    return read_memory(step, move_register(step.cpu, FILE_XSP, 4, size), size);
}

/* The fetch that is under way is wasted, and only the first from the new address fits in. */
INLINE void jump(struct step step, uint32_t address) {
    int32_t left = step.pace->prefetched - BUS_CYCLE;
    step.pace->prefetched = left < 0 ? 0 : left < BUS_CYCLE ? left : BUS_CYCLE;
    step.pace->pc = address & ADDRESS_MASK;
    step.pace->jumped = true;
}

INLINE uint32_t target(struct step step) {
    return step.form == TO_MEMORY ? read_memory(step, step.address, step.size)
                                  : get_register(step.cpu, step.instruction->target, step.size);
}

INLINE void set_target(struct step step, uint32_t value) {
    if (step.form == TO_MEMORY) {
        write_memory(step, step.address, step.size, value);
    } else {
        set_register(step.cpu, step.instruction->target, step.size, value);
    }
}

INLINE uint32_t source(struct step step) {
    return step.form == FROM_MEMORY ? read_memory(step, step.address, step.size)
                                    : get_register(step.cpu, step.instruction->source, step.size) +
                                          step.instruction->immediate;
}

/* A bit's number or a shift's length: A or a constant, whatever the operation's size. */
INLINE unsigned small_source(struct step step) {
    return (step.cpu->state.file[step.instruction->source] + step.instruction->immediate) & 15;
}

INLINE unsigned flags(struct step step) {
    return step.cpu->state.file[FILE_F];
}

INLINE void set_flags(struct step step, unsigned which, unsigned values) {
    step.cpu->state.file[FILE_F] = (uint8_t)((flags(step) & ~which) | (values & which));
}

INLINE unsigned flag_if(bool condition, enum flag flag) {
    return (unsigned)condition * flag;
}

INLINE unsigned sign_and_zero(uint32_t result, unsigned size) {
    return (result >> (top_bit_of(size) & ~7U) & FLAG_S) |
           flag_if(!(result & mask_of(size)), FLAG_Z);
}

INLINE unsigned sign_zero_and_parity(uint32_t result, unsigned size) {
    return sign_and_zero(result, size) | flag_if(!__builtin_parity(result & mask_of(size)), FLAG_V);
}

/* Each changes only the flags in `which`. */
INLINE uint32_t sum(struct step step, uint32_t a, uint32_t b, unsigned carry, unsigned which) {
    uint64_t wide = (uint64_t)a + b + carry;
    uint32_t result = (uint32_t)wide;
    uint32_t overflow = ((a ^ result) & (b ^ result)) >> top_bit_of(step.size) & 1;
    set_flags(step, which,
              sign_and_zero(result, step.size) | ((a ^ b ^ result) & FLAG_H) | overflow * FLAG_V |
                  (wide >> 8 * step.size & FLAG_C));
    return result;
}

INLINE uint32_t difference(struct step step, uint32_t a, uint32_t b, unsigned borrow,
                           unsigned which) {
    uint64_t wide = (uint64_t)a - b - borrow;
    uint32_t result = (uint32_t)wide;
    uint32_t overflow = ((a ^ result) & (a ^ b)) >> top_bit_of(step.size) & 1;
    set_flags(step, which,
              sign_and_zero(result, step.size) | ((a ^ b ^ result) & FLAG_H) | overflow * FLAG_V |
                  FLAG_N | (unsigned)(wide >> 63));
    return result;
}

INLINE uint32_t take_address(struct cpu *cpu, const struct instruction *instruction) {
    uint32_t address = get_register(cpu, instruction->base, 4) + instruction->displacement;
    if (USUALLY(instruction->addressing == PLAIN)) {
        return address;
    }
    if (instruction->addressing == STEPPING) {
        move_register(cpu, instruction->base, 4, (uint32_t)instruction->base_step);
        return address;
    }
    uint32_t index = get_register(cpu, instruction->index, 1);
    return address + (uint32_t)(instruction->addressing == BYTE_INDEX
                                    ? sign_extended(index, 1)
                                    : sign_extended(get_register(cpu, instruction->index, 2), 2));
}

/* Every call here is the handler's last act, which the compiler turns into a jump. */
INLINE void go_on(struct step step, bool jumped) {
    const struct pace *pace = step.pace;
    struct instruction *next = step.instruction->next[jumped];
    if (pace->went_back && !USUALLY(--step.instruction->patience >= 0)) {
        settle(step);
        cpu_watch_loop(step.cpu, step.instruction);
    } else if (USUALLY(pace->time < step.cpu->deadline) &&
               USUALLY(next->situation.address == pace->pc) &&
               USUALLY(next->situation.prefetched == pace->prefetched)) {
        next->execute(step.cpu, next, pace->time);
    } else {
        settle(step);
        cpu_go_on(step.cpu, &step.instruction->next[jumped]);
    }
}

INLINE void handle(struct cpu *cpu, struct instruction *instruction, lc_time time,
                   void (*operation)(struct step), enum form form, unsigned size) {
    struct pace pace = {time, time + instruction->ticks, instruction->end,
                        .prefetched = instruction->prefetched};
    uint32_t address = form == IN_REGISTERS ? 0 : take_address(cpu, instruction);
    struct step step = {cpu, &pace, instruction, size, form, address};
    operation(step);
    if (pace.jumped) {
        go_on(step, true);
    } else {
        go_on(step, false);
    }
}

#define HANDLER(name, form, size)                                                                  \
    static void name##_##form##_##size(struct cpu *cpu, struct instruction *instruction,           \
                                       lc_time time) {                                             \
        handle(cpu, instruction, time, name##_step, form, size);                                   \
    }
#define HANDLERS(name, form) HANDLER(name, form, 1) HANDLER(name, form, 2) HANDLER(name, form, 4)
#define BY_SIZE(name, form) [form] = {name##_##form##_1, name##_##form##_2, name##_##form##_4}

/* Each heads the body of op_NAME, which is given a `step`. They differ in the forms they serve. */
#define REGISTER_OPERATION(name)                                                                   \
    INLINE void name##_step(struct step step);                                                     \
    HANDLERS(name, IN_REGISTERS)                                                                   \
    const struct operation op_##name = {{BY_SIZE(name, IN_REGISTERS)}};                            \
    INLINE void name##_step(struct step step)

#define OPERATION_WITH(name, form)                                                                 \
    INLINE void name##_step(struct step step);                                                     \
    HANDLERS(name, IN_REGISTERS)                                                                   \
    HANDLERS(name, form)                                                                           \
    const struct operation op_##name = {{BY_SIZE(name, IN_REGISTERS), BY_SIZE(name, form)}};       \
    INLINE void name##_step(struct step step)

#define OPERATION(name)                                                                            \
    INLINE void name##_step(struct step step);                                                     \
    HANDLERS(name, IN_REGISTERS)                                                                   \
    HANDLERS(name, FROM_MEMORY)                                                                    \
    HANDLERS(name, TO_MEMORY)                                                                      \
    const struct operation op_##name = {                                                           \
        {BY_SIZE(name, IN_REGISTERS), BY_SIZE(name, FROM_MEMORY), BY_SIZE(name, TO_MEMORY)}};      \
    INLINE void name##_step(struct step step)

#endif
