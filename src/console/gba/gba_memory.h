/* Accesses to work RAM and the ROM, which are nearly all that a game makes. They give what the
 * library's would, wait states included, without a second call and a switch. */
#ifndef CONSOLE_GBA_GBA_MEMORY_H
#define CONSOLE_GBA_GBA_MEMORY_H

#include "console/gba/gba.h"
#include "console/mgba/dispatch.h"

enum { WORD = 4, HALFWORD = 2, PREFETCH_HALFWORDS = 8, LOAD_CYCLES = 2, STORE_CYCLES = 1 };

INLINE struct GBAMemory *memory_of(struct ARMCore *cpu) {
    return &gba_of_cpu(cpu)->machine.board.memory;
}

INLINE bool is_in_ram(uint32_t address) {
    return address - BASE_WORKING_RAM < BASE_IO - BASE_WORKING_RAM;
}

INLINE bool is_in_rom(struct ARMCore *cpu, uint32_t address) {
    return address - BASE_CART0 < memory_of(cpu)->romSize;
}

INLINE uint8_t *ram_at(struct ARMCore *cpu, uint32_t address) {
    const struct GBAMemory *memory = memory_of(cpu);
    return address < BASE_WORKING_IRAM ? (uint8_t *)memory->wram + address % SIZE_WORKING_RAM
                                       : (uint8_t *)memory->iwram + address % SIZE_WORKING_IRAM;
}

INLINE int wait_states(struct ARMCore *cpu, uint32_t address, uint32_t size) {
    const struct GBAMemory *memory = memory_of(cpu);
    const char *waits = size == WORD ? memory->waitstatesNonseq32 : memory->waitstatesNonseq16;
    return waits[address >> BASE_OFFSET];
}

/* While code from the cartridge waits for RAM, the cartridge fetches ahead. What that will save is
 * taken off now. */
INLINE int less_prefetch(struct ARMCore *cpu, int cycles) {
    struct GBAMemory *memory = memory_of(cpu);
    if (memory->activeRegion < REGION_CART0 || !memory->prefetch) {
        return cycles;
    }
    uint32_t pc = (uint32_t)cpu->gprs[ARM_PC];
    uint32_t held = (memory->lastPrefetchedPc - pc) / HALFWORD;
    held = held < PREFETCH_HALFWORDS ? held : 0;
    int each = (int)cpu->memory.activeSeqCycles16;
    int unhidden = cycles - 1 - each;
    for (; unhidden > 0 && held < PREFETCH_HALFWORDS - 1; held++) {
        unhidden -= each;
    }
    memory->lastPrefetchedPc = pc + HALFWORD * held;
    return (unhidden > 0 ? unhidden : 0) + each - (int)cpu->memory.activeNonseqCycles16;
}

/* A misaligned load is rotated. */
INLINE uint32_t value_in(const uint8_t *cells, uint32_t address, uint32_t size) {
    uint16_t halfword = 0;
    uint32_t word = 0;
    memcpy(size == WORD ? (void *)&word : &halfword, cells, size);
    uint32_t value = word | halfword;
    uint32_t shift = 8 * (address % size);
    return value >> shift | value << (-shift % 32);
}

/* `cycles` is null for DMA. */
INLINE uint32_t load_from_ram(struct ARMCore *cpu, uint32_t address, uint32_t size, int *cycles) {
    if (cycles) {
        *cycles += less_prefetch(cpu, LOAD_CYCLES + wait_states(cpu, address, size));
    }
    return value_in(ram_at(cpu, address & -size), address, size);
}

INLINE uint32_t load_from_rom(struct ARMCore *cpu, uint32_t address, uint32_t size, int *cycles) {
    if (cycles) {
        *cycles += LOAD_CYCLES + wait_states(cpu, address, size);
    }
    return value_in((uint8_t *)memory_of(cpu)->rom + ((address - BASE_CART0) & -size), address,
                    size);
}

INLINE void store_in_ram(struct ARMCore *cpu, uint32_t address, uint32_t size, int32_t value,
                         int *cycles) {
    if (cycles) {
        *cycles += less_prefetch(cpu, STORE_CYCLES + wait_states(cpu, address, size));
    }
    memcpy(ram_at(cpu, address & -size), &value, size);
}

struct block {
    uint32_t start;
    uint32_t size;
};

INLINE struct block block_of(uint32_t base, int registers, enum LSMDirection direction) {
    uint32_t size = 0;
    for (int rest = registers; rest; rest &= rest - 1) {
        size += WORD;
    }
    uint32_t start = direction & LSM_D ? base - size + (direction & LSM_B ? 0 : WORD)
                                       : base + (direction & LSM_B ? WORD : 0);
    return (struct block){start & ~3U, size};
}

/* Stacks are in the internal RAM, which has no wait states. */
INLINE bool is_in_internal_ram(struct block block) {
    return block.start >> BASE_OFFSET == REGION_WORKING_IRAM && block.size > 0 &&
           block.start % SIZE_WORKING_IRAM + block.size <= SIZE_WORKING_IRAM;
}

INLINE void move_block(struct ARMCore *cpu, struct block block, int registers, bool is_load,
                       int *cycles) {
    int32_t *word = (int32_t *)&memory_of(cpu)->iwram[block.start % SIZE_WORKING_IRAM / WORD];
    for (unsigned rest = (unsigned)registers; rest; rest &= rest - 1, word++) {
        int32_t *reg = &cpu->gprs[__builtin_ctz(rest)];
        *(is_load ? reg : word) = *(is_load ? word : reg);
    }
    if (cycles) {
        *cycles += less_prefetch(cpu, (int)block.size / WORD + is_load);
    }
}

#endif
