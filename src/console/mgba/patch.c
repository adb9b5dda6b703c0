#include "console/mgba/patch.h"

#include "console/mgba/library.h"

#include <mgba-util/patch.h>
#include <mgba-util/vfs.h>

#define IPS_END "EOF"

enum { IPS_END_SIZE = 3 };

/* The library trusts a BPS patch's lengths, so both buffers have room for it to be wrong. */
static uint8_t *patched(struct Patch *patch, const struct buffer *rom, size_t size, int filler) {
    uint8_t *input = memcpy(allocate_zeroed(rom->size + size), rom->data, rom->size);
    uint8_t *output = memset(allocate_zeroed(2 * size), filler, size);
    if (!patch->applyPatch(patch, input, rom->size, output, size)) {
        free(output);
        output = nullptr;
    }
    free(input);
    return output;
}

/* An IPS patch states no size. It ends where two runs over different fillers stop agreeing. */
static size_t ips_extent(struct Patch *patch, const struct buffer *rom, const uint8_t *over_zeros,
                         size_t size) {
    uint8_t *over_ones = patched(patch, rom, size, UINT8_MAX);
    while (size > rom->size && over_zeros[size - 1] != over_ones[size - 1]) {
        size--;
    }
    free(over_ones);
    return size;
}

/* Some IPS patches end with a size to cut the ROM to, which the library does not know. */
static size_t take_ips_limit(struct bytes *patch) {
    const uint8_t *limit = patch->data + patch->size - IPS_END_SIZE;
    if (patch->size < 2 * (size_t)IPS_END_SIZE ||
        memcmp(limit - IPS_END_SIZE, IPS_END, IPS_END_SIZE) != 0) {
        return SIZE_MAX;
    }
    patch->size -= IPS_END_SIZE;
    return (size_t)(limit[0] << 16 | limit[1] << 8 | limit[2]);
}

static bool replace_rom(struct Patch *patch, bool is_ips, size_t limit, struct buffer *rom) {
    size_t size = patch->outputSize(patch, rom->size);
    size = is_ips && size < rom->size ? rom->size : size;
    uint8_t *output = size > 0 && size <= LARGEST_ROM ? patched(patch, rom, size, 0) : nullptr;
    if (output) {
        size = is_ips ? ips_extent(patch, rom, output, size) : size;
        buffer_assign(rom, (struct bytes){output, size < limit ? size : limit});
    }
    free(output);
    return output;
}

bool patch_apply(struct named_bytes patch, const char *rom_name, struct buffer *rom,
                 struct failure *failure) {
    bool is_ips = bytes_start_with(patch.bytes, "PATCH");
    size_t limit = is_ips ? take_ips_limit(&patch.bytes) : SIZE_MAX;
    struct VFile *file = VFileFromConstMemory(patch.bytes.data, patch.bytes.size);
    struct Patch loaded;
    bool is_patch = file && loadPatch(file, &loaded);
    bool fits = is_patch && replace_rom(&loaded, is_ips, limit, rom);
    if (file) {
        file->close(file);
    }
    if (!is_patch) {
        return BAD_INPUT(failure,
                         "%s: not an IPS, UPS or BPS patch, or a damaged one; get it again",
                         patch.name);
    }
    return fits || BAD_INPUT(failure,
                             "%s: does not fit %s; it needs the very version that it was made from",
                             patch.name, rom_name);
}
