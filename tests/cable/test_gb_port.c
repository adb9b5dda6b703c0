#include "bare_cable.h"

enum {
    LISTEN = LC_GB_SC_START,
    CLOCK = LC_GB_SC_START | LC_GB_SC_INTERNAL_CLOCK,
    HALF_BIT = 512, /* ticks, on the slow clock at normal speed */
    BIT = 2 * HALF_BIT,
    BYTE = 8 * BIT
};

static lc_cable pair(bool cgb_mode) {
    return cable_with(LC_CROSSED, 2, (lc_port_config){LC_PORT_GB, {.cgb_mode = cgb_mode}});
}

static void arm(lc_cable *cable, int end, unsigned byte, unsigned control) {
    put(cable, end, LC_GB_SB, byte);
    put(cable, end, LC_GB_SC, control);
}

static lc_cable exchanging(unsigned from_master, unsigned from_listener) {
    lc_cable cable = pair(false);
    arm(&cable, 1, from_listener, LISTEN);
    arm(&cable, 0, from_master, CLOCK);
    return cable;
}

TEST(either_end_can_clock_any_byte_both_ways) {
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++) {
        int master = byte % 3 == 0;
        lc_cable cable = pair(false);
        arm(&cable, !master, byte, LISTEN);
        arm(&cable, master, byte * 7 % 256, CLOCK);
        pass(&cable, BYTE);
        assert_int_equal(get(&cable, master, LC_GB_SB), byte);
        assert_int_equal(get(&cable, !master, LC_GB_SB), byte * 7 % 256);
    }
}

TEST(the_eighth_rise_ends_the_byte_and_interrupts_both) {
    lc_cable cable = exchanging(0x12, 0x34);
    pass(&cable, BYTE - 1);
    for (int end = 0; end < 2; end++) {
        assert_true(get(&cable, end, LC_GB_SC) & LC_GB_SC_START);
        assert_int_equal(lc_cable_take_interrupt(&cable, end), LC_NEVER);
    }
    pass(&cable, BYTE);
    for (int end = 0; end < 2; end++) {
        assert_false(get(&cable, end, LC_GB_SC) & LC_GB_SC_START);
        assert_int_equal(lc_cable_take_interrupt(&cable, end), BYTE);
        assert_int_equal(cable.ends[end].as.port.sent, 1);
    }
}

TEST(sb_shifts_once_a_period) {
    lc_cable cable = exchanging(0xA5, 0x3C);
    for (unsigned bits = 1; bits <= 8; bits++) {
        pass(&cable, HALF_BIT);
        assert_int_equal(get(&cable, 0, LC_GB_SB), (0xA53C >> (9 - bits)) & UINT8_MAX);
        pass(&cable, HALF_BIT);
        assert_int_equal(get(&cable, 0, LC_GB_SB), (0xA53C >> (8 - bits)) & UINT8_MAX);
    }
}

TEST(the_four_rates_are_8192_to_524288_hz) {
    static const unsigned rates[] = {8192, 16384, 262144, 524288};
    for (unsigned i = 0; i < 4; i++) {
        lc_cable cable = pair(true);
        put(&cable, 0, LC_GB_KEY1, i & 1 ? LC_GB_KEY1_DOUBLE_SPEED : 0);
        arm(&cable, 0, 0, CLOCK | (i & LC_GB_SC_FAST_CLOCK));
        pass(&cable, BYTE);
        assert_int_equal(lc_cable_take_interrupt(&cable, 0), 8 * LC_GB_TICKS_PER_SECOND / rates[i]);
    }
}

TEST(a_dmg_has_no_fast_clock_and_reads_it_as_one) {
    lc_cable dmg = pair(false);
    lc_cable cgb = pair(true);
    assert_int_equal(get(&dmg, 0, LC_GB_SC), 0x7E);
    assert_int_equal(get(&cgb, 0, LC_GB_SC), 0x7C);
    arm(&dmg, 0, 0, CLOCK | LC_GB_SC_FAST_CLOCK);
    pass(&dmg, BYTE);
    assert_int_equal(lc_cable_take_interrupt(&dmg, 0), BYTE);
}

TEST(the_clock_follows_the_divider_not_the_write) {
    for (lc_time start = 0; start < BIT; start += 8) {
        lc_cable cable = pair(false);
        pass(&cable, start);
        arm(&cable, 0, 0, CLOCK);
        pass(&cable, BYTE);
        assert_int_equal(lc_cable_take_interrupt(&cable, 0), start / HALF_BIT * HALF_BIT + BYTE);
    }
}

TEST(a_div_write_toggles_the_clock_only_if_the_tapped_bit_was_one) {
    lc_cable early = exchanging(0, 0);
    lc_cable late = exchanging(0, 0);
    pass(&early, HALF_BIT / 2 - 8);
    pass(&late, HALF_BIT / 2);
    put(&early, 0, LC_GB_DIV, 0);
    put(&late, 0, LC_GB_DIV, 0);
    pass(&early, BYTE);
    pass(&late, BYTE);
    assert_int_equal(lc_cable_take_interrupt(&early, 1), HALF_BIT / 2 - 8 + BYTE);
    assert_int_equal(lc_cable_take_interrupt(&late, 1), HALF_BIT / 2 + BYTE - HALF_BIT);
}

TEST(sb_can_be_written_just_after_sc) {
    lc_cable cable = exchanging(0x00, 0x00);
    pass(&cable, HALF_BIT - 1);
    put(&cable, 0, LC_GB_SB, 0xC3);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, 1, LC_GB_SB), 0xC3);
}

TEST(an_sc_write_while_the_clock_is_low_shifts_once_more) {
    lc_cable cable = exchanging(0x01, 0x80);
    pass(&cable, HALF_BIT);
    put(&cable, 0, LC_GB_SC, CLOCK);
    assert_int_equal(get(&cable, 0, LC_GB_SB), 0x03);
    pass(&cable, BYTE);
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), HALF_BIT + 7 * BIT);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), HALF_BIT + 8 * BIT);
}

TEST(an_unarmed_peer_does_not_shift_and_holds_its_last_bit) {
    lc_cable cable = exchanging(0x42, 0x01);
    pass(&cable, BYTE);
    lc_cable_take_interrupt(&cable, 1);
    arm(&cable, 0, 0x00, CLOCK);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, 0, LC_GB_SB), 0xFF);
    assert_int_equal(get(&cable, 1, LC_GB_SB), 0x42);
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), LC_NEVER);
}

TEST(arming_late_misaligns_the_bytes) {
    lc_cable cable = pair(false);
    arm(&cable, 0, 0xAB, CLOCK);
    pass(&cable, BYTE / 2);
    arm(&cable, 1, 0, LISTEN);
    pass(&cable, BYTE / 2);
    arm(&cable, 0, 0xCD, CLOCK);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, 1, LC_GB_SB), 0xBC);
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), BYTE + BYTE / 2);
}

TEST(two_masters_each_shift_on_their_own_clock) {
    lc_cable cable = pair(true);
    arm(&cable, 0, 0, CLOCK);
    arm(&cable, 1, 0, CLOCK | LC_GB_SC_FAST_CLOCK);
    pass(&cable, BYTE);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), BYTE);
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), BYTE / 32);
}

TEST(with_no_cable_a_master_reads_ones_and_a_listener_waits) {
    lc_cable cable = cable_with(LC_UNWIRED, 2, (lc_port_config){.kind = LC_PORT_GB});
    arm(&cable, 1, 0x00, LISTEN);
    arm(&cable, 0, 0x00, CLOCK);
    pass(&cable, LC_GB_TICKS_PER_SECOND);
    assert_int_equal(get(&cable, 0, LC_GB_SB), 0xFF);
    assert_int_equal(get(&cable, 1, LC_GB_SC), 0xFE);
}

TEST(unplugging_mid_byte_turns_the_rest_to_ones_until_replugged) {
    lc_cable cable = exchanging(0x00, 0x00);
    pass(&cable, BYTE / 2);
    fault(&cable, LC_UNPLUG, 1);
    pass(&cable, BYTE / 4);
    fault(&cable, LC_PLUG, 1);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, 0, LC_GB_SB), 0x0C);
    assert_int_equal(cable.ends[1].as.gb.bits_shifted, 6);
}

TEST(a_peer_that_powers_off_reads_as_ones) {
    lc_cable cable = exchanging(0x00, 0x00);
    pass(&cable, BYTE / 2);
    lc_cable_power_off(&cable, 1, nullptr);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, 0, LC_GB_SB), 0x0F);
}

TEST(a_port_alone_follows_an_external_clock_at_any_pace) {
    lc_gb_port gb;
    lc_gb_init(&gb, 0, &(lc_gb_config){});
    lc_gb_write(&gb, 0, LC_GB_SB, 0x96);
    lc_gb_write(&gb, 0, LC_GB_SC, LISTEN);
    unsigned sent = 0;
    for (int bit = 7; bit >= 0; bit--) {
        assert_int_equal(gb.port.signals, 0);
        assert_int_equal(gb.port.due, LC_NEVER);
        uint8_t data = (0x5D >> bit) & 1 ? LC_SI : 0;
        lc_gb_sense(&gb, data);
        sent = sent << 1 | ((gb.port.out & LC_SO) != 0);
        lc_gb_sense(&gb, data | LC_SC);
    }
    assert_int_equal(sent, 0x96);
    assert_int_equal(lc_gb_read(&gb, LC_GB_SB), 0x5D);
    assert_int_equal(gb.port.signals, LC_COMPLETED | LC_INTERRUPTED);
}

struct logic_analyser {
    lc_time last_time;
    unsigned byte;
    int events[LC_EVENT_INTERRUPT + 1];
};

static void analyse(void *context, const lc_event *event) {
    struct logic_analyser *analyser = context;
    assert_true(event->time >= analyser->last_time);
    analyser->last_time = event->time;
    analyser->events[event->kind]++;
    if (event->kind == LC_EVENT_LINES && event->end == 0 &&
        (event->subject & event->value & LC_SC)) {
        analyser->byte = analyser->byte << 1 | ((event->value & LC_SO) != 0);
    }
}

TEST(the_observer_sees_the_byte_on_the_wires) {
    struct logic_analyser analyser = {};
    const lc_observer observer = {analyse, &analyser};
    lc_cable cable = exchanging(0xB1, 0x00);
    lc_cable_write(&cable, 0, LC_GB_SC, CLOCK, &observer);
    lc_cable_advance(&cable, BYTE, &observer);
    lc_cable_read(&cable, 0, LC_GB_SB, &observer);
    assert_int_equal(analyser.byte, 0xB1);
    assert_int_equal(analyser.events[LC_EVENT_WRITE], 1);
    assert_int_equal(analyser.events[LC_EVENT_READ], 1);
    assert_int_equal(analyser.events[LC_EVENT_COMPLETED], 2);
    assert_int_equal(analyser.events[LC_EVENT_INTERRUPT], 2);
}

static uint64_t digest_under_noise(uint64_t seed, bool stop_the_noise) {
    lc_cable cable = pair(false);
    lc_cable_fault(&cable, &(lc_fault){LC_NOISE_ON, 0, .noise = {seed, BYTE, BIT}}, nullptr);
    if (stop_the_noise) {
        fault(&cable, LC_NOISE_OFF, 0);
    }
    uint64_t digest = 0;
    for (int i = 0; i < 100; i++) {
        arm(&cable, 1, 0, LISTEN);
        arm(&cable, 0, 0, CLOCK);
        pass(&cable, BYTE);
        digest = digest * 31 + get(&cable, 0, LC_GB_SB);
    }
    return digest;
}

TEST(noise_damages_bytes_by_its_seed_until_it_is_stopped) {
    assert_int_not_equal(digest_under_noise(1, false), 0);
    assert_int_equal(digest_under_noise(1, false), digest_under_noise(1, false));
    assert_int_not_equal(digest_under_noise(1, false), digest_under_noise(2, false));
    assert_int_equal(digest_under_noise(1, true), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_end_can_clock_any_byte_both_ways),
        cmocka_unit_test(the_eighth_rise_ends_the_byte_and_interrupts_both),
        cmocka_unit_test(sb_shifts_once_a_period),
        cmocka_unit_test(the_four_rates_are_8192_to_524288_hz),
        cmocka_unit_test(a_dmg_has_no_fast_clock_and_reads_it_as_one),
        cmocka_unit_test(the_clock_follows_the_divider_not_the_write),
        cmocka_unit_test(a_div_write_toggles_the_clock_only_if_the_tapped_bit_was_one),
        cmocka_unit_test(sb_can_be_written_just_after_sc),
        cmocka_unit_test(an_sc_write_while_the_clock_is_low_shifts_once_more),
        cmocka_unit_test(an_unarmed_peer_does_not_shift_and_holds_its_last_bit),
        cmocka_unit_test(arming_late_misaligns_the_bytes),
        cmocka_unit_test(two_masters_each_shift_on_their_own_clock),
        cmocka_unit_test(with_no_cable_a_master_reads_ones_and_a_listener_waits),
        cmocka_unit_test(unplugging_mid_byte_turns_the_rest_to_ones_until_replugged),
        cmocka_unit_test(a_peer_that_powers_off_reads_as_ones),
        cmocka_unit_test(a_port_alone_follows_an_external_clock_at_any_pace),
        cmocka_unit_test(the_observer_sees_the_byte_on_the_wires),
        cmocka_unit_test(noise_damages_bytes_by_its_seed_until_it_is_stopped),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
