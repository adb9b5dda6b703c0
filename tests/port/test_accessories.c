/* Whole Game Boys on the four-player adapter and the printer. */
#include "roms/ports.h"
#include "support/check.h"
#include "support/files.h"
#include "support/ports.h"

#include <string.h>

static void check_status(struct session *session, int player, unsigned present) {
    assert_int_equal(session_peek(session, player, GB_RESULTS + FOUR_PLAYER_TRANSMITS, 1), false);
    assert_int_equal(session_peek(session, player, GB_RESULTS + FOUR_PLAYER_STATUS, 1),
                     present << 4 | ((unsigned)player + 1));
}

static void check_packet(struct session *session, int player, const uint8_t expected[]) {
    uint8_t packet[4 * FOUR_PLAYER_SIZE];
    rig_peek(session->rig, player, GB_RESULTS + FOUR_PLAYER_PACKET, packet, sizeof packet);
    assert_int_equal(session_peek(session, player, GB_RESULTS + FOUR_PLAYER_TRANSMITS, 1), true);
    assert_memory_equal(packet, expected, sizeof packet);
}

TEST(four_game_boys_see_each_others_buttons_with_or_without_rollback) {
    static const uint8_t packet[] = {1, BUTTON_UP, 2, 0, 3, BUTTON_LEFT, 4, BUTTON_START};
    struct session *session =
        run_checking_rollback("four_player.gb --players 4 --model dmg,cgb,dmg,cgb "
                              "--press 10:1:a:2,20:1:up:20,20:3:left:20,20:4:start:20",
                              30);
    for (int player = 0; player < 4; player++) {
        check_packet(session, player, packet);
    }
    session_close(session);
}

TEST(a_player_joins_leaves_and_joins_again) {
    struct session *session =
        session_open("four_player.gb --players 4 --press 20:1:a:2,50:2:b:2 "
                     "--fault 0:power-off:3,10:power-on:3,30:unplug:4,40:power-off:3,60:plug:4");
    session_run(session, 10, 0);
    check_status(session, 3, 0xB);
    session_run(session, 10, 0);
    check_status(session, 2, 0xF);
    session_run(session, 10, 0);
    check_packet(session, 2, (const uint8_t[]){1, 0, 2, 0, 3, 0, 4, 0});
    session_run(session, 10, 0);
    check_packet(session, 2, (const uint8_t[]){1, 0, 2, 0, 3, 0, 0, 0});
    session_run(session, 10, 0);
    check_packet(session, 1, (const uint8_t[]){1, 0, 2, 0, 0, 0, 0, 0});
    session_run(session, 10, 0);
    check_status(session, 0, 0x3);
    session_close(session);
}

TEST(three_or_four_game_boys_get_the_adapter_and_two_only_by_name) {
    static const struct {
        const char *options;
        unsigned present;
    } rigs[] = {{"--players 3", 7}, {"--cable four-player", 3}};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        struct session *session = session_open("four_player.gb %s", rigs[i].options);
        session_run(session, 10, 0);
        check_status(session, 1, rigs[i].present);
        session_close(session);
    }
    struct session *crossed = session_open("four_player.gb");
    assert_int_equal(rig_cable(crossed->rig)->wiring, LC_CROSSED);
    session_close(crossed);
}

/* The rows of what printer.gb prints, up to the end of its first strip or of both. */
enum { FIRST_STRIP = 32, WHOLE_PICTURE = 80 };

static void check_print(const char *path, size_t rows) {
    struct bytes print = read_print(path);
    assert_int_equal(print.size, rows * LC_PRINTER_WIDTH);
    for (size_t i = 0; i < print.size; i++) {
        size_t y = i / LC_PRINTER_WIDTH;
        assert_int_equal(print.data[i], y / 16 == 1 ? y % 4 : y / 16 == 2);
    }
}

static const struct outcome *print_into(const char *folder, const char *options) {
    return shell("mkdir -p %s && linkcable run printer.gb --cable printer --prints %s %s", folder,
                 folder, options);
}

static void check_files(const char *folder, const char *names) {
    assert_string_equal(shell("ls %s", folder)->output, names);
}

TEST(strips_become_one_picture_beside_the_rom_with_their_margins_and_palettes) {
    const struct outcome *run =
        shell("linkcable run printer.gb --cable printer --press 2:1:a --frames 100");
    assert_int_equal(run->status, EXIT_DONE);
    assert_string_equal(run->errors, "linkcable: printed printer-print-001.png\n");
    check_print("printer-print-001.png", WHOLE_PICTURE);
}

TEST(no_print_replaces_an_earlier_file) {
    shell("mkdir kept && echo mine > kept/printer-print-002.png");
    print_into("kept", "--press 2:1:a,150:1:a --frames 250");
    print_into("kept", "--press 2:1:a --frames 100");
    assert_memory_equal(read_file("kept/printer-print-002.png").data, "mine\n", 5);
    check_print("kept/printer-print-001.png", WHOLE_PICTURE);
    check_print("kept/printer-print-003.png", WHOLE_PICTURE);
    check_print("kept/printer-print-004.png", WHOLE_PICTURE);
}

TEST(rollback_prints_once_and_changes_no_hash) {
    const char *options = "--press 2:1:a --frames 100 --json";
    char *plain = format_text("%s", print_into("plain", options)->output);
    char *with_rollback = format_text("%s --rollback-test 8", options);
    assert_string_equal(print_into("rolled", with_rollback)->output, plain);
    check_files("rolled", "printer-print-001.png\n");
    check_print("rolled/printer-print-001.png", WHOLE_PICTURE);
    free(plain);
    free(with_rollback);
}

TEST(a_picture_with_no_last_margin_is_written_at_the_end_or_after_a_long_wait) {
    print_into("ended", "--press 2:1:a --frames 60");
    check_print("ended/printer-print-001.png", FIRST_STRIP);

    shell("mkdir waited");
    struct session *session = session_open(
        "printer.gb --cable printer --prints waited --press 2:1:a --fault 60:power-off");
    session_run(session, 1700, 0);
    check_files("waited", "");
    session_run(session, 200, 0);
    check_print("waited/printer-print-001.png", FIRST_STRIP);
    session_close(session);
}

TEST(a_print_that_cannot_be_written_is_reported_and_kept_until_it_can) {
    struct failure failure;
    shell("mkdir gone");
    struct session *session =
        session_open("printer.gb --cable printer --prints gone --press 2:1:a");
    shell("rmdir gone");
    while (runner_step(session->runner, (struct rig_input){}, 0, &failure)) {
        assert_true(rig_frame(session->rig) < 100);
    }
    assert_non_null(strstr(failure.message, "gone/printer-print-001.png: cannot be written"));
    shell("mkdir gone");
    session_run(session, 61, 0);
    check_print("gone/printer-print-001.png", WHOLE_PICTURE);
    session_close(session);
}

static void check_refused(const char *arguments, const char *reason) {
    const struct outcome *run = shell("linkcable run %s --frames 1", arguments);
    assert_int_equal(run->status, EXIT_BAD_INPUT);
    assert_non_null(strstr(run->errors, reason));
}

TEST(an_accessory_that_cannot_be_used_is_refused) {
    check_refused("probe.gba --cable four-player", "does not fit a Game Boy Advance");
    check_refused("probe.gba --cable printer", "does not fit a Game Boy Advance");
    check_refused("probe.gb --cable null-modem", "does not fit a Game Boy");
    check_refused("probe.gb --cable printer --players 2", "2 consoles cannot share the printer");
    check_refused("probe.gb --cable printer --prints nowhere",
                  "give --prints a folder that exists");
    check_refused("probe.gb --prints .", "there is no printer");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_game_boys_see_each_others_buttons_with_or_without_rollback),
        cmocka_unit_test(a_player_joins_leaves_and_joins_again),
        cmocka_unit_test(three_or_four_game_boys_get_the_adapter_and_two_only_by_name),
        cmocka_unit_test(strips_become_one_picture_beside_the_rom_with_their_margins_and_palettes),
        cmocka_unit_test(no_print_replaces_an_earlier_file),
        cmocka_unit_test(rollback_prints_once_and_changes_no_hash),
        cmocka_unit_test(a_picture_with_no_last_margin_is_written_at_the_end_or_after_a_long_wait),
        cmocka_unit_test(a_print_that_cannot_be_written_is_reported_and_kept_until_it_can),
        cmocka_unit_test(an_accessory_that_cannot_be_used_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
