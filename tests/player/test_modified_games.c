/* Patches, and cartridges that are not what their ROM says. */
#include "roms/probe.h"
#include "support/outcomes.h"

#include <zlib.h>

#define RUN "linkcable run --frames 9 "

enum { CHANGED = 0xB0 };

static void append_number(struct buffer *patch, size_t number) {
    for (; number >= 0x80; number = (number >> 7) - 1) {
        buffer_append(patch, &(uint8_t){number & 0x7F}, 1);
    }
    buffer_append(patch, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
}

static void append_checksum(struct buffer *patch, struct bytes bytes) {
    buffer_append(patch, &(uint32_t){(uint32_t)crc32_z(0, bytes.data, bytes.size)}, 4);
}

/* Both change one byte of the probe to 42. */
static void write_patch(const char *path, bool is_bps) {
    struct buffer patch = {};
    struct buffer result = {};
    struct bytes rom = read_file("probe.gba");
    buffer_assign(&result, rom);
    result.data[CHANGED] = 0x42;
    buffer_append(&patch, is_bps ? "BPS1" : "UPS1", 4);
    append_number(&patch, rom.size);
    append_number(&patch, rom.size);
    if (is_bps) {
        append_number(&patch, 0);
        append_number(&patch, (CHANGED - 1) << 2);
        buffer_append(&patch, "\x81\x42", 2);
        append_number(&patch, (rom.size - CHANGED - 2) << 2);
    } else {
        append_number(&patch, CHANGED);
        buffer_append(&patch, (uint8_t[]){rom.data[CHANGED] ^ 0x42, 0}, 2);
    }
    append_checksum(&patch, rom);
    append_checksum(&patch, buffer_bytes(&result));
    append_checksum(&patch, buffer_bytes(&patch));
    write_file(path, buffer_bytes(&patch));
    buffer_free(&patch);
    buffer_free(&result);
}

static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    write_patch("hack.ups", false);
    write_patch("hack.bps", true);
    return status | shell("printf 'PATCH\\0\\0\\260\\0\\1BEOF' >hack.ips")->status;
}

TEST(each_kind_of_patch_changes_the_game_of_the_player_named) {
    static const char *const patches[] = {"hack.ips", "hack.ups", "hack.bps"};
    const char *run =
        "linkcable run probe.gba --frames 1 --json --peek 1:80000B0:1,2:80000B0:1 --patch";
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        check_prints(shell("%s %s", run, patches[i]), "[\"42\",\"42\"]");
        check_prints(shell("%s 2:%s", run, patches[i]), "\",\"42\"]");
        assert_null(strstr(shell("%s 2:%s", run, patches[i])->output, "[\"42\""));
    }
}

/* A state loads only into the very same ROM. */
TEST(an_ips_patch_can_lengthen_a_rom_or_cut_it) {
    const char *same = "linkcable run whole.gb --frames 1 --save-state s && linkcable run --frames "
                       "1 --load-state s";
    check_prints(
        shell("printf 'PATCH\\0\\200\\0\\0\\0\\0\\3\\0EOF' >long.ips; cp probe.gb whole.gb;"
              "truncate -s +3 whole.gb; %s probe.gb --patch long.ips",
              same),
        "2 frames");
    check_prints(
        shell("printf 'PATCHEOF\\0\\200\\0' >cut.ips; mv whole.gb long.gb; cp probe.gb whole.gb;"
              "%s long.gb --patch cut.ips",
              same),
        "2 frames");
}

TEST(a_patched_game_has_a_save_of_its_own) {
    check_prints(shell("linkcable saves probe.gba --patch 1:hack.ups"),
                 "1: hack.sav (not there yet)\nplayer 2: probe.sav");
}

TEST(a_patch_that_is_damaged_or_for_another_rom_is_refused) {
    check_refused(shell(RUN "demo.gba --patch hack.bps"), "hack.bps: does not fit demo.gba");
    check_refused(shell("cp probe.gba other.gba; echo x | dd of=other.gba bs=1 seek=170 "
                        "conv=notrunc status=none;" RUN "other.gba --patch hack.ups"),
                  "hack.ups: does not fit");
    check_refused(shell("head -c 20 hack.ups >cut.ups;" RUN "probe.gba --patch cut.ups"),
                  "cut.ups: not an IPS");
    check_refused(shell(": >empty.ips;" RUN "probe.gba --patch empty.ips"),
                  "empty.ips: not an IPS");
    check_refused(shell(RUN "probe.gba --patch hack.ips --patch 1:hack.ups"),
                  "a game takes one patch");
}

TEST(the_save_type_overrules_the_chip_that_a_rom_names) {
    const char *run = "rm -f t.sav; linkcable run hacked.gba --frames 9 --save 1:t.sav --save-type";
    copy_rom("probe.gba", "hacked.gba", PROBE_SRAM);
    patch_file("hacked.gba", read_file("hacked.gba").size, "EEPROM_V124", 11);
    check_prints(shell("%s 1:SRAM; wc -c t.sav", run), "32768 t.sav");
    check_prints(shell("%s none; test ! -e t.sav", run), "9 frames");
    copy_rom("probe.gba", "hacked.gba", PROBE_FLASH);
    check_prints(shell("%s flash128; wc -c t.sav", run), "131072 t.sav");
    check_refused(shell("%s tape", run), "the types are");
    check_refused(shell(RUN "probe.gb --save-type sram"), "not an Advance game");
}

TEST(rtc_gives_a_cartridge_a_clock_that_its_save_keeps) {
    copy_rom("probe.gba", "timed.gba", PROBE_FLASH);
    check_prints(
        shell("linkcable run timed.gba --rtc --date 2024-03-10 --frames 9 --peek 1:2000001:3"),
        "240310");
    copy_rom("probe.gb", "timed.gb", 0);
    patch_gb_header("timed.gb", 0x147, 0x13);
    check_prints(shell("linkcable run timed.gb --rtc --frames 130 --save 1:c.sav; wc -c c.sav"),
                 "32816 c.sav");
    check_refused(shell("linkcable run demo.gb --rtc --frames 1"), "has no MBC3");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_patch_changes_the_game_of_the_player_named),
        cmocka_unit_test(an_ips_patch_can_lengthen_a_rom_or_cut_it),
        cmocka_unit_test(a_patched_game_has_a_save_of_its_own),
        cmocka_unit_test(a_patch_that_is_damaged_or_for_another_rom_is_refused),
        cmocka_unit_test(the_save_type_overrules_the_chip_that_a_rom_names),
        cmocka_unit_test(rtc_gives_a_cartridge_a_clock_that_its_save_keeps),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
