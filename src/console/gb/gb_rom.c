/* Tells a Game Boy ROM by its header, and a trimmed one from a truncated one. */
#include "console/gb/gb.h"

#include <mgba-util/vfs.h>

enum {
    ENTRY = 0x100,
    LOGO = 0x104,
    TITLE = 0x134,
    ROM_SIZE_CODE = 0x148,
    RAM_SIZE_CODE = 0x149,
    HEADER_CHECKSUM = 0x14D,
    GLOBAL_CHECKSUM = 0x14E,
    HEADER_END = 0x150,
    SMALLEST_ROM = 2 * GB_SIZE_CART_BANK0,
    LARGEST_ROM_SIZE_CODE = 8,
    LARGEST_RAM_SIZE_CODE = 5,
    OPCODE_NOP = 0x00,
    OPCODE_JP = 0xC3
};

static bool has_logo(struct bytes rom) {
    /* The library looks at a whole page, which a truncated file may not have. */
    uint8_t start[2 * ENTRY] = {};
    memcpy(start, rom.data, rom.size < sizeof start ? rom.size : sizeof start);
    struct VFile *file = VFileFromConstMemory(start, sizeof start);
    bool found = GBIsROM(file);
    file->close(file);
    return found;
}

static bool has_sound_header(const uint8_t *rom) {
    uint8_t sum = 0;
    for (size_t i = TITLE; i < HEADER_CHECKSUM; i++) {
        sum = (uint8_t)(sum - rom[i] - 1);
    }
    return sum == rom[HEADER_CHECKSUM] && rom[ROM_SIZE_CODE] <= LARGEST_ROM_SIZE_CODE &&
           rom[RAM_SIZE_CODE] <= LARGEST_RAM_SIZE_CODE;
}

/* Where the usual entry point, a NOP and a JP, leads; or 0 if it is something else. */
static size_t first_jump(const uint8_t *rom) {
    const uint8_t *entry = rom + ENTRY;
    return entry[0] == OPCODE_NOP && entry[1] == OPCODE_JP ? (size_t)(entry[2] | entry[3] << 8) : 0;
}

/* Homebrew that was only ever run in emulators may have neither logo nor checksums. */
static bool has_blank_header(const uint8_t *rom) {
    static const uint8_t blank_logo[TITLE - LOGO];
    return first_jump(rom) != 0 && memcmp(rom + LOGO, blank_logo, sizeof blank_logo) == 0;
}

bool gb_recognises(struct bytes rom) {
    if (rom.size < HEADER_END) {
        return rom.size > ENTRY && has_logo(rom);
    }
    return has_logo(rom) || has_sound_header(rom.data) || has_blank_header(rom.data);
}

/* The byte that, repeated up to `full_size`, makes the global checksum right; or -1. */
static int trimmed_filler(struct bytes rom, size_t full_size) {
    const uint8_t *stated = rom.data + GLOBAL_CHECKSUM;
    if (stated[0] == 0 && stated[1] == 0) {
        /* With no checksum to go by, a ROM that needs no banks may be as short as it likes. */
        return full_size == SMALLEST_ROM && first_jump(rom.data) < rom.size ? UINT8_MAX : -1;
    }
    size_t missing = (size_t)(stated[0] << 8 | stated[1]) + stated[0] + stated[1];
    for (size_t i = 0; i < rom.size; i++) {
        missing -= rom.data[i];
    }
    if ((uint16_t)missing == (uint16_t)((full_size - rom.size) * UINT8_MAX)) {
        return UINT8_MAX;
    }
    return (uint16_t)missing == 0 ? 0 : -1;
}

static size_t stated_size(struct bytes rom) {
    bool is_stated = rom.size >= HEADER_END && rom.data[ROM_SIZE_CODE] <= LARGEST_ROM_SIZE_CODE;
    return (size_t)SMALLEST_ROM << (is_stated ? rom.data[ROM_SIZE_CODE] : 0);
}

/* The copy is padded to a power of two, which the library's bank switching relies on. */
bool gb_copy_rom(const struct named_bytes *rom, struct buffer *copy, struct failure *failure) {
    struct bytes bytes = rom->bytes;
    if (bytes.size > GB_SIZE_CART_MAX) {
        return BAD_INPUT(failure, "%s: larger than a Game Boy ROM can be (8 MiB); check the file",
                         rom->name);
    }
    size_t size = stated_size(bytes);
    int filler = UINT8_MAX;
    if (bytes.size < size) {
        filler = bytes.size < HEADER_END ? -1 : trimmed_filler(bytes, size);
    }
    if (filler < 0) {
        return BAD_INPUT(failure,
                         "%s: truncated, with %zu bytes of a Game Boy ROM of %zu; copy it again, "
                         "or pad it if it is whole",
                         rom->name, bytes.size, size);
    }
    while (size < bytes.size) {
        size *= 2;
    }
    *copy = (struct buffer){allocate_zeroed(size), size, size};
    memcpy(copy->data, bytes.data, bytes.size);
    memset(copy->data + bytes.size, filler, size - bytes.size);
    return true;
}
