/* The library's loop for Thumb code, with the commonest instructions done on the spot. Each of
 * those returns false, with nothing changed, to leave itself to the library after all. */
#include "console/gba/gba_memory.h"

#include <mgba/internal/arm/isa-inlines.h>
#include <mgba/internal/arm/isa-thumb.h>

enum { FLAG_V = 0x10, FLAG_C = 0x20, FLAG_Z = 0x40, FLAG_N = 0x80 };
enum shift { LSL, LSR, ASR };
enum operation { AND = 0, EOR = 1, TST = 8, CMP = 10, ORR = 12, BIC = 14, MVN = 15 };
enum { FIRST_NON_CONDITION = 14, HIGH_REGISTERS = 8 };

/* The CPU's own copies of these are stale, but for the PC. */
struct thumb {
    struct ARMCore *cpu;
    const uint8_t *code;
    uint32_t code_mask;
    uint32_t pc;
    uint32_t prefetch[2];
    int32_t cycles;
    int32_t stop;
};

INLINE struct thumb take_from(struct ARMCore *cpu) {
    return (struct thumb){
        .cpu = cpu,
        .code = (const uint8_t *)cpu->memory.activeRegion,
        .code_mask = cpu->memory.activeMask,
        .pc = (uint32_t)cpu->gprs[ARM_PC],
        .prefetch = {cpu->prefetch[0], cpu->prefetch[1]},
        .cycles = cpu->cycles,
        .stop = cpu->nextEvent,
    };
}

INLINE void give_back(const struct thumb *self) {
    self->cpu->prefetch[0] = self->prefetch[0];
    self->cpu->prefetch[1] = self->prefetch[1];
    self->cpu->cycles = self->cycles;
}

INLINE uint32_t get(const struct thumb *self, unsigned reg) {
    return (uint32_t)self->cpu->gprs[reg];
}

INLINE bool set(struct thumb *self, unsigned reg, uint32_t value) {
    self->cpu->gprs[reg] = (int32_t)value;
    return true;
}

INLINE void fetch(struct thumb *self, uint32_t address) {
    self->pc = address;
    set(self, ARM_PC, address);
    self->prefetch[0] = self->prefetch[1];
    self->prefetch[1] = value_in(self->code + (address & self->code_mask), 0, HALFWORD);
}

INLINE unsigned sign_and_zero(uint32_t result) {
    return (result >> 24 & FLAG_N) | (result ? 0 : FLAG_Z);
}

INLINE uint32_t tested(struct thumb *self, uint32_t result) {
    uint8_t *flags = &self->cpu->cpsr.flags;
    *flags = (uint8_t)((*flags & (FLAG_Z - 1U)) | sign_and_zero(result));
    return result;
}

INLINE uint32_t added(struct thumb *self, uint32_t left, uint32_t right, bool subtracts) {
    uint32_t result = subtracts ? left - right : left + right;
    bool carries = subtracts ? left >= right : result < left;
    uint32_t overflows = (subtracts ? left ^ right : ~(left ^ right)) & (left ^ result);
    self->cpu->cpsr.flags =
        (uint8_t)(sign_and_zero(result) | (carries ? FLAG_C : 0) | (overflows >> 31) * FLAG_V);
    return result;
}

INLINE bool shift(struct thumb *self, enum shift kind, uint32_t opcode) {
    unsigned amount = opcode >> 6 & 31;
    uint32_t value = get(self, opcode >> 3 & 7);
    if (amount == 0) {
        return kind == LSL && set(self, opcode & 7, tested(self, value));
    }
    uint32_t carry = value >> (kind == LSL ? 32 - amount : amount - 1) & 1;
    uint8_t *flags = &self->cpu->cpsr.flags;
    *flags = (uint8_t)((*flags & (FLAG_C - 1U)) | carry * FLAG_C);
    value = kind == LSL   ? value << amount
            : kind == LSR ? value >> amount
                          : (uint32_t)((int32_t)value >> amount);
    return set(self, opcode & 7, tested(self, value));
}

/* NEG is among those left out: the library's overflow flag for it depends on its compiler. */
INLINE bool calculate(struct thumb *self, enum operation operation, uint32_t opcode) {
    unsigned to = opcode & 7;
    uint32_t left = get(self, to);
    uint32_t right = get(self, opcode >> 3 & 7);
    switch (operation) {
    case AND:
        return set(self, to, tested(self, left & right));
    case EOR:
        return set(self, to, tested(self, left ^ right));
    case TST:
        tested(self, left & right);
        return true;
    case CMP:
        added(self, left, right, true);
        return true;
    case ORR:
        return set(self, to, tested(self, left | right));
    case BIC:
        return set(self, to, tested(self, left & ~right));
    case MVN:
        return set(self, to, tested(self, ~right));
    default:
        return false;
    }
}

/* Within the region that the code is in. */
INLINE bool branch(struct thumb *self, uint32_t target) {
    struct ARMCore *cpu = self->cpu;
    struct GBAMemory *memory = memory_of(cpu);
    target &= ~1U;
    if ((int)(target >> BASE_OFFSET) != memory->activeRegion ||
        (target >= BASE_CART0 && !is_in_rom(cpu, target))) {
        return false;
    }
    memory->lastPrefetchedPc = 0;
    fetch(self, target);
    fetch(self, target + HALFWORD);
    self->cycles += (int32_t)(2 + cpu->memory.activeNonseqCycles16 + cpu->memory.activeSeqCycles16);
    return true;
}

INLINE uint32_t sign_extended(uint32_t value, unsigned bits) {
    return (uint32_t)((int32_t)(value << (32 - bits)) >> (32 - bits));
}

/* The second half of BL. */
INLINE bool call(struct thumb *self, uint32_t opcode) {
    uint32_t next = self->pc - 1;
    return branch(self, get(self, ARM_LR) + (opcode & 0x7FF) * HALFWORD) && set(self, ARM_LR, next);
}

/* ADD, CMP, MOV and BX, in that order. */
INLINE bool use_high_registers(struct thumb *self, unsigned kind, uint32_t opcode) {
    unsigned to = (opcode & 7) | (opcode >> 4 & HIGH_REGISTERS);
    uint32_t value = get(self, opcode >> 3 & 15);
    if (kind == 3) {
        return to < HIGH_REGISTERS && (value & 1) && branch(self, value);
    }
    if (kind == 1) {
        added(self, get(self, to), value, true);
        return true;
    }
    return to != ARM_PC && set(self, to, kind == 0 ? get(self, to) + value : value);
}

/* The fetch after an access is not sequential. */
INLINE bool end_access(struct thumb *self, int cycles) {
    const struct ARMMemory *bus = &self->cpu->memory;
    self->cycles += cycles + (int32_t)(bus->activeNonseqCycles16 - bus->activeSeqCycles16);
    return true;
}

INLINE bool transfer(struct thumb *self, bool is_load, unsigned reg, uint32_t address,
                     uint32_t size) {
    int cycles = 0;
    if (is_in_ram(address) && is_load) {
        set(self, reg, load_from_ram(self->cpu, address, size, &cycles));
    } else if (is_in_ram(address)) {
        store_in_ram(self->cpu, address, size, (int32_t)get(self, reg), &cycles);
    } else if (is_load && is_in_rom(self->cpu, address)) {
        set(self, reg, load_from_rom(self->cpu, address, size, &cycles));
    } else {
        return false;
    }
    return end_access(self, cycles);
}

INLINE bool transfer_at_offset(struct thumb *self, unsigned top, uint32_t opcode, uint32_t size) {
    uint32_t address = get(self, opcode >> 3 & 7) + (opcode >> 6 & 31) * size;
    return transfer(self, top & 8, opcode & 7, address, size);
}

INLINE bool transfer_at_index(struct thumb *self, unsigned kind, uint32_t opcode) {
    static const uint32_t sizes[] = {WORD, HALFWORD, 1, 0}; /* the last is for signed loads */
    uint32_t address = get(self, opcode >> 3 & 7) + get(self, opcode >> 6 & 7);
    return sizes[kind % 4] && transfer(self, kind / 4, opcode & 7, address, sizes[kind % 4]);
}

INLINE bool push_or_pop(struct thumb *self, bool is_pop, uint32_t registers) {
    int cycles = 0;
    uint32_t sp = get(self, ARM_SP);
    struct block block = block_of(sp, (int)registers, is_pop ? LSM_IA : LSM_DB);
    if (!is_in_internal_ram(block)) {
        return false;
    }
    move_block(self->cpu, block, (int)registers, is_pop, &cycles);
    set(self, ARM_SP, is_pop ? sp + block.size : sp - block.size);
    return end_access(self, cycles);
}

INLINE bool use_stack(struct thumb *self, unsigned top, uint32_t byte) {
    switch (top) {
    case 0xB0:
        return set(self, ARM_SP, get(self, ARM_SP) + (byte & 0x80 ? 0x80 - byte : byte) * WORD);
    case 0xB4:
    case 0xB5:
        return push_or_pop(self, false, byte | (top & 1) << ARM_LR);
    case 0xBC:
        return push_or_pop(self, true, byte);
    default:
        return false;
    }
}

INLINE bool run_lower_half(struct thumb *self, unsigned top, uint32_t opcode) {
    uint32_t byte = opcode & UINT8_MAX;
    uint32_t third = opcode >> 6 & 7;
    unsigned reg = top & 7;
    switch (top & 0xF8) {
    case 0x18:
        return set(
            self, opcode & 7,
            added(self, get(self, opcode >> 3 & 7), top & 4 ? third : get(self, third), top & 2));
    case 0x20:
        return set(self, reg, tested(self, byte));
    case 0x28:
        added(self, get(self, reg), byte, true);
        return true;
    case 0x30:
    case 0x38:
        return set(self, reg, added(self, get(self, reg), byte, top & 8));
    case 0x40:
        return top & 4 ? use_high_registers(self, top & 3, opcode)
                       : calculate(self, (top & 3) << 2 | (third & 3), opcode);
    case 0x48:
        return transfer(self, true, reg, (self->pc & ~3U) + byte * WORD, WORD);
    case 0x50:
    case 0x58:
        return transfer_at_index(self, top >> 1 & 7, opcode);
    case 0x60:
    case 0x68:
    case 0x70:
    case 0x78:
        return transfer_at_offset(self, top, opcode, top & 0x10 ? 1 : WORD);
    default:
        return shift(self, top >> 3, opcode);
    }
}

INLINE bool run_upper_half(struct thumb *self, unsigned top, uint32_t opcode) {
    uint32_t byte = opcode & UINT8_MAX;
    switch (top & 0xF0) {
    case 0x80:
        return transfer_at_offset(self, top, opcode, HALFWORD);
    case 0x90:
        return transfer(self, top & 8, top & 7, get(self, ARM_SP) + byte * WORD, WORD);
    case 0xA0:
        return set(self, top & 7, (top & 8 ? get(self, ARM_SP) : self->pc & ~3U) + byte * WORD);
    case 0xB0:
        return use_stack(self, top, byte);
    case 0xD0:
        return top % 16 < FIRST_NON_CONDITION &&
               (!ARMTestCondition(self->cpu, top % 16) ||
                branch(self, self->pc + sign_extended(byte, 8) * HALFWORD));
    case 0xE0:
        return !(top & 8) && branch(self, self->pc + sign_extended(opcode, 11) * HALFWORD);
    case 0xF0:
        return top & 8 ? call(self, opcode)
                       : set(self, ARM_LR, self->pc + (sign_extended(opcode, 11) << 12));
    default:
        return false;
    }
}

#define CASE(top)                                                                                  \
    case top:                                                                                      \
        return ((top) < 0x80 ? run_lower_half : run_upper_half)(self, top, opcode);

INLINE bool run_instruction(struct thumb *self, uint32_t opcode) {
    switch ((uint8_t)(opcode >> 8)) {
        EACH_BYTE(CASE)
    default:
        unreachable();
    }
}

void gba_run_thumb(struct ARMCore *cpu) {
    struct thumb self = take_from(cpu);
    while (self.cycles < self.stop) {
        uint32_t opcode = self.prefetch[0] & UINT16_MAX;
        fetch(&self, self.pc + HALFWORD);
        if (run_instruction(&self, opcode)) {
            self.cycles += 1 + (int32_t)cpu->memory.activeSeqCycles16;
        } else {
            give_back(&self);
            _thumbTable[opcode >> 6](cpu, opcode);
            self = take_from(cpu);
        }
    }
    give_back(&self);
}
