/* Whole Advances in normal and UART modes, and in the corners of multiplayer mode. */
#include "roms/ports.h"
#include "support/check.h"
#include "support/files.h"
#include "support/ports.h"

#include <string.h>

static uint32_t result(struct session *session, int player, uint32_t which) {
    return session_peek(session, player, GBA_RESULTS + 4 * which, 4);
}

static uint32_t last_logged(struct session *session, int player) {
    return result(session, player,
                  RESULT_LOG + (result(session, player, RESULT_COUNT) - 1) % LOG_SIZE);
}

static struct session *run_pair(int first_job, int second_job, const char *options) {
    copy_rom("modes.gba", "first.gba", first_job);
    copy_rom("modes.gba", "second.gba", second_job);
    char *arguments = format_text("first.gba second.gba %s", options);
    struct session *session = run_checking_rollback(arguments, 20);
    free(arguments);
    return session;
}

static void check_words(struct session *session, int player, int job, bool from_master) {
    uint32_t mask = job & JOB_32_BIT ? UINT32_MAX : UINT8_MAX;
    uint32_t count = result(session, player, RESULT_COUNT);
    assert_in_range(count, 18, 20);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(result(session, player, RESULT_LOG + i),
                         NORMAL_WORD(from_master, i) & mask);
    }
}

TEST(normal_mode_goes_both_ways_on_the_crossed_cable_with_either_unit_as_master) {
    static const int jobs[] = {JOB_NORMAL, JOB_2MHZ, JOB_32_BIT, JOB_32_BIT | JOB_2MHZ};
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        int master = (i == 1 || i == 2);
        struct session *session =
            run_pair(jobs[i] | (master == 0 ? JOB_MASTER : 0),
                     jobs[i] | (master == 1 ? JOB_MASTER : 0), "--cable crossed");
        check_words(session, master, jobs[i], false);
        check_words(session, !master, jobs[i], true);
        session_close(session);
    }
}

TEST(normal_mode_goes_one_way_on_the_advances_cable) {
    struct session *session = run_pair(JOB_32_BIT | JOB_MASTER, JOB_32_BIT, "--phase 0");
    assert_int_equal(last_logged(session, 0), 0);
    assert_int_equal(last_logged(session, 1),
                     NORMAL_WORD(true, result(session, 0, RESULT_COUNT) - 1));
    session_close(session);
}

TEST(a_normal_mode_master_sees_no_slave_ready_on_an_empty_port) {
    struct session *session = run_pair(JOB_MASTER, JOB_NORMAL, "--cable none");
    assert_int_equal(result(session, 0, RESULT_INTERRUPTS), 0);
    assert_int_equal(result(session, 1, RESULT_INTERRUPTS), 0);
    session_close(session);
}

static void check_lines(struct session *session, int player, uint32_t at_least) {
    uint32_t count = result(session, player, RESULT_COUNT);
    assert_in_range(count, at_least, LOG_SIZE);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(result(session, player, RESULT_LOG + i), UART_LINE[i % strlen(UART_LINE)]);
    }
    assert_int_equal(result(session, player, RESULT_ERRORS), 0);
}

TEST(the_uart_goes_both_ways_on_the_crossed_cable_and_one_way_on_the_advances) {
    struct session *crossed = run_pair(JOB_UART, JOB_UART, "--cable crossed");
    struct session *chained = run_pair(JOB_UART, JOB_UART, "");
    check_lines(crossed, 0, 50);
    check_lines(crossed, 1, 50);
    check_lines(chained, 1, 50);
    assert_int_equal(result(chained, 0, RESULT_COUNT), 0);
    session_close(crossed);
    session_close(chained);
}

TEST(a_slow_uart_reader_loses_nothing_with_cts) {
    struct session *session = run_pair(JOB_UART_CTS, JOB_UART_CTS, "--cable null-modem");
    check_lines(session, 0, 18);
    check_lines(session, 1, 18);
    session_close(session);
}

static struct session *open_units(int job, const char *options) {
    copy_rom("modes.gba", "unit.gba", job);
    return session_open("unit.gba %s", options);
}

TEST(the_role_bit_is_right_before_any_transfer) {
    struct session *session = open_units(JOB_MULTIPLAYER, "--players 4");
    session_run(session, 1, 0);
    for (int player = 0; player < 4; player++) {
        uint32_t siocnt = result(session, player, RESULT_FIRST_SIOCNT);
        assert_int_equal(siocnt & LC_GBA_SIOCNT_SI, player ? LC_GBA_SIOCNT_SI : 0);
    }
    session_close(session);
}

TEST(an_empty_port_shows_no_partner_and_the_game_goes_on) {
    struct session *session = open_units(JOB_MULTIPLAYER, "--players 1");
    session_run(session, 20, 0);
    assert_int_equal(result(session, 0, RESULT_FRAMES), 20);
    assert_int_equal(result(session, 0, RESULT_INTERRUPTS), 0);
    session_close(session);
}

/* The parent starts late, and repeats the start bit while busy. */
TEST(a_child_that_sets_the_start_bit_waits_for_the_parent_and_a_repeated_start_is_harmless) {
    struct session *session = open_units(JOB_IMPATIENT, "--fault 0:power-off:1,10:power-on:1");
    session_run(session, 10, 0);
    assert_int_equal(result(session, 1, RESULT_COUNT), 0);
    session_run(session, 10, 0);
    for (int player = 0; player < 2; player++) {
        assert_int_equal(result(session, player, RESULT_INTERRUPTS), 10);
        assert_int_equal(result(session, player, RESULT_ERRORS), 0);
        assert_int_equal(last_logged(session, player), 0xFF10);
    }
    session_close(session);
}

TEST(transfers_pause_while_any_unit_is_out_of_the_mode) {
    struct session *session = open_units(JOB_MULTIPLAYER, "--players 3 --press 5:2:b:10,10:3:b:10");
    session_run(session, 7, 0);
    uint32_t before = result(session, 0, RESULT_COUNT);
    session_run(session, 13, 0);
    assert_int_equal(result(session, 0, RESULT_COUNT), before);
    session_run(session, 10, 0);
    for (int player = 0; player < 3; player++) {
        assert_true(result(session, player, RESULT_COUNT) >= before + 8);
        assert_int_equal(last_logged(session, player), 0xF210);
    }
    session_close(session);
}

TEST(a_unit_that_is_reset_drops_out_and_comes_back) {
    struct session *session =
        open_units(JOB_MULTIPLAYER, "--players 3 --fault 5:power-off:3,10:power-on:3,"
                                    "15:power-off:1,15:power-on:1");
    static const uint32_t heard[] = {0xF210, 0xFF10, 0xF210, 0xF210};
    for (size_t i = 0; i < COUNT_OF(heard); i++) {
        session_run(session, 5, 0);
        assert_int_equal(last_logged(session, 0), heard[i]);
        assert_int_equal(last_logged(session, 1), heard[i]);
    }
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            normal_mode_goes_both_ways_on_the_crossed_cable_with_either_unit_as_master),
        cmocka_unit_test(normal_mode_goes_one_way_on_the_advances_cable),
        cmocka_unit_test(a_normal_mode_master_sees_no_slave_ready_on_an_empty_port),
        cmocka_unit_test(the_uart_goes_both_ways_on_the_crossed_cable_and_one_way_on_the_advances),
        cmocka_unit_test(a_slow_uart_reader_loses_nothing_with_cts),
        cmocka_unit_test(the_role_bit_is_right_before_any_transfer),
        cmocka_unit_test(an_empty_port_shows_no_partner_and_the_game_goes_on),
        cmocka_unit_test(
            a_child_that_sets_the_start_bit_waits_for_the_parent_and_a_repeated_start_is_harmless),
        cmocka_unit_test(transfers_pause_while_any_unit_is_out_of_the_mode),
        cmocka_unit_test(a_unit_that_is_reset_drops_out_and_comes_back),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
