/* Tangle's rules, on the host. */
#include "support/check.h"

#include "demo/art.h"
#include "demo/game.h"

static void step(uint8_t first, uint8_t second) {
    game_step((const uint8_t[]){first, second});
}

/* On an empty floor, with player 1 heading east along row 4 and player 2 placed by the test. */
static void start_race(uint8_t x, uint8_t y, uint8_t heading) {
    game_start(1, 2);
    step(PAD_START, 0);
    game.arena = 0;
    game.plugs[1].x = x;
    game.plugs[1].y = y;
    game.plugs[1].heading = heading;
    while (game.phase != RACING) {
        step(0, 0);
    }
}

static void move_cells(int cells) {
    while (cells && game.phase == RACING) {
        step(0, 0);
        cells -= (game.events & EVENT_MOVED) != 0;
    }
}

TEST(a_cable_stops_a_plug_and_the_other_wins_the_round) {
    start_race(5, 3, GOING_SOUTH);
    move_cells(9);
    assert_int_equal(game.phase, ROUND_OVER);
    assert_int_equal(game.plugs[0].x, 5);
    assert_int_equal(game.winner, 1);
    assert_int_equal(game.plugs[1].wins, 1);
}

TEST(a_hop_clears_a_cable_and_leaves_a_gap) {
    start_race(5, 3, GOING_SOUTH);
    move_cells(1);
    uint8_t hops = game.plugs[0].hops;
    step(PAD_A, 0);
    assert_int_equal(game.plugs[0].hops, hops - 1);
    move_cells(5);
    assert_int_equal(game.phase, RACING);
    assert_int_equal(field[4][4], SCENERY + FLOOR);
    assert_int_equal(field[4][5], PLAYER_COLOR(1) | NORTH | SOUTH);
    assert_int_equal(field[4][6], PLAYER_COLOR(0) | EAST);
}

TEST(no_hop_clears_the_wall) {
    start_race(10, 2, GOING_NORTH);
    step(0, PAD_A);
    move_cells(1);
    assert_int_equal(game.winner, 0);
    assert_int_equal(game.phase, ROUND_OVER);
}

TEST(a_head_on_crash_favours_nobody) {
    for (uint8_t x = 7; x <= 8; x++) {
        start_race(x, 4, GOING_WEST);
        move_cells(9);
        assert_int_equal(game.winner, NOBODY);
    }
}

TEST(two_quick_taps_turn_a_plug_round_but_one_cannot_reverse_it) {
    start_race(17, 14, GOING_WEST);
    step(PAD_DOWN, PAD_RIGHT);
    step(PAD_LEFT, 0);
    move_cells(3);
    assert_int_equal(game.plugs[0].heading, GOING_WEST);
    assert_int_equal(game.plugs[0].y, 5);
    assert_int_equal(game.plugs[1].x, 14);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cable_stops_a_plug_and_the_other_wins_the_round),
        cmocka_unit_test(a_hop_clears_a_cable_and_leaves_a_gap),
        cmocka_unit_test(no_hop_clears_the_wall),
        cmocka_unit_test(a_head_on_crash_favours_nobody),
        cmocka_unit_test(two_quick_taps_turn_a_plug_round_but_one_cannot_reverse_it),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
