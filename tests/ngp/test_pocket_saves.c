/* The flash cartridge, the BIOS's calls for it, and its save files. */
#include "support/outcomes.h"
#include "support/pocket.h"

enum { BLOCK_32 = 0x3F8000 };

#define MACROS                                                                                     \
    "macro call_on chip, block, vector; ld ra3, chip; ld rb3, block; system_call vector; endm;"    \
    "macro write chip, offset; ld xhl3, scratch; ld xde3, offset; ld rc3, 1;"                      \
    "call_on chip, 0, VECT_FLASHWRITE; endm; ld (scratch), 0x5A; ld xwa, 0; "
/* The last call's result, and then a byte. */
#define SHOW "; ld w, ra3; ld a, (%d)"

/* Counts its starts in its save. Holding A makes it count on. */
static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    pocket_build("count.ngp",
                 MACROS "again: ld a, (%d); inc a; ld (scratch), a; call_on 0, 32, VECT_FLASHERS;"
                        "write 0, 0x1F8000; ld (result), xwa; ld (finished), 1; ei; idle: halt;"
                        "bit 4, (BUTTONS); jr z, idle; jrl again",
                 BLOCK_32);
    return status;
}

TEST(a_write_only_clears_bits_and_says_when_that_was_not_enough) {
    assert_int_equal(pocket_result(MACROS "write 0, 0x1F8000" SHOW, BLOCK_32), 0x005A);
    assert_int_equal(pocket_result(MACROS
                                   "write 0, 0x1F8000; ld (scratch), 0x0F; write 0, 0x1F8000" SHOW,
                                   BLOCK_32),
                     0xFF0A);
    assert_int_equal(pocket_result("ld xwa, 0; ld (%d), 0; ld a, (%d)", BLOCK_32, BLOCK_32), 0xFF);
}

TEST(erasing_takes_one_whole_block_and_no_more) {
    static const char program[] = MACROS "write 0, 0x1F7F00; write 0, 0x1F8000; write 0, 0x1F9F00;"
                                         "write 0, 0x1FA000; call_on 0, 32, VECT_FLASHERS" SHOW;
    assert_int_equal(pocket_result(program, BLOCK_32 - 0x100), 0x5A);
    assert_int_equal(pocket_result(program, BLOCK_32), 0xFF);
    assert_int_equal(pocket_result(program, BLOCK_32 + 0x1F00), 0xFF);
    assert_int_equal(pocket_result(program, BLOCK_32 + 0x2000), 0x5A);
}

TEST(a_protected_block_and_a_missing_one_refuse) {
    assert_int_equal(pocket_result(MACROS "write 0, 0x1F8000; ld rd3, 1;"
                                          "call_on 0, 32, VECT_FLASHPROTECT;"
                                          "call_on 0, 32, VECT_FLASHERS" SHOW,
                                   BLOCK_32),
                     0xFF5A);
    assert_int_equal(pocket_result(MACROS "call_on 0, 35, VECT_FLASHERS; ld a, ra3"), 0xFF);
    assert_int_equal(pocket_result(MACROS "write 1, 0; ld a, ra3"), 0xFF);
}

TEST(the_roms_size_decides_the_chips_and_where_their_small_blocks_are) {
    static const struct {
        const char *size;
        unsigned types, chip, block, offset;
    } cartridges[] = {{"512K", 1, 0, 8, 0x78000},
                      {"1M", 2, 0, 16, 0xF8000},
                      {"2M", 3, 0, 32, 0x1F8000},
                      {"4M", 0x303, 1, 32, 0x1F8000}};
    for (size_t i = 0; i < COUNT_OF(cartridges); i++) {
        pocket_build("sized.ngp", MACROS "call_on %u, %u, VECT_FLASHERS; ld wa, (0x6C58)",
                     cartridges[i].chip, cartridges[i].block);
        shell("truncate -s %s sized.ngp", cartridges[i].size);
        struct session *session = session_open("sized.ngp");
        assert_int_equal(pocket_finish(session, 0), cartridges[i].types);
        uint32_t start = (cartridges[i].chip ? 0x800000 : 0x200000) + cartridges[i].offset;
        assert_int_equal(session_peek(session, 0, start - 1, 2), 0xFF00);
        assert_int_equal(session_peek(session, 0, start + 0x1FFF, 2), 0x00FF);
        session_close(session);
    }
}

static uint32_t count_with(const char *options) {
    struct session *session = session_open("count.ngp --players 1 %s", options);
    session_run(session, 12, 0);
    uint32_t count = pocket_finish(session, 0);
    session_close(session);
    return count;
}

TEST(a_save_is_written_in_beetles_form_and_read_again) {
    static const uint8_t start[] = {0x53, 0, 1, 0, 0x10, 1, 0, 0, 0, 0x80, 0x3F, 0, 0, 1, 0, 0, 2};
    for (uint32_t count = 0; count < 3; count++) {
        assert_int_equal(count_with("--save 1:a.flash"), count);
    }
    assert_int_equal(read_file("a.flash").size, 0x110);
    assert_memory_equal(read_file("a.flash").data, start, sizeof start);
}

TEST(a_power_cycle_keeps_the_save_and_a_rollback_takes_back_what_did_not_happen) {
    assert_int_equal(count_with("--fault 5:power-off,5:power-on"), 1);
    assert_int_equal(count_with("--save 1:b.flash --rollback-test 8"), 0);
    assert_int_equal(count_with("--save 1:b.flash"), 1);
}

TEST(a_game_that_saves_nothing_leaves_no_file) {
    assert_int_equal(
        shell("linkcable run demo.ngp --frames 99 --save 1:c.flash && ! ls c.flash*")->status, 0);
}

/* One record, with 41 at the start of block 32. */
static void write_save(const char *path, uint32_t length_field, uint32_t length) {
    const uint32_t start[] = {0x00010053, 16 + length, BLOCK_32, length_field};
    write_filled_file(path, 41, 16 + length);
    patch_file(path, 0, start, sizeof start);
}

TEST(beetles_padding_and_races_long_blocks_are_both_read) {
    write_save("beetle.flash", 0xBEEF0100, 0x100);
    assert_int_equal(count_with("--save 1:beetle.flash"), 42);
    write_save("race.ngf", 0x10000, 0x10000);
    patch_file("race.ngf", 8, &(uint32_t){BLOCK_32 - 0x8000}, 4);
    assert_int_equal(count_with("--save 1:race.ngf"), 42);
    assert_int_equal(count_with("--save 1:race.ngf"), 43);
}

static void check_run_refused(const char *arguments, const char *words) {
    check_refused(shell("linkcable run --frames 9 %s", arguments), words);
}

static void check_damage(size_t offset, uint32_t value, const char *words) {
    write_save("bad.flash", 0x100, 0x100);
    patch_file("bad.flash", offset, &value, sizeof value);
    shell("cp bad.flash copy");
    check_run_refused("count.ngp --save 1:bad.flash", words);
    assert_int_equal(shell("cmp bad.flash copy")->status, 0);
}

TEST(a_damaged_save_is_refused_and_left_untouched) {
    check_damage(0, 0x00010054, "bad.flash: not a Neo Geo Pocket save");
    check_damage(0, 0x00020053, "do not add up");
    check_damage(4, 0x111, "cut short");
    check_damage(0x110, 0, "longer than its header says");
    check_damage(8, 0x3FFFF0, "outside the cartridge");
    check_damage(12, 0xFF, "do not add up");
}

TEST(unusable_roms_and_bios_files_each_get_one_clear_line) {
    shell("head -c 64 demo.ngp >cut.ngp; cp demo.ngp big.ngp; truncate -s 5M big.ngp;"
          "truncate -s 64K zeros.bin");
    check_run_refused("cut.ngp", "cut.ngp: its program starts at");
    check_run_refused("big.ngp", "(4 MiB)");
    check_run_refused("demo.ngp --bios demo.ngp", "demo.ngp: not a Neo Geo Pocket BIOS");
    check_run_refused("demo.ngp --bios zeros.bin", "zeros.bin: not a Neo Geo Pocket BIOS");
    check_run_refused("demo.ngp --bios missing.bin", "missing.bin: cannot be read");
    check_run_refused("demo.ngp --players 3", "3 consoles cannot share");
    check_run_refused("demo.ngp demo.gb", "cannot share a cable");
}

TEST(a_rom_loads_from_an_archive) {
    assert_int_equal(shell("cmake -E tar cf a.zip --format=zip count.ngp && linkcable run a.zip "
                           "--frames 9 >out && linkcable run count.ngp --frames 9 | cmp - out")
                         ->status,
                     0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_write_only_clears_bits_and_says_when_that_was_not_enough),
        cmocka_unit_test(erasing_takes_one_whole_block_and_no_more),
        cmocka_unit_test(a_protected_block_and_a_missing_one_refuse),
        cmocka_unit_test(the_roms_size_decides_the_chips_and_where_their_small_blocks_are),
        cmocka_unit_test(a_save_is_written_in_beetles_form_and_read_again),
        cmocka_unit_test(
            a_power_cycle_keeps_the_save_and_a_rollback_takes_back_what_did_not_happen),
        cmocka_unit_test(a_game_that_saves_nothing_leaves_no_file),
        cmocka_unit_test(beetles_padding_and_races_long_blocks_are_both_read),
        cmocka_unit_test(a_damaged_save_is_refused_and_left_untouched),
        cmocka_unit_test(unusable_roms_and_bios_files_each_get_one_clear_line),
        cmocka_unit_test(a_rom_loads_from_an_archive),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
