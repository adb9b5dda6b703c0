/* The cartridge's cells: their layout, and the journal of their changes. */
#include "console/ngp/ngp.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 0x10000, SMALLEST_CHIP = CHIP_SIZE / 4 };

/* A page as it was before its first change in a frame. */
struct journal_entry {
    uint64_t frame;
    uint64_t page;
    uint8_t cells[FLASH_PAGE];
};

/* A dump may lack some of its last block. Anything else is homebrew, for the largest chip. */
static uint32_t chip_size_for(size_t rom_size) {
    uint32_t size = SMALLEST_CHIP;
    while (size < CHIP_SIZE && (rom_size > size || rom_size < size - BLOCK_SIZE)) {
        size *= 2;
    }
    return size;
}

void cartridge_create(struct cartridge *self, struct bytes rom) {
    self->chip_count = rom.size > CHIP_SIZE ? 2 : 1;
    self->chip_size = chip_size_for(rom.size);
    size_t size = (size_t)self->chip_count * CHIP_SIZE;
    self->rom = allocate_zeroed(size);
    memcpy(self->rom, rom.data, rom.size);
    memset(&self->rom[rom.size], 0xFF, size - rom.size);
    self->cells = memcpy(allocate_zeroed(size), self->rom, size);
}

void cartridge_destroy(struct cartridge *self) {
    free(self->cells);
    free(self->rom);
    buffer_free(&self->journal);
    buffer_free(&self->save_file);
}

bool cartridge_offset_of(const struct cartridge *self, uint32_t address, uint32_t *offset) {
    bool in_second = self->chip_count > 1 && address - SECOND_CHIP < CHIP_SIZE;
    *offset = in_second ? address - SECOND_CHIP + CHIP_SIZE : address - CARTRIDGE;
    return in_second || *offset < CHIP_SIZE;
}

uint32_t cartridge_address_of(uint32_t offset) {
    return offset < CHIP_SIZE ? CARTRIDGE + offset : SECOND_CHIP + offset - CHIP_SIZE;
}

/* A chip's last 64 KiB are four blocks: 32, 8, 8 and 16 KiB. */
struct flash_block cartridge_block_at(const struct cartridge *self, uint32_t offset) {
    uint32_t end = (offset % CHIP_SIZE | (BLOCK_SIZE - 1)) + 1;
    uint32_t size = BLOCK_SIZE;
    if (end == self->chip_size || end == CHIP_SIZE) {
        uint32_t within = offset % BLOCK_SIZE;
        size = within < 0x8000 ? 0x8000 : within < 0xC000 ? 0x2000 : 0x4000;
    }
    return (struct flash_block){offset & -size, size};
}

bool cartridge_is_touched(const struct cartridge *self, uint32_t offset) {
    return self->touched_pages[offset / FLASH_PAGE / 64] >> offset / FLASH_PAGE % 64 & 1;
}

uint32_t cartridge_next_change(const struct cartridge *self, uint32_t page) {
    for (; page < FLASH_PAGES; page++) {
        uint64_t touched = self->touched_pages[page / 64] >> page % 64;
        size_t offset = (size_t)page * FLASH_PAGE;
        if (!touched) {
            page |= 63;
        } else if ((touched & 1) &&
                   memcmp(&self->cells[offset], &self->rom[offset], FLASH_PAGE) != 0) {
            break;
        }
    }
    return page;
}

static struct journal_entry *entries_of(const struct cartridge *self, size_t *count) {
    *count = self->journal.size / sizeof(struct journal_entry);
    return (void *)self->journal.data;
}

uint8_t *cartridge_change(struct cartridge *self, uint64_t frame, uint32_t offset) {
    size_t count = 0;
    const struct journal_entry *entries = entries_of(self, &count);
    size_t page = offset / FLASH_PAGE;
    if (count == 0 || entries[count - 1].frame != frame || entries[count - 1].page != page) {
        struct journal_entry entry = {.frame = frame, .page = page};
        memcpy(entry.cells, &self->cells[page * FLASH_PAGE], FLASH_PAGE);
        buffer_append(&self->journal, &entry, sizeof entry);
        self->touched_count += !cartridge_is_touched(self, offset);
        self->touched_pages[page / 64] |= UINT64_C(1) << page % 64;
    }
    return &self->cells[offset];
}

void cartridge_roll_back(struct cartridge *self, uint64_t frame) {
    size_t count = 0;
    const struct journal_entry *entries = entries_of(self, &count);
    for (; count > 0 && entries[count - 1].frame > frame; count--) {
        const struct journal_entry *entry = &entries[count - 1];
        memcpy(&self->cells[entry->page * FLASH_PAGE], entry->cells, FLASH_PAGE);
    }
    self->journal.size = count * sizeof *entries;
}

void cartridge_settle(struct cartridge *self, uint64_t frame) {
    size_t count = 0;
    struct journal_entry *entries = entries_of(self, &count);
    size_t settled = 0;
    while (settled < count && entries[settled].frame + LONGEST_ROLLBACK < frame) {
        settled++;
    }
    if (settled > 0) {
        self->journal.size = (count - settled) * sizeof *entries;
        memmove(entries, &entries[settled], self->journal.size);
    }
}
