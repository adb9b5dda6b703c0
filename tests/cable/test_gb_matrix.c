/* Each case holds both ports to a whole timeline: when every bit came in, what SB and SC then read,
 * and when the interrupt was asked for. */
#include "bare_cable.h"

#include <string.h>

enum {
    LISTEN = LC_GB_SC_START,
    CLOCK = LC_GB_SC_START | LC_GB_SC_INTERNAL_CLOCK,
    MASTER = 0,
    PEER = 1,
    CGB_E_PULL_UP = 167
};

constexpr lc_time BIT = 1024;
constexpr lc_time BYTE = 8 * BIT;

struct moment {
    lc_time time;
    unsigned sb;
    bool is_armed;
    bool interrupts;
};

struct bench {
    lc_cable cable;
    struct moment moments[2][16];
    size_t counts[2];
    uint64_t shifts[2];
};

static struct bench bench_for(lc_wiring wiring, bool cgb_mode) {
    return (struct bench){
        .cable = cable_with(wiring, 2, (lc_port_config){LC_PORT_GB, {.cgb_mode = cgb_mode}})};
}

static uint64_t shifts_so_far(const struct bench *bench, int end) {
    return 8 * bench->cable.ends[end].as.port.received + lc_cable_bits_done(&bench->cable, end);
}

static void note_shifts(struct bench *bench) {
    for (int end = 0; end < 2; end++) {
        bool interrupts = lc_cable_take_interrupt(&bench->cable, end) != LC_NEVER;
        if (shifts_so_far(bench, end) > bench->shifts[end] || interrupts) {
            assert_true(bench->counts[end] < 16);
            bench->moments[end][bench->counts[end]++] =
                (struct moment){bench->cable.now, get(&bench->cable, end, LC_GB_SB),
                                get(&bench->cable, end, LC_GB_SC) & LC_GB_SC_START, interrupts};
        }
        bench->shifts[end] = shifts_so_far(bench, end);
    }
}

static void run_to(struct bench *bench, lc_time time) {
    note_shifts(bench);
    while (bench->cable.now < time) {
        pass(&bench->cable, 1);
        note_shifts(bench);
    }
}

static void arm(struct bench *bench, int end, unsigned byte, unsigned control) {
    put(&bench->cable, end, LC_GB_SB, byte);
    put(&bench->cable, end, LC_GB_SC, control);
}

static struct bench exchanging(unsigned from_master, unsigned from_peer) {
    struct bench bench = bench_for(LC_CROSSED, false);
    arm(&bench, PEER, from_peer, LISTEN);
    arm(&bench, MASTER, from_master, CLOCK);
    return bench;
}

/* The end held `sent`, and then took exactly `count` bits, the last lowest in `bits`. */
static void check_at(struct bench *bench, int end, unsigned sent, unsigned bits, size_t count,
                     const lc_time times[]) {
    assert_int_equal(bench->counts[end], count);
    for (size_t i = 0; i < count; i++) {
        const struct moment *moment = &bench->moments[end][i];
        assert_int_equal(moment->time, times[i]);
        assert_int_equal(moment->sb, (sent << (i + 1) | bits >> (count - 1 - i)) & UINT8_MAX);
        assert_int_equal(moment->is_armed, i < 7);
        assert_int_equal(moment->interrupts, i == 7);
    }
    bench->counts[end] = 0;
}

static void check_evenly(struct bench *bench, int end, unsigned sent, unsigned bits, size_t count,
                         lc_time first, lc_time period) {
    lc_time times[8];
    for (size_t i = 0; i < 8; i++) {
        times[i] = first + i * period;
    }
    check_at(bench, end, sent, bits, count, times);
}

static void check_byte(struct bench *bench, int end, unsigned sent, unsigned received,
                       lc_time start) {
    check_evenly(bench, end, sent, received, 8, start + BIT, BIT);
}

TEST(in_either_role_every_pattern_crosses_highest_bit_first_and_ends_on_the_eighth) {
    static const uint8_t patterns[7] = {0x00, 0xFF, 0x55, 0xAA, 0x01, 0x80, 0x1D};
    for (unsigned i = 0; i < 2 * 2 * 7 * 7; i++) {
        int master = (int)(i & 1);
        unsigned ours = patterns[i / 4 % sizeof patterns];
        unsigned theirs = patterns[i / 4 / sizeof patterns];
        struct bench bench = bench_for(LC_CROSSED, i & 2);
        arm(&bench, !master, theirs, LISTEN);
        arm(&bench, master, ours, CLOCK);
        run_to(&bench, BYTE + 2 * BIT);
        check_byte(&bench, master, ours, theirs, 0);
        check_byte(&bench, !master, theirs, ours, 0);
    }
}

TEST(each_rate_holds_at_both_speeds_and_only_a_cgb_has_the_fast_one) {
    static const lc_time periods[2][4] = {{BIT, BIT, BIT, BIT}, {BIT, BIT / 2, BIT / 32, BIT / 64}};
    for (unsigned i = 0; i < 8; i++) {
        struct bench bench = bench_for(LC_CROSSED, i >> 2);
        lc_time period = periods[i >> 2][i & 3];
        put(&bench.cable, MASTER, LC_GB_KEY1, i & 1 ? LC_GB_KEY1_DOUBLE_SPEED : 0);
        arm(&bench, PEER, 0x3A, LISTEN);
        arm(&bench, MASTER, 0xC6, CLOCK | (i & LC_GB_SC_FAST_CLOCK));
        run_to(&bench, BYTE);
        check_evenly(&bench, MASTER, 0xC6, 0x3A, 8, period, period);
        check_evenly(&bench, PEER, 0x3A, 0xC6, 8, period, period);
    }
}

TEST(with_no_peer_a_master_ends_on_time_with_ones_and_a_listener_never_ends) {
    struct bench bench = bench_for(LC_UNWIRED, false);
    arm(&bench, PEER, 0x3A, LISTEN);
    arm(&bench, MASTER, 0x00, CLOCK);
    run_to(&bench, 10 * BYTE);
    check_byte(&bench, MASTER, 0x00, 0xFF, 0);
    assert_int_equal(bench.counts[PEER], 0);
    assert_true(get(&bench.cable, PEER, LC_GB_SC) & LC_GB_SC_START);
}

TEST(a_peer_that_powers_off_mid_byte_leaves_ones_and_a_master_leaves_its_peer_waiting) {
    struct bench bench = exchanging(0xC6, 0x00);
    run_to(&bench, 3 * BIT + 10);
    lc_cable_power_off(&bench.cable, PEER, nullptr);
    run_to(&bench, BYTE + BIT);
    check_byte(&bench, MASTER, 0xC6, 0x1F, 0);

    bench = exchanging(0xC6, 0x00);
    run_to(&bench, 3 * BIT + 10);
    lc_cable_power_off(&bench.cable, MASTER, nullptr);
    run_to(&bench, 3 * BYTE);
    check_evenly(&bench, PEER, 0x00, 0xC6 >> 5, 3, BIT, BIT);
}

static struct bench missing_the_fourth_pulse(void) {
    struct bench bench = exchanging(0xC6, 0x3A);
    run_to(&bench, 3 * BIT + 10);
    fault(&bench.cable, LC_DROP_CLOCK, PEER);
    run_to(&bench, 2 * BYTE);
    return bench;
}

TEST(a_missing_pulse_leaves_the_peer_a_bit_behind_until_the_next_byte_begins) {
    static const lc_time rises[] = {BIT,     2 * BIT, 3 * BIT, 5 * BIT,
                                    6 * BIT, 7 * BIT, 8 * BIT, 17 * BIT};
    struct bench bench = missing_the_fourth_pulse();
    check_byte(&bench, MASTER, 0xC6, 0x3D, 0); /* its third bit twice */
    arm(&bench, MASTER, 0x80, CLOCK);
    run_to(&bench, 3 * BYTE);
    check_at(&bench, PEER, 0x3A, 0xCD, 8, rises);
}

TEST(a_timeout_that_rewrites_sc_puts_both_in_step_again) {
    struct bench bench = missing_the_fourth_pulse();
    put(&bench.cable, PEER, LC_GB_SC, 0);
    run_to(&bench, 3 * BYTE);
    assert_int_equal(bench.counts[PEER], 7);
    memset(bench.counts, 0, sizeof bench.counts);
    arm(&bench, PEER, 0x1D, LISTEN);
    arm(&bench, MASTER, 0xA7, CLOCK);
    run_to(&bench, 4 * BYTE);
    check_byte(&bench, MASTER, 0xA7, 0x1D, 3 * BYTE);
    check_byte(&bench, PEER, 0x1D, 0xA7, 3 * BYTE);
}

TEST(an_extra_pulse_ends_the_peers_byte_a_bit_early) {
    static const lc_time rises[] = {BIT,     2 * BIT, 2 * BIT + 18, 3 * BIT,
                                    4 * BIT, 5 * BIT, 6 * BIT,      7 * BIT};
    struct bench bench = exchanging(0xC6, 0x3A);
    run_to(&bench, 2 * BIT + 10);
    lc_cable_fault(&bench.cable, &(lc_fault){LC_EXTRA_CLOCK, PEER, .amount = 8}, nullptr);
    run_to(&bench, BYTE + BIT);
    check_at(&bench, PEER, 0x3A, 0xE3, 8, rises);
    check_byte(&bench, MASTER, 0xC6, 0x34, 0);
}

TEST(an_irregular_clock_moves_each_shift_and_changes_no_bit) {
    enum { LONGEST_LAG = 384 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        struct bench bench = exchanging(0xC6, 0x3A);
        lc_cable_fault(&bench.cable,
                       &(lc_fault){LC_IRREGULAR_CLOCK, PEER, {.seed = seed}, .amount = LONGEST_LAG},
                       nullptr);
        run_to(&bench, BYTE + BIT);
        lc_time rises[8];
        unsigned uneven = 0;
        for (size_t i = 0; i < 8; i++) {
            rises[i] = bench.moments[PEER][i].time;
            assert_in_range(rises[i] - (i + 1) * BIT, 1, LONGEST_LAG);
            uneven += rises[i] - rises[0] != i * BIT;
        }
        assert_true(uneven >= 6);
        check_at(&bench, PEER, 0x3A, 0xC6, 8, rises);
        check_byte(&bench, MASTER, 0xC6, 0x3A, 0);
    }
}

/* The peer takes `answer` ticks to arm again. */
static struct bench second_byte(lc_time pause, lc_time answer) {
    struct bench bench = exchanging(0xC6, 0x3B);
    run_to(&bench, BYTE);
    check_byte(&bench, MASTER, 0xC6, 0x3B, 0);
    check_byte(&bench, PEER, 0x3B, 0xC6, 0);
    for (lc_time tick = 0; tick < 2 * BYTE; tick++) {
        if (tick == pause) {
            arm(&bench, MASTER, 0xA7, CLOCK);
        }
        if (tick == answer) {
            arm(&bench, PEER, 0x1D, LISTEN);
        }
        run_to(&bench, BYTE + tick + 1);
    }
    return bench;
}

TEST(back_to_back_bytes_outrun_a_slow_peer_and_a_pause_cures_it) {
    struct bench bench = second_byte(0, 2 * BIT + 10);
    check_byte(&bench, MASTER, 0xA7, 0xC0 | 0x1D >> 2, BYTE); /* the last bit, held twice */
    check_evenly(&bench, PEER, 0x1D, 0xA7 & 0x3F, 6, BYTE + 3 * BIT, BIT);

    bench = second_byte(3 * BIT, 2 * BIT + 10);
    check_byte(&bench, MASTER, 0xA7, 0x1D, BYTE + 3 * BIT);
    check_byte(&bench, PEER, 0x1D, 0xA7, BYTE + 3 * BIT);

    bench = second_byte(0, 100);
    check_byte(&bench, MASTER, 0xA7, 0x1D, BYTE);
    check_byte(&bench, PEER, 0x1D, 0xA7, BYTE);
}

TEST(a_plug_pulled_before_a_byte_or_after_any_bit_turns_the_rest_to_ones) {
    for (unsigned bits = 0; bits < 8; bits++) {
        struct bench bench = exchanging(0xC6, 0x00);
        run_to(&bench, bits * BIT + 10);
        fault(&bench.cable, LC_UNPLUG, PEER);
        run_to(&bench, 2 * BYTE);
        check_byte(&bench, MASTER, 0xC6, 0xFF >> bits, 0);
        check_evenly(&bench, PEER, 0x00, 0xC6 >> (8 - bits), bits, BIT, BIT);
    }
}

TEST(a_cgb_e_reads_zeros_for_twenty_microseconds_more) {
    enum { FAST_BIT = 32 };
    for (uint32_t pull_up = 0; pull_up <= CGB_E_PULL_UP; pull_up += CGB_E_PULL_UP) {
        struct bench bench = bench_for(LC_CROSSED, true);
        arm(&bench, PEER, 0x00, LISTEN);
        arm(&bench, MASTER, 0xC6, CLOCK | LC_GB_SC_FAST_CLOCK);
        run_to(&bench, FAST_BIT + 2);
        lc_cable_fault(&bench.cable, &(lc_fault){LC_UNPLUG, PEER, .amount = pull_up}, nullptr);
        run_to(&bench, BIT);
        check_evenly(&bench, MASTER, 0xC6, pull_up ? 0x03 : 0x7F, 8, FAST_BIT, FAST_BIT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            in_either_role_every_pattern_crosses_highest_bit_first_and_ends_on_the_eighth),
        cmocka_unit_test(each_rate_holds_at_both_speeds_and_only_a_cgb_has_the_fast_one),
        cmocka_unit_test(with_no_peer_a_master_ends_on_time_with_ones_and_a_listener_never_ends),
        cmocka_unit_test(
            a_peer_that_powers_off_mid_byte_leaves_ones_and_a_master_leaves_its_peer_waiting),
        cmocka_unit_test(a_missing_pulse_leaves_the_peer_a_bit_behind_until_the_next_byte_begins),
        cmocka_unit_test(a_timeout_that_rewrites_sc_puts_both_in_step_again),
        cmocka_unit_test(an_extra_pulse_ends_the_peers_byte_a_bit_early),
        cmocka_unit_test(an_irregular_clock_moves_each_shift_and_changes_no_bit),
        cmocka_unit_test(back_to_back_bytes_outrun_a_slow_peer_and_a_pause_cures_it),
        cmocka_unit_test(a_plug_pulled_before_a_byte_or_after_any_bit_turns_the_rest_to_ones),
        cmocka_unit_test(a_cgb_e_reads_zeros_for_twenty_microseconds_more),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
