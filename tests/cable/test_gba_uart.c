#include "bare_cable.h"

enum {
    UART = LC_GBA_SIOCNT_UART | LC_GBA_SIOCNT_IRQ | LC_GBA_SIOCNT_SEND_ENABLE |
           LC_GBA_SIOCNT_RECEIVE_ENABLE,
    FAST = UART | LC_GBA_SIOCNT_8_BIT | 3,
    FLAGS = LC_GBA_SIOCNT_SEND_FULL | LC_GBA_SIOCNT_RECEIVE_EMPTY | LC_GBA_SIOCNT_ERROR,
    START = 2,
    BIT = 146,
    FRAME = 10 * BIT,
    LONG_ENOUGH = 200000
};

static lc_cable pair(lc_wiring wiring, unsigned first, unsigned second) {
    lc_cable cable = cable_with(wiring, 2, (lc_port_config){.kind = LC_PORT_GBA});
    for (int unit = 0; unit < 2; unit++) {
        put(&cable, unit, LC_GBA_SIOCNT, unit ? second : first);
        put(&cable, unit, LC_GBA_RCNT, 0);
    }
    pass(&cable, 1);
    return cable;
}

static unsigned flags(lc_cable *cable, int unit) {
    return get(cable, unit, LC_GBA_SIOCNT) & FLAGS;
}

static void send_count(lc_cable *cable, unsigned first, unsigned last) {
    for (unsigned byte = first; byte <= last; byte++) {
        put(cable, 0, LC_GBA_SIODATA8, byte);
    }
    pass(cable, LONG_ENOUGH);
}

static void check_received(lc_cable *cable, unsigned first, unsigned last) {
    for (unsigned byte = first; byte <= last; byte++) {
        assert_int_equal(flags(cable, 1), 0);
        assert_int_equal(get(cable, 1, LC_GBA_SIODATA8), byte);
    }
    assert_int_equal(flags(cable, 1), LC_GBA_SIOCNT_RECEIVE_EMPTY);
}

static void check_frame(unsigned siocnt, lc_time bit, const char *levels, unsigned byte) {
    lc_cable cable = pair(LC_CROSSED, siocnt, siocnt);
    put(&cable, 0, LC_GBA_SIODATA8, 0xB1);
    pass(&cable, START);
    for (; *levels; levels++) {
        assert_int_equal((lc_cable_levels(&cable, 1) & LC_SI) != 0, *levels == '1');
        pass(&cable, bit);
    }
    assert_int_equal(lc_cable_take_interrupt(&cable, 0), cable.now);
    assert_int_equal(lc_cable_take_interrupt(&cable, 1), cable.now - bit + bit / 2);
    check_received(&cable, byte, byte);
}

TEST(a_frame_has_its_rate_length_and_parity_and_interrupts_both_units) {
    const unsigned parity = LC_GBA_SIOCNT_PARITY;
    const unsigned odd = LC_GBA_SIOCNT_PARITY | LC_GBA_SIOCNT_ODD_PARITY;
    check_frame(UART | LC_GBA_SIOCNT_8_BIT | 0, 1748, "0100011011", 0xB1);
    check_frame(UART | LC_GBA_SIOCNT_8_BIT | parity | 1, 437, "01000110101", 0xB1);
    check_frame(UART | LC_GBA_SIOCNT_8_BIT | odd | 2, 291, "01000110111", 0xB1);
    check_frame(UART | 3, BIT, "010001101", 0x31);
    check_frame(UART | parity | 3, BIT, "0100011011", 0x31);
}

TEST(both_units_send_at_once) {
    lc_cable cable = pair(LC_CROSSED, FAST, FAST);
    put(&cable, 1, LC_GBA_SIODATA8, 0x5A);
    pass(&cable, BIT + 7);
    send_count(&cable, 9, 9);
    assert_int_equal(get(&cable, 0, LC_GBA_SIODATA8), 0x5A);
    check_received(&cable, 9, 9);
}

TEST(the_fifo_holds_four_bytes_behind_the_one_being_sent_and_interrupts_after_the_last) {
    lc_cable cable = pair(LC_CROSSED, FAST | LC_GBA_SIOCNT_FIFO, FAST);
    lc_time began = cable.now + START;
    for (unsigned byte = 1; byte <= 6; byte++) {
        assert_int_equal((flags(&cable, 0) & LC_GBA_SIOCNT_SEND_FULL) != 0, byte == 6);
        put(&cable, 0, LC_GBA_SIODATA8, byte);
    }
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(lc_cable_take_interrupt(&cable, 0) - began, 5 * FRAME);
    assert_int_equal(cable.ends[0].as.port.sent, 5);
}

TEST(a_byte_with_no_room_is_lost_and_sets_the_error_bit_until_siocnt_is_read) {
    for (unsigned room = 1; room <= 4; room += 3) {
        unsigned fifo = room > 1 ? LC_GBA_SIOCNT_FIFO : 0;
        lc_cable cable = pair(LC_CROSSED, FAST | LC_GBA_SIOCNT_FIFO, FAST | fifo);
        send_count(&cable, 1, room + 1);
        assert_true(lc_cable_peek(&cable, 1, LC_GBA_SIOCNT) & LC_GBA_SIOCNT_ERROR);
        assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_ERROR);
        check_received(&cable, 1, room);
    }
}

TEST(wrong_parity_or_a_low_stop_bit_sets_the_error_bit) {
    const unsigned even = FAST | LC_GBA_SIOCNT_PARITY;
    static const unsigned receivers[] = {FAST | LC_GBA_SIOCNT_PARITY | LC_GBA_SIOCNT_ODD_PARITY,
                                         FAST};
    for (int i = 0; i < 2; i++) {
        lc_cable cable = pair(LC_CROSSED, even, receivers[i]);
        send_count(&cable, 3, 3);
        assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_ERROR);
    }
}

TEST(a_pulse_shorter_than_half_a_bit_is_no_start_bit) {
    lc_cable cable = pair(LC_CROSSED, LC_GBA_SIOCNT_IDLE_SO, FAST);
    put(&cable, 0, LC_GBA_SIOCNT, 0);
    pass(&cable, BIT / 2 - 1);
    put(&cable, 0, LC_GBA_SIOCNT, LC_GBA_SIOCNT_IDLE_SO);
    pass(&cable, LONG_ENOUGH);
    assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_RECEIVE_EMPTY);
}

TEST(with_cts_the_sender_waits_for_room_and_nothing_is_lost) {
    lc_cable cable = pair(LC_NULL_MODEM, FAST | LC_GBA_SIOCNT_FIFO | LC_GBA_SIOCNT_CTS, FAST);
    send_count(&cable, 1, 4);
    for (unsigned byte = 1; byte <= 4; byte++) {
        assert_true(lc_cable_levels(&cable, 0) & LC_SC);
        check_received(&cable, byte, byte);
        pass(&cable, LONG_ENOUGH);
    }
    assert_false(lc_cable_levels(&cable, 0) & LC_SC);
}

TEST(a_byte_waits_for_send_enable_and_is_missed_without_receive_enable) {
    lc_cable cable = pair(LC_CROSSED, FAST & ~LC_GBA_SIOCNT_SEND_ENABLE, FAST);
    send_count(&cable, 7, 7);
    assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_RECEIVE_EMPTY);
    put(&cable, 0, LC_GBA_SIOCNT, FAST);
    pass(&cable, LONG_ENOUGH);
    check_received(&cable, 7, 7);
    put(&cable, 1, LC_GBA_SIOCNT, FAST & ~LC_GBA_SIOCNT_RECEIVE_ENABLE);
    send_count(&cable, 8, 8);
    assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_RECEIVE_EMPTY);
}

TEST(turning_the_fifo_off_empties_it) {
    lc_cable cable = pair(LC_CROSSED, FAST, FAST | LC_GBA_SIOCNT_FIFO);
    send_count(&cable, 1, 2);
    put(&cable, 1, LC_GBA_SIOCNT, FAST);
    assert_int_equal(flags(&cable, 1), LC_GBA_SIOCNT_RECEIVE_EMPTY);
}

TEST(a_byte_write_sends_without_taking_what_has_come) {
    lc_cable cable = pair(LC_CROSSED, FAST, FAST);
    send_count(&cable, 5, 5);
    put(&cable, 1, LC_GBA_BYTE + LC_GBA_SIODATA8, 6);
    put(&cable, 1, LC_GBA_BYTE + LC_GBA_SIODATA8 + 1, 7);
    pass(&cable, LONG_ENOUGH);
    check_received(&cable, 5, 5);
    assert_int_equal(flags(&cable, 0), 0);
    assert_int_equal(get(&cable, 0, LC_GBA_SIODATA8), 6);
}

TEST(the_advances_cable_carries_frames_only_away_from_the_small_plug) {
    lc_cable cable = pair(LC_CHAIN, FAST, FAST);
    put(&cable, 1, LC_GBA_SIODATA8, 1);
    send_count(&cable, 2, 2);
    check_received(&cable, 2, 2);
    assert_int_equal(flags(&cable, 0), LC_GBA_SIOCNT_RECEIVE_EMPTY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_has_its_rate_length_and_parity_and_interrupts_both_units),
        cmocka_unit_test(both_units_send_at_once),
        cmocka_unit_test(
            the_fifo_holds_four_bytes_behind_the_one_being_sent_and_interrupts_after_the_last),
        cmocka_unit_test(a_byte_with_no_room_is_lost_and_sets_the_error_bit_until_siocnt_is_read),
        cmocka_unit_test(wrong_parity_or_a_low_stop_bit_sets_the_error_bit),
        cmocka_unit_test(a_pulse_shorter_than_half_a_bit_is_no_start_bit),
        cmocka_unit_test(with_cts_the_sender_waits_for_room_and_nothing_is_lost),
        cmocka_unit_test(a_byte_waits_for_send_enable_and_is_missed_without_receive_enable),
        cmocka_unit_test(turning_the_fifo_off_empties_it),
        cmocka_unit_test(a_byte_write_sends_without_taking_what_has_come),
        cmocka_unit_test(the_advances_cable_carries_frames_only_away_from_the_small_plug),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
