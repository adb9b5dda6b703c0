/* Battery saves, from the file to the cartridge and back. The first byte picks a cartridge, and the
 * second how much plain memory comes before the rest, which is then a footer. Whatever a cartridge
 * takes, it must take again once it has written it. */
#include "files/save_forms.h"
#include "fuzz/fuzz.h"
#include "rig/rig.h"

static struct cartridge {
    const char *rom;
    uint8_t type; /* in a Game Boy's header */
    enum save_chip chip;
    struct buffer content;
} cartridges[] = {
    {"chaos.ngp", .type = 0},
    {"probe.gb", .type = 0x10}, /* MBC3, with a clock */
    {"probe.gb", .type = 0x06}, /* MBC2 */
    {"probe.gb", .type = 0x22}, /* MBC7 */
    {"probe.gb", .type = 0xFD}, /* TAMA5 */
    {"probe.gb", .type = 0xFE}, /* HuC3 */
    {"probe.gba", .chip = CHIP_FROM_ROM},
    {"probe.gba", .chip = CHIP_EEPROM},
    {"probe.gba", .chip = CHIP_FLASH_128},
};

static const size_t memory_sizes[] = {0, 32, 256, 512, 8 * KIB, 32 * KIB, 64 * KIB, 128 * KIB};

static struct rig *rig_with(const struct cartridge *cartridge, struct bytes save, uint32_t flags) {
    struct failure failure;
    struct rig_setup setup = {.players = 1,
                              .consoles = {{.rom = {"rom", buffer_bytes(&cartridge->content)},
                                            .save = {"save", save},
                                            .save_chip = cartridge->chip,
                                            .has_clock = flags & 1,
                                            .saves_for_mednafen = flags & 2,
                                            .clock = {1800000000, 3600, flags & 4}}}};
    return rig_create(&setup, &failure);
}

static void try_input(struct bytes input) {
    const struct cartridge *cartridge = &cartridges[fuzz_number(&input, 1) % COUNT_OF(cartridges)];
    uint32_t choice = fuzz_number(&input, 1);
    size_t memory_size = memory_sizes[choice % COUNT_OF(memory_sizes)];
    uint32_t flags = choice / COUNT_OF(memory_sizes);
    struct buffer save = {allocate_zeroed(1), 0, 1};
    struct failure failure;
    static const uint8_t memory[128 * KIB];
    buffer_append(&save, memory, memory_size);
    buffer_append(&save, input.data, input.size);
    struct rig *rig = save_read(fuzz_file(buffer_bytes(&save)), &save, &failure)
                          ? rig_with(cartridge, buffer_bytes(&save), flags)
                          : nullptr;
    if (rig) {
        rig_step(rig, &(struct rig_input){}, 0);
        struct rig *again = rig_with(cartridge, rig_battery(rig, 0).file, flags);
        assert(again);
        rig_destroy(again);
        rig_destroy(rig);
    }
    buffer_free(&save);
}

static void add_seed(uint8_t cartridge, uint8_t memory, struct bytes rest) {
    struct buffer seed = {};
    buffer_append(&seed, (uint8_t[]){cartridge, memory}, 2);
    buffer_append(&seed, rest.data, rest.size);
    fuzz_add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void set_up(void) {
    enum { CARTRIDGE_TYPE = 0x147 };
    static const uint8_t flash[] = {0x53, 0, 1, 0, 18, 0, 0, 0, 0, 0, 0x3F, 0, 2, 0, 0, 0, 1, 2};
    static const uint8_t footer[136] = {1};
    for (struct cartridge *one = cartridges; one < &cartridges[COUNT_OF(cartridges)]; one++) {
        if (one->type) {
            patch_gb_header(one->rom, CARTRIDGE_TYPE, one->type);
        }
        buffer_assign(&one->content, read_file(one->rom));
    }
    add_seed(0, 0, BYTES_OF(flash));
    add_seed(1, 5, (struct bytes){footer, 48});
    add_seed(2, 3, (struct bytes){footer, 0});
    add_seed(4, 1, (struct bytes){footer, 40});
    add_seed(5, 5, (struct bytes){footer, 136});
    add_seed(8, 15, (struct bytes){footer, 16});
    write_file("flash", BYTES_OF(flash));
    shell("gzip -n flash; (printf '#RZIPv\\1#\\0\\0\\2\\0\\22\\0\\0\\0\\0\\0\\0\\0';"
          "printf \"\\\\$(printf %%o $(wc -c <flash.gz))\\0\\0\\0\"; cat flash.gz) >flash.rzip");
    add_seed(0, 0, read_file("flash.gz"));
    add_seed(0, 0, read_file("flash.rzip"));
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 40};
