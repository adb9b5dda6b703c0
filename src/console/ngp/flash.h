/* The cartridge: one flash chip at 200000, and for 32 Mbit a second at 800000. A game saves by
 * erasing and programming its own cartridge.
 *
 * The cells are too many to copy for every snapshot. So they lie outside the state, and a journal
 * of recent changes takes them back after a rollback.
 *
 * Known inaccuracies: programming and erasing take no time, protection is not part of the save,
 * and a small chip is followed by more erased flash and not by mirrors of itself, so that homebrew
 * made for a 16 Mbit cartridge can save whatever the size of its file. */
#ifndef CONSOLE_NGP_FLASH_H
#define CONSOLE_NGP_FLASH_H

#include "console/console.h"

enum {
    CHIPS = 2,
    CHIP_SIZE = 0x200000,
    SECOND_CHIP = 0x800000,
    FLASH_PAGE = 0x100, /* the unit in which changes are tracked */
    FLASH_PAGES = CHIPS * CHIP_SIZE / FLASH_PAGE
};

struct flash_chip {
    uint64_t protected_blocks;
    uint8_t mode;
    uint8_t unlock_cycles;
    uint8_t command; /* one that waits for a second unlocking */
};

struct flash {
    struct flash_chip chips[CHIPS];
    uint64_t frame; /* dates the journal's entries, and is not part of the hash */
};

/* Offsets count through both chips. */
struct cartridge {
    uint8_t *cells;
    uint8_t *rom; /* the cells as they were before any save */
    int chip_count;
    uint32_t chip_size;                       /* as its maker's code tells it */
    uint64_t touched_pages[FLASH_PAGES / 64]; /* all that may differ from `rom` */
    uint32_t touched_count;
    struct buffer journal;
    struct buffer save_file;
};

struct flash_block {
    uint32_t start;
    uint32_t size;
};

void cartridge_create(struct cartridge *self, struct bytes rom);
void cartridge_destroy(struct cartridge *self);
/* False if no chip answers at that address of the bus. */
bool cartridge_offset_of(const struct cartridge *self, uint32_t address, uint32_t *offset);
uint32_t cartridge_address_of(uint32_t offset);
struct flash_block cartridge_block_at(const struct cartridge *self, uint32_t offset);
bool cartridge_is_touched(const struct cartridge *self, uint32_t offset);
/* The first page from `page` on that differs from the ROM, or FLASH_PAGES. */
uint32_t cartridge_next_change(const struct cartridge *self, uint32_t page);

/* Returns the cells from `offset` to the end of its page, ready to be changed in `frame`. */
uint8_t *cartridge_change(struct cartridge *self, uint64_t frame, uint32_t offset);
/* The first undoes all changes after `frame`. The second forgets those too old to be undone. */
void cartridge_roll_back(struct cartridge *self, uint64_t frame);
void cartridge_settle(struct cartridge *self, uint64_t frame);

bool flash_shows_cells(const struct flash *self, uint32_t offset);
uint8_t flash_read(const struct flash *self, const struct cartridge *cartridge, uint32_t offset);
void flash_write(struct flash *self, struct cartridge *cartridge, uint32_t offset, uint8_t value);
void flash_reset(struct flash *self);
void flash_visit(struct flash *self, struct cartridge *cartridge, struct visitor *visitor);

/* flash_file.c */
bool flash_file_load(struct cartridge *cartridge, const struct console_setup *setup,
                     struct failure *failure);
struct battery flash_file_compose(struct cartridge *cartridge);

#endif
