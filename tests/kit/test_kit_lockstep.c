/* Lockstep, through every trouble that a cable has. The exerciser counts each wrong input. */
#include "kit/table.h"
#include "support/check.h"
#include "support/files.h"

#include "lk_lockstep.h"

#define SEEN(status) (1 << (status))

/* Hosted Pockets cost little, so they take the most cases. */
static const struct party {
    enum family family;
    int players;
    int cases;
} parties[] = {{GAME_BOYS, 2, 3}, {ADVANCES, 2, 2}, {ADVANCES, 4, 2}, {POCKETS, 2, 100}};

struct trial {
    struct table *table;
    enum family family;
    int players;
    int number;
    int victim;
    uint64_t seed;
};

static int random_frames(struct trial *trial, uint32_t bound) {
    return (int)random_below(&trial->seed, bound);
}

/* Within the deadline, everyone must take ten steps in ten frames, with the same settings. */
static void check_play_goes_on(struct trial *trial) {
    for (int frames = 0; frames < 300; frames += 10) {
        struct report before[MAX_PLAYERS] = {};
        int at_full_speed = 0;
        for (int i = 0; i < trial->players; i++) {
            before[i] = table_report(trial->table, i);
        }
        table_run(trial->table, 10);
        for (int i = 0; i < trial->players; i++) {
            struct report after = table_report(trial->table, i);
            assert_int_equal(after.wrong, 0);
            at_full_speed += after.players == trial->players && after.steps - before[i].steps >= 10;
        }
        if (at_full_speed == trial->players) {
            assert_memory_equal(table_report(trial->table, 0).settings,
                                table_report(trial->table, trial->players - 1).settings,
                                SETTINGS_SIZE);
            return;
        }
    }
    fail_msg("family %d of %d hung in case %d", trial->family, trial->players, trial->number);
}

static void check_everyone(const struct trial *trial, int seen, int not_seen) {
    for (int i = 0; i < trial->players; i++) {
        assert_int_equal(table_report(trial->table, i).statuses_seen & (seen | not_seen), seen);
    }
}

static void sweep(void (*trouble)(struct trial *trial)) {
    for (size_t i = 0; i < COUNT_OF(parties); i++) {
        const struct party *party = &parties[i];
        for (int number = 0; number < sweep_of(party->cases); number++) {
            struct trial trial = {nullptr, party->family,       party->players, number,
                                  0,       (uint64_t)number + 1};
            uint32_t frame = frame_clocks(party->family);
            uint32_t phase = frame + random_below(&trial.seed, frame);
            trial.victim = (party->players - 1 + number) % party->players;
            trial.table = table_open((struct seating){
                party->family, party->players, phase, {LOCKSTEP}, trial.seed >> 40});
            trouble(&trial);
            check_play_goes_on(&trial);
            table_close(trial.table);
        }
    }
}

static void unplug_for(struct trial *trial, int frames) {
    table_fault(trial->table, FAULT_UNPLUG, trial->victim);
    table_run(trial->table, frames);
    table_fault(trial->table, FAULT_PLUG, trial->victim);
}

static void pull_cable(struct trial *trial) {
    check_play_goes_on(trial);
    for (int pulls = 0; pulls < 3; pulls++) {
        table_run(trial->table, 1 + random_frames(trial, 8));
        unplug_for(trial, 1 + 3 * pulls + random_frames(trial, 6));
    }
    check_play_goes_on(trial);
    check_everyone(trial, SEEN(LK_WAIT), SEEN(LK_CABLE_LOST));
    unplug_for(trial, 126 + random_frames(trial, 16));
    check_everyone(trial, SEEN(LK_CABLE_LOST), 0);
    check_play_goes_on(trial);
    check_everyone(trial, 0, SEEN(LK_RESTARTED) | SEEN(LK_DESYNC));
}

TEST(a_pulled_cable_is_reported_and_the_same_match_goes_on) {
    sweep(pull_cable);
}

static void reset_victim(struct trial *trial) {
    table_fault(trial->table, FAULT_POWER_OFF, trial->victim);
    table_run(trial->table, random_frames(trial, 2) * random_frames(trial, 20));
    table_fault(trial->table, FAULT_POWER_ON, trial->victim);
    table_run(trial->table, 8);
}

static void restart_console(struct trial *trial) {
    check_play_goes_on(trial);
    table_run(trial->table, random_frames(trial, 16));
    reset_victim(trial);
    check_play_goes_on(trial);
    for (int i = 0; i < trial->players; i++) {
        int seen = table_report(trial->table, i).statuses_seen;
        assert_int_equal(seen & SEEN(LK_DESYNC), 0);
        assert_true(i == trial->victim || (seen & SEEN(LK_RESTARTED)));
    }
}

TEST(a_console_that_restarts_ends_the_match_and_a_new_one_begins) {
    sweep(restart_console);
}

static void disturb_the_start(struct trial *trial) {
    table_run(trial->table, 4 + random_frames(trial, 20));
    table_fault(trial->table, FAULT_UNPLUG, trial->victim);
    table_run(trial->table, random_frames(trial, 6));
    if (trial->number % 3) {
        reset_victim(trial);
    }
    table_fault(trial->table, FAULT_PLUG, trial->victim);
    table_hold(trial->table, 0, BUTTON_A); /* a reset can leave two consoles exactly alike */
    check_play_goes_on(trial);
    check_everyone(trial, SEEN(LK_START), SEEN(LK_DESYNC));
}

TEST(trouble_while_the_settings_cross_never_starts_two_different_matches) {
    sweep(disturb_the_start);
}

static void corrupt_bytes(struct trial *trial) {
    check_play_goes_on(trial);
    int steps = table_report(trial->table, 0).steps;
    table_fault(trial->table, FAULT_NOISE, trial->victim);
    table_damage_bytes(trial->table, 8 + 8 * (uint32_t)(trial->number % 8));
    table_run(trial->table, 200);
    assert_true(table_report(trial->table, 0).steps > steps);
    assert_true(table_report(trial->table, 0).damaged + table_report(trial->table, 1).damaged > 0);
    table_fault(trial->table, FAULT_NOISE_OFF, trial->victim);
    table_damage_bytes(trial->table, 0);
    check_play_goes_on(trial);
    check_everyone(trial, 0, SEEN(LK_RESTARTED) | SEEN(LK_DESYNC));
}

TEST(corrupt_bytes_slow_the_match_but_never_change_it) {
    sweep(corrupt_bytes);
}

static void go_wrong(struct trial *trial) {
    check_play_goes_on(trial);
    table_hold(trial->table, trial->victim, GO_WRONG);
    table_run(trial->table, 2);
    table_hold(trial->table, trial->victim, 0);
    int steps = table_report(trial->table, 0).steps;
    table_run(trial->table, 20);
    for (int i = 0; i < trial->players; i++) {
        assert_int_equal(table_report(trial->table, i).status, LK_DESYNC);
    }
    assert_in_range(table_report(trial->table, 0).steps - steps, 0, 2 * LK_DELAY + 2);
    table_hold(trial->table, trial->number % trial->players, RESTART);
    table_run(trial->table, 2);
    table_hold(trial->table, trial->number % trial->players, 0);
}

TEST(a_desync_stops_everyone_with_a_message_until_one_restarts) {
    sweep(go_wrong);
}

static void check_players(struct table *table, int players) {
    for (int i = 0; i < players; i++) {
        assert_int_equal(table_report(table, i).players, players);
        assert_int_equal(table_report(table, i).status, LK_STEP);
        assert_int_equal(table_report(table, i).wrong, 0);
    }
}

TEST(advances_can_start_again_without_a_player_and_with_a_new_one) {
    struct table *table = table_open((struct seating){ADVANCES, 3, 20000, {LOCKSTEP}, 0});
    table_run(table, 30);
    table_fault(table, FAULT_UNPLUG, 2);
    table_run(table, 150);
    assert_int_equal(table_report(table, 0).status, LK_CABLE_LOST);
    table_hold(table, 1, RESTART);
    table_run(table, 1);
    table_hold(table, 1, 0);
    table_run(table, 30);
    check_players(table, 2);
    table_fault(table, FAULT_PLUG, 2);
    table_run(table, 120);
    check_players(table, 3);
    table_close(table);
}

TEST(a_cable_that_leads_to_another_match_starts_a_new_one) {
    struct table *table = table_open((struct seating){POCKETS, 2, 300000, {LOCKSTEP}, 0});
    table_run(table, 30);
    table_hold(table, 1, CHANGE_MATCH);
    table_run(table, 1);
    table_hold(table, 1, 0);
    table_run(table, 90);
    check_players(table, 2);
    assert_int_equal(table_report(table, 0).starts, 2);
    table_close(table);
}

static int game_boy_steps_in_100_frames(uint8_t first, uint8_t second, int early) {
    struct table *table = table_open((struct seating){GAME_BOYS, 2, 100000, {first, second}, 0});
    table_hold(table, 1 - early, STAY_OFF_LINK);
    table_run(table, 10);
    table_hold(table, 1 - early, 0);
    table_run(table, 90);
    int before = table_report(table, 0).steps;
    table_run(table, 100);
    struct report after = table_report(table, 0);
    table_close(table);
    assert_int_equal(after.wrong, 0);
    return after.steps - before;
}

TEST(game_boys_can_save_time_by_half_rate_or_double_speed) {
    assert_in_range(game_boy_steps_in_100_frames(HALF_RATE, HALF_RATE, 0), 49, 51);
    assert_in_range(game_boy_steps_in_100_frames(DOUBLE_SPEED, LOCKSTEP, 0), 99, 101);
    assert_in_range(game_boy_steps_in_100_frames(DOUBLE_SPEED, LOCKSTEP, 1), 99, 101);
}

TEST(a_match_outlasts_its_step_number) {
    struct table *table = table_open((struct seating){POCKETS, 2, 300000, {LOCKSTEP}, 0});
    table_run(table, 66000);
    check_players(table, 2);
    assert_int_equal(table_report(table, 0).starts, 1);
    assert_in_range(table_report(table, 0).steps, 66000 - 65536 - 30, 66000 - 65536);
    table_close(table);
}

TEST(a_peer_with_another_payload_is_incompatible) {
    struct table *table = table_open((struct seating){POCKETS, 2, 300000, {LOCKSTEP, 4}, 0});
    table_run(table, 30);
    assert_int_equal(table_report(table, 0).status, LK_INCOMPATIBLE);
    table_close(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pulled_cable_is_reported_and_the_same_match_goes_on),
        cmocka_unit_test(a_console_that_restarts_ends_the_match_and_a_new_one_begins),
        cmocka_unit_test(trouble_while_the_settings_cross_never_starts_two_different_matches),
        cmocka_unit_test(corrupt_bytes_slow_the_match_but_never_change_it),
        cmocka_unit_test(a_desync_stops_everyone_with_a_message_until_one_restarts),
        cmocka_unit_test(advances_can_start_again_without_a_player_and_with_a_new_one),
        cmocka_unit_test(a_cable_that_leads_to_another_match_starts_a_new_one),
        cmocka_unit_test(game_boys_can_save_time_by_half_rate_or_double_speed),
        cmocka_unit_test(a_match_outlasts_its_step_number),
        cmocka_unit_test(a_peer_with_another_payload_is_incompatible),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
