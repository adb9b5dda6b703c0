/* The lower layer of each driver, on emulated consoles. */
#include "kit/roms/port.h"
#include "kit/table.h"
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include "lk_gb.h"
#include "lk_gba.h"
#include "lk_ngp.h"

static struct port_report report_of(struct session *session, int player) {
    struct port_report report;
    rig_peek(session->rig, player, rig_type(session->rig) == &game_boy ? GB_REPORT : GBA_REPORT,
             (uint8_t *)&report, sizeof report);
    return report;
}

TEST(every_game_boy_byte_crosses_both_ways_ff_included) {
    struct session *session = session_open("port.gb --press 0:2:a");
    session_run(session, 300, 0);
    for (int player = 0; player < 2; player++) {
        struct port_report report = report_of(session, player);
        assert_in_range(report.results[LK_GB_COMPLETE], 295, 300);
        assert_int_equal(report.results[LK_GB_TIMED_OUT], 0);
        assert_int_equal(report.all_ones, 2);
        assert_int_equal(report.out_of_order, 0);
    }
    session_close(session);
}

TEST(with_no_cable_a_clocked_byte_completes_and_a_listener_times_out) {
    struct session *session = session_open("port.gb --cable none --press 0:2:a");
    session_run(session, PORT_TICKS - 1, 0);
    assert_int_equal(report_of(session, 0).results[LK_GB_TIMED_OUT], 0);
    session_run(session, PORT_TICKS + 4, 0);
    assert_int_equal(report_of(session, 0).results[LK_GB_TIMED_OUT], 2);
    assert_int_equal(report_of(session, 0).results[LK_GB_COMPLETE], 0);
    assert_int_equal(report_of(session, 1).all_ones, report_of(session, 1).results[LK_GB_COMPLETE]);
    assert_true(report_of(session, 1).all_ones > PORT_TICKS);
    session_close(session);
}

/* Times from a transfer's end to the next start, and to the listener being ready for it. */
struct gaps {
    lc_time ended_at;
    lc_time shortest_gap;
    lc_time slowest_answer;
    int count;
};

static void note_gap(struct gaps *gaps, lc_time time) {
    if (gaps->ended_at && time - gaps->ended_at < gaps->shortest_gap) {
        gaps->shortest_gap = time - gaps->ended_at;
    }
    gaps->count++;
}

static void watch_game_boys(void *context, const lc_event *event) {
    struct gaps *gaps = context;
    if (event->kind == LC_EVENT_COMPLETED) {
        gaps->ended_at = event->time;
    } else if (event->kind != LC_EVENT_WRITE || event->subject != LC_GB_SC || !gaps->ended_at) {
        return;
    } else if (event->value & LC_GB_SC_INTERNAL_CLOCK) {
        note_gap(gaps, event->time);
    } else if (event->time - gaps->ended_at > gaps->slowest_answer) {
        gaps->slowest_answer = event->time - gaps->ended_at;
    }
}

TEST(the_game_boys_gap_outlasts_the_followers_slowest_answer) {
    lc_time shortest_gap = LC_NEVER;
    lc_time slowest_answer = 0;
    for (int i = 0; i < sweep_of(2); i++) {
        struct gaps gaps = {.shortest_gap = LC_NEVER};
        struct session *session =
            session_open("demo.gb --phase %d --press 70:1:start", 20000 + 2531 * i % 70224);
        session_run(session, 70, 0);
        rig_observe(session->rig, &(lc_observer){watch_game_boys, &gaps});
        for (int frame = 0; frame < 100; frame++) {
            session_run(session, 1, 0);
        }
        assert_in_range(gaps.count, 1300, 1307);
        shortest_gap = gaps.shortest_gap < shortest_gap ? gaps.shortest_gap : shortest_gap;
        slowest_answer =
            gaps.slowest_answer > slowest_answer ? gaps.slowest_answer : slowest_answer;
        session_close(session);
    }
    print_message("gap %d, answer %d clocks\n", (int)shortest_gap / 2, (int)slowest_answer / 2);
    assert_true(shortest_gap > slowest_answer);
}

static struct session *open_advances(int setting, const char *options) {
    copy_rom("port.gba", "rounds.gba", setting);
    return session_open("rounds.gba %s", options);
}

TEST(every_advance_gets_every_round_once_by_interrupt_or_by_polling) {
    static const int settings[] = {ROUND_A_FRAME, POLL_SLOWLY};
    static const char *const parties[] = {"--players 2", "--players 3", "--players 4 --phase 999"};
    for (int i = 0; i < 6; i++) {
        struct session *session = open_advances(settings[i % 2], parties[i / 2]);
        session_run(session, 10, 0);
        for (int player = 0; player < rig_players(session->rig); player++) {
            struct port_report report = report_of(session, player);
            assert_in_range(report.results[LK_GBA_ACCEPTED], 8, 10);
            assert_int_equal(report.results[LK_GBA_FINISHED], report.results[LK_GBA_ACCEPTED]);
            assert_int_equal(report.out_of_order, 0);
            assert_int_equal(report.all_ones, 1);
            assert_int_equal(report.id, player);
            assert_int_equal(report.last[rig_players(session->rig) - 1], report.last[0]);
        }
        session_close(session);
    }
}

TEST(a_lone_advance_times_out_and_reports_no_hardware_error) {
    struct session *session = open_advances(ROUND_A_FRAME, "--players 1");
    session_run(session, 2 * PORT_TICKS + 2, 0);
    assert_int_equal(report_of(session, 0).results[LK_GBA_TIMED_OUT], 2);
    assert_int_equal(report_of(session, 0).results[LK_GBA_FINISHED], 0);
    assert_int_equal(report_of(session, 0).results[LK_GBA_HARDWARE_ERROR], 0);
    session_close(session);
}

TEST(no_round_starts_until_every_advance_is_in_multiplayer_mode) {
    struct session *session = session_open("port.gba probe.gba");
    session_run(session, 20, 0);
    assert_int_equal(rig_cable(session->rig)->ends[0].as.port.sent, 0);
    session_close(session);
}

TEST(an_advance_past_a_break_in_the_chain_gets_errors_and_no_words) {
    struct session *session = open_advances(ROUND_A_FRAME, "--players 3 --fault 0:unplug:2");
    session_run(session, 20, 0);
    struct port_report report = report_of(session, 2);
    assert_in_range(report.results[LK_GBA_HARDWARE_ERROR], 18, 20);
    assert_int_equal(report.results[LK_GBA_ACCEPTED], 0);
    assert_int_equal(report.last[0], 0);
    session_close(session);
}

static void watch_parent(void *context, const lc_event *event) {
    struct gaps *gaps = context;
    if (event->end == 0 && event->kind == LC_EVENT_COMPLETED) {
        gaps->ended_at = event->time;
    } else if (event->end == 0 && event->kind == LC_EVENT_WRITE &&
               event->subject == LC_GBA_SIOCNT && (event->value & LC_GBA_SIOCNT_BUSY)) {
        note_gap(gaps, event->time);
    }
}

TEST(however_fast_the_ticks_come_a_parent_keeps_the_margin) {
    struct gaps gaps = {.shortest_gap = LC_NEVER};
    struct session *session = open_advances(POLL, "");
    rig_observe(session->rig, &(lc_observer){watch_parent, &gaps});
    session_run(session, 10, 0);
    assert_true(gaps.count > 200);
    assert_true(gaps.shortest_gap > 1232);
    session_close(session);
}

/* The Pocket's calls, made as Toshiba's compiler makes them. */
#define WITH_CALLS "jrl begin; include \"ngp/com.s\"; begin: ei; calr _lk_com_init; "
#define OPEN WITH_CALLS "calr _lk_com_recv_start; "
#define CREATE(byte) "pushw " #byte "; calr _lk_com_create_data; inc 2, xsp; "
#define GET "lda xwa, variable; push xwa; calr _lk_com_get_data; inc 4, xsp; "
#define BLOCK(call, bytes, count)                                                                  \
    "pushw " #count "; lda xwa, " #bytes "; push xwa; calr _lk_com_" #call "_block; inc 6, xsp; "
#define SEND "calr _lk_com_send_start; "
#define RESULT(part) "ld xwa, 0; ld wa, hl; and wa, " #part "; "

static uint32_t second_pockets_result(const char *first, const char *second) {
    pocket_build("first.ngp", "%s", first);
    pocket_build("second.ngp", "%s", second);
    struct session *session = session_open("first.ngp second.ngp");
    uint32_t result = pocket_finish(session, 1);
    session_close(session);
    return result;
}

TEST(the_pockets_byte_calls_carry_bytes_and_report_each_ring) {
    const char *sender = OPEN "wait_frames 1;" CREATE(0x1255) CREATE(0x77) SEND;
    assert_int_equal(second_pockets_result(sender, OPEN "wait_frames 3;" GET GET
                                                        "ld h, (variable);" RESULT(0xFFFF)),
                     0x7700 | LK_COM_BUF_OK);
    assert_int_equal(second_pockets_result(
                         sender, OPEN "wait_frames 3; calr _lk_com_recv_status;" RESULT(0xFFFF)),
                     2);
    assert_int_equal(pocket_result(OPEN "ld (variable), 9;" GET "ld h, (variable);" RESULT(0xFFFF)),
                     0x0900 | LK_COM_BUF_EMPTY);
    assert_int_equal(pocket_result(OPEN CREATE(1) RESULT(0xFF)), LK_COM_BUF_OK);
    assert_int_equal(pocket_result(OPEN BLOCK(send, CARTRIDGE, 64) CREATE(1) RESULT(0xFF)),
                     LK_COM_BUF_OVER);
    assert_int_equal(pocket_result(OPEN CREATE(1) "calr _lk_com_send_status;" RESULT(0xFFFF)), 1);
}

TEST(the_pockets_block_calls_return_what_is_left) {
    assert_int_equal(pocket_result(OPEN BLOCK(send, CARTRIDGE, 70) RESULT(0xFF)), 6);
    assert_int_equal(
        pocket_result(OPEN BLOCK(send, CARTRIDGE, 0) "ld h, (SEND_COUNT);" RESULT(0xFFFF)), 0);
    assert_int_equal(
        second_pockets_result(
            OPEN "wait_frames 1;" BLOCK(send, CARTRIDGE, 5) SEND,
            OPEN "wait_frames 3;" BLOCK(get, scratch, 8) "ld h, (scratch + 4);" RESULT(0xFFFF)),
        'E' << 8 | 3);
}

TEST(a_pockets_rts_is_its_peers_cable_detect) {
    const char *detect = OPEN "wait_frames 2; calr _lk_com_has_peer;" RESULT(0xFF);
    assert_int_equal(pocket_result("%s", detect), 0);
    assert_int_equal(second_pockets_result(WITH_CALLS "calr _lk_com_rts_on", detect), 1);
    assert_int_equal(second_pockets_result(OPEN "calr _lk_com_rts_off", detect), 0);
}

TEST(a_pocket_call_keeps_the_callers_registers_bank_and_mask) {
    assert_int_equal(pocket_result(OPEN
                                   "ld xix, 1; ld xiy, 2; ld xiz, 4; ld xde, xsp; push sr; pop bc;"
                                   "ld (scratch), b; ld (variable), xde; calr _lk_com_rts_off;"
                                   "push sr; pop bc; xor b, (scratch); ld xwa, xsp;"
                                   "sub xwa, (variable); add xwa, xix; add xwa, xiy;"
                                   "add xwa, xiz; ld w, b"),
                     7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_game_boy_byte_crosses_both_ways_ff_included),
        cmocka_unit_test(with_no_cable_a_clocked_byte_completes_and_a_listener_times_out),
        cmocka_unit_test(the_game_boys_gap_outlasts_the_followers_slowest_answer),
        cmocka_unit_test(every_advance_gets_every_round_once_by_interrupt_or_by_polling),
        cmocka_unit_test(a_lone_advance_times_out_and_reports_no_hardware_error),
        cmocka_unit_test(no_round_starts_until_every_advance_is_in_multiplayer_mode),
        cmocka_unit_test(an_advance_past_a_break_in_the_chain_gets_errors_and_no_words),
        cmocka_unit_test(however_fast_the_ticks_come_a_parent_keeps_the_margin),
        cmocka_unit_test(the_pockets_byte_calls_carry_bytes_and_report_each_ring),
        cmocka_unit_test(the_pockets_block_calls_return_what_is_left),
        cmocka_unit_test(a_pockets_rts_is_its_peers_cable_detect),
        cmocka_unit_test(a_pocket_call_keeps_the_callers_registers_bank_and_mask),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
