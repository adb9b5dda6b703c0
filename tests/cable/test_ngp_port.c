#include "bare_cable.h"

enum {
    PULSE = 20,
    BIT = 16 * PULSE,
    BYTE = 10 * BIT,
    SENDER = 0,
    PEER = 1,
    AS_THE_BIOS_SETS = 0x69,
    ERRORS = LC_NGP_SC0CR_FERR | LC_NGP_SC0CR_PERR | LC_NGP_SC0CR_OERR
};

static lc_cable closed_pair(void) {
    return cable_with(LC_NULL_MODEM, 2, (lc_port_config){.kind = LC_PORT_NGP});
}

static void put_both(lc_cable *cable, unsigned reg, unsigned value) {
    put(cable, SENDER, reg, value);
    put(cable, PEER, reg, value);
}

static lc_cable open_pair(void) {
    lc_cable cable = closed_pair();
    put_both(&cable, LC_NGP_TRUN, LC_NGP_TRUN_PRRUN);
    put_both(&cable, LC_NGP_BR0CR, 0x05);
    put_both(&cable, LC_NGP_SC0MOD, AS_THE_BIOS_SETS);
    put_both(&cable, LC_NGP_RTS_LATCH, 0);
    pass(&cable, 1);
    return cable;
}

static lc_time wait_for_interrupt(lc_cable *cable, int end, unsigned which) {
    while (cable->ends[end].interrupt_at == LC_NEVER) {
        assert_int_not_equal(cable->next_event, LC_NEVER);
        lc_cable_advance(cable, cable->next_event, nullptr);
    }
    assert_int_equal(cable->ends[end].interrupt_signals, which);
    return lc_cable_take_interrupt(cable, end);
}

static lc_time send(lc_cable *cable, unsigned byte) {
    put(cable, SENDER, LC_NGP_SC0BUF, byte);
    return wait_for_interrupt(cable, SENDER, LC_TRANSMITTER_INTERRUPTED);
}

static lc_time ticks_per_frame(lc_cable *cable) {
    lc_time first = send(cable, 0x55);
    return send(cable, 0x00) - first;
}

static unsigned carry(lc_cable *cable, unsigned byte) {
    send(cable, byte);
    pass(cable, 2 * (lc_time)BIT);
    return get(cable, PEER, LC_NGP_SC0BUF);
}

static uint64_t received(const lc_cable *cable) {
    return cable->ends[PEER].as.port.received;
}

TEST(every_byte_crosses_both_ways_at_once) {
    lc_cable cable = open_pair();
    for (unsigned byte = 0; byte < 256; byte++) {
        put(&cable, SENDER, LC_NGP_SC0BUF, byte);
        put(&cable, PEER, LC_NGP_SC0BUF, 255 - byte);
        pass(&cable, BYTE + BIT + byte);
        assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), byte);
        assert_int_equal(get(&cable, SENDER, LC_NGP_SC0BUF), 255 - byte);
        assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, 0);
    }
}

TEST(the_interrupts_come_as_the_stop_bit_begins_and_in_its_middle) {
    lc_cable cable = open_pair();
    assert_int_equal(send(&cable, 0x42), BIT + 9 * BIT);
    assert_int_equal(wait_for_interrupt(&cable, PEER, LC_RECEIVER_INTERRUPTED),
                     BIT + 9 * BIT + 10 * PULSE);
}

TEST(the_frame_time_follows_the_divider_the_mode_and_the_gear) {
    static const struct {
        unsigned reg, value;
        lc_time ticks;
    } cases[] = {
        {LC_NGP_BR0CR, 0x05, 3200},
        {LC_NGP_BR0CR, 0x15, 4 * 3200UL},
        {LC_NGP_BR0CR, 0x35, 64 * 3200UL},
        {LC_NGP_BR0CR, 0x00, 3200 * 16 / 5},
        {LC_NGP_GEAR, 1, 2 * 3200UL},
        {LC_NGP_GEAR, 4, 16 * 3200UL},
        {LC_NGP_SC0MOD, 0x65, 9UL * BIT},
        {LC_NGP_SC0MOD, 0x6D, 11UL * BIT},
        {LC_NGP_SC0CR, LC_NGP_SC0CR_PE, 11UL * BIT},
        {LC_NGP_SC0MOD, 0x6A, 10UL * 16 * 2},
        {LC_NGP_SC0MOD, 0x68, 10UL * 16 * 3 * LC_NGP_TO2_TICKS},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        lc_cable cable = open_pair();
        put(&cable, SENDER, LC_NGP_TO2, 3);
        put(&cable, SENDER, cases[i].reg, cases[i].value);
        assert_int_equal(ticks_per_frame(&cable), cases[i].ticks);
    }
}

TEST(a_stopped_prescaler_freezes_the_byte_where_it_is) {
    lc_cable cable = open_pair();
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x42);
    lc_cable_advance(&cable, 5UL * BIT, nullptr);
    put_both(&cable, LC_NGP_TRUN, 0);
    pass(&cable, 100000);
    assert_int_equal(cable.ends[SENDER].as.port.sent, 0);
    put_both(&cable, LC_NGP_TRUN, LC_NGP_TRUN_PRRUN);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0x42);
}

TEST(sc0buf_never_reads_back_what_was_sent) {
    lc_cable cable = open_pair();
    assert_int_equal(carry(&cable, 0x11), 0x11);
    put(&cable, PEER, LC_NGP_SC0BUF, 0x99);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0x11);
    pass(&cable, 2UL * BYTE);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0x11);
}

TEST(a_byte_waits_until_the_peer_lowers_its_rts) {
    lc_cable cable = open_pair();
    put(&cable, PEER, LC_NGP_RTS_LATCH, LC_NGP_RTS_OFF);
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x42);
    pass(&cable, 10UL * BYTE);
    assert_int_equal(received(&cable), 0);
    assert_int_equal(lc_cable_take_interrupt(&cable, SENDER), LC_NEVER);
    put(&cable, PEER, LC_NGP_RTS_LATCH, 0);
    pass(&cable, BYTE + BIT);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0x42);
}

TEST(our_own_rts_stops_neither_our_sending_nor_our_receiving) {
    lc_cable cable = open_pair();
    put_both(&cable, LC_NGP_SC0MOD, AS_THE_BIOS_SETS);
    put(&cable, SENDER, LC_NGP_RTS_LATCH, LC_NGP_RTS_OFF);
    put(&cable, PEER, LC_NGP_SC0MOD, AS_THE_BIOS_SETS & ~LC_NGP_SC0MOD_CTSE);
    put(&cable, PEER, LC_NGP_SC0BUF, 0x24);
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x42);
    pass(&cable, BYTE + BIT);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0x42);
    assert_int_equal(get(&cable, SENDER, LC_NGP_SC0BUF), 0x24);
}

TEST(cts_rising_mid_byte_lets_the_byte_finish_and_holds_the_next) {
    for (lc_time delay = BIT; delay < 9UL * BIT; delay += 97) {
        lc_cable cable = open_pair();
        put(&cable, SENDER, LC_NGP_SC0BUF, 0xA5);
        pass(&cable, delay);
        put(&cable, PEER, LC_NGP_RTS_LATCH, LC_NGP_RTS_OFF);
        assert_int_equal(wait_for_interrupt(&cable, SENDER, LC_TRANSMITTER_INTERRUPTED), BYTE);
        put(&cable, SENDER, LC_NGP_SC0BUF, 0x5A);
        pass(&cable, 5UL * BYTE);
        assert_int_equal(received(&cable), 1);
        assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0xA5);
    }
}

TEST(the_detect_bit_is_the_peers_rts_and_no_write_changes_it) {
    lc_cable cable = closed_pair();
    put(&cable, SENDER, LC_NGP_RTS_LATCH, 0);
    put(&cable, SENDER, LC_NGP_DETECT, 0);
    pass(&cable, 1);
    assert_int_equal(get(&cable, SENDER, LC_NGP_DETECT), LC_NGP_DETECT_NO_PEER);
    put(&cable, PEER, LC_NGP_DETECT, 0xFF);
    assert_int_equal(get(&cable, PEER, LC_NGP_DETECT), 0);
    fault(&cable, LC_UNPLUG, SENDER);
    assert_int_equal(get(&cable, PEER, LC_NGP_DETECT), LC_NGP_DETECT_NO_PEER);
    fault(&cable, LC_PLUG, SENDER);
    assert_int_equal(get(&cable, PEER, LC_NGP_DETECT), 0);
    lc_cable_power_off(&cable, SENDER, nullptr);
    assert_int_equal(get(&cable, PEER, LC_NGP_DETECT), LC_NGP_DETECT_NO_PEER);
}

TEST(without_rxe_nothing_is_received) {
    lc_cable cable = open_pair();
    put(&cable, PEER, LC_NGP_SC0MOD, AS_THE_BIOS_SETS & ~LC_NGP_SC0MOD_RXE);
    assert_int_equal(carry(&cable, 0x42), 0);
    assert_int_equal(lc_cable_take_interrupt(&cable, PEER), LC_NEVER);
}

TEST(the_registers_read_back_as_measured) {
    lc_cable cable = open_pair();
    assert_int_equal(get(&cable, PEER, LC_NGP_BR0CR), 0x45);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), 0x00);
    carry(&cable, 0x00);
    fault(&cable, LC_UNPLUG, PEER);
    put(&cable, PEER, LC_NGP_SC0CR, 0);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), 0x80);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), 0x80);
}

TEST(seven_bit_frames_drop_the_top_bit_or_put_parity_there) {
    lc_cable cable = open_pair();
    put_both(&cable, LC_NGP_SC0MOD, 0x65);
    assert_int_equal(carry(&cable, 0xC1), 0x41);
    put_both(&cable, LC_NGP_SC0CR, LC_NGP_SC0CR_PE);
    assert_int_equal(carry(&cable, 0x41), 0xC1);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, 0);
}

TEST(the_ninth_bit_goes_from_tb8_to_rb8_and_wakes_a_sleeping_receiver) {
    lc_cable cable = open_pair();
    put_both(&cable, LC_NGP_SC0MOD, 0x6D);
    assert_int_equal(carry(&cable, 0x11), 0x11);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), 0);
    put(&cable, PEER, LC_NGP_SC0MOD, 0x6D | LC_NGP_SC0MOD_WU);
    assert_int_equal(carry(&cable, 0x22), 0x11);
    put(&cable, SENDER, LC_NGP_SC0MOD, 0x6D | LC_NGP_SC0MOD_TB8);
    assert_int_equal(carry(&cable, 0x33), 0x33);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), LC_NGP_SC0CR_RB8);
}

TEST(odd_against_even_parity_is_an_error_that_a_read_clears_and_a_peek_does_not) {
    lc_cable cable = open_pair();
    put_both(&cable, LC_NGP_SC0CR, LC_NGP_SC0CR_PE | LC_NGP_SC0CR_EVEN);
    assert_int_equal(carry(&cable, 0x07), 0x07);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR), 0xE0);
    put(&cable, SENDER, LC_NGP_SC0CR, LC_NGP_SC0CR_PE);
    carry(&cable, 0x07);
    assert_int_equal(lc_cable_peek(&cable, PEER, LC_NGP_SC0CR) & ERRORS, LC_NGP_SC0CR_PERR);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, LC_NGP_SC0CR_PERR);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, 0);
}

TEST(an_unread_byte_is_kept_and_the_next_is_an_overrun) {
    lc_cable cable = open_pair();
    send(&cable, 0x11);
    assert_int_equal(carry(&cable, 0x22), 0x11);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, LC_NGP_SC0CR_OERR);
    assert_int_equal(carry(&cable, 0x33), 0x33);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, 0);
}

TEST(a_slower_sender_gives_a_framing_error) {
    lc_cable cable = open_pair();
    put(&cable, SENDER, LC_NGP_BR0CR, 0x15);
    assert_int_equal(carry(&cable, 0xF1), 0x78);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & LC_NGP_SC0CR_FERR, LC_NGP_SC0CR_FERR);
}

TEST(a_pulled_plug_turns_the_rest_of_the_byte_to_ones_and_breaks_its_parity) {
    lc_cable cable = open_pair();
    put_both(&cable, LC_NGP_SC0CR, LC_NGP_SC0CR_PE | LC_NGP_SC0CR_EVEN);
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x00);
    lc_cable_advance(&cable, 6UL * BIT, nullptr);
    fault(&cable, LC_UNPLUG, SENDER);
    pass(&cable, BYTE);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF), 0xF0);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, LC_NGP_SC0CR_PERR);
}

TEST(plugging_in_mid_stream_gives_a_framing_error) {
    lc_cable cable = open_pair();
    put(&cable, SENDER, LC_NGP_SC0MOD, AS_THE_BIOS_SETS & ~LC_NGP_SC0MOD_CTSE);
    fault(&cable, LC_UNPLUG, PEER);
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x00);
    pass(&cable, 4UL * BIT);
    fault(&cable, LC_PLUG, PEER);
    wait_for_interrupt(&cable, SENDER, LC_TRANSMITTER_INTERRUPTED);
    send(&cable, 0x00);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & LC_NGP_SC0CR_FERR, LC_NGP_SC0CR_FERR);
}

/* Holds RXD low from one pulse to another, counted from the start bit's first. */
static void dip(lc_ngp_port *ngp, lc_time first, lc_time last) {
    lc_ngp_sense(ngp, first * PULSE + 1, LC_ALL_LINES & ~LC_NGP_RXD);
    lc_ngp_sense(ngp, (last + 1) * PULSE + 1, LC_ALL_LINES);
}

TEST(a_port_alone_takes_the_majority_of_three_samples) {
    for (lc_time low_votes = 1; low_votes <= 2; low_votes++) {
        lc_ngp_port ngp = open_pair().ends[PEER].as.ngp;
        dip(&ngp, 0, 15);
        dip(&ngp, 16 + 7, 16 + 6 + low_votes);
        lc_ngp_tick(&ngp);
        assert_int_equal(lc_ngp_read(&ngp, LC_NGP_SC0BUF), low_votes == 1 ? 0xFF : 0xFE);
    }
}

TEST(a_stuck_rts_holds_the_peer_or_lets_it_overrun_until_it_is_mended) {
    lc_cable cable = open_pair();
    lc_cable_fault(&cable, &(lc_fault){LC_CUT, PEER, .lines = LC_NGP_RTS}, nullptr);
    put(&cable, SENDER, LC_NGP_SC0BUF, 0x5A);
    lc_cable_advance(&cable, (lc_time)10 * BYTE, nullptr);
    assert_int_equal(cable.ends[SENDER].as.port.sent, 0);
    assert_int_equal(get(&cable, SENDER, LC_NGP_DETECT), LC_NGP_DETECT_NO_PEER);
    fault(&cable, LC_MEND, PEER);
    assert_in_range(wait_for_interrupt(&cable, SENDER, LC_TRANSMITTER_INTERRUPTED), 11 * BYTE - BIT,
                    11 * BYTE);

    lc_cable_fault(&cable, &(lc_fault){LC_SHORT, PEER, .lines = LC_NGP_RTS}, nullptr);
    put(&cable, PEER, LC_NGP_RTS_LATCH, LC_NGP_RTS_OFF);
    lc_time before = cable.now;
    assert_int_equal(send(&cable, 0xC3) - before, BYTE);
    pass(&cable, BIT);
    assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS, LC_NGP_SC0CR_OERR);
}

TEST(a_rate_three_percent_off_is_borne_and_one_of_ten_is_not) {
    for (uint32_t percent = 3; percent <= 10; percent += 7) {
        lc_cable cable = open_pair();
        lc_cable_fault(&cable, &(lc_fault){LC_WRONG_RATE, SENDER, .amount = percent}, nullptr);
        lc_time first = send(&cable, 0x35);
        pass(&cable, BIT);
        assert_int_equal(get(&cable, PEER, LC_NGP_SC0BUF) == 0x35, percent == 3);
        assert_int_equal(get(&cable, PEER, LC_NGP_SC0CR) & ERRORS,
                         percent == 3 ? 0 : LC_NGP_SC0CR_FERR);
        assert_true(first > (lc_time)9 * BIT * (100 + percent) / 100 - PULSE);
    }
}

TEST(a_glitch_is_no_start_bit) {
    lc_ngp_port ngp = open_pair().ends[PEER].as.ngp;
    dip(&ngp, 0, 7);
    lc_ngp_tick(&ngp);
    assert_int_equal(ngp.port.received, 0);
    assert_int_equal(ngp.port.due, LC_NEVER);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_crosses_both_ways_at_once),
        cmocka_unit_test(the_interrupts_come_as_the_stop_bit_begins_and_in_its_middle),
        cmocka_unit_test(the_frame_time_follows_the_divider_the_mode_and_the_gear),
        cmocka_unit_test(a_stopped_prescaler_freezes_the_byte_where_it_is),
        cmocka_unit_test(sc0buf_never_reads_back_what_was_sent),
        cmocka_unit_test(a_byte_waits_until_the_peer_lowers_its_rts),
        cmocka_unit_test(our_own_rts_stops_neither_our_sending_nor_our_receiving),
        cmocka_unit_test(cts_rising_mid_byte_lets_the_byte_finish_and_holds_the_next),
        cmocka_unit_test(the_detect_bit_is_the_peers_rts_and_no_write_changes_it),
        cmocka_unit_test(without_rxe_nothing_is_received),
        cmocka_unit_test(the_registers_read_back_as_measured),
        cmocka_unit_test(seven_bit_frames_drop_the_top_bit_or_put_parity_there),
        cmocka_unit_test(the_ninth_bit_goes_from_tb8_to_rb8_and_wakes_a_sleeping_receiver),
        cmocka_unit_test(
            odd_against_even_parity_is_an_error_that_a_read_clears_and_a_peek_does_not),
        cmocka_unit_test(an_unread_byte_is_kept_and_the_next_is_an_overrun),
        cmocka_unit_test(a_slower_sender_gives_a_framing_error),
        cmocka_unit_test(a_pulled_plug_turns_the_rest_of_the_byte_to_ones_and_breaks_its_parity),
        cmocka_unit_test(plugging_in_mid_stream_gives_a_framing_error),
        cmocka_unit_test(a_port_alone_takes_the_majority_of_three_samples),
        cmocka_unit_test(a_stuck_rts_holds_the_peer_or_lets_it_overrun_until_it_is_mended),
        cmocka_unit_test(a_rate_three_percent_off_is_borne_and_one_of_ten_is_not),
        cmocka_unit_test(a_glitch_is_no_start_bit),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
