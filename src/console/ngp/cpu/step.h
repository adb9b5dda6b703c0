/* What operations are written in. Each is written once, for any size and any place of its operands,
 * and OPERATION() has the compiler make a fast copy for each. */
#ifndef CONSOLE_NGP_CPU_STEP_H
#define CONSOLE_NGP_CPU_STEP_H

#include "console/ngp/cpu/operations.h"

#include <string.h>

#define INLINE static inline __attribute__((always_inline))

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

struct step {
    struct cpu *cpu;
    const struct instruction *instruction;
    unsigned size;
    enum form form;
    uint32_t address; /* of the operand in memory */
};

INLINE uint32_t mask_of(unsigned size) {
    return UINT32_MAX >> (32 - 8 * size);
}

INLINE unsigned top_bit_of(unsigned size) {
    return 8 * size - 1;
}

INLINE int32_t sign_extended(uint32_t value, unsigned size) {
    return (int32_t)(value << (32 - 8 * size)) >> (32 - 8 * size);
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

INLINE uint32_t read_memory(struct cpu *cpu, uint32_t address, unsigned size) {
    address &= ADDRESS_MASK;
    if (address - WORK_RAM <= WORK_RAM_SIZE - size) {
        cpu_use_bus(cpu, address, size, false);
        return load_bytes(&cpu->work_ram[address - WORK_RAM], size);
    }
    if ((uint64_t)(address - CARTRIDGE) + size <= cpu->cartridge_size) {
        cpu_use_bus(cpu, address, size, true);
        return load_bytes(&cpu->cartridge[address - CARTRIDGE], size);
    }
    return bus_read(cpu, address, size);
}

INLINE void write_memory(struct cpu *cpu, uint32_t address, unsigned size, uint32_t value) {
    address &= ADDRESS_MASK;
    if (address - WORK_RAM <= WORK_RAM_SIZE - size) {
        uint8_t *bytes = &cpu->work_ram[address - WORK_RAM];
        cpu_use_bus(cpu, address, size, false);
        cpu->loop.changes |= (load_bytes(bytes, size) ^ value) & mask_of(size);
        memcpy(bytes, &value, size);
    } else {
        bus_write(cpu, address, size, value);
    }
}

INLINE void push(struct cpu *cpu, unsigned size, uint32_t value) {
    write_memory(cpu, move_register(cpu, FILE_XSP, 4, -size) - size, size, value);
}

INLINE uint32_t pop(struct cpu *cpu, unsigned size) {
    return read_memory(cpu, move_register(cpu, FILE_XSP, 4, size), size);
}

/* The fetch that is under way is wasted, and only the first from the new address fits in. */
INLINE void jump(struct cpu *cpu, uint32_t address) {
    int32_t left = cpu->state.prefetched - BUS_CYCLE;
    cpu->state.prefetched = left < 0 ? 0 : left < BUS_CYCLE ? left : BUS_CYCLE;
    cpu->state.pc = address & ADDRESS_MASK;
}

/* Time beyond the instruction's least, in which the bus is free. */
INLINE void spend_states(struct cpu *cpu, unsigned states) {
    cpu_spend(cpu, states * CLOCKS_PER_STATE);
    cpu->state.prefetched += (int32_t)(states * CLOCKS_PER_STATE);
}

INLINE uint32_t target(struct step step) {
    return step.form == TO_MEMORY ? read_memory(step.cpu, step.address, step.size)
                                  : get_register(step.cpu, step.instruction->target, step.size);
}

INLINE void set_target(struct step step, uint32_t value) {
    if (step.form == TO_MEMORY) {
        write_memory(step.cpu, step.address, step.size, value);
    } else {
        set_register(step.cpu, step.instruction->target, step.size, value);
    }
}

INLINE uint32_t source(struct step step) {
    return step.form == FROM_MEMORY ? read_memory(step.cpu, step.address, step.size)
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
    return (result >> (8 * size - 8) & FLAG_S) | flag_if(!(result & mask_of(size)), FLAG_Z);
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
    if (__builtin_expect(instruction->addressing == PLAIN, true)) {
        return address;
    }
    if (instruction->addressing == STEPPING) {
        move_register(cpu, instruction->base, 4, (uint32_t)instruction->base_step);
        return address;
    }
    if (instruction->addressing == PC_RELATIVE) {
        return address + cpu->state.pc - instruction->length;
    }
    uint32_t index = get_register(cpu, instruction->index, 1);
    return address + (uint32_t)(instruction->addressing == BYTE_INDEX
                                    ? sign_extended(index, 1)
                                    : sign_extended(get_register(cpu, instruction->index, 2), 2));
}

#define HANDLER(name, form, size)                                                                  \
    static void name##_##form##_##size(struct cpu *cpu, const struct instruction *instruction) {   \
        uint32_t address = (form) == IN_REGISTERS ? 0 : take_address(cpu, instruction);            \
        name##_step((struct step){cpu, instruction, size, form, address});                         \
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
