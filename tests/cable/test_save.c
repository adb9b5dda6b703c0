/* Saved bytes hold everything, and damaged ones are refused or harmless. */
#include "bare_cable.h"
#include "linkcable/save.h"

#include <stdio.h>
#include <string.h>

static const struct kind {
    lc_wiring wiring;
    int ends;
    lc_port_config config;
    uint16_t registers[7];
} kinds[] = {
    {LC_CROSSED, 2, {LC_PORT_GB, {.cgb_mode = true}}, {1, 2, 2, 2, 2, 4, 0x4D}},
    {LC_FOUR_PLAYER, 4, {.kind = LC_PORT_GB}, {1, 1, 2, 2, 2, 2, 4}},
    {LC_PRINTER, 1, {.kind = LC_PORT_GB}, {1, 1, 2, 2, 2, 2, 4}},
    {LC_CHAIN, 4, {.kind = LC_PORT_GBA}, {0x128, 0x128, 0x128, 0x12A, 0x12A, 0x120, 0x134}},
    {LC_NULL_MODEM, 2, {.kind = LC_PORT_NGP}, {0x20, 0x50, 0x50, 0x51, 0x52, 0x53, 0xB2}},
};

/* Returns a digest of what the consoles could see. */
static uint64_t meddle(lc_cable *cable, const struct kind *kind, uint64_t seed, int steps) {
    uint64_t seen = 0;
    while (steps-- > 0) {
        int end = (int)random_below(&seed, (uint32_t)kind->ends);
        unsigned reg = kind->registers[random_below(&seed, 7)];
        put(cable, end, reg, random_below(&seed, reg == LC_GBA_RCNT ? 0x8800 : 0x10000));
        if (random_below(&seed, 10) == 0) {
            lc_fault trouble = {(lc_fault_kind)random_below(&seed, LC_WRONG_RATE + 1),
                                end,
                                {seed, 9999, 99},
                                .amount = 50,
                                .lines = LC_SC};
            lc_cable_fault(cable, &trouble, nullptr);
        }
        pass(cable, (lc_time)random_below(&seed, 2) * random_below(&seed, 5000));
        seen = seen * 31 + get(cable, end, kind->registers[random_below(&seed, 7)]) +
               lc_cable_take_interrupt(cable, end) + lc_cable_levels(cable, end) +
               lc_cable_bits_done(cable, end);
    }
    return seen;
}

TEST(a_loaded_cable_goes_on_as_the_saved_one_does) {
    for (uint64_t seed = 0; seed < 2000; seed++) {
        const struct kind *kind = &kinds[seed % 5];
        lc_cable cable = cable_with(kind->wiring, kind->ends, kind->config);
        meddle(&cable, kind, seed, 60);
        uint8_t bytes[LC_CABLE_SAVE_SIZE];
        size_t size = lc_cable_save(&cable, bytes, sizeof bytes);
        lc_cable loaded;
        assert_int_not_equal(size, 0);
        assert_int_equal(lc_cable_load(&loaded, bytes, sizeof bytes), size);
        assert_int_equal(meddle(&loaded, kind, ~seed, 60), meddle(&cable, kind, ~seed, 60));
    }
}

TEST(a_damaged_cable_is_refused_or_goes_on_without_harm) {
    unsigned refused = 0;
    for (uint64_t run = 0, seed = 1; run < 20000; run++) {
        const struct kind *kind = &kinds[run % 5];
        lc_cable cable = cable_with(kind->wiring, kind->ends, kind->config);
        meddle(&cable, kind, run, 12);
        uint8_t bytes[LC_CABLE_SAVE_SIZE];
        size_t size = lc_cable_save(&cable, bytes, sizeof bytes);
        bytes[4 + random_below(&seed, size < 600 ? (uint32_t)size - 4 : 200)] ^=
            (uint8_t)(1 << random_below(&seed, 8));
        refused += lc_cable_load(&cable, bytes, size) == 0;
        meddle(&cable, kind, run, 12);
    }
    assert_in_range(refused, 2000, 18000);
}

static void check_bytes(const uint8_t *bytes, size_t size, const char *hex) {
    char found[2 * LC_PORT_SAVE_SIZE + 1] = "";
    for (size_t i = 0; i < size; i++) {
        snprintf(&found[2 * i], 3, "%02X", bytes[i]);
    }
    assert_string_equal(found, hex);
}

/* These are in users' save states, so they must load for ever. */
TEST(each_port_has_the_same_bytes_everywhere) {
    uint8_t bytes[LC_PORT_SAVE_SIZE];
    lc_gb_port gb;
    lc_gb_init(&gb, 0x102, &(lc_gb_config){.cgb_mode = true, .divider = 0xABCC});
    lc_gb_write(&gb, 0x102, LC_GB_SB, 0x5A);
    check_bytes(bytes, lc_gb_save(&gb, bytes, sizeof bytes),
                "4701FFFFFFFFFFFFFFFF00000000000000000000000000000000171F00"
                "0201000000000000CCAB5A0000000001");
    assert_int_equal(lc_gb_load(&gb, bytes, sizeof bytes), 45);

    lc_gba_port gba;
    lc_gba_init(&gba);
    lc_gba_write(&gba, 0, LC_GBA_SIOMLT_SEND, 0x1234);
    check_bytes(bytes, lc_gba_save(&gba, bytes, sizeof bytes),
                "4101FFFFFFFFFFFFFFFF000000000000000000000000000000000F1F00"
                "000000000000000034120000000000800000");
    assert_int_equal(lc_gba_load(&gba, bytes, sizeof bytes), 47);

    lc_ngp_port ngp;
    lc_ngp_init(&ngp, 0);
    lc_ngp_write(&ngp, 0, LC_NGP_BR0CR, 0x15);
    check_bytes(bytes, lc_ngp_save(&ngp, bytes, sizeof bytes),
                "4E01FFFFFFFFFFFFFFFF000000000000000000000000000000001F1F00"
                "00000000000000000000000000000000000000000000000000"
                "100000000000000000000000000000000000000000000000000000000015");
    assert_int_equal(lc_ngp_load(&ngp, bytes, sizeof bytes), 84);
}

TEST(too_few_bytes_another_kind_or_a_later_version_change_nothing) {
    uint8_t bytes[LC_CABLE_SAVE_SIZE];
    lc_printer printer;
    lc_four_player adapter;
    lc_printer_init(&printer);
    lc_four_player_init(&adapter, 7);
    size_t size = lc_printer_save(&printer, bytes, sizeof bytes);
    assert_int_equal(lc_printer_save(&printer, bytes, size - 1), 0);
    lc_printer_save(&printer, bytes, size);
    printer.print_count = 9;
    assert_int_equal(lc_printer_load(&printer, bytes, size - 1), 0);
    assert_int_equal(lc_four_player_load(&adapter, bytes, size), 0);
    bytes[1]++;
    assert_int_equal(lc_printer_load(&printer, bytes, size), 0);
    assert_int_equal(printer.print_count, 9);
    assert_int_not_equal(lc_four_player_save(&adapter, bytes, LC_PORT_SAVE_SIZE), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_cable_goes_on_as_the_saved_one_does),
        cmocka_unit_test(a_damaged_cable_is_refused_or_goes_on_without_harm),
        cmocka_unit_test(each_port_has_the_same_bytes_everywhere),
        cmocka_unit_test(too_few_bytes_another_kind_or_a_later_version_change_nothing),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
