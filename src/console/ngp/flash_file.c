/* A save: the parts of the cartridge that the game has changed. All numbers are little-endian.
 *
 *   header   0053 (2 bytes), the number of records (2), the file's length (4)
 *   record   an address on the bus (4), a length (4), that many bytes
 *
 * That is RACE's .ngf. In Beetle's .flash a record's length has two bytes, and two of padding that
 * may hold anything. We write zeros there, and no record that spans two blocks, so both read it. */
#include "console/ngp/flash.h"

#include <string.h>

enum { SIGNATURE = 0x0053, LONGEST_RECORD = 0x8000 };

struct header {
    uint16_t signature;
    uint16_t records;
    uint32_t file_length;
};

struct record {
    uint32_t address;
    uint32_t length;
};

static bool records_fill(struct bytes rest, unsigned count, uint32_t length_mask) {
    struct record record;
    while (count > 0 && bytes_take(&rest, &record, sizeof record) &&
           bytes_take(&rest, nullptr, record.length & length_mask)) {
        count--;
    }
    return count == 0 && rest.size == 0;
}

static bool apply_records(struct cartridge *cartridge, struct bytes rest, uint32_t length_mask) {
    struct record record;
    while (bytes_take(&rest, &record, sizeof record)) {
        for (uint32_t i = 0; i < (record.length & length_mask); i++) {
            uint32_t offset = 0;
            if (!cartridge_offset_of(cartridge, record.address + i, &offset)) {
                return false;
            }
            bytes_take(&rest, cartridge_change(cartridge, 0, offset), 1);
        }
    }
    return true;
}

/* Returns null, or what is wrong with the file. */
static const char *load(struct cartridge *cartridge, struct bytes file) {
    struct header header;
    struct bytes records = file;
    if (!bytes_take(&records, &header, sizeof header) || header.signature != SIGNATURE) {
        return "not a Neo Geo Pocket save, or its start is damaged";
    }
    if (header.file_length != file.size) {
        return header.file_length > file.size ? "this save is cut short"
                                              : "this save is longer than its header says";
    }
    uint32_t mask = records_fill(records, header.records, UINT32_MAX) ? UINT32_MAX : UINT16_MAX;
    if (!records_fill(records, header.records, mask)) {
        return "this save's blocks do not add up, so it is damaged";
    }
    return apply_records(cartridge, records, mask)
               ? nullptr
               : "this save has a block outside the cartridge, so it is damaged or another game's";
}

bool flash_file_load(struct cartridge *cartridge, const struct console_setup *setup,
                     struct failure *failure) {
    const char *problem = setup->save.bytes.size > 0 ? load(cartridge, setup->save.bytes) : nullptr;
    return !problem || BAD_INPUT(failure, "%s: %s; restore a backup or move it away",
                                 setup->save.name, problem);
}

/* Appends one record, from a changed page to the last that the record can hold. Returns the next
 * changed page. */
static uint32_t append_record(struct cartridge *cartridge, uint32_t page) {
    uint32_t start = page * FLASH_PAGE;
    struct flash_block block = cartridge_block_at(cartridge, start);
    struct record record = {cartridge_address_of(start), 0};
    while (page * FLASH_PAGE < block.start + block.size &&
           page * FLASH_PAGE < start + LONGEST_RECORD) {
        record.length = (page + 1) * FLASH_PAGE - start;
        page = cartridge_next_change(cartridge, page + 1);
    }
    buffer_append(&cartridge->save_file, &record, sizeof record);
    buffer_append(&cartridge->save_file, &cartridge->cells[start], record.length);
    return page;
}

struct battery flash_file_compose(struct cartridge *cartridge) {
    struct buffer *file = &cartridge->save_file;
    struct header header = {.signature = SIGNATURE};
    buffer_assign(file, BYTES_OF(header));
    for (uint32_t page = cartridge_next_change(cartridge, 0); page < FLASH_PAGES;
         header.records++) {
        page = append_record(cartridge, page);
    }
    header.file_length = (uint32_t)file->size;
    memcpy(file->data, &header, sizeof header);
    return (struct battery){.file = buffer_bytes(file), .memory_size = file->size};
}
