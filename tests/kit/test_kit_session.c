/* The session layer, over all three drivers. */
#include "kit/table.h"
#include "support/check.h"
#include "support/files.h"

#include "lk_session.h"

#define FOR_EACH_FAMILY(family)                                                                    \
    for (enum family family = GAME_BOYS; (family) <= POCKETS; (family)++)

enum { PAYLOAD = 4, TWO_SECONDS = 120 };

static struct table *open_pair(enum family family, uint8_t first_size, uint8_t second_size) {
    struct table *table = table_open(
        (struct seating){family, 2, frame_clocks(family) * 5 / 2, {first_size, second_size}, 0});
    table_run(table, 40);
    return table;
}

static void check_states(struct table *table, int first, int second) {
    assert_int_equal(table_report(table, 0).state, first);
    assert_int_equal(table_report(table, 1).state, second);
}

/* Returns the host. At no moment may two ready consoles claim one number. */
static int run_election(struct table *table) {
    for (int frame = 0, settled = 0; frame < 200; frame++) {
        table_run(table, 1);
        struct report first = table_report(table, 0);
        struct report second = table_report(table, 1);
        if (first.state == LK_READY && second.state == LK_READY) {
            assert_int_equal(first.player + second.player, 1);
            if (++settled == 10) {
                return first.player;
            }
        }
    }
    fail_msg("no host was elected");
    return -1;
}

/* The second console is on from within its first frame, and the early one opens at frame 3. */
static int elect_with_lead(enum family family, uint32_t phase, int early, int lead) {
    struct table *table = table_open((struct seating){family, 2, phase, {PAYLOAD, PAYLOAD}, 0});
    table_hold(table, 0, STAY_OFF_LINK);
    table_hold(table, 1, STAY_OFF_LINK);
    table_run(table, 3);
    table_hold(table, early, 0);
    table_run(table, lead);
    table_hold(table, 1 - early, 0);
    table_run(table, 8);
    table_hold(table, 0, BUTTON_A); /* parts two consoles that are otherwise exactly alike */
    int host = run_election(table);
    table_close(table);
    return host;
}

static void sweep_elections(enum family family, int cases) {
    uint64_t seed = family;
    for (int i = 0; i < sweep_of(cases); i++) {
        int early = i % 2;
        int lead =
            i % 3 == 0 ? 30 + (int)random_below(&seed, 3) : (int)random_below(&seed, 30 >> (i % 5));
        uint32_t phase = random_below(&seed, frame_clocks(family) >> (i % 7 * 2));
        int host = elect_with_lead(family, phase, early, lead);
        if (family == ADVANCES) {
            assert_int_equal(host, 0);
        } else if (lead >= 30) {
            assert_int_equal(host, early);
        }
    }
}

TEST(both_agree_on_the_host_and_a_lead_of_thirty_frames_wins) {
    sweep_elections(GAME_BOYS, 24);
    sweep_elections(POCKETS, 600);
}

TEST(on_the_advance_the_cable_gives_the_order) {
    sweep_elections(ADVANCES, 6);
    for (int players = 3; players <= 4; players++) {
        struct table *table =
            table_open((struct seating){ADVANCES, players, 500000, {9, 9, 9, 9}, 0});
        table_hold(table, 1, FORCE_HOST);
        table_run(table, 60);
        for (int i = 0; i < players; i++) {
            struct report report = table_report(table, i);
            assert_int_equal(report.state, LK_READY);
            assert_int_equal(report.player, i);
            assert_int_equal(report.players, players);
            assert_true(report.steps > 30 * (players - 1));
            assert_int_equal(report.wrong, 0);
        }
        table_close(table);
    }
}

TEST(consoles_that_are_exactly_alike_search_until_a_button_is_touched) {
    for (enum family family = GAME_BOYS; family <= POCKETS; family += POCKETS) {
        struct table *table = table_open((struct seating){family, 2, 0, {PAYLOAD, PAYLOAD}, 0});
        table_run(table, 60);
        check_states(table, LK_SEARCHING, LK_SEARCHING);
        table_hold(table, 1, BUTTON_LEFT);
        run_election(table);
        table_close(table);
    }
}

static int elect_with_roles(uint16_t early, uint16_t late, uint32_t lead) {
    uint32_t phase = frame_clocks(POCKETS) * lead;
    struct table *table = table_open((struct seating){POCKETS, 2, phase, {PAYLOAD, PAYLOAD}, 0});
    table_hold(table, 0, early);
    table_hold(table, 1, late);
    table_run(table, (int)lead);
    int host = run_election(table);
    table_close(table);
    return host;
}

TEST(a_forced_role_beats_any_search_time_and_two_alike_still_settle) {
    assert_int_equal(elect_with_roles(0, FORCE_HOST, 5000), 1);
    assert_int_equal(elect_with_roles(FORCE_GUEST, 0, 50), 1);
    assert_int_equal(elect_with_roles(FORCE_GUEST, FORCE_HOST, 50), 1);
    assert_int_equal(elect_with_roles(0, 0, 4100), 0);
    elect_with_roles(FORCE_HOST, FORCE_HOST, 50);
    elect_with_roles(FORCE_GUEST, FORCE_GUEST, 50);
}

/* The sizes that docs/kit.md promises. The packets hold every byte value. */
TEST(each_console_carries_its_payload_budget_in_every_frame) {
    static const uint8_t budgets[] = {[GAME_BOYS] = 7, [ADVANCES] = 14, [POCKETS] = 27};
    FOR_EACH_FAMILY(family) {
        struct table *table = open_pair(family, budgets[family], budgets[family]);
        table_run(table, 30); /* for the HELLOs to clear */
        struct report before = table_report(table, 0);
        table_run(table, 300);
        struct report after = table_report(table, 0);
        assert_in_range(after.steps - before.steps, 299, 303);
        assert_int_equal(after.refused, before.refused);
        assert_int_equal(after.wrong + after.damaged, 0);
        table_close(table);
    }
}

TEST(over_the_budget_whole_packets_are_refused_and_none_is_damaged) {
    static const uint8_t sizes[] = {[GAME_BOYS] = 15, [ADVANCES] = 15, [POCKETS] = 32};
    for (enum family family = GAME_BOYS; family <= POCKETS; family += POCKETS) {
        struct table *table = open_pair(family, sizes[family], sizes[family]);
        table_run(table, 100);
        struct report report = table_report(table, 0);
        assert_true(report.refused > 10 && report.steps > 50);
        assert_int_equal(report.wrong + report.damaged, 0);
        table_close(table);
    }
}

TEST(a_size_past_the_limit_opens_nothing) {
    struct table *table = open_pair(POCKETS, 33, PAYLOAD);
    check_states(table, LK_OFF, LK_SEARCHING);
    table_close(table);
}

TEST(different_payload_sizes_are_a_mismatch_and_no_packet_crosses) {
    FOR_EACH_FAMILY(family) {
        struct table *table = open_pair(family, PAYLOAD, PAYLOAD + 1);
        check_states(table, LK_MISMATCH, LK_MISMATCH);
        assert_int_equal(table_report(table, 0).steps + table_report(table, 1).steps, 0);
        table_close(table);
    }
}

TEST(advances_play_on_once_the_one_that_does_not_match_has_gone) {
    struct table *table = table_open((struct seating){ADVANCES, 3, 20000, {4, 4, 5}, 0});
    table_run(table, 30);
    check_states(table, LK_MISMATCH, LK_MISMATCH);
    table_fault(table, FAULT_UNPLUG, 2);
    table_run(table, TWO_SECONDS + 30);
    check_states(table, LK_READY, LK_READY);
    assert_int_equal(table_report(table, 1).players, 2);
    table_close(table);
}

TEST(silence_is_loss_after_two_seconds_and_the_same_host_returns) {
    FOR_EACH_FAMILY(family) {
        struct table *table = open_pair(family, PAYLOAD, PAYLOAD);
        int host = run_election(table);
        table_fault(table, FAULT_UNPLUG, 1);
        table_run(table, TWO_SECONDS - 3);
        check_states(table, LK_READY, LK_READY);
        table_run(table, 6);
        check_states(table, LK_LOST, LK_LOST);
        table_fault(table, FAULT_PLUG, 1);
        assert_int_equal(run_election(table), host);
        table_close(table);
    }
}

TEST(a_goodbye_is_loss_at_once_and_the_leaver_can_come_back) {
    FOR_EACH_FAMILY(family) {
        struct table *table = open_pair(family, PAYLOAD, PAYLOAD);
        table_hold(table, 1, STAY_OFF_LINK);
        table_run(table, 5);
        check_states(table, LK_LOST, LK_OFF);
        table_run(table, 20);
        table_hold(table, 1, 0);
        run_election(table);
        table_close(table);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_agree_on_the_host_and_a_lead_of_thirty_frames_wins),
        cmocka_unit_test(on_the_advance_the_cable_gives_the_order),
        cmocka_unit_test(consoles_that_are_exactly_alike_search_until_a_button_is_touched),
        cmocka_unit_test(a_forced_role_beats_any_search_time_and_two_alike_still_settle),
        cmocka_unit_test(each_console_carries_its_payload_budget_in_every_frame),
        cmocka_unit_test(over_the_budget_whole_packets_are_refused_and_none_is_damaged),
        cmocka_unit_test(a_size_past_the_limit_opens_nothing),
        cmocka_unit_test(different_payload_sizes_are_a_mismatch_and_no_packet_crosses),
        cmocka_unit_test(advances_play_on_once_the_one_that_does_not_match_has_gone),
        cmocka_unit_test(silence_is_loss_after_two_seconds_and_the_same_host_returns),
        cmocka_unit_test(a_goodbye_is_loss_at_once_and_the_leaver_can_come_back),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
