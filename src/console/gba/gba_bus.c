/* Stands between the CPU (or DMA) and the library's memory, to route the serial registers to our
 * port. The library's driver interface would miss every read and many writes.
 *
 * The library still performs such an access, for its wait states: a read finds our value waiting in
 * its registers, and a write goes to both. */
#include "console/gba/gba_memory.h"

constexpr uint32_t SERIAL_START = (uint32_t)BASE_IO + REG_SIOMULTI0;
constexpr uint32_t SERIAL_SIZE = REG_JOYSTAT + 4 - REG_SIOMULTI0;
constexpr uint32_t DEBUG_FLAGS = (uint32_t)BASE_IO + REG_DEBUG_FLAGS;

/* Keeps a rare path's registers and stack out of the hooks, which run for every access. */
#define RARE [[gnu::noinline]]

static bool is_serial(uint32_t address, uint32_t size) {
    return address + size - 1 - SERIAL_START < SERIAL_SIZE + size - 1;
}

static bool is_recording(struct ARMCore *cpu) {
    return gba_of_cpu(cpu)->polling.phase == POLLING_RECORDS;
}

bool gba_is_port_register(uint32_t address) {
    uint32_t reg = address - BASE_IO;
    return (reg >= REG_SIOMULTI0 && reg <= REG_SIOMLT_SEND) || reg == REG_RCNT ||
           reg == REG_JOYCNT || (reg >= REG_JOY_RECV_LO && reg <= REG_JOYSTAT);
}

static void stage_read(struct ARMCore *cpu, uint32_t address, uint32_t size) {
    struct gba_console *self = gba_of_cpu(cpu);
    struct GBA *board = &self->machine.board;
    uint32_t end = is_serial(address, size) ? address + size : address;
    for (uint32_t at = address; at != end; at += HALFWORD) {
        unsigned reg = at - BASE_IO;
        if (reg == REG_SIOCNT) {
            board->sio.siocnt = gba_read_port(self, reg);
        } else if (reg == REG_RCNT) {
            board->sio.rcnt = gba_read_port(self, reg);
        } else if (gba_is_port_register(at)) {
            board->memory.io[reg / HALFWORD] = gba_read_port(self, reg);
        }
    }
    if (is_recording(cpu)) {
        gba_note_load(self, address, size);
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

RARE static uint32_t load_by_library(struct ARMCore *cpu, uint32_t address, uint32_t size,
                                     int *cycles) {
    uint32_t width = size == WORD ? WORD : HALFWORD;
    if (is_serial(address, 1) || is_recording(cpu)) {
        stage_read(cpu, address & -width, width);
    }
    return (size == WORD       ? GBALoad32
            : size == HALFWORD ? GBALoad16
                               : GBALoad8)(cpu, address, cycles);
}

/* A recording need not hear of these loads, since nothing but a store changes what they find. */
static inline uint32_t load(struct ARMCore *cpu, uint32_t address, uint32_t size, int *cycles) {
    if (is_in_ram(address)) {
        return load_from_ram(cpu, address, size, cycles);
    }
    return is_in_rom(cpu, address) ? load_from_rom(cpu, address, size, cycles)
                                   : load_by_library(cpu, address, size, cycles);
}

static uint32_t load32(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return load(cpu, address, WORD, cycles);
}

static uint32_t load16(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return load(cpu, address, HALFWORD, cycles);
}

static uint32_t load8(struct ARMCore *cpu, uint32_t address, int *cycles) {
    return load(cpu, address, 1, cycles);
}

static void store_halfword_by_library(struct ARMCore *cpu, uint32_t address, int16_t value,
                                      int *cycles) {
    struct gba_console *self = gba_of_cpu(cpu);
    if (address == DEBUG_FLAGS) {
        gba_print(self, (uint16_t)value);
    }
    /* This write would turn on a debug cartridge's print buffer, which rewrites the ROM. */
    if (address >= BASE_CART0 && address < BASE_CART1 &&
        (address & OFFSET_MASK) == AGB_PRINT_PROTECT) {
        address &= ~(uint32_t)OFFSET_MASK;
    }
    GBAStore16(cpu, address, value, cycles);
    gba_correct_clock_reading(self);
}

RARE static void attend_to_store(struct ARMCore *cpu, uint32_t address, uint32_t size,
                                 int32_t value, int *cycles) {
    struct gba_console *self = gba_of_cpu(cpu);
    gba_note_store(self, address & -size, size);
    gba_settle_save_chip(self, address, (uint8_t)value);
    if (size == WORD) {
        write_word(self, address & -size, (uint32_t)value);
        GBAStore32(cpu, address, value, cycles);
    } else if (size == HALFWORD) {
        write_halfword(self, address & -size, (uint16_t)value);
        store_halfword_by_library(cpu, address, (int16_t)value, cycles);
    } else {
        write_byte(self, address, (uint8_t)value);
        GBAStore8(cpu, address, (int8_t)value, cycles);
    }
}

/* Returns false for a store that concerns only the library. */
static inline bool store(struct ARMCore *cpu, uint32_t address, uint32_t size, int32_t value,
                         int *cycles) {
    if (is_in_ram(address) && !is_recording(cpu)) {
        store_in_ram(cpu, address, size, value, cycles);
    } else if (is_serial(address, 1) || address >= BASE_CART0 || address == DEBUG_FLAGS ||
               is_recording(cpu)) {
        attend_to_store(cpu, address, size, value, cycles);
    } else {
        return false;
    }
    return true;
}

static void store32(struct ARMCore *cpu, uint32_t address, int32_t value, int *cycles) {
    if (!store(cpu, address, WORD, value, cycles)) {
        GBAStore32(cpu, address, value, cycles);
    }
}

static void store16(struct ARMCore *cpu, uint32_t address, int16_t value, int *cycles) {
    if (!store(cpu, address, HALFWORD, value, cycles)) {
        GBAStore16(cpu, address, value, cycles);
    }
}

static void store8(struct ARMCore *cpu, uint32_t address, int8_t value, int *cycles) {
    if (!store(cpu, address, 1, value, cycles)) {
        GBAStore8(cpu, address, value, cycles);
    }
}

static uint32_t load_multiple(struct ARMCore *cpu, uint32_t base, int registers,
                              enum LSMDirection direction, int *cycles) {
    struct block block = block_of(base, registers, direction);
    if (is_in_internal_ram(block)) {
        move_block(cpu, block, registers, true, cycles);
        return direction & LSM_D ? base - block.size : base + block.size;
    }
    stage_read(cpu, block.start, block.size);
    return GBALoadMultiple(cpu, base, registers, direction, cycles);
}

RARE static void attend_to_block(struct ARMCore *cpu, struct block block, int registers) {
    uint32_t address = block.start;
    gba_note_store(gba_of_cpu(cpu), address, block.size);
    for (int i = 0; i <= ARM_PC; i++) {
        if (registers & (1 << i)) {
            write_word(gba_of_cpu(cpu), address, (uint32_t)cpu->gprs[i] + (i == ARM_PC ? WORD : 0));
            address += WORD;
        }
    }
}

static uint32_t store_multiple(struct ARMCore *cpu, uint32_t base, int registers,
                               enum LSMDirection direction, int *cycles) {
    struct block block = block_of(base, registers, direction);
    if (is_serial(block.start, block.size) || is_recording(cpu)) {
        attend_to_block(cpu, block, registers);
    } else if (is_in_internal_ram(block) && !(registers >> ARM_PC)) {
        move_block(cpu, block, registers, false, cycles);
        return direction & LSM_D ? base - block.size : base + block.size;
    }
    return GBAStoreMultiple(cpu, base, registers, direction, cycles);
}

static uint16_t accept_write(struct GBASIODriver *, uint32_t, uint16_t value) {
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
