#include "bare_cable.h"

enum {
    MULTIPLAYER = LC_GBA_SIOCNT_MULTIPLAYER | LC_GBA_SIOCNT_IRQ | 3,
    BIT = 146,
    WORD = 18 * BIT,
    TIMEOUT = 512,
    LONG_ENOUGH = 200000,
    GENERAL = LC_GBA_RCNT_GENERAL_PURPOSE,
    SO_OUTPUT = LC_SO << LC_GBA_RCNT_OUTPUT_SHIFT
};

static const lc_port_config advance = {.kind = LC_PORT_GBA};

static unsigned word_of(int unit) {
    return 0x1234U + 0x2111U * (unsigned)unit;
}

static void join(lc_cable *cable, int unit, unsigned siocnt) {
    put(cable, unit, LC_GBA_RCNT, 0);
    put(cable, unit, LC_GBA_SIOCNT, siocnt);
    put(cable, unit, LC_GBA_SIOMLT_SEND, word_of(unit));
    pass(cable, 1);
}

static lc_cable joined(lc_wiring wiring, int units, unsigned siocnt) {
    lc_cable cable = cable_with(wiring, units, advance);
    for (int unit = 0; unit < units; unit++) {
        join(&cable, unit, siocnt);
    }
    return cable;
}

static unsigned status(lc_cable *cable, int unit, unsigned bits) {
    return get(cable, unit, LC_GBA_SIOCNT) & bits;
}

static unsigned result(lc_cable *cable, int unit, int place) {
    return get(cable, unit, LC_GBA_SIOMULTI0 + 2 * (unsigned)place);
}

/* Returns when the transfer reached the wires. */
static lc_time start(lc_cable *cable, int unit) {
    put(cable, unit, LC_GBA_SIOCNT, get(cable, unit, LC_GBA_SIOCNT) | LC_GBA_SIOCNT_BUSY);
    pass(cable, 2);
    return cable->now;
}

static void check_round(int units, unsigned baud, lc_time bit) {
    lc_cable cable = joined(LC_CHAIN, units, (MULTIPLAYER & ~3U) | baud);
    lc_time end = start(&cable, 0) + 18 * bit * (lc_time)units + (units < 4 ? TIMEOUT : 0);
    pass(&cable, LONG_ENOUGH);
    for (int unit = 0; unit < units; unit++) {
        assert_int_equal(lc_cable_take_interrupt(&cable, unit), end);
        assert_int_equal(status(&cable, unit, LC_GBA_SIOCNT_BUSY | LC_GBA_SIOCNT_ERROR), 0);
        assert_int_equal(status(&cable, unit, LC_GBA_SIOCNT_ID) >> LC_GBA_SIOCNT_ID_SHIFT, unit);
        for (int place = 0; place < 4; place++) {
            assert_int_equal(result(&cable, unit, place), place < units ? word_of(place) : 0xFFFF);
        }
        assert_int_equal(cable.ends[unit].as.port.sent, 1);
        assert_int_equal(cable.ends[unit].as.port.received, units - 1);
    }
}

TEST(one_to_four_units_exchange_words_at_every_rate) {
    static const lc_time bits[] = {1748, 437, 291, 146};
    for (int units = 1; units <= 4; units++) {
        for (unsigned baud = 0; baud < 4; baud++) {
            check_round(units, baud, bits[baud]);
        }
    }
}

TEST(results_are_preset_and_then_filled_in_order) {
    lc_cable cable = joined(LC_CHAIN, 4, MULTIPLAYER);
    start(&cable, 0);
    for (int done = 0; done < 4; done++) {
        assert_true(status(&cable, 3, LC_GBA_SIOCNT_BUSY));
        assert_false(get(&cable, 3, LC_GBA_RCNT) & LC_SC);
        for (int place = 0; place < 4; place++) {
            assert_int_equal(result(&cable, 3, place), place < done ? word_of(place) : 0xFFFF);
        }
        pass(&cable, WORD);
    }
}

TEST(a_word_is_a_start_bit_sixteen_bits_lowest_first_and_a_stop_bit) {
    lc_cable cable = joined(LC_CHAIN, 2, MULTIPLAYER);
    start(&cable, 0);
    unsigned frame = 0;
    for (unsigned bit = 0; bit < 18; bit++) {
        frame |= (unsigned)((lc_cable_levels(&cable, 1) & LC_SD) != 0) << bit;
        pass(&cable, BIT);
    }
    assert_int_equal(frame, 1U << 17 | word_of(0) << 1);
}

TEST(the_role_comes_from_the_cable_and_a_childs_si_falls_mid_transfer) {
    lc_cable cable = joined(LC_CHAIN, 3, MULTIPLAYER);
    assert_false(status(&cable, 0, LC_GBA_SIOCNT_SI));
    assert_true(status(&cable, 1, LC_GBA_SIOCNT_SI));
    start(&cable, 0);
    pass(&cable, WORD);
    assert_false(status(&cable, 1, LC_GBA_SIOCNT_SI));
    assert_true(status(&cable, 2, LC_GBA_SIOCNT_SI));
    pass(&cable, LONG_ENOUGH);
    assert_true(status(&cable, 1, LC_GBA_SIOCNT_SI));
}

TEST(sd_is_high_only_while_every_unit_is_in_the_mode) {
    lc_cable cable = cable_with(LC_CHAIN, 3, advance);
    for (int unit = 0; unit < 3; unit++) {
        assert_false(status(&cable, 0, LC_GBA_SIOCNT_SD));
        join(&cable, unit, MULTIPLAYER);
    }
    assert_true(status(&cable, 0, LC_GBA_SIOCNT_SD));
    join(&cable, 2, 0);
    assert_false(status(&cable, 0, LC_GBA_SIOCNT_SD));
}

TEST(a_childs_start_bit_holds_until_the_parents_transfer_ends) {
    lc_cable cable = joined(LC_CHAIN, 2, MULTIPLAYER);
    start(&cable, 1);
    pass(&cable, LONG_ENOUGH);
    assert_true(status(&cable, 1, LC_GBA_SIOCNT_BUSY));
    assert_false(status(&cable, 0, LC_GBA_SIOCNT_BUSY));
    start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_false(status(&cable, 1, LC_GBA_SIOCNT_BUSY));
}

TEST(writing_the_start_bit_while_busy_changes_nothing) {
    lc_cable cable = joined(LC_CHAIN, 2, MULTIPLAYER);
    lc_time began = start(&cable, 0);
    pass(&cable, WORD + BIT);
    start(&cable, 0);
    put(&cable, 1, LC_GBA_SIOCNT, MULTIPLAYER);
    assert_true(status(&cable, 1, LC_GBA_SIOCNT_BUSY));
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0) - began, 2 * WORD + TIMEOUT);
    assert_int_equal(result(&cable, 0, 0), word_of(0));
}

TEST(a_lone_unit_reads_sd_and_si_high_and_starts_nothing) {
    lc_cable cable = joined(LC_UNWIRED, 1, MULTIPLAYER);
    start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(status(&cable, 0, 0xFC),
                     LC_GBA_SIOCNT_BUSY | LC_GBA_SIOCNT_SD | LC_GBA_SIOCNT_SI);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), LC_NEVER);
}

TEST(a_child_beyond_a_break_completes_with_the_error_bit) {
    lc_cable cable = joined(LC_CHAIN, 3, MULTIPLAYER);
    fault(&cable, LC_UNPLUG, 1);
    lc_time began = start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(lc_cable_take_interrupt(&cable, 2) - began, WORD + TIMEOUT);
    assert_true(status(&cable, 2, LC_GBA_SIOCNT_ERROR));
    assert_false(status(&cable, 0, LC_GBA_SIOCNT_ERROR));
    fault(&cable, LC_PLUG, 1);
    start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_false(status(&cable, 2, LC_GBA_SIOCNT_ERROR));
}

TEST(a_low_stop_bit_sets_the_error_bit) {
    lc_cable cable = joined(LC_CHAIN, 3, MULTIPLAYER);
    start(&cable, 0);
    pass(&cable, WORD - BIT);
    put(&cable, 2, LC_GBA_RCNT, GENERAL | LC_SD << LC_GBA_RCNT_OUTPUT_SHIFT);
    pass(&cable, BIT - 2);
    put(&cable, 2, LC_GBA_RCNT, GENERAL);
    pass(&cable, LONG_ENOUGH);
    assert_true(status(&cable, 0, LC_GBA_SIOCNT_ERROR));
    assert_int_equal(result(&cable, 0, 1), word_of(1));
    assert_int_equal(lc_cable_take_interrupt(&cable, 2), LC_NEVER);
}

TEST(completion_interrupts_only_when_asked) {
    lc_cable cable = joined(LC_CHAIN, 2, MULTIPLAYER & ~LC_GBA_SIOCNT_IRQ);
    start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(result(&cable, 1, 0), word_of(0));
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), LC_NEVER);
}

static unsigned read_back(unsigned rcnt, unsigned siocnt, unsigned reg, unsigned value) {
    lc_cable cable = cable_with(LC_UNWIRED, 1, advance);
    put(&cable, 0, LC_GBA_RCNT, rcnt);
    put(&cable, 0, LC_GBA_SIOCNT, siocnt);
    put(&cable, 0, reg, value);
    pass(&cable, 1);
    return get(&cable, 0, reg);
}

TEST(registers_read_back_as_on_hardware_in_every_mode) {
    static const struct {
        unsigned rcnt, siocnt, read_siocnt, read_rcnt, read_data32, read_send;
    } modes[] = {
        {0, 0x2000, 0x6F8F, 0x01FF, 0, 0xFFFF},      {0, 0x0000, 0x4F8F, 0x01F5, 0, 0xFFFF},
        {0, 0x1000, 0x5F8F, 0x01F5, 0xFFFF, 0xFFFF}, {0, 0x3000, 0x7FAF, 0x01FF, 0, 0},
        {0x8000, 0, 0x4F8F, 0x81FF, 0, 0xFFFF},      {0xC000, 0, 0x4F8F, 0xC1FC, 0, 0xFFFF},
    };
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        unsigned rcnt = modes[i].rcnt;
        unsigned siocnt = modes[i].siocnt;
        assert_int_equal(read_back(rcnt, siocnt, LC_GBA_SIOCNT, siocnt | 0xCFFF),
                         modes[i].read_siocnt);
        assert_int_equal(read_back(rcnt, siocnt, LC_GBA_RCNT, rcnt | 0x3FFF), modes[i].read_rcnt);
        assert_int_equal(read_back(rcnt, siocnt, LC_GBA_SIOMULTI1, 0xFFFF), modes[i].read_data32);
        assert_int_equal(read_back(rcnt, siocnt, LC_GBA_SIOMLT_SEND, 0xFFFF), modes[i].read_send);
    }
}

TEST(the_joy_bus_registers_read_as_with_nothing_attached) {
    static const unsigned modes[] = {0, GENERAL, GENERAL | LC_GBA_RCNT_JOY_BUS};
    for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
        assert_int_equal(read_back(modes[i], 0, LC_GBA_JOYCNT, 0xFFFF), 0x0040);
        assert_int_equal(read_back(modes[i], 0, LC_GBA_JOYSTAT, 0xFFFF), 0x0030);
        for (unsigned reg = LC_GBA_JOY_RECV_L; reg <= LC_GBA_JOY_TRANS_H; reg += 2) {
            assert_int_equal(read_back(modes[i], 0, reg, 0xFFFF), 0);
        }
    }
    lc_cable cable = cable_with(LC_UNWIRED, 1, advance);
    put(&cable, 0, LC_GBA_JOY_TRANS_L, 1);
    put(&cable, 0, LC_GBA_JOYSTAT, 0);
    assert_int_equal(get(&cable, 0, LC_GBA_JOYSTAT), LC_GBA_JOYSTAT_SEND);
}

TEST(siodata32_reads_zero_in_the_modes_that_do_not_use_it) {
    lc_cable cable = joined(LC_UNWIRED, 1, LC_GBA_SIOCNT_32_BIT);
    put(&cable, 0, LC_GBA_SIOMULTI0, 0x1234);
    assert_int_equal(result(&cable, 0, 0), 0x1234);
    join(&cable, 0, LC_GBA_SIOCNT_UART);
    assert_int_equal(result(&cable, 0, 0), 0);
    join(&cable, 0, 0);
    assert_int_equal(result(&cable, 0, 0), 0);
}

TEST(a_byte_write_keeps_what_was_written_to_the_other_byte) {
    lc_cable cable = cable_with(LC_CROSSED, 2, advance);
    put(&cable, 0, LC_GBA_RCNT, GENERAL | LC_SC << LC_GBA_RCNT_OUTPUT_SHIFT | LC_SC);
    put(&cable, 1, LC_GBA_RCNT, GENERAL | LC_SC << LC_GBA_RCNT_OUTPUT_SHIFT);
    pass(&cable, 1);
    put(&cable, 0, LC_GBA_BYTE + LC_GBA_RCNT + 1, (GENERAL | LC_GBA_RCNT_SI_IRQ) >> 8);
    put(&cable, 1, LC_GBA_BYTE + LC_GBA_RCNT, 0);
    pass(&cable, 1);
    assert_int_equal(get(&cable, 0, LC_GBA_RCNT), 0x811F);
    assert_int_equal(get(&cable, 1, LC_GBA_RCNT), 0x800F);
}

TEST(general_purpose_pins_are_shared_or_chained_as_the_cable_has_them) {
    lc_cable cable = cable_with(LC_CHAIN, 3, advance);
    put(&cable, 1, LC_GBA_RCNT, GENERAL | (LC_SO | LC_SD) << LC_GBA_RCNT_OUTPUT_SHIFT);
    pass(&cable, 1);
    assert_int_equal(get(&cable, 0, LC_GBA_RCNT) & LC_GBA_RCNT_LINES, LC_SC | LC_SO);
    assert_int_equal(get(&cable, 1, LC_GBA_RCNT) & LC_GBA_RCNT_LINES, LC_SC | LC_SI);
    assert_int_equal(get(&cable, 2, LC_GBA_RCNT) & LC_GBA_RCNT_LINES, LC_SC | LC_SO);
}

TEST(si_interrupts_a_tick_after_it_is_pulled_low_and_not_as_it_rises) {
    lc_cable cable = cable_with(LC_CROSSED, 2, advance);
    put(&cable, 0, LC_GBA_RCNT, GENERAL | LC_GBA_RCNT_SI_IRQ);
    pass(&cable, 100);
    put(&cable, 1, LC_GBA_RCNT, GENERAL | SO_OUTPUT);
    pass(&cable, 100);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), 101);
    put(&cable, 1, LC_GBA_RCNT, GENERAL | SO_OUTPUT | LC_SO);
    pass(&cable, 100);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), LC_NEVER);
}

TEST(normal_mode_swaps_32_bits_over_the_crossed_cable) {
    const unsigned normal = LC_GBA_SIOCNT_32_BIT | LC_GBA_SIOCNT_IRQ;
    lc_cable cable = joined(LC_CROSSED, 2, normal);
    for (int unit = 0; unit < 2; unit++) {
        put(&cable, unit, LC_GBA_SIOMULTI0, word_of(unit) | 1);
        put(&cable, unit, LC_GBA_SIOMULTI1, word_of(unit + 3));
    }
    start(&cable, 1);
    put(&cable, 0, LC_GBA_SIOCNT, normal | LC_GBA_SIOCNT_INTERNAL_CLOCK | LC_GBA_SIOCNT_2MHZ);
    lc_time began = start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    for (int unit = 0; unit < 2; unit++) {
        assert_int_equal(lc_cable_take_interrupt(&cable, unit) - began, 32 * 8);
        assert_int_equal(result(&cable, unit, 0), word_of(!unit) | 1);
        assert_int_equal(result(&cable, unit, 1), word_of(!unit + 3));
    }
}

TEST(normal_mode_reads_ones_from_an_empty_port) {
    lc_cable cable = joined(LC_UNWIRED, 1, LC_GBA_SIOCNT_IRQ | LC_GBA_SIOCNT_INTERNAL_CLOCK);
    lc_time began = start(&cable, 0);
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0) - began, 8 * 64);
    assert_int_equal(get(&cable, 0, LC_GBA_SIOMLT_SEND) & UINT8_MAX, UINT8_MAX);
}

TEST(normal_mode_hands_each_byte_one_unit_down_the_advances_cable) {
    lc_cable cable = joined(LC_CHAIN, 4, 0);
    put(&cable, 0, LC_GBA_SIOCNT, LC_GBA_SIOCNT_INTERNAL_CLOCK);
    for (int unit = 3; unit >= 0; unit--) {
        start(&cable, unit);
    }
    pass(&cable, LONG_ENOUGH);
    for (int unit = 0; unit < 4; unit++) {
        assert_int_equal(get(&cable, unit, LC_GBA_SIODATA8) & UINT8_MAX,
                         unit ? word_of(unit - 1) & UINT8_MAX : 0);
    }
}

TEST(in_normal_mode_si_follows_the_peers_idle_so) {
    lc_cable cable = joined(LC_CROSSED, 2, 0);
    assert_false(status(&cable, 0, LC_GBA_SIOCNT_SI));
    join(&cable, 1, LC_GBA_SIOCNT_IDLE_SO);
    assert_true(status(&cable, 0, LC_GBA_SIOCNT_SI));
    assert_false(status(&cable, 1, LC_GBA_SIOCNT_SI));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_to_four_units_exchange_words_at_every_rate),
        cmocka_unit_test(results_are_preset_and_then_filled_in_order),
        cmocka_unit_test(a_word_is_a_start_bit_sixteen_bits_lowest_first_and_a_stop_bit),
        cmocka_unit_test(the_role_comes_from_the_cable_and_a_childs_si_falls_mid_transfer),
        cmocka_unit_test(sd_is_high_only_while_every_unit_is_in_the_mode),
        cmocka_unit_test(a_childs_start_bit_holds_until_the_parents_transfer_ends),
        cmocka_unit_test(writing_the_start_bit_while_busy_changes_nothing),
        cmocka_unit_test(a_lone_unit_reads_sd_and_si_high_and_starts_nothing),
        cmocka_unit_test(a_child_beyond_a_break_completes_with_the_error_bit),
        cmocka_unit_test(a_low_stop_bit_sets_the_error_bit),
        cmocka_unit_test(completion_interrupts_only_when_asked),
        cmocka_unit_test(registers_read_back_as_on_hardware_in_every_mode),
        cmocka_unit_test(the_joy_bus_registers_read_as_with_nothing_attached),
        cmocka_unit_test(siodata32_reads_zero_in_the_modes_that_do_not_use_it),
        cmocka_unit_test(a_byte_write_keeps_what_was_written_to_the_other_byte),
        cmocka_unit_test(general_purpose_pins_are_shared_or_chained_as_the_cable_has_them),
        cmocka_unit_test(si_interrupts_a_tick_after_it_is_pulled_low_and_not_as_it_rises),
        cmocka_unit_test(normal_mode_swaps_32_bits_over_the_crossed_cable),
        cmocka_unit_test(normal_mode_reads_ones_from_an_empty_port),
        cmocka_unit_test(normal_mode_hands_each_byte_one_unit_down_the_advances_cable),
        cmocka_unit_test(in_normal_mode_si_follows_the_peers_idle_so),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
