/* Tells an Advance ROM by its header, and a truncated one or a multiboot image by its start-up
 * code. */
#include "console/gba/gba.h"

enum {
    BRANCH_OPCODE = 0xEA, /* the top byte of the first instruction */
    LOGO_START = 0x04,
    LOGO_END = 0xA0,
    FIXED_BYTE = 0xB2,
    FIXED_VALUE = 0x96,
    HEADER_SIZE = 0xC0,
    START_UP_CODE_SIZE = 0x100,
    /* Empty sections can lie a little past the end of a whole file. */
    SLACK = 0x1000
};

/* A ROM starts with a branch over its header. Homebrew may leave the header blank. */
bool gba_recognises(struct bytes rom) {
    static const uint8_t blank_logo[LOGO_END - LOGO_START];
    return rom.size > FIXED_BYTE && rom.data[3] == BRANCH_OPCODE &&
           (rom.data[FIXED_BYTE] == FIXED_VALUE ||
            memcmp(rom.data + LOGO_START, blank_logo, sizeof blank_logo) == 0);
}

static uint32_t word_at(struct bytes rom, size_t offset) {
    uint32_t word = 0;
    if (offset + sizeof word <= rom.size) {
        memcpy(&word, rom.data + offset, sizeof word);
    }
    return word;
}

static bool is_arm_load(struct bytes rom, size_t offset) {
    return offset % 4 == 0 && word_at(rom, offset) >> 16 == 0xE59F;
}

/* Where an ARM or Thumb "LDR Rd, [PC, #n]" at `offset` finds its constant, or 0. */
static size_t constant_loaded_at(struct bytes rom, size_t offset) {
    size_t code = word_at(rom, offset);
    if (is_arm_load(rom, offset)) {
        return offset + 8 + (code & 0xFFF);
    }
    return (code & 0xF800) == 0x4800 ? offset / 4 * 4 + 4 + 4 * (code & 0xFF) : 0;
}

/* Other bytes often look like a Thumb load, so only an ARM one is believed when its constant is
 * missing. */
static bool reaches_past_end(struct bytes rom, size_t offset) {
    size_t constant = constant_loaded_at(rom, offset);
    uint32_t address = word_at(rom, constant);
    return (constant >= rom.size && is_arm_load(rom, offset)) ||
           (address >> BASE_OFFSET == REGION_CART0 && address - BASE_CART0 > rom.size + SLACK);
}

/* Follows the branch at `offset`, and any that it leads to. */
static size_t start_up_code(struct bytes rom, size_t offset) {
    while (word_at(rom, offset) >> 24 == BRANCH_OPCODE) {
        offset += 8 + 4 * (size_t)(word_at(rom, offset) & 0xFFFFFF);
    }
    return offset;
}

/* Nothing marks an image, but its start-up code names addresses in itself as it will lie in RAM,
 * and none in a cartridge. */
bool gba_is_multiboot_image(struct bytes rom) {
    size_t entry = start_up_code(rom, HEADER_SIZE);
    bool names_ram = false;
    bool names_cartridge = false;
    for (size_t offset = entry; offset < entry + START_UP_CODE_SIZE; offset += 2) {
        uint32_t address = word_at(rom, constant_loaded_at(rom, offset));
        names_ram |= address - (BASE_WORKING_RAM + HEADER_SIZE) < rom.size;
        names_cartridge |= address - (BASE_CART0 + HEADER_SIZE) < rom.size;
    }
    return rom.size <= SIZE_WORKING_RAM && entry > HEADER_SIZE && names_ram && !names_cartridge;
}

/* The header states no size, but start-up code names the data that it copies to RAM, which
 * linkers put last. */
static bool is_truncated(struct bytes rom) {
    size_t entry = 8 + 4 * (size_t)(word_at(rom, 0) & 0xFFFFFF);
    if (rom.size <= HEADER_SIZE || rom.size <= entry) {
        return true;
    }
    if (rom.size >= MIB && rom.size % MIB == 0) {
        return false; /* a whole chip, which a game may reach through its mirrors */
    }
    for (size_t offset = entry; offset < entry + START_UP_CODE_SIZE; offset += 2) {
        if (reaches_past_end(rom, offset)) {
            return true;
        }
    }
    return false;
}

bool gba_check_size(const struct named_bytes *rom, struct failure *failure) {
    if (is_truncated(rom->bytes)) {
        return BAD_INPUT(failure,
                         "%s: truncated, as its start-up code reaches past its end; copy it again",
                         rom->name);
    }
    return rom->bytes.size <= SIZE_CART0 ||
           BAD_INPUT(failure,
                     "%s: larger than a Game Boy Advance ROM can be (32 MiB); check the file",
                     rom->name);
}
