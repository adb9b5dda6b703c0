/* The program as users call it. */
#include "support/check.h"
#include "support/files.h"

#include <jansson.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

static void check_refusal(const char *command, int status, const char *words) {
    const struct outcome *run = shell("%s", command);
    const char *first_line_end = strchr(run->errors, '\n');
    if (run->status != status || !strstr(run->errors, words) || !first_line_end ||
        first_line_end[1] || run->output[0]) {
        fail_msg("%s\ngave status %d and:\n%s%s", command, run->status, run->output, run->errors);
    }
}

static void check_bad_input(const char *arguments, const char *words) {
    char *command = format_text("linkcable run --frames 1 %s", arguments);
    check_refusal(command, EXIT_BAD_INPUT, words);
    free(command);
}

static void prepare(const char *script) {
    assert_int_equal(shell("set -e; %s", script)->status, 0);
}

TEST(json_has_the_promised_fields) {
    const struct outcome *run = shell("linkcable run demo.gba --players 3 --frames 20 --peek "
                                      "1:80000A0:4 --peek 3:0x4000128:2 --json");
    json_t *result = json_loads(run->output, 0, nullptr);
    int frames = 0;
    int sent = 0;
    int received = 0;
    const char *hash = nullptr;
    const char *peeks[2];
    json_t *others[2];
    assert_int_equal(json_unpack(result, "{si ss s[{sisi!}oo!] s[ss!] !}", "frames", &frames,
                                 "state_hash", &hash, "consoles", "sent", &sent, "received",
                                 &received, &others[0], &others[1], "peeks", &peeks[0], &peeks[1]),
                     0);
    assert_int_equal(frames, 20);
    assert_int_equal(strspn(hash, "0123456789abcdef"), 16);
    assert_in_range(sent, 150, 200);
    assert_int_equal(received, 2 * sent);
    assert_string_equal(peeks[0], "4c494e4b");
    assert_string_equal(peeks[1], "af60");
    json_decref(result);
}

static bool sees_buttons(const char *presses, int frames, const char *buttons) {
    const struct outcome *run =
        shell("linkcable run probe.gb --phase 0 --frames %d --peek 2:A001:1 %s", frames, presses);
    return strstr(strstr(run->output, "A001"), buttons);
}

TEST(presses_take_effect_at_their_frame_in_any_order_and_case) {
    assert_true(sees_buttons("--press 10:2:a", 10, ": 00"));
    assert_true(sees_buttons("--press 10:2:A+Start:1", 12, ": 09"));
    assert_true(
        sees_buttons("--press '20:2:UP, 5:2:b' --press=9:2:left --press 5:1:down", 30, ": 62"));
}

TEST(a_press_lasts_six_frames_unless_told) {
    const char *run = "linkcable run demo.gba --frames 40 --json --press";
    assert_int_equal(shell("[ \"$(%s 9:1:up)\" = \"$(%s 9:1:up:6)\" ]", run, run)->status, 0);
    assert_int_equal(shell("[ \"$(%s 9:1:up)\" != \"$(%s 9:1:up:7)\" ]", run, run)->status, 0);
}

TEST(the_screenshot_has_every_screen_side_by_side) {
    static uint8_t pixels[160][3 * 240][3];
    prepare("linkcable demo gba --players 3 --frames 30 --fault 20:power-off:3 --screenshot s.png");
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "s.png"));
    assert_int_equal(image.width, 3 * 240);
    assert_int_equal(image.height, 160);
    image.format = PNG_FORMAT_RGB;
    assert_true(png_image_finish_read(&image, nullptr, pixels, 0, nullptr));
    assert_memory_equal(pixels[0][240], "\x10\x18\x39", 3); /* the demo's dark blue */
    assert_memory_equal(pixels[99][240 + 52], "\xFF\x4A\x5A",
                        3); /* player 1, on player 2's screen */
    assert_memory_equal(pixels[0][480], "\0\0\0", 3);
}

TEST(roms_load_from_archives_and_under_any_name) {
    prepare("mkdir -p 'in/a b'; cp demo.gba 'in/a b/É.BIN'; echo hello >in/readme.gb; cp demo.gba "
            "odd.gb;"
            "cd in; export LC_ALL=C.UTF-8; cmake -E tar cf ../a.zip --format=zip .; cmake -E tar "
            "cf ../a.7z --format=7zip .");
    prepare(
        "linkcable demo gba --frames 9 >expected; for roms in a.zip a.7z odd.gb 'a.zip a.7z'; do "
        "linkcable run $roms --frames 9 | cmp - expected; done");
}

TEST(a_trimmed_game_boy_rom_is_not_taken_for_a_truncated_one) {
    prepare("head -c 20000 demo.gb >trimmed.gb; linkcable run trimmed.gb --frames 1");
    prepare("head -c 2000 demo.gb >cut.gb");
    check_bad_input("cut.gb", "cut.gb: truncated");
}

TEST(an_advance_rom_that_ends_before_its_start_up_data_is_truncated) {
    /* LDR R0, [PC]; B .; and the address 08010000. */
    static const uint32_t start_up[] = {0xE59F0000, 0xEAFFFFFE, 0x08010000};
    prepare("cp demo.gba data.gba");
    patch_file("data.gba", 8 + 4 * (size_t)read_file("data.gba").data[0], start_up,
               sizeof start_up);
    check_bad_input("data.gba", "data.gba: truncated");
    prepare("truncate -s 64K data.gba; linkcable run data.gba --frames 1");
}

TEST(homebrew_with_no_logo_or_checksums_runs) {
    prepare("head -c 20000 demo.gb >bare.gb");
    patch_file("bare.gb", 0x104, (uint8_t[0x4C]){}, 0x4C);
    prepare("linkcable run bare.gb --frames 60 | grep 'received [1-9]'");
}

TEST(unusable_roms_each_get_one_clear_line) {
    prepare(": >empty.gb; seq 9999 >text.gba; head -c 190 demo.gba >cut.gba; head -c 50 demo.gb "
            ">stub.gb;"
            "cp demo.gb big.gb; truncate -s 9M big.gb; cp demo.gba big.gba; truncate -s 5G big.gba;"
            "mkdir folder.gb; mkfifo pipe.gb");
    check_bad_input("missing.gb", "missing.gb: cannot be read (No such file");
    check_bad_input("empty.gb", "empty.gb: the file is empty");
    check_bad_input("text.gba", "text.gba: not a Game Boy");
    check_bad_input("cut.gba", "cut.gba: truncated");
    check_bad_input("stub.gb", "stub.gb: not a Game Boy");
    check_bad_input("big.gb", "(8 MiB)");
    check_bad_input("big.gba", "(32 MiB)");
    check_bad_input("folder.gb", "folder.gb: a folder");
    check_bad_input("pipe.gb", "pipe.gb: a folder or device");
    check_bad_input("'new\nline\033.gb'", "new?line?.gb");
}

TEST(unusable_archives_each_get_one_clear_line) {
    prepare("zip() { name=$1; shift; cmake -E tar cf $name --format=zip \"$@\"; }; echo hi >readme;"
            "cp demo.gba huge.gba; truncate -s 33M huge.gba; truncate -s 129M zeros;"
            "zip two.zip demo.gb probe.gb; zip none.zip readme; zip huge.zip huge.gba; zip "
            "bomb.zip zeros;"
            "zip whole.zip demo.gb; head -c 900 whole.zip >cut.zip");
    check_bad_input("two.zip", "two.zip: holds 2 ROMs (demo.gb, probe.gb)");
    check_bad_input("none.zip", "none.zip: holds no");
    check_bad_input("huge.zip", "huge.zip: larger than any ROM");
    check_bad_input("bomb.zip", "bomb.zip: unpacks to more");
    check_bad_input("cut.zip", "cut.zip: the archive cannot be read");
}

TEST(consoles_that_cannot_share_a_cable_are_refused) {
    check_bad_input("demo.gb demo.gba", "cannot share a cable");
    check_bad_input("demo.gb --players 3 --cable crossed", "3 consoles cannot share");
    check_bad_input("demo.gba --players 4 --cable crossed", "4 consoles cannot share");
    check_bad_input("demo.gb --cable multiplayer", "does not fit a Game Boy");
    check_bad_input("demo.gba --model cgb", "no such model");
    check_bad_input("demo.gba demo.gba demo.gba demo.gba demo.gba", "a fifth ROM");
    prepare("linkcable run demo.gb --players 4 --cable none --frames 1");
}

TEST(unusable_saves_are_refused_and_left_alone) {
    prepare("head -c 1000 demo.gb >short.sav; truncate -s 32773 odd.sav; truncate -s 5M huge.sav;"
            "cksum *.sav probe.gb >sums");
    check_bad_input("probe.gb --save 1:short.sav", "short.sav: a save of 1000 bytes does not fit");
    check_bad_input("probe.gba --save 1:short.sav", "short.sav: a save of 1000 bytes does not fit");
    check_bad_input("probe.gb --save 2:odd.sav", "odd.sav: a save of 32773 bytes");
    check_bad_input("probe.gb --save 1:huge.sav", "huge.sav: larger than any save");
    check_bad_input("probe.gb --save 1:probe.gb", "this is the ROM");
    check_bad_input("probe.gb --save 1:one.sav --save 2:./one.sav",
                    "one.sav: in use by another player");
    check_bad_input("probe.gb --save 1:.", "a folder");
    prepare("cksum *.sav probe.gb | cmp - sums; ! ls *.lock");
}

TEST(places_that_cannot_be_written_are_refused_before_the_run) {
    check_bad_input("probe.gb --save 1:nowhere/a.sav", "nowhere/a.sav: cannot be written");
    check_bad_input("probe.gb --screenshot nowhere/a.png", "nowhere/a.png: cannot be written");
    check_refusal("linkcable demo --frames 1 >/dev/full", EXIT_JOB_FAILED, "standard output");
}

TEST(wrong_calls_name_the_option) {
    static const char *const options[] = {
        "--players 0",
        "--players 5",
        "--players two",
        "--model gba",
        "--model dmg,cgb,dmg",
        "--cable usb",
        "--phase -1",
        "--press 1:1",
        "--press 1:3:a",
        "--press 1:1:x",
        "--press 1:1:a:0",
        "--press -1:1:a",
        "--press 1:1:a,",
        "--fault 1:melt",
        "--fault 1:plug:3",
        "--peek 1:C000",
        "--peek 1:FFFF:2",
        "--peek 3:C000:1",
        "--peek 1:C000:0",
        "--save a.sav",
        "--date 2023-02-30",
        "--rollback-test 61",
        "--frames 99999999999999999999",
        "--screenshot a.sav",
        "--colour",
        "--seed",
    };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        char *arguments = format_text("demo.gb %s", options[i]);
        char *name = format_text("%.*s", (int)strcspn(options[i], " "), options[i]);
        check_bad_input(arguments, name);
        free(arguments);
        free(name);
    }
    check_bad_input("demo.gb demo.gb --players 1", "there are 2 ROMs");
    check_refusal("linkcable", EXIT_BAD_INPUT, "no ROM given");
    check_refusal("linkcable run demo.gb", EXIT_BAD_INPUT, "--frames is missing");
    check_refusal("linkcable demo.gb --json", EXIT_BAD_INPUT, "--json: not for the window");
    check_refusal("linkcable demo snes", EXIT_BAD_INPUT, "no such demo");
}

TEST(with_no_display_the_window_fails_and_points_to_run) {
    check_refusal("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER linkcable demo",
                  EXIT_JOB_FAILED, "linkcable run");
}

TEST(a_long_run_shows_progress_on_a_terminal_only) {
    const char *run = "timeout 3 linkcable demo --frames 99999999";
    assert_non_null(
        strstr(shell("script -qec '%s' /dev/null </dev/null", run)->output, "of 99999999"));
    assert_null(strstr(shell("%s", run)->errors, "of 99999999"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_has_the_promised_fields),
        cmocka_unit_test(presses_take_effect_at_their_frame_in_any_order_and_case),
        cmocka_unit_test(a_press_lasts_six_frames_unless_told),
        cmocka_unit_test(the_screenshot_has_every_screen_side_by_side),
        cmocka_unit_test(roms_load_from_archives_and_under_any_name),
        cmocka_unit_test(a_trimmed_game_boy_rom_is_not_taken_for_a_truncated_one),
        cmocka_unit_test(an_advance_rom_that_ends_before_its_start_up_data_is_truncated),
        cmocka_unit_test(homebrew_with_no_logo_or_checksums_runs),
        cmocka_unit_test(unusable_roms_each_get_one_clear_line),
        cmocka_unit_test(unusable_archives_each_get_one_clear_line),
        cmocka_unit_test(consoles_that_cannot_share_a_cable_are_refused),
        cmocka_unit_test(unusable_saves_are_refused_and_left_alone),
        cmocka_unit_test(places_that_cannot_be_written_are_refused_before_the_run),
        cmocka_unit_test(wrong_calls_name_the_option),
        cmocka_unit_test(with_no_display_the_window_fails_and_points_to_run),
        cmocka_unit_test(a_long_run_shows_progress_on_a_terminal_only),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
