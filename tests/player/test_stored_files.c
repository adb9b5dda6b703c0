/* What users have stored must open in every later release. The samples in tests/stored/ are never
 * made again, and neither are the ROMs that they belong to, which are written here. */
#include "app/window/settings.h"
#include "support/outcomes.h"

#define MOVES "--press 5:1:a --fault 10:unplug,15:plug"

/* Each ROM counts in RAM for ever, and the first two send the count over the cable. */
static void write_game_boy_rom(void) {
    static const uint8_t start[] = {0x00, 0xC3, 0x50, 0x01};
    static const uint8_t code[] = {
        0x21, 0x00, 0xC0, /* ld hl, C000 */
        0x34, 0x7E,       /* inc (hl); ld a, (hl) */
        0xE0, 0x01,       /* ldh (SB), a */
        0x3E, 0x81,       /* ld a, 81 */
        0xE0, 0x02,       /* ldh (SC), a */
        0xF0, 0x02, 0x87, /* ldh a, (SC); add a */
        0x38, 0xFB,       /* jr c, to that */
        0x18, 0xF1,       /* jr to inc */
    };
    write_filled_file("old.gb", 0, 32 * KIB);
    patch_file("old.gb", 0x100, start, sizeof start);
    patch_file("old.gb", 0x14D, "\xE7", 1);
    patch_file("old.gb", 0x150, code, sizeof code);
}

static void write_advance_rom(void) {
    static const uint32_t code[] = {
        0xE3A00301, 0xE2800C01, /* r0 = 04000100 */
        0xE3A01000, 0xE1C013B4, /* RCNT = 0 */
        0xE3A02A02, 0xE3822083, /* r2 = multiplayer mode, fastest, start */
        0xE3A03402,             /* r3 = 02000000 */
        0xE2811001, 0xE5831000, /* count, and store it there */
        0xE1C012BA, 0xE1C022B8, /* SIOMLT_SEND = the count; SIOCNT = r2 */
        0xEAFFFFFA,
    };
    write_filled_file("old.gba", 0, KIB);
    patch_file("old.gba", 0, &(uint32_t){0xEA00002E}, 4);
    patch_file("old.gba", 0xB2, "\x96", 1);
    patch_file("old.gba", 0xC0, code, sizeof code);
}

static void write_pocket_rom(void) {
    static const uint8_t code[] = {
        0x08, 0x6F, 0x4E,       /* ld (WDCR), 4E */
        0xD1, 0x00, 0x40, 0x61, /* incw (4000) */
        0x68, 0xF7,             /* jr to the start */
    };
    write_filled_file("old.ngp", 0, KIB);
    patch_file("old.ngp", 0, " LICENSED BY SNK CORPORATION\x40\0\x20\0", 32);
    patch_file("old.ngp", 0x40, code, sizeof code);
}

static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    write_game_boy_rom();
    write_advance_rom();
    write_pocket_rom();
    return status | shell("cp '%s'/tests/stored/* .", source_folder())->status;
}

static const struct {
    const char *console;
    const char *count;
} games[] = {{"gb", "C000:1"}, {"gba", "02000000:4"}, {"ngp", "4000:2"}};

/* A later simulation may differ in its hash, but such a game must come to the same. */
static void check_ends_as_a_new_run(size_t game, const char *command) {
    check_prints(shell("c=%s; look='--peek 1:%s --peek 2:%s --json';"
                       "(linkcable run old.$c " MOVES " --frames 30 $look; %s $look) | "
                       "sed 's/\"state_hash\":[^,]*,//' | uniq -c",
                       games[game].console, games[game].count, games[game].count, command),
                 "      2 {\"frames\":30,");
}

TEST(states_of_version_1_go_on) {
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        check_ends_as_a_new_run(i, "linkcable run old.$c --load-state $c-1.state --frames 10");
    }
}

TEST(replays_of_version_1_play) {
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        check_ends_as_a_new_run(i, "linkcable replay $c-1.replay");
    }
}

/* If this fails, raise SIMULATION_VERSION and take the new hashes. */
TEST(this_simulation_gives_these_hashes) {
    check_prints(shell("for c in gb gba ngp; do linkcable run old.$c " MOVES " --frames 30 | "
                       "sed -n 's/.*hash //p'; done"),
                 "9864601880557fab\n94c05c5c578c437e\n1dcef8e41a4ac395\n");
}

TEST(a_trace_of_version_1_decodes) {
    check_prints(shell("linkcable decode gb-1.jsonl | tr -s ' '"), "bytes sent 17 12\n");
}

TEST(the_first_settings_load) {
    struct settings settings;
    struct failure failure;
    shell("mkdir -p .config/linkcable; cp settings-1.ini .config/linkcable/settings.ini");
    must(settings_load(&settings, &failure), &failure);
    assert_true(settings.layout == ONE_LARGE && settings.full_screen);
    assert_int_equal(bindings_find(&settings.bindings, SHORTCUT_KEYS, SDL_SCANCODE_LCTRL),
                     FAST_FORWARD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(states_of_version_1_go_on),
        cmocka_unit_test(replays_of_version_1_play),
        cmocka_unit_test(this_simulation_gives_these_hashes),
        cmocka_unit_test(a_trace_of_version_1_decodes),
        cmocka_unit_test(the_first_settings_load),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
