/* Stands between the CPU (or DMA) and the library's memory, to route the serial registers to our
 * port. The library's driver interface would miss every read and many writes.
 *
 * The library still performs each access, for its wait states: a read finds our value waiting in
 * its registers, and a write goes to both. */
#include "console/gba/gba.h"

#define SERIAL_START ((uint32_t)BASE_IO + REG_SIOMULTI0)
#define SERIAL_SIZE ((uint32_t)REG_JOYSTAT + 4 - REG_SIOMULTI0)
#define DEBUG_FLAGS ((uint32_t)BASE_IO + REG_DEBUG_FLAGS)

/* Keeps a rare path's registers and stack out of the hooks, which run for every access. */
#define RARE __attribute__((noinline))

enum { WORD = 4, HALFWORD = 2, LONGEST_BLOCK = 16 * WORD };

static bool is_near_serial(uint32_t address, uint32_t reach) {
    return address - (SERIAL_START - reach) < SERIAL_SIZE + 2 * reach;
}

bool gba_is_port_register(uint32_t address) {
    uint32_t reg = address - BASE_IO;
    return (reg >= REG_SIOMULTI0 && reg <= REG_SIOMLT_SEND) || reg == REG_RCNT ||
           reg == REG_JOYCNT || (reg >= REG_JOY_RECV_LO && reg <= REG_JOYSTAT);
}

RARE static void stage_read(struct ARMCore *cpu, uint32_t address, uint32_t size) {
    struct gba_console *self = gba_of_cpu(cpu);
    struct GBA *board = &self->machine.board;
    for (uint32_t at = address; at != address + size; at += HALFWORD) {
        unsigned reg = at - BASE_IO;
        if (reg == REG_SIOCNT) {
            board->sio.siocnt = gba_read_port(self, reg);
        } else if (reg == REG_RCNT) {
            board->sio.rcnt = gba_read_port(self, reg);
        } else if (gba_is_port_register(at)) {
            board->memory.io[reg / HALFWORD] = gba_read_port(self, reg);
        }
    }
}

static void write_halfword(struct gba_console *self, uint32_t address, uint16_t value) {
    if (gba_is_port_register(address)) {
        gba_write_port(self, address - BASE_IO, value);
    }
}

static void write_word(struct gba_console *self, uint32_t address, uint32_t value) {
    write_halfword(self, address, (uint16_t)value);
    write_halfword(self, address + HALFWORD, (uint16_t)(value >> 16));
}

static void write_byte(struct gba_console *self, uint32_t address, uint8_t value) {
    if (gba_is_port_register(address & ~1U)) {
        gba_write_port(self, LC_GBA_BYTE + address - BASE_IO, value);
    }
}

static uint32_t load32(struct ARMCore *cpu, uint32_t address, int *cycles) {
    if (UNLIKELY(is_near_serial(address, 0))) {
        stage_read(cpu, address & ~3U, WORD);
    }
    return GBALoad32(cpu, address, cycles);
}

static uint32_t load16(struct ARMCore *cpu, uint32_t address, int *cycles) {
    if (UNLIKELY(is_near_serial(address, 0))) {
        stage_read(cpu, address & ~1U, HALFWORD);
    }
    return GBALoad16(cpu, address, cycles);
}

static uint32_t load8(struct ARMCore *cpu, uint32_t address, int *cycles) {
    if (UNLIKELY(is_near_serial(address, 0))) {
        stage_read(cpu, address & ~1U, HALFWORD);
    }
    return GBALoad8(cpu, address, cycles);
}

static bool needs_attention(uint32_t store_address) {
    return is_near_serial(store_address, 0) || store_address >= BASE_CART0;
}

static void store32(struct ARMCore *cpu, uint32_t address, int32_t value, int *cycles) {
    if (UNLIKELY(needs_attention(address))) {
        write_word(gba_of_cpu(cpu), address & ~3U, (uint32_t)value);
        gba_settle_save_chip(gba_of_cpu(cpu), address, (uint8_t)value);
    }
    GBAStore32(cpu, address, value, cycles);
}

RARE static void attend_to_store16(struct ARMCore *cpu, uint32_t address, int16_t value,
                                   int *cycles) {
    struct gba_console *self = gba_of_cpu(cpu);
    write_halfword(self, address & ~1U, (uint16_t)value);
    gba_settle_save_chip(self, address, (uint8_t)value);
    if (address == DEBUG_FLAGS) {
        gba_print(self, (uint16_t)value);
    }
    /* This write would turn on a debug cartridge's print buffer, which rewrites the ROM. */
    if (address < BASE_CART1 && (address & OFFSET_MASK) == AGB_PRINT_PROTECT) {
        address &= ~(uint32_t)OFFSET_MASK;
    }
    GBAStore16(cpu, address, value, cycles);
    gba_correct_clock_reading(self);
}

static void store16(struct ARMCore *cpu, uint32_t address, int16_t value, int *cycles) {
    if (UNLIKELY(needs_attention(address) || address == DEBUG_FLAGS)) {
        attend_to_store16(cpu, address, value, cycles);
    } else {
        GBAStore16(cpu, address, value, cycles);
    }
}

static void store8(struct ARMCore *cpu, uint32_t address, int8_t value, int *cycles) {
    if (UNLIKELY(needs_attention(address))) {
        write_byte(gba_of_cpu(cpu), address, (uint8_t)value);
        gba_settle_save_chip(gba_of_cpu(cpu), address, (uint8_t)value);
    }
    GBAStore8(cpu, address, value, cycles);
}

static uint32_t block_size(int registers) {
    return WORD * (uint32_t)__builtin_popcount((unsigned)registers);
}

static uint32_t block_start(uint32_t base, int registers, enum LSMDirection direction) {
    if (direction & LSM_D) {
        return (base - block_size(registers) + (direction & LSM_B ? 0 : WORD)) & ~3U;
    }
    return (base + (direction & LSM_B ? WORD : 0)) & ~3U;
}

static uint32_t load_multiple(struct ARMCore *cpu, uint32_t base, int registers,
                              enum LSMDirection direction, int *cycles) {
    if (UNLIKELY(is_near_serial(base, LONGEST_BLOCK))) {
        stage_read(cpu, block_start(base, registers, direction), block_size(registers));
    }
    return GBALoadMultiple(cpu, base, registers, direction, cycles);
}

RARE static uint32_t store_near_serial(struct ARMCore *cpu, uint32_t base, int registers,
                                       enum LSMDirection direction, int *cycles) {
    uint32_t address = block_start(base, registers, direction);
    for (int i = 0; i <= ARM_PC; i++) {
        if (registers & (1 << i)) {
            write_word(gba_of_cpu(cpu), address, (uint32_t)cpu->gprs[i] + (i == ARM_PC ? WORD : 0));
            address += WORD;
        }
    }
    return GBAStoreMultiple(cpu, base, registers, direction, cycles);
}

static uint32_t store_multiple(struct ARMCore *cpu, uint32_t base, int registers,
                               enum LSMDirection direction, int *cycles) {
    return UNLIKELY(is_near_serial(base, LONGEST_BLOCK))
               ? store_near_serial(cpu, base, registers, direction, cycles)
               : GBAStoreMultiple(cpu, base, registers, direction, cycles);
}

static uint16_t accept_write(struct GBASIODriver *driver, uint32_t address, uint16_t value) {
    (void)driver, (void)address;
    return value;
}

void gba_take_over_bus(struct gba_console *self) {
    struct ARMMemory *memory = &self->machine.cpu.memory;
    memory->load32 = load32;
    memory->load16 = load16;
    memory->load8 = load8;
    memory->loadMultiple = load_multiple;
    memory->store32 = store32;
    memory->store16 = store16;
    memory->store8 = store8;
    memory->storeMultiple = store_multiple;
    /* With no driver at all, the library ends each normal-mode transfer at once and interrupts. */
    self->no_driver.writeRegister = accept_write;
    self->machine.board.sio.drivers.normal = &self->no_driver;
}
