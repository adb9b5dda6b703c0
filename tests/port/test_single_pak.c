/* One cartridge, and consoles that take their program from the cable. */
#include "roms/ports.h"
#include "support/check.h"
#include "support/files.h"
#include "support/ports.h"

#include <string.h>

enum { NORMAL, MULTIPLAYER, NORMAL_2MHZ };
enum { BOOTED_IN_NORMAL_MODE = 2, BOOTED_IN_MULTIPLAYER_MODE = 3, BOOT_BYTES = 0xC4, FRAMES = 32 };

static uint32_t sender_result(struct session *session, uint32_t which) {
    return session_peek(session, 0, GBA_RESULTS + 4 * which, 4);
}

static bool has_booted(struct session *session, int player) {
    return session_peek(session, player, IMAGE_RESULT + 2, 2) == IMAGE_MARK;
}

static void check_child(struct session *session, int child, const char *path, uint8_t boot_mode) {
    static uint8_t ram[256 * KIB];
    struct bytes image = read_file(path);
    assert_true(has_booted(session, child));
    assert_int_equal(session_peek(session, child, IMAGE_RESULT, 2), child << 8 | boot_mode);
    rig_peek(session->rig, child, 0x02000000, ram, image.size);
    memset(ram + BOOT_BYTES, 0, 2);
    assert_memory_equal(ram, image.data, image.size);
}

static void check_children(struct session *session, const char *image, uint8_t boot_mode) {
    assert_int_equal(sender_result(session, SENDER_SUCCESSES), 1);
    for (int child = 1; child < rig_players(session->rig); child++) {
        check_child(session, child, image, boot_mode);
    }
}

static struct session *run_sender(int setting, const char *options, uint64_t frames) {
    make_sender("game.gba", setting, "image.gba");
    struct session *session = session_open("game.gba --single-pak %s", options);
    session_run(session, frames, 0);
    return session;
}

TEST(the_bios_call_and_a_games_own_sender_boot_one_to_three_children) {
    static const char *const counts[] = {"--players 2", "--players 3", "--players 4"};
    for (size_t i = 0; i < 2 * COUNT_OF(counts); i++) {
        int setting = MULTIPLAYER | (i % 2 ? SENDER_BY_ITSELF : 0);
        struct session *session = run_sender(setting, counts[i / 2], FRAMES);
        check_children(session, "image.gba", BOOTED_IN_MULTIPLAYER_MODE);
        assert_int_equal(sender_result(session, SENDER_FAILURES), 0);
        session_close(session);
    }
}

TEST(both_boot_a_child_in_normal_mode_at_either_rate) {
    static const int settings[] = {NORMAL, NORMAL_2MHZ, NORMAL | SENDER_BY_ITSELF,
                                   NORMAL_2MHZ | SENDER_BY_ITSELF};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct session *session = run_sender(settings[i], "--cable crossed", FRAMES);
        check_children(session, "image.gba", BOOTED_IN_NORMAL_MODE);
        session_close(session);
    }
}

TEST(rollback_changes_nothing_in_a_boot) {
    make_sender("game.gba", MULTIPLAYER, "image.gba");
    struct session *session = run_checking_rollback("game.gba --single-pak --players 4", FRAMES);
    check_children(session, "image.gba", BOOTED_IN_MULTIPLAYER_MODE);
    session_close(session);
}

static struct session *send_image_of_size(size_t size, uint64_t frames) {
    write_file("large.gba", read_file("image.gba"));
    patch_file("large.gba", size - 4, "last", 4);
    make_sender("game.gba", NORMAL_2MHZ, "large.gba");
    struct session *session = session_open("game.gba --single-pak --cable crossed");
    session_run(session, frames, 0);
    return session;
}

TEST(an_image_may_fill_the_ram_and_no_more) {
    struct session *largest = send_image_of_size(256 * KIB, 320);
    check_children(largest, "large.gba", BOOTED_IN_NORMAL_MODE);
    session_close(largest);
    struct session *too_large = send_image_of_size(256 * KIB + 16, 10);
    assert_int_equal(sender_result(too_large, SENDER_FAILURES), 1);
    session_close(too_large);
}

TEST(a_broken_transfer_fails_the_call_and_the_children_take_the_next) {
    static const char *const troubles[] = {"--players 3 --fault 12:unplug:3,13:plug",
                                           "--players 3 --fault 12:unplug:1,13:plug",
                                           "--players 3 --fault 12:power-off:2,13:power-on:2",
                                           "--players 3 --fault 10:noise,18:noise-off"};
    for (size_t i = 0; i < COUNT_OF(troubles); i++) {
        struct session *session = run_sender(MULTIPLAYER, troubles[i], 18);
        assert_int_equal(sender_result(session, SENDER_FAILURES), 1);
        assert_false(has_booted(session, 1) || has_booted(session, 2));
        session_run(session, 2 * (uint64_t)FRAMES, 0);
        check_children(session, "image.gba", BOOTED_IN_MULTIPLAYER_MODE);
        session_close(session);
    }
}

TEST(a_child_that_comes_late_does_not_disturb_the_others) {
    struct session *session =
        run_sender(MULTIPLAYER, "--players 3 --fault 0:power-off:3,12:power-on:3", FRAMES);
    check_child(session, 1, "image.gba", BOOTED_IN_MULTIPLAYER_MODE);
    assert_false(has_booted(session, 2));
    session_close(session);
}

TEST(a_child_has_no_cartridge_and_no_save_and_waits_again_after_a_power_cycle) {
    struct session *session =
        run_sender(MULTIPLAYER, "--fault 32:power-off:2,32:power-on:2", FRAMES);
    assert_true(has_booted(session, 1));
    assert_int_not_equal(session_peek(session, 1, 0x080000A0, 4),
                         session_peek(session, 0, 0x080000A0, 4));
    assert_int_equal(rig_battery(session->rig, 1).file.size, 0);
    session_run(session, 2, 0);
    assert_false(has_booted(session, 1));
    session_close(session);
}

TEST(a_multiboot_image_runs_as_a_rom) {
    struct session *session = session_open("image.gba --players 1");
    session_run(session, 1, 0);
    check_child(session, 0, "image.gba", 0);
    session_close(session);
}

static void check_refused(const char *arguments, const char *reason) {
    const struct outcome *run = shell("linkcable run %s --single-pak --frames 1", arguments);
    assert_int_equal(run->status, EXIT_BAD_INPUT);
    assert_non_null(strstr(run->errors, reason));
}

TEST(only_one_advance_cartridge_can_be_shared) {
    check_refused("probe.gb", "cannot start without a cartridge");
    check_refused("probe.gba sender.gba", "there are 2 ROMs");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bios_call_and_a_games_own_sender_boot_one_to_three_children),
        cmocka_unit_test(both_boot_a_child_in_normal_mode_at_either_rate),
        cmocka_unit_test(rollback_changes_nothing_in_a_boot),
        cmocka_unit_test(an_image_may_fill_the_ram_and_no_more),
        cmocka_unit_test(a_broken_transfer_fails_the_call_and_the_children_take_the_next),
        cmocka_unit_test(a_child_that_comes_late_does_not_disturb_the_others),
        cmocka_unit_test(a_child_has_no_cartridge_and_no_save_and_waits_again_after_a_power_cycle),
        cmocka_unit_test(a_multiboot_image_runs_as_a_rom),
        cmocka_unit_test(only_one_advance_cartridge_can_be_shared),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
