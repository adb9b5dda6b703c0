/* Saves under other emulators' names and in their forms; listing and restoring backups. */
#include "roms/probe.h"
#include "support/outcomes.h"

#include <zlib.h>

constexpr size_t GB_RAM = 32 * KIB;
#define HASH_OF(rom) "$(md5sum <" rom " | cut -c-32)"
#define COUNT "linkcable run --players 1 --frames 9 --peek 1:D000:5 "
#define COUNT_ON_ADVANCE "linkcable run --players 1 --frames 9 --peek 1:2000000:1 "

static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    copy_rom("probe.gba", "sram.gba", PROBE_SRAM);
    copy_rom("probe.gba", "eeprom.gba", PROBE_EEPROM);
    copy_rom("probe.gba", "clock.gba", PROBE_FLASH);
    patch_file("clock.gba", 0xAC, "BPEE", 4); /* libmgba knows clocks by game code */
    return status | shell("mkdir games a.b; for f in red.gb games/blue.v2.GB games/red.gb a.b/blue "
                          "red.zip; do cp probe.gb $f; done")
                        ->status;
}

TEST(a_save_lies_beside_its_rom_and_a_shared_rom_gives_each_player_one) {
    check_prints(shell("linkcable saves red.gb games/blue.v2.GB"),
                 "2: games/blue.v2.sav (not there");
    check_prints(shell("linkcable saves red.gb a.b/blue"), "2: a.b/blue.sav");
    check_prints(shell("linkcable saves red.gb"), "2: red.sa2");
    check_prints(shell("linkcable saves red.gb red.zip"), "2: red.sa2");
    check_prints(shell("linkcable saves red.gb ./red.gb"), "2: ./red.sa2");
    check_prints(shell("linkcable saves red.gb games/red.gb"), "2: games/red.sav");
    check_prints(shell("linkcable saves red.gb games/red.gb --save-dir a.b"), "2: a.b/red.sa2");
    check_prints(shell("touch a.b/blue.SRM; linkcable saves a.b/blue"), "1: a.b/blue.SRM\n");
}

TEST(mednafens_save_is_found_by_its_hash_whatever_the_rom_was_called) {
    write_filled_file("seven", 7, GB_RAM);
    check_prints(shell("mkdir m; cp seven m/old." HASH_OF("red.gb") ".sav; cp seven m/red." HASH_OF(
                     "demo.gb") ".sav;" COUNT "red.gb --save-dir m && od -An -tx1 -N1 m/old*.sav"),
                 "D000: 0800000000\n 08");
}

TEST(two_candidates_are_refused_unless_one_is_blank) {
    write_filled_file("seven", 7, GB_RAM);
    write_filled_file("blank", 0xFF, GB_RAM);
    shell("mkdir -p r/one r/two; cp seven r/one/red.srm; cp seven r/two/red.srm");
    check_refused(shell(COUNT "red.gb --save-dir r"), "r/one/red.srm and r/two/red.srm could both");
    check_prints(shell("cp blank r/one/red.srm;" COUNT "red.gb --save-dir r/"), "D000: 08");
    check_refused(shell(COUNT "red.gb --save-dir nowhere"), "nowhere: not a folder");
}

TEST(a_new_save_in_mednafens_folder_has_its_name_and_one_of_its_sizes) {
    const char *sizes =
        "for f in .mednafen/sav/*." HASH_OF("$rom") ".*; do echo ${f##*.} $(wc -c <$f); done";
    const char *run =
        "mkdir -p .mednafen/sav; linkcable run --players 1 --frames 9 --save-dir .mednafen/sav";
    check_prints(shell("rom=sram.gba; %s $rom; %s", run, sizes), "\nsav 65536\n");
    check_prints(shell("rom=clock.gba; %s $rom; %s", run, sizes), "\nsav 131072\n");
    check_prints(shell("rom=eeprom.gba; %s $rom; %s", run, sizes), "\neep 512\n");
    check_prints(shell(COUNT_ON_ADVANCE "eeprom.gba --save-dir .mednafen/sav"), ": 01");
    copy_rom("probe.gb", "mbc2.gb", 0);
    patch_gb_header("mbc2.gb", 0x147, 0x06);
    check_prints(shell("rom=mbc2.gb; %s $rom; %s", run, sizes), "\nsav 512\n");
}

TEST(an_advance_save_that_came_without_a_clock_footer_gets_none) {
    write_filled_file("plain.sav", 0xFF, 128 * KIB);
    check_prints(shell(COUNT_ON_ADVANCE "clock.gba --save 1:plain.sav; wc -c plain.sav"),
                 "131072 plain");
}

static void write_rzip(const char *path, uint8_t value, uint64_t size, uint32_t piece_size) {
    struct buffer file = {};
    buffer_append(&file, "#RZIPv\1#", 8);
    buffer_append(&file, &piece_size, sizeof piece_size);
    buffer_append(&file, &size, sizeof size);
    for (uint64_t done = 0; done < size; done += piece_size) {
        uint8_t packed[4 * KIB];
        uLongf length = sizeof packed;
        write_filled_file(path, value, piece_size);
        compress(packed, &length, read_file(path).data, piece_size);
        buffer_append(&file, &length, sizeof(uint32_t));
        buffer_append(&file, packed, length);
    }
    write_file(path, buffer_bytes(&file));
    buffer_free(&file);
}

TEST(compressed_saves_are_read_and_written_back_plain) {
    write_rzip("packed.srm", 4, GB_RAM, 8 * KIB);
    check_prints(shell(COUNT "red.gb --save 1:packed.srm; od -An -tx1 -N3 packed.srm"),
                 ": 0500000000\n 05 00 04");
    write_filled_file("old", 2, GB_RAM);
    check_prints(shell("gzip <old >old.sav;" COUNT "red.gb --save 1:old.sav"), "D000: 03");
    write_filled_file("alike.sav", 0, GB_RAM);
    patch_file("alike.sav", 0, "\x1F\x8B\x08", 3);
    check_prints(shell(COUNT "red.gb --save 1:alike.sav"), "D000: 20");
}

TEST(a_compressed_save_that_is_damaged_or_huge_is_refused_and_left_alone) {
    write_rzip("cut.srm", 4, GB_RAM, 8 * KIB);
    check_refused(shell("truncate -s -3 cut.srm; cp cut.srm copy;" COUNT "red.gb --save 1:cut.srm"),
                  "is damaged");
    assert_int_equal(shell("cmp cut.srm copy")->status, 0);
    write_rzip("bomb.srm", 0, 8 * MIB, MIB);
    check_refused(shell(COUNT "red.gb --save 1:bomb.srm"), "is damaged");
}

TEST(retroarchs_clock_file_is_read_and_kept_in_its_form) {
    static const uint32_t footer[] = {5, 4, 3, 2, 0, 5, 4, 3, 2, 0, 1700000000, 0};
    const char *run =
        "linkcable run red.gb --players 1 --frames 130 --peek 1:D001:4 --save 1:core.srm";
    write_filled_file("core.srm", 0, GB_RAM);
    write_file("core.rtc", BYTES_OF(footer));
    check_prints(shell("%s; wc -c <core.srm; od -An -tu4 -N8 core.rtc | xargs", run),
                 "07040302\n32768\n7 4\n");
    write_file("core.rtc", BYTES_OF((int64_t){1700000000}));
    check_prints(shell("%s; od -An -tu8 core.rtc | xargs", run), "02000000\n1700000000\n");
}

TEST(a_game_boy_footer_dates_its_running_registers_too) {
    shell("linkcable run red.gb --players 1 --frames 400 --fault 130:power-off --save 1:off.sav");
    const uint8_t *footer = read_file("off.sav").data + GB_RAM;
    assert_int_equal(footer[0], 2);
    assert_memory_equal(footer, footer + 20, 20);
}

TEST(backups_are_listed_newest_first_and_restoring_one_keeps_what_it_replaces) {
    const char *first_byte = "od -An -tu1 -N1 kept.sav | xargs";
    shell("cp probe.gb kept.gb; for i in 1 2 3 4; do " COUNT "kept.gb --save 1:kept.sav; done");
    check_prints(shell("linkcable saves kept.gb | grep -c 'before it was changed'"), "3\n");
    check_prints(shell("linkcable saves kept.gb --restore 2 >out; %s", first_byte), "1\n");
    check_prints(shell("linkcable saves kept.gb --restore 1:1 >out; %s", first_byte), "3\n");
    check_refused(shell("linkcable saves kept.gb --restore 9"), "has no backup 9");
    check_refused(shell("linkcable kept.gb --restore 1"), "--restore: not an option of");
}

TEST(a_file_can_be_restored_over_a_damaged_save_but_only_if_it_fits) {
    write_filled_file("good", 6, GB_RAM);
    write_filled_file("hurt.sav", 1, 100);
    write_filled_file("small", 1, 200);
    check_refused(shell("cp probe.gb hurt.gb; linkcable saves hurt.gb --restore small"),
                  "small: a save of 200");
    assert_int_equal(read_file("hurt.sav").size, 100);
    check_prints(shell("linkcable saves hurt.gb --restore good; cat hurt.sav.backups/* | wc -c"),
                 "\n100\n");
    assert_int_equal(read_file("hurt.sav").data[5], 6);
    check_refused(shell("linkcable saves demo.gb --restore good"), "keeps no save");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_lies_beside_its_rom_and_a_shared_rom_gives_each_player_one),
        cmocka_unit_test(mednafens_save_is_found_by_its_hash_whatever_the_rom_was_called),
        cmocka_unit_test(two_candidates_are_refused_unless_one_is_blank),
        cmocka_unit_test(a_new_save_in_mednafens_folder_has_its_name_and_one_of_its_sizes),
        cmocka_unit_test(an_advance_save_that_came_without_a_clock_footer_gets_none),
        cmocka_unit_test(compressed_saves_are_read_and_written_back_plain),
        cmocka_unit_test(a_compressed_save_that_is_damaged_or_huge_is_refused_and_left_alone),
        cmocka_unit_test(retroarchs_clock_file_is_read_and_kept_in_its_form),
        cmocka_unit_test(a_game_boy_footer_dates_its_running_registers_too),
        cmocka_unit_test(backups_are_listed_newest_first_and_restoring_one_keeps_what_it_replaces),
        cmocka_unit_test(a_file_can_be_restored_over_a_damaged_save_but_only_if_it_fits),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
