#include "bare_cable.h"

#include <math.h>

enum { PLAYERS = 4, ACK = LC_FOUR_PLAYER_ACK, START = LC_FOUR_PLAYER_START, ALL = 0xF };

/* One byte on all sockets. */
struct transfer {
    uint8_t received[PLAYERS];
    double start; /* milliseconds */
    double last_rise;
};

static double milliseconds(lc_time ticks) {
    return 1000.0 * (double)ticks / LC_GB_TICKS_PER_SECOND;
}

static void check_near(double found, double expected) {
    assert_true(fabs(found - expected) < 0.002);
}

static lc_cable adapter(void) {
    return cable_with(LC_FOUR_PLAYER, PLAYERS, (lc_port_config){.kind = LC_PORT_GB});
}

/* The players in `senders` send `byte` plus `step` times their number from 0, and others zero. */
static struct transfer exchange(lc_cable *cable, unsigned senders, unsigned byte, unsigned step) {
    struct transfer transfer = {.start = milliseconds(cable->accessory_due)};
    for (int end = 0; end < PLAYERS; end++) {
        put(cable, end, LC_GB_SB, senders & 1U << end ? byte + step * (unsigned)end : 0);
        put(cable, end, LC_GB_SC, LC_GB_SC_START);
    }
    while (lc_cable_take_interrupt(cable, 0) == LC_NEVER) {
        lc_cable_advance(cable, cable->next_event, nullptr);
    }
    for (int end = 0; end < PLAYERS; end++) {
        transfer.received[end] = (uint8_t)get(cable, end, LC_GB_SB);
    }
    transfer.last_rise = milliseconds(cable->now);
    return transfer;
}

/* Returns its last byte. SIZE answers the ping before. */
static struct transfer ping(lc_cable *cable, unsigned senders, unsigned rate, unsigned size) {
    assert_int_equal(exchange(cable, senders, size, 0).received[0], LC_FOUR_PLAYER_PING);
    exchange(cable, senders, ACK, 0);
    exchange(cable, senders, ACK, 0);
    return exchange(cable, senders, rate, 0);
}

static lc_cable transmitting(unsigned starter, unsigned rate, unsigned size) {
    lc_cable cable = adapter();
    ping(&cable, ALL, rate, 0);
    exchange(&cable, ALL, size, 0);
    for (int i = 0; i < 3; i++) {
        assert_true(exchange(&cable, starter, START, 0).received[0] >> 4 & starter);
    }
    for (int i = 0; i < 4; i++) {
        struct transfer transfer = exchange(&cable, starter, i ? 0 : START, 0);
        assert_memory_equal(transfer.received, "\xCC\xCC\xCC\xCC", PLAYERS);
    }
    return cable;
}

TEST(a_ping_is_four_bytes_at_62_khz_and_comes_every_17_ms) {
    lc_cable cable = adapter();
    struct transfer bytes[5];
    for (int i = 0; i < 5; i++) {
        bytes[i] = exchange(&cable, 0, 0, 0);
        check_near(bytes[i].last_rise - bytes[i].start, 7.5 * 0.01595);
        assert_memory_equal(bytes[i].received, i % 4 ? "\1\2\3\4" : "\xFE\xFE\xFE\xFE", PLAYERS);
    }
    for (int i = 1; i < 4; i++) {
        check_near(bytes[i].start - bytes[i - 1].start, 0.128 + 1.42);
    }
    check_near(bytes[4].start - bytes[0].start, 17);
}

TEST(rate_lengthens_the_very_next_ping_and_zero_changes_nothing) {
    lc_cable cable = adapter();
    double first = ping(&cable, ALL, 0x28, 1).start;
    double second = ping(&cable, ALL, 0, 1).start;
    check_near(second - first, 25);
    check_near(ping(&cable, ALL, 0, 1).start - second, 25);
}

TEST(the_status_shows_who_acknowledges_and_keeps_each_sockets_number) {
    lc_cable cable = adapter();
    assert_memory_equal(ping(&cable, 0x6, 0, 1).received, "\x61\x62\x63\x64", PLAYERS);
    assert_memory_equal(ping(&cable, ALL, 0, 1).received, "\xF1\xF2\xF3\xF4", PLAYERS);
    fault(&cable, LC_UNPLUG, 2);
    assert_int_equal(ping(&cable, ALL, 0, 1).received[3], 0xB4);
}

TEST(each_packet_holds_what_everyone_sent_during_the_one_before) {
    for (unsigned size = 1; size <= 4; size++) {
        lc_cable cable = transmitting(1U << (size - 1), 0x10, size);
        for (unsigned packet = 0; packet < 3; packet++) {
            for (unsigned place = 0; place < PLAYERS * size; place++) {
                struct transfer transfer = exchange(&cable, ALL, 0x40 * packet + place, 0x10);
                unsigned sent = 0x40 * (packet - 1) + 1 + place % size + 0x10 * (place / size);
                for (int end = 0; end < PLAYERS; end++) {
                    assert_int_equal(transfer.received[end], packet ? sent : 0);
                }
            }
        }
    }
}

static void check_timing(unsigned rate, unsigned size, double gap, double period) {
    lc_cable cable = transmitting(1, rate, size);
    double first = exchange(&cable, 0, 0, 0).start;
    for (unsigned place = 1; place < PLAYERS * size; place++) {
        check_near((exchange(&cable, 0, 0, 0).start - first) / place, 0.128 + gap);
    }
    assert_true(fabs(exchange(&cable, 0, 0, 0).start - first - period) < 0.01);
}

TEST(rate_sets_the_gap_between_bytes_and_the_least_period) {
    check_timing(0x00, 1, 0.887, 17);
    check_timing(0x28, 4, 0.887 + 2 * 0.106, 25);
    check_timing(0x0F, 2, 0.887, 32);
    check_timing(0xF0, 4, 0.887 + 15 * 0.106, 16 * (0.128 + 0.887 + 15 * 0.106) + 0.36);
}

TEST(three_ff_bring_a_packet_of_ff_and_then_pings_but_two_do_not) {
    lc_cable cable = transmitting(1, 0x10, 2);
    for (unsigned count = 2; count <= 3; count++) {
        for (unsigned place = 0; place < 8; place++) {
            unsigned byte = place >= 1 && place <= count ? LC_FOUR_PLAYER_RESTART : 0;
            assert_int_equal(exchange(&cable, 0x4, byte, 0).received[0] == 0xFF,
                             count == 3 && place / 2 == 2);
        }
    }
    for (int place = 0; place < 8; place++) {
        assert_memory_equal(exchange(&cable, 0, 0, 0).received, "\xFF\xFF\xFF\xFF", PLAYERS);
    }
    assert_int_equal(ping(&cable, 0x1, 0, 1).received[0], 0x11);
}

TEST(the_adapter_stops_without_player_1_and_starts_afresh) {
    lc_cable cable = transmitting(1, 0x10, 1);
    for (int way = 0; way < 2; way++) {
        if (way) {
            lc_cable_power_off(&cable, 0, nullptr);
        } else {
            fault(&cable, LC_UNPLUG, 0);
        }
        lc_cable_take_interrupt(&cable, 1);
        put(&cable, 1, LC_GB_SC, LC_GB_SC_START);
        pass(&cable, LC_GB_TICKS_PER_SECOND);
        assert_int_equal(lc_cable_take_interrupt(&cable, 1), LC_NEVER);
        fault(&cable, LC_PLUG, 0);
        lc_cable_power_on(&cable, 0, &(lc_port_config){.kind = LC_PORT_GB}, nullptr);
        assert_int_equal(ping(&cable, 0x3, 0, 1).received[1], 0x32);
    }
}

TEST(a_listeners_horizon_is_the_end_of_the_next_byte_whatever_the_others_do) {
    lc_cable cable = adapter();
    put(&cable, 3, LC_GB_SC, LC_GB_SC_START);
    lc_time horizon = lc_cable_horizon(&cable, 3, (const lc_time[PLAYERS]){});
    pass(&cable, LC_GB_TICKS_PER_SECOND);
    assert_int_equal(lc_cable_take_interrupt(&cable, 3), horizon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ping_is_four_bytes_at_62_khz_and_comes_every_17_ms),
        cmocka_unit_test(rate_lengthens_the_very_next_ping_and_zero_changes_nothing),
        cmocka_unit_test(the_status_shows_who_acknowledges_and_keeps_each_sockets_number),
        cmocka_unit_test(each_packet_holds_what_everyone_sent_during_the_one_before),
        cmocka_unit_test(rate_sets_the_gap_between_bytes_and_the_least_period),
        cmocka_unit_test(three_ff_bring_a_packet_of_ff_and_then_pings_but_two_do_not),
        cmocka_unit_test(the_adapter_stops_without_player_1_and_starts_afresh),
        cmocka_unit_test(a_listeners_horizon_is_the_end_of_the_next_byte_whatever_the_others_do),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
