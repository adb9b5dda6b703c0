/* Two Pockets on their cable, through the BIOS and at the registers. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>

enum { OK = 0x00, EMPTY = 0x01, OVER = 0xFF };

#define SEND "system_call VECT_COMSENDSTART; "
#define GET "system_call VECT_COMGETDATA; "
/* Queues 1, 2, 3 and so on. */
#define QUEUE(count) "ld c, 0; more: inc c; queue c; cp c, " #count "; jr ne, more; "
/* Leaves the number of bytes in W, and the last in A. */
#define DRAIN                                                                                      \
    "ld xwa, 0; drain: " GET "cp ra3, COM_BUF_OK; jr ne, dry; inc w; ld a, rb3; jr drain; dry: "

struct pair {
    uint32_t first;
    uint32_t second;
};

static struct pair run_pair(const char *options, const lc_observer *observer, const char *first,
                            const char *second) {
    pocket_build("first.ngp", "%s", first);
    pocket_build("second.ngp", "%s", second);
    struct session *session = session_open("first.ngp second.ngp %s", options);
    rig_observe(session->rig, observer);
    struct pair results = {pocket_finish(session, 0), pocket_finish(session, 1)};
    session_close(session);
    return results;
}

static struct pair exchange(const char *first, const char *second) {
    return run_pair("", nullptr, first, second);
}

TEST(two_different_roms_exchange_bytes_both_ways_at_any_phase) {
    static const char *const phases[] = {"--phase 0", "--phase 1601", "--phase 51000",
                                         "--phase 250000"};
    for (size_t i = 0; i < COUNT_OF(phases); i++) {
        struct pair got =
            run_pair(phases[i], nullptr, "open_link;" QUEUE(40) SEND "wait_frames 6;" DRAIN,
                     "open_link;" QUEUE(9) SEND "wait_frames 6;" DRAIN);
        assert_int_equal(got.first, 0x0909);
        assert_int_equal(got.second, 0x2828);
    }
}

TEST(opening_the_port_leaves_the_registers_as_on_a_console) {
    static const char show[] = "ld xwa, (SC0BUF); ld a, (INTES0); and a, 0x77";
    assert_int_equal(pocket_result("system_call VECT_COMINIT; %s", show), 0x45490066);
    assert_int_equal(pocket_result("open_link; %s", show), 0x45690066);
}

TEST(the_link_calls_lie_where_a_consoles_do) {
    static const uint32_t addresses[] = {0x2BBD, 0x2C0C, 0x2C44, 0x2C86, 0x2CB4, 0x2D27,
                                         0x2D33, 0x2D3A, 0x2D4E, 0x2D6C, 0x2D85};
    struct session *session = session_open("demo.ngp");
    session_run(session, 1, 0);
    for (uint32_t i = 0; i < COUNT_OF(addresses); i++) {
        assert_int_equal(session_peek(session, 0, 0xFFFE40 + 4 * i, 4), 0xFF0000 + addresses[i]);
    }
    session_close(session);
}

TEST(a_full_ring_answers_ff_and_an_empty_one_01) {
    assert_int_equal(
        pocket_result("open_link;" QUEUE(64) "ld xwa, 0; ld a, ra3; queue 0; ld w, ra3"),
        OVER << 8 | OK);
    assert_int_equal(pocket_result("open_link;" GET "ld xwa, 0; ld a, ra3"), EMPTY);
}

TEST(the_status_words_and_the_counts_in_ram_agree_with_the_rings) {
    struct pair got =
        exchange("open_link;" QUEUE(5) "system_call VECT_COMSENDSTATUS; ld wa, rwa3;"
                                       "ld c, (SEND_COUNT); ld b, (0x6C84); ld qwa, bc;" SEND,
                 "open_link; wait_frames 2; system_call VECT_COMRECIVESTATUS;"
                 "ld wa, rwa3; ld c, (RECEIVE_COUNT); ld b, (0x6CC3); ld qwa, bc");
    assert_int_equal(got.first, 0x05050005);
    assert_int_equal(got.second, 0x04050005);
}

TEST(block_calls_move_the_pointer_and_return_what_is_left) {
    struct pair got = exchange(
        "open_link; ld xhl3, CARTRIDGE; ld rb3, 70; system_call VECT_COMCREATEBUFDATA;"
        "ld xwa, 0; ld a, rl3; ld w, rb3;" SEND,
        "open_link; wait_frames 4; ld xhl3, scratch; ld rb3, 80; system_call VECT_COMGETBUFDATA;"
        "ld wa, (scratch + 1); ld qwa, wa; ld a, rl3; ld w, rb3");
    assert_int_equal(got.first, 6 << 8 | 64);
    assert_int_equal(got.second, 'I' << 24 | 'L' << 16 | 16 << 8 | 64);
}

TEST(a_second_send_start_does_not_trample_the_byte_under_way) {
    assert_int_equal(exchange("open_link; wait_frames 1;" QUEUE(20) "rept 9;" SEND "endr",
                              "open_link; wait_frames 4;" DRAIN)
                         .second,
                     0x1414);
}

TEST(rts_off_holds_the_peer_back_and_loses_nothing) {
    struct pair got = exchange("open_link; wait_frames 1;" QUEUE(9) SEND,
                               "open_link; system_call VECT_COMOFFRTS; wait_frames 4;"
                               "ld (variable), (RECEIVE_COUNT); system_call VECT_COMONRTS;"
                               "wait_frames 2;" DRAIN "ld c, (variable); ld qa, c");
    assert_int_equal(got.second, 0x0909);
}

TEST(a_receiver_that_reads_late_stops_the_sender_before_its_ring_overflows) {
    struct pair got = exchange(
        "open_link; ld c, 1; more: queue c; cp ra3, COM_BUF_OK; jr ne, more;" SEND
        "inc c; cp c, 121; jrl ne, more",
        "open_link; wait_frames 9; system_call VECT_COMRECIVESTATUS; ld de, rwa3; ld c, 0;"
        "next:" GET "cp ra3, COM_BUF_OK; jr ne, next; inc c; cp c, rb3; jr ne, wrong; cp c, 120;"
        "jr ne, next; wrong: ld xwa, 0; ld a, c; ld w, d");
    assert_int_equal(got.second, 120);
}

TEST(rts_off_leaves_only_the_ports_interrupts_unmasked) {
    assert_int_equal(
        pocket_result("open_link; ld xix, (SYSTEM_CALLS + 4 * VECT_COMOFFRTS); call xix;"
                      "ld xwa, 0; push sr; pop wa; and w, 0x70; ld a, (LINK_RTS)"),
        0x6001);
}

TEST(the_detect_bit_waits_for_the_peer_to_open_its_port_and_follows_the_plug) {
    static const char watch[] = "open_link; ld xwa, 0; rept 4; wait_frames 3; sll 8, xwa;"
                                "ld (LINK_STATUS), 0xFF; ld a, (LINK_STATUS); endr";
    static const char late[] = "wait_frames 4; open_link";
    assert_int_equal(run_pair("--fault 7:unplug,10:plug", nullptr, watch, late).first, 0x07030703);
    assert_int_equal(run_pair("--cable none", nullptr, watch, late).first, 0x07070707);
}

TEST(a_games_own_handlers_get_6fe4_for_receiving_and_6fe8_for_sending) {
    static const char own[] =
        "open_link; set_vector 0x6FE4, got; set_vector 0x6FE8, sent; wait_frames 1;"
        "%s; wait_frames 2; ld xwa, (variable); finish;"
        "got: ld (variable), (SC0BUF); ld (variable + 1), (SC0BUF); reti;"
        "sent: inc (variable + 2); ld (variable + 3), (SC0BUF); reti";
    char *sender = format_text(own, "ld (SC0BUF), 0x42");
    char *receiver = format_text(own, "nop");
    struct pair got = exchange(sender, receiver);
    assert_int_equal(got.first, 0x00010000);
    assert_int_equal(got.second, 0x00004242);
    free(sender);
    free(receiver);
}

TEST(cominit_installs_its_handlers_and_old_ones_put_back_let_one_byte_out) {
    static const char listener[] = "open_link; wait_frames 3;" DRAIN;
    assert_int_equal(
        exchange("ld xwa, 0; ld (SEND_VECTOR), xwa; open_link;" QUEUE(9) SEND, listener).second,
        0x0909);
    assert_int_equal(
        exchange("ld xiz, (SEND_VECTOR); open_link; ld (SEND_VECTOR), xiz;" QUEUE(9) SEND, listener)
            .second,
        0x0101);
}

TEST(a_wrong_rate_shows_as_a_framing_error_until_the_status_is_read) {
    struct pair got =
        exchange("open_link; ld (BR0CR), 0x15; wait_frames 1; queue 0;" SEND,
                 "open_link; wait_frames 3; ld xwa, 0; system_call VECT_COMRECIVESTATUS;"
                 "ld w, rw3; system_call VECT_COMRECIVESTATUS; ld a, rw3");
    assert_int_equal(got.second, 0x0200);
}

struct arrivals {
    lc_time last;
    lc_time shortest_gap;
    lc_time longest_gap;
};

static void note_arrival(void *context, const lc_event *event) {
    struct arrivals *self = context;
    if (event->kind == LC_EVENT_INTERRUPT && event->end == 1) {
        lc_time gap = event->time - self->last;
        self->shortest_gap = self->last && gap < self->shortest_gap ? gap : self->shortest_gap;
        self->longest_gap = self->last && gap > self->longest_gap ? gap : self->longest_gap;
        self->last = event->time;
    }
}

static void check_byte_time(const char *setting, lc_time ticks) {
    struct arrivals arrivals = {.shortest_gap = LC_NEVER};
    char *sender = format_text("open_link; %s; wait_frames 1;" QUEUE(50) SEND, setting);
    char *receiver = format_text("open_link; %s; wait_frames 12;" DRAIN, setting);
    assert_int_equal(run_pair("", &(lc_observer){note_arrival, &arrivals}, sender, receiver).second,
                     0x3232);
    assert_int_equal(arrivals.shortest_gap, ticks);
    assert_int_equal(arrivals.longest_gap, ticks);
    free(sender);
    free(receiver);
}

TEST(bytes_follow_each_other_at_3200_cycles_or_as_the_divider_and_the_gear_say) {
    check_byte_time("nop", 3200);
    check_byte_time("ld (BR0CR), 0x15", 12800);
    check_byte_time("ld (CLOCK_GEAR), 1", 6400);
}

/* A timer counts 128 cycles at a time, so 32 bytes should take 800 counts. */
TEST(a_program_that_times_its_own_bytes_finds_3200_cycles_too) {
    assert_int_equal(
        exchange("open_link; wait_frames 1;" QUEUE(40) SEND,
                 "open_link; ld (INTE45), 0; ld (T4MOD), 0x21; set 4, (TRUN);"
                 "set_vector RECEIVE_VECTOR, got; ld xhl, scratch; rept 33; halt; endr;"
                 "ld xwa, 0; ld wa, (scratch + 64); sub wa, (scratch); finish;"
                 "got: ld (T4MOD), 1; ld c, (SC0BUF); ldw (xhl+), (CAP1); reti")
            .second,
        32 * 3200 / 128);
}

static uint32_t in_128_frames(const char *first, const char *second, int br0cr) {
    static const char form[] = "RATE equ %d; JOB equ %s; include \"throughput_ngp.s\"";
    char *programs[] = {format_text(form, br0cr, first), format_text(form, br0cr, second)};
    uint32_t count = exchange(programs[0], programs[1]).second;
    free(programs[0]);
    free(programs[1]);
    return count;
}

static uint32_t beside_consoles(const char *what, uint32_t found, uint32_t on_consoles) {
    print_message("%s: %u, and %u on consoles\n", what, found, on_consoles);
    return 1000 * found / on_consoles;
}

TEST(throughput_one_way_is_within_six_percent_of_what_others_measured) {
    assert_in_range(beside_consoles("19,200", in_128_frames("STREAM", "LISTEN", 0x05), 3875), 940,
                    1060);
    assert_in_range(beside_consoles("4,800", in_128_frames("STREAM", "LISTEN", 0x15), 983), 940,
                    1060);
}

/* Our program keeps the wire full, and the one on the consoles did not. */
TEST(sending_both_ways_at_once_costs_nothing_and_a_round_trip_costs_two_bytes_and_more) {
    uint32_t both_ways = in_128_frames("STREAM", "STREAM", 0x05);
    uint32_t round_trips = in_128_frames("ECHO", "PING", 0x05);
    beside_consoles("both ways", both_ways, 3818);
    beside_consoles("round trips", round_trips, 1218);
    assert_int_equal(both_ways, in_128_frames("STREAM", "LISTEN", 0x05));
    assert_in_range(round_trips, both_ways / 4, both_ways / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_different_roms_exchange_bytes_both_ways_at_any_phase),
        cmocka_unit_test(opening_the_port_leaves_the_registers_as_on_a_console),
        cmocka_unit_test(the_link_calls_lie_where_a_consoles_do),
        cmocka_unit_test(a_full_ring_answers_ff_and_an_empty_one_01),
        cmocka_unit_test(the_status_words_and_the_counts_in_ram_agree_with_the_rings),
        cmocka_unit_test(block_calls_move_the_pointer_and_return_what_is_left),
        cmocka_unit_test(a_second_send_start_does_not_trample_the_byte_under_way),
        cmocka_unit_test(rts_off_holds_the_peer_back_and_loses_nothing),
        cmocka_unit_test(a_receiver_that_reads_late_stops_the_sender_before_its_ring_overflows),
        cmocka_unit_test(rts_off_leaves_only_the_ports_interrupts_unmasked),
        cmocka_unit_test(the_detect_bit_waits_for_the_peer_to_open_its_port_and_follows_the_plug),
        cmocka_unit_test(a_games_own_handlers_get_6fe4_for_receiving_and_6fe8_for_sending),
        cmocka_unit_test(cominit_installs_its_handlers_and_old_ones_put_back_let_one_byte_out),
        cmocka_unit_test(a_wrong_rate_shows_as_a_framing_error_until_the_status_is_read),
        cmocka_unit_test(bytes_follow_each_other_at_3200_cycles_or_as_the_divider_and_the_gear_say),
        cmocka_unit_test(a_program_that_times_its_own_bytes_finds_3200_cycles_too),
        cmocka_unit_test(throughput_one_way_is_within_six_percent_of_what_others_measured),
        cmocka_unit_test(
            sending_both_ways_at_once_costs_nothing_and_a_round_trip_costs_two_bytes_and_more),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
