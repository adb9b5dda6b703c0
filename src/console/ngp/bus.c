/* The memory map, for all that the CPU cannot reach by itself. */
#include "console/ngp/ngp.h"

#include <string.h>

/* The CPU's own registers are 8 bits wide, and the system chip's after them 16. */
enum { SYSTEM_REGISTERS = 0x80, UNMAPPED = 0x00, SWI_7 = 0xFF };

/* Our own: a console has nothing here, and we take each byte written as text for a debugger. */
enum { DEBUG_PRINT = 0x3FFF };

static struct ngp *owner_of(struct cpu *cpu) {
    return CONTAINER_OF(cpu, struct ngp, cpu);
}

static bool is_narrow(uint32_t address) {
    return address < SYSTEM_REGISTERS || (address >= VIDEO + VIDEO_SIZE && address < BIOS);
}

static bool is_video(uint32_t address) {
    return address - VIDEO < VIDEO_SIZE;
}

static bool is_shared_ram(uint32_t address) {
    return address - SHARED_RAM < SHARED_RAM_SIZE;
}

static bool is_work_ram(uint32_t address) {
    return address - WORK_RAM < WORK_RAM_SIZE;
}

static bool is_video_memory(uint32_t address) {
    return address - (VIDEO + SPRITES) < VIDEO_SIZE - SPRITES;
}

static inline unsigned video_wait(struct ngp *ngp, uint32_t address, unsigned size) {
    if (!is_video_memory(address)) {
        return 0;
    }
    ngp->cpu.loop.steady_until = 0;
    bool held = video_holds_memory(&ngp->state.video, ngp->cpu.step_began);
    return held ? (size + 1) / 2 * BUS_CYCLE : 0;
}

static void meet_z80(struct ngp *ngp) {
    ngp->cpu.loop.steady_until = 0;
    ngp_catch_up(ngp, ngp->cpu.step_began);
}

static uint8_t peek_memory(struct ngp *ngp, lc_time time, uint32_t address) {
    uint32_t offset = 0;
    if (is_video(address)) {
        return video_read(&ngp->state.video, time, address - VIDEO, &ngp->cpu.loop.steady_until);
    }
    if (address >= BIOS) {
        return bios_image(ngp)[address - BIOS];
    }
    if (is_shared_ram(address)) {
        return ngp->state.sound.shared_ram[address - SHARED_RAM];
    }
    if (is_work_ram(address)) {
        return ngp->state.work_ram[address - WORK_RAM];
    }
    return cartridge_offset_of(&ngp->cartridge, address, &offset)
               ? flash_read(&ngp->state.flash, &ngp->cartridge, offset)
               : UNMAPPED;
}

static uint8_t read_memory_byte(struct ngp *ngp, uint32_t address) {
    if (is_shared_ram(address)) {
        meet_z80(ngp);
    }
    return peek_memory(ngp, ngp->cpu.step_began, address);
}

uint32_t bus_read(struct cpu *cpu, uint32_t address, unsigned size) {
    struct ngp *ngp = owner_of(cpu);
    cpu_use_bus(cpu, address, size, is_narrow(address));
    cpu_spend(cpu, video_wait(ngp, address, size));
    uint32_t value = 0;
    if (address - BIOS <= BIOS_SIZE - sizeof value) {
        memcpy(&value, &bios_image(ngp)[address - BIOS], sizeof value);
        return value & UINT32_MAX >> (32 - 8 * size);
    }
    for (unsigned i = 0; i < size; i++, address = (address + 1) & ADDRESS_MASK) {
        uint32_t byte = address < IO_SIZE ? io_read(ngp, address) : read_memory_byte(ngp, address);
        value |= byte << 8 * i;
    }
    return value;
}

static void write_byte(struct ngp *ngp, uint32_t address, uint8_t value) {
    uint32_t offset = 0;
    if (address < IO_SIZE) {
        io_write(ngp, address, value);
        return;
    }
    ngp->cpu.loop.steady_until = 0;
    if (is_video(address)) {
        video_write(ngp, ngp->cpu.step_began, address - VIDEO, value);
    } else if (is_shared_ram(address)) {
        meet_z80(ngp);
        sound_write_ram(ngp, ngp->cpu.step_began, address - SHARED_RAM, value);
    } else if (is_work_ram(address)) {
        ngp->state.work_ram[address - WORK_RAM] = value;
    } else if (cartridge_offset_of(&ngp->cartridge, address, &offset)) {
        flash_write(&ngp->state.flash, &ngp->cartridge, offset, value);
        bus_map(ngp);
        cpu_yield(&ngp->cpu);
    } else if (address == DEBUG_PRINT && ngp->console.is_watched) {
        ngp->console.link->print(ngp->console.link, (const char[]){(char)value, 0});
    }
}

/* The CPU does not wait for a write, so a held one only keeps the bus from fetching. */
void bus_write(struct cpu *cpu, uint32_t address, unsigned size, uint32_t value) {
    struct ngp *ngp = owner_of(cpu);
    cpu_use_bus(cpu, address, size, is_narrow(address));
    cpu->state.prefetched -= (int32_t)video_wait(ngp, address, size);
    for (unsigned i = 0; i < size; i++) {
        write_byte(ngp, (address + i) & ADDRESS_MASK, (uint8_t)(value >> 8 * i));
    }
}

struct room bus_room_at(struct cpu *cpu, uint32_t address, lc_time time) {
    struct ngp *ngp = owner_of(cpu);
    if (!is_video(address)) {
        return (struct room){};
    }
    render_catch_up(&ngp->renderer, &ngp->state.video, time);
    return (struct room){video_plain_bytes(ngp, address - VIDEO), ngp->renderer.due};
}

void bus_fill_room(struct cpu *cpu, uint32_t address, const uint8_t *bytes, uint32_t count) {
    cpu->loop.steady_until = 0;
    video_store(owner_of(cpu), address - VIDEO, bytes, count);
}

/* Each page of the cartridge is fixed code until it is first changed. */
void bus_map(struct ngp *ngp) {
    const struct flash *flash = &ngp->state.flash;
    uint64_t hidden_chips = 0;
    for (unsigned chip = 0; chip < CHIPS; chip++) {
        hidden_chips |= flash_shows_cells(flash, chip * CHIP_SIZE) ? 0 : 1U << chip;
    }
    ngp->cpu.cartridge = ngp->cartridge.cells;
    ngp->cpu.cartridge_size = flash_shows_cells(flash, 0) ? CHIP_SIZE : 0;
    ngp->cpu.code_version = (uint64_t)ngp->cartridge.touched_count << 16 |
                            (uint64_t)ngp->state.bios.stage << 8 | hidden_chips;
}

struct code bus_code_at(struct cpu *cpu, uint32_t address) {
    struct ngp *ngp = owner_of(cpu);
    const struct cartridge *cartridge = &ngp->cartridge;
    uint32_t last = address + sizeof(uint64_t) - 1;
    uint32_t offset = 0;
    uint32_t last_offset = 0;
    if (cartridge_offset_of(cartridge, address, &offset) &&
        cartridge_offset_of(cartridge, last, &last_offset) &&
        flash_shows_cells(&ngp->state.flash, offset)) {
        return (struct code){&cartridge->cells[offset],
                             !cartridge_is_touched(cartridge, offset) &&
                                 !cartridge_is_touched(cartridge, last_offset)};
    }
    if (address >= BIOS && last <= ADDRESS_MASK) {
        return (struct code){&bios_image(ngp)[address - BIOS], true};
    }
    bool is_in_ram = is_work_ram(address) && is_work_ram(last);
    return (struct code){is_in_ram ? &ngp->state.work_ram[address - WORK_RAM] : nullptr, false};
}

/* A jump among the registers is a crash, and ends in a trap without touching any. */
uint8_t bus_fetch(struct cpu *cpu, uint32_t address) {
    return address < IO_SIZE ? SWI_7 : read_memory_byte(owner_of(cpu), address);
}

void bus_undefined_opcode(struct cpu *cpu, uint32_t address) {
    mishap_note(&owner_of(cpu)->state.mishaps, MISHAP_UNDEFINED_OPCODE, address);
}

void ngp_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count) {
    struct ngp *ngp = ngp_of(console);
    for (size_t i = 0; i < count; i++, address++) {
        bytes[i] = address < IO_SIZE ? io_peek(ngp, address)
                                     : peek_memory(ngp, ngp->cpu.state.time, address);
    }
}

bool ngp_poke(struct console *console, uint32_t address, uint8_t value) {
    struct ngp *ngp = ngp_of(console);
    if (is_work_ram(address)) {
        ngp->state.work_ram[address - WORK_RAM] = value;
    } else if (is_shared_ram(address)) {
        ngp->state.sound.shared_ram[address - SHARED_RAM] = value;
    }
    return is_work_ram(address) || is_shared_ram(address);
}
