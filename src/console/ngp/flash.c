/* The flash chips' commands. Each begins with AA to 5555 and 55 to 2AAA. */
#include "console/ngp/flash.h"

#include <string.h>

enum mode { READING, IDENTIFYING, PROGRAMMING };

enum command {
    ERASE_CHIP = 0x10,
    ERASE_BLOCK = 0x30,
    PREPARE_ERASE = 0x80,
    IDENTIFY = 0x90,
    PROTECT = 0x9A,
    PROGRAM = 0xA0
};

enum { COMMAND_ADDRESS = 0x5555, COMMAND_LINES = 0x7FFF, TOSHIBA = 0x98, ERASED = 0xFF };

static uint8_t device_code(const struct cartridge *cartridge) {
    return cartridge->chip_size == CHIP_SIZE       ? 0x2F
           : cartridge->chip_size == CHIP_SIZE / 2 ? 0x2C
                                                   : 0xAB;
}

static uint64_t block_bit(const struct cartridge *cartridge, uint32_t offset) {
    uint64_t bit = 1;
    for (uint32_t start = offset - offset % CHIP_SIZE;; bit <<= 1) {
        start += cartridge_block_at(cartridge, start).size;
        if (start > offset) {
            return bit;
        }
    }
}

static bool is_protected(const struct flash *self, const struct cartridge *cartridge,
                         uint32_t offset) {
    uint64_t blocks = self->chips[offset / CHIP_SIZE].protected_blocks;
    return blocks && (blocks & block_bit(cartridge, offset));
}

static void erase(struct flash *self, struct cartridge *cartridge, struct flash_block area) {
    for (uint32_t offset = area.start; offset < area.start + area.size; offset += FLASH_PAGE) {
        const uint8_t *cells = &cartridge->cells[offset];
        bool is_erased = cells[0] == ERASED && memcmp(cells, cells + 1, FLASH_PAGE - 1) == 0;
        if (!is_erased && !is_protected(self, cartridge, offset)) {
            memset(cartridge_change(cartridge, self->frame, offset), ERASED, FLASH_PAGE);
        }
    }
}

static void obey(struct flash *self, struct cartridge *cartridge, uint32_t offset,
                 uint8_t command) {
    struct flash_chip *chip = &self->chips[offset / CHIP_SIZE];
    bool is_addressed = (offset & COMMAND_LINES) == COMMAND_ADDRESS;
    uint8_t first_half = chip->command;
    chip->mode = READING;
    chip->command = 0;
    if (first_half == PREPARE_ERASE && command == ERASE_BLOCK) {
        erase(self, cartridge, cartridge_block_at(cartridge, offset));
    } else if (first_half == PREPARE_ERASE && command == ERASE_CHIP && is_addressed) {
        erase(self, cartridge, (struct flash_block){offset - offset % CHIP_SIZE, CHIP_SIZE});
    } else if (first_half == PROTECT && command == PROTECT) {
        chip->protected_blocks |= block_bit(cartridge, offset);
    } else if (!first_half && is_addressed) {
        chip->mode = command == IDENTIFY ? IDENTIFYING : command == PROGRAM ? PROGRAMMING : READING;
        chip->command = command == PREPARE_ERASE || command == PROTECT ? command : 0;
    }
}

void flash_write(struct flash *self, struct cartridge *cartridge, uint32_t offset, uint8_t value) {
    static const struct {
        uint32_t address;
        uint8_t value;
    } unlocking[] = {{COMMAND_ADDRESS, 0xAA}, {COMMAND_ADDRESS / 2, 0x55}};
    struct flash_chip *chip = &self->chips[offset / CHIP_SIZE];
    unsigned cycle = chip->unlock_cycles;
    chip->unlock_cycles = 0;
    if (chip->mode == PROGRAMMING) {
        chip->mode = READING;
        /* Programming can only clear bits. */
        if (!is_protected(self, cartridge, offset)) {
            *cartridge_change(cartridge, self->frame, offset) &= value;
        }
    } else if (cycle >= COUNT_OF(unlocking)) {
        obey(self, cartridge, offset, value);
    } else if ((offset & COMMAND_LINES) == unlocking[cycle].address &&
               value == unlocking[cycle].value) {
        chip->unlock_cycles = (uint8_t)(cycle + 1);
    } else {
        chip->mode = READING;
        chip->command = 0;
    }
}

bool flash_shows_cells(const struct flash *self, uint32_t offset) {
    return self->chips[offset / CHIP_SIZE].mode != IDENTIFYING;
}

uint8_t flash_read(const struct flash *self, const struct cartridge *cartridge, uint32_t offset) {
    if (flash_shows_cells(self, offset)) {
        return cartridge->cells[offset];
    }
    uint8_t identity[] = {TOSHIBA, device_code(cartridge),
                          is_protected(self, cartridge, offset) ? 1 : 2, 0x80};
    return identity[offset % sizeof identity];
}

void flash_reset(struct flash *self) {
    for (int i = 0; i < CHIPS; i++) {
        self->chips[i] = (struct flash_chip){.protected_blocks = self->chips[i].protected_blocks};
    }
}

/* The cells are visited as the pages that differ from the ROM, each after its number. */
static void visit_changes(struct cartridge *cartridge, struct visitor *visitor) {
    for (uint32_t page = 0; page <= FLASH_PAGES; page++) {
        page = cartridge_next_change(cartridge, page);
        VISIT(visitor, "flash page", page);
        if (page < FLASH_PAGES) {
            visitor->visit(visitor, "cells", &cartridge->cells[(size_t)page * FLASH_PAGE],
                           FLASH_PAGE);
        }
    }
}

static void load_changes(struct flash *self, struct cartridge *cartridge, struct visitor *visitor) {
    self->frame++;
    for (uint32_t page = cartridge_next_change(cartridge, 0); page < FLASH_PAGES;
         page = cartridge_next_change(cartridge, page + 1)) {
        uint32_t offset = page * FLASH_PAGE;
        memcpy(cartridge_change(cartridge, self->frame, offset), &cartridge->rom[offset],
               FLASH_PAGE);
    }
    for (;;) {
        uint32_t page = FLASH_PAGES;
        VISIT(visitor, "flash page", page);
        if (page >= (uint32_t)cartridge->chip_count * (CHIP_SIZE / FLASH_PAGE)) {
            visitor->refused |= page != FLASH_PAGES;
            return;
        }
        uint8_t *cells = cartridge_change(cartridge, self->frame, page * FLASH_PAGE);
        visitor->visit(visitor, "cells", cells, FLASH_PAGE);
    }
}

void flash_visit(struct flash *self, struct cartridge *cartridge, struct visitor *visitor) {
#define F(member) FIELD_OF(struct flash_chip, member)
    static const struct field fields[] = {F(protected_blocks), F(mode), F(unlock_cycles),
                                          F(command)};
#undef F
    for (int i = 0; i < CHIPS; i++) {
        VISIT_FIELDS(visitor, "flash chip", &self->chips[i], fields);
    }
    if (visitor->loading) {
        load_changes(self, cartridge, visitor);
    } else {
        visit_changes(cartridge, visitor);
    }
}
