/* What a cartridge makes of a save, and gives back. */
#include "roms/probe.h"
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GB_CARTRIDGE_TYPE = 0x147, GB_RAM_SIZE = 0x149, GBA_GAME_CODE = 0xAC, MBC3_FOOTER = 48 };

constexpr size_t GB_RAM = 32 * KIB;

static uint32_t results_of(const struct session *session) {
    return rig_type(session->rig) == &game_boy ? GB_RESULTS : GBA_RESULTS;
}

static uint32_t starts_counted(const char *arguments) {
    struct session *session = session_open("%s --players 1 --save 1:save", arguments);
    session_run(session, 10, 0);
    uint32_t count = session_peek(session, 0, results_of(session), 1);
    session_close(session);
    return count;
}

static void make_advance_rom(enum probe_job job, const char *library_name) {
    copy_rom("probe.gba", "game.gba", (int)job);
    patch_file("game.gba", read_file("game.gba").size, library_name, strlen(library_name));
    unlink("save");
}

TEST(every_advance_chip_keeps_its_save_whether_or_not_the_rom_names_it) {
    static const struct {
        enum probe_job job;
        const char *name;
        size_t size;
        size_t count_at;
    } chips[] = {
        {PROBE_SRAM, "SRAM_V113", 32 * KIB, 0},
        {PROBE_FLASH, "FLASH512_V131", 64 * KIB, 0},
        {PROBE_FLASH_BANK_1, "FLASH1M_V103", 128 * KIB, 64 * KIB},
        {PROBE_EEPROM, "EEPROM_V124", 512, 0},
        {PROBE_LARGE_EEPROM, "EEPROM_V124", 8 * KIB, 4 * KIB},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(chips); i++) {
        make_advance_rom(chips[i / 2].job, i % 2 ? chips[i / 2].name : "");
        assert_int_equal(starts_counted("game.gba"), 0);
        assert_int_equal(starts_counted("game.gba --fault 5:power-off,6:power-on"), 2);
        assert_int_equal(starts_counted("game.gba --rollback-test 3"), 3);
        assert_int_equal(read_file("save").size, chips[i / 2].size);
        assert_int_equal(read_file("save").data[chips[i / 2].count_at], 3);
    }
}

static void check_save_comes_back_whole(const char *rom, size_t size, size_t bytes_written) {
    write_filled_file("save", 7, size);
    assert_int_equal(starts_counted(rom), 8);
    struct bytes save = read_file("save");
    assert_int_equal(save.size, size);
    for (size_t i = bytes_written; i < size; i++) {
        assert_int_equal(save.data[i], 7);
    }
}

TEST(padding_and_unused_footers_are_kept) {
    make_advance_rom(PROBE_SRAM, "SRAM_V113");
    check_save_comes_back_whole("game.gba", 64 * KIB, 1);
    check_save_comes_back_whole("game.gba", 32 * KIB + 16, 1);
    make_advance_rom(PROBE_EEPROM, "EEPROM_V124");
    check_save_comes_back_whole("game.gba", 32 * KIB, 1);
    copy_rom("probe.gb", "game.gb", 0);
    patch_gb_header("game.gb", GB_CARTRIDGE_TYPE, 0x13); /* no clock */
    check_save_comes_back_whole("game.gb", 128 * KIB, 2);
    check_save_comes_back_whole("game.gb", GB_RAM + MBC3_FOOTER, 2);
}

TEST(an_mbc2_save_keeps_whichever_form_it_came_in) {
    copy_rom("probe.gb", "game.gb", 0);
    patch_gb_header("game.gb", GB_CARTRIDGE_TYPE, 0x06);
    patch_gb_header("game.gb", GB_RAM_SIZE, 0);
    write_filled_file("save", 0xF3, 512);
    assert_int_equal(starts_counted("game.gb"), 0xF4);
    assert_int_equal(read_file("save").size, 512);
    assert_memory_equal(read_file("save").data, "\xF4\xF0\xF3\xF3", 4);
    write_filled_file("save", 0x53, 256);
    assert_int_equal(starts_counted("game.gb"), 0xF4);
    assert_int_equal(read_file("save").size, 256);
    assert_memory_equal(read_file("save").data, "\x04\x53", 2);
}

TEST(every_controller_survives_a_game_that_uses_ram_it_was_not_given) {
    /* Enables RAM, increments a byte in each half of it, and waits. */
    static const char program[] = "\x3E\x0A\xEA\x00\x00\x21\x00\xA0\x34\x26\xB0\x34\x18\xFE";
    copy_rom("probe.gb", "game.gb", 0);
    patch_file("game.gb", 0x200, program, sizeof program);
    patch_gb_header("game.gb", GB_RAM_SIZE, 0);
    for (int type = 0; type <= UINT8_MAX; type++) {
        patch_gb_header("game.gb", GB_CARTRIDGE_TYPE, type);
        struct session *session = session_open("game.gb --players 1");
        session_run(session, 1, 0);
        assert_int_equal(rig_frame(session->rig), 1);
        session_close(session);
    }
}

/* Days, hours, minutes and seconds, a byte each. */
static uint32_t game_boy_clock_after(int frames, const char *options) {
    struct session *session = session_open("probe.gb --players 1 --save 1:save %s", options);
    session_run(session, (uint64_t)frames, 0);
    uint32_t clock = session_peek(session, 0, GB_RESULTS + 1, 4);
    session_close(session);
    return clock;
}

TEST(a_game_boy_clock_goes_on_from_its_save_and_through_a_power_cycle) {
    static const uint32_t footer[] = {58, 59, 23, 4, 0, 58, 59, 23, 4, 0, 1700000000, 0};
    for (size_t size = 44; size <= 48; size += 4) {
        write_filled_file("save", 0, GB_RAM);
        patch_file("save", GB_RAM, footer, size);
        assert_int_equal(game_boy_clock_after(150, ""), 0x05000000);
        assert_int_equal(game_boy_clock_after(270, "--fault 70:power-off,200:power-on"),
                         0x05000004);
        struct bytes save = read_file("save");
        assert_int_equal(save.size, GB_RAM + MBC3_FOOTER);
        assert_int_equal(save.data[0], 3);
        assert_memory_equal(save.data + save.size - 8, &(uint64_t){1700000006}, 8);
    }
}

TEST(the_other_game_boy_clocks_keep_their_footers) {
    static const struct {
        int type;
        size_t size;
    } cartridges[] = {{0xFE, GB_RAM + 136}, {0xFD, 32 + 40}};
    for (size_t i = 0; i < COUNT_OF(cartridges); i++) {
        copy_rom("probe.gb", "game.gb", 0);
        patch_gb_header("game.gb", GB_CARTRIDGE_TYPE, cartridges[i].type);
        write_filled_file("save", 0x11, cartridges[i].size);
        starts_counted("game.gb --fault 5:power-off,6:power-on");
        struct bytes save = read_file("save");
        assert_int_equal(save.size, cartridges[i].size);
        assert_memory_equal(save.data + save.size - 36, "\x11\x11", 2);
    }
}

static uint64_t check_advance_clock(const char *options, int frames, const char *expected) {
    uint8_t reading[7];
    struct session *session = session_open("game.gba --players 1 %s", options);
    session_run(session, (uint64_t)frames, 0);
    rig_peek(session->rig, 0, GBA_RESULTS + 1, reading, sizeof reading);
    assert_memory_equal(reading, expected, sizeof reading);
    return session_close(session);
}

static void make_advance_rom_with_clock(void) {
    make_advance_rom(PROBE_FLASH, "");
    patch_file("game.gba", GBA_GAME_CODE, "BPEE", 4); /* libmgba knows clocks by game code */
}

TEST(an_advance_clock_ignores_the_time_zone) {
    static const char *const zones[] = {"UTC0", "JST-9", "EST5EDT,M3.2.0,M11.1.0"};
    uint64_t hashes[COUNT_OF(zones)];
    make_advance_rom_with_clock();
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        setenv("TZ", zones[i], true);
        tzset();
        check_advance_clock("", 90, "\x20\x01\x01\x03\x00\x00\x01");
        hashes[i] =
            check_advance_clock("--date 2024-03-10T02:30:00", 30, "\x24\x03\x10\x00\x02\x30\x00");
        assert_int_equal(hashes[i], hashes[0]);
    }
}

TEST(an_advance_clock_goes_on_from_its_save_and_through_a_power_cycle) {
    make_advance_rom_with_clock();
    write_filled_file("save", 0, 128 * KIB);
    patch_file("save", 128 * KIB, "\x04\x12\x31\x05\x23\x59\x58\x40", 8);
    patch_file("save", 128 * KIB + 8, &(uint64_t){1700000000}, 8);
    check_advance_clock("--save 1:save", 150, "\x05\x01\x01\x06\x00\x00\x00");
    check_advance_clock("--save 1:save --fault 70:power-off,200:power-on", 270,
                        "\x05\x01\x01\x06\x00\x00\x04");
    struct bytes save = read_file("save");
    assert_int_equal(save.size, 128 * KIB + 16);
    assert_memory_equal(save.data + save.size - 8, &(uint64_t){1700000006}, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_advance_chip_keeps_its_save_whether_or_not_the_rom_names_it),
        cmocka_unit_test(padding_and_unused_footers_are_kept),
        cmocka_unit_test(an_mbc2_save_keeps_whichever_form_it_came_in),
        cmocka_unit_test(every_controller_survives_a_game_that_uses_ram_it_was_not_given),
        cmocka_unit_test(a_game_boy_clock_goes_on_from_its_save_and_through_a_power_cycle),
        cmocka_unit_test(the_other_game_boy_clocks_keep_their_footers),
        cmocka_unit_test(an_advance_clock_ignores_the_time_zone),
        cmocka_unit_test(an_advance_clock_goes_on_from_its_save_and_through_a_power_cycle),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
