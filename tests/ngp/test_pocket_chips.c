/* The interrupt controller, the timers and the other small blocks. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>

enum { LINE = 515, FRAME = 199 * LINE };

/* The time between the second and third interrupts. V-blank is kept out of the way. */
static uint64_t period_of(const char *vector, const char *start) {
    return pocket_ticks("set_vector %s, on; ld (INTE45), 0; %s; ei; halt; halt; halt; di; finish;"
                        "on: mark; reti",
                        vector, start);
}

#define START_TIMERS "; ld (INTET10), 0x33; ld (INTET32), 0x33; ld (TRUN), 0x80 | "

TEST(v_blank_comes_once_in_199_lines) {
    assert_int_equal(period_of("VBLANK_VECTOR", "ld (INTE45), 4"), FRAME);
    assert_int_equal(pocket_result("set_vector VBLANK_VECTOR, on; ei; halt; di; finish;"
                                   "on: ld xwa, 0; ld a, (RAS_V); ld w, (0x8010); reti"),
                     0x4000 | 153);
}

TEST(each_timer_counts_the_tap_that_its_mode_names) {
    static const unsigned low_taps[] = {0, 128, 512, 2048};
    static const unsigned high_taps[] = {0, 128, 2048, 32768};
    for (unsigned tap = 1; tap < 4; tap++) {
        char *low = format_text("ld (TREG2), 9; ld (T23MOD), %u" START_TIMERS "4", tap);
        char *high = format_text("ld (TREG1), 7; ld (T01MOD), %u" START_TIMERS "2", tap << 2);
        assert_int_equal(period_of("TIMER_VECTORS + 8", low), 9 * low_taps[tap]);
        assert_int_equal(period_of("TIMER_VECTORS + 4", high), 7 * high_taps[tap]);
        free(low);
        free(high);
    }
}

TEST(timers_wrap_at_256_and_join_into_pairs) {
    assert_int_equal(period_of("TIMER_VECTORS", "ld (TREG0), 0; ld (T01MOD), 1" START_TIMERS "1"),
                     256 * 128);
    assert_int_equal(period_of("TIMER_VECTORS + 4",
                               "ldw (TREG0), 0x0305; ld (T01MOD), 1" START_TIMERS
                               "3; ld (INTET10), 0x30"),
                     3 * 5 * 128);
    assert_int_equal(
        period_of("TIMER_VECTORS + 4", "ldw (TREG0), 0x0305; ld (T01MOD), 0x41" START_TIMERS "3"),
        0x305 * 128);
}

TEST(timer_0_can_count_the_152_h_ints_of_a_frame) {
    assert_int_equal(period_of("TIMER_VECTORS",
                               "ld (TREG0), 4; ld (T01MOD), 0; wait_for_line 10" START_TIMERS "1"),
                     4 * LINE);
    assert_int_equal(period_of("TIMER_VECTORS", "ld (TREG0), 152; ld (T01MOD), 0" START_TIMERS "1"),
                     FRAME);
}

TEST(a_wide_timer_can_be_captured_and_cleared_by_its_second_register) {
    static const char count[] =
        "ldw (TREG5), %d; ld (T4MOD), 0x26; wait_for_line 20; ld (TRUN), 0x90;"
        "wait_for_line 120; ld (T4MOD), 6; ld xwa, 0; ld wa, (CAP1)";
    assert_in_range(pocket_result(count, 1000), 100, 101);
    assert_in_range(pocket_result(count, 30), 10, 11);
}

#define TWO_REQUESTS                                                                               \
    "macro note n; sll 4, xix; add xix, n; endm; ld xix, 0; set_vector TIMER_VECTORS, first;"      \
    "set_vector TIMER_VECTORS + 4, second; ldw (TREG0), 0x0101; ld (T01MOD), 5;"                   \
    "ld (TRUN), 0x83; wait_for_line 100; ld (TRUN), 0x80; ld (INTET10), %d; ei %d; nop;"           \
    "ld xwa, xix; finish; first: note 1; reti; second: note 2; reti"

TEST(the_higher_level_goes_first_and_then_the_lower_vector) {
    assert_int_equal(pocket_result(TWO_REQUESTS, 0xBA, 0), 0x21);
    assert_int_equal(pocket_result(TWO_REQUESTS, 0xAA, 0), 0x12);
}

TEST(a_request_waits_below_the_mask_and_is_withdrawn_by_a_zero) {
    assert_int_equal(pocket_result(TWO_REQUESTS, 0xBA, 3), 0x2);
    assert_int_equal(pocket_result(TWO_REQUESTS, 0x3A, 0), 0x1);
    assert_int_equal(pocket_result(TWO_REQUESTS, 0xF8, 0), 0);
}

TEST(an_interrupt_can_break_into_a_block_copy_which_then_goes_on) {
    assert_int_equal(
        pocket_result("set_vector TIMER_VECTORS, on; ld (TREG0), 9; ld (T01MOD), 1" START_TIMERS
                      "1; ld (scratch), 7; ld xhl, scratch;"
                      "ld xde, scratch + 1; ld bc, 1000; ei; ldir; di; ld xwa, 0;"
                      "ld a, (scratch + 1000); cp (variable), 9; scc ugt, w; finish;"
                      "on: inc (variable); reti"),
        0x107);
}

static uint32_t after_dma(int mode, const char *source, const char *target) {
    return pocket_result("ld xwa, 0x04030201; ld (scratch), xwa; ld xwa, %s; ldc dmas1, xwa;"
                         "ld xwa, %s; ldc dmad1, xwa; ld wa, 2; ldc dmac1, wa; ld a, %d;"
                         "ldc dmam1, a; ld (DMA0V + 1), 0x10; ld (INTETC01), 0x30; ld (INTE45), 0;"
                         "set_vector DMA_VECTORS + 4, done; ld (T01MOD), 1; ld (TRUN), 0x81; ei;"
                         "halt; done: ld xwa, (variable); add a, (DMA0V + 1)",
                         source, target, mode);
}

TEST(micro_dma_moves_one_item_a_request_and_interrupts_after_the_last) {
    assert_int_equal(after_dma(0x00, "scratch", "variable"), 0x0101);
    assert_int_equal(after_dma(0x01, "scratch", "variable"), 0x02010201);
    assert_int_equal(after_dma(0x04, "scratch", "variable + 3"), 0x01010000);
    assert_int_equal(after_dma(0x09, "scratch", "variable"), 0x0403);
    assert_int_equal(after_dma(0x0C, "scratch + 3", "variable"), 0x03);
    assert_int_equal(after_dma(0x12, "scratch", "variable"), 0x04030201);
}

TEST(the_converter_is_busy_for_a_while_and_then_finds_a_full_battery) {
    assert_int_equal(
        pocket_result("wait_for_line 9; ld (ADMOD), 4; ld c, (ADMOD); wait_for_line 11;"
                      "ld b, (ADMOD); ld wa, (ADREG0); and wa, 0xFFC0; ld qwa, bc"),
        0x8040FFC0);
}

TEST(the_watchdog_is_reported_only_if_nothing_clears_it) {
    pocket_build("hung.ngp", "jp 0x200100; org 0x200100; hung: jr hung");
    pocket_build("fed.ngp", "ei; idle: jr idle");
    assert_string_equal(shell("linkcable run hung.ngp fed.ngp --frames 40")->errors, "");
    assert_string_equal(shell("linkcable run hung.ngp fed.ngp --frames 99")->errors,
                        "linkcable: player 1: the watchdog ran out at 200100\n");
}

static void check_second_after(const char *date, const char *expected) {
    uint8_t found[7];
    struct session *session = session_open("clock.ngp --date %s", date);
    pocket_finish(session, 0);
    rig_peek(session->rig, 0, POCKET_VARIABLE, found, sizeof found);
    assert_memory_equal(found, expected, sizeof found);
    session_close(session);
}

/* The last byte has the years since a leap year, and the weekday. */
TEST(the_clock_carries_through_months_leap_days_and_years) {
    pocket_build("clock.ngp", "wait_frames 70; ld xhl3, variable; system_call VECT_RTCGET");
    check_second_after("2024-02-28T23:59:59", "\x24\x02\x29\0\0\0\x04");
    check_second_after("2023-02-28T23:59:59", "\x23\x03\x01\0\0\0\x33");
    check_second_after("2023-12-31T23:59:59", "\x24\x01\x01\0\0\0\x01");
    check_second_after("2023-06-15T09:19:09", "\x23\x06\x15\x09\x19\x10\x34");
}

TEST(the_ports_read_as_on_a_console) {
    assert_int_equal(
        pocket_result("ld (0xB1), 0; ld a, (0xB1); ld w, (0xB3); ld qa, 0; ld c, (0xB6);"
                      "ld b, (0xBC); ld qwa, bc"),
        0xFE050407);
    assert_int_equal(pocket_result("ld xwa, 0; ld (MAILBOX), 0xFF; ld a, (MAILBOX)"), 0xFF);
}

TEST(each_button_has_its_bit_and_start_is_option) {
    static const char *const buttons[] = {"up", "down", "left",   "right",
                                          "a",  "b",    "option", "start"};
    pocket_build("pad.ngp", "ei; halt; ld xwa, 0; ld a, (BUTTONS); ld w, (SYSTEM_BUTTONS)");
    for (unsigned i = 0; i < COUNT_OF(buttons); i++) {
        struct session *session = session_open("pad.ngp --press 0:2:%s", buttons[i]);
        assert_int_equal(pocket_finish(session, 1), 0x101 << (i < 6 ? i : 6));
        assert_int_equal(pocket_finish(session, 0), 0);
        session_close(session);
    }
}

#define WITH_Z80(bytes)                                                                            \
    "jr go; code: db " bytes "; go: ld xhl, code; ld xde, SHARED_RAM; ld bc, go - code; ldir;"     \
    "ld (MAILBOX), 20; ld (Z80_SWITCH), SWITCH_ON; "

TEST(the_z80_answers_through_the_mailbox_and_interrupts_the_main_cpu) {
    /* ld hl, 8000; inc (hl); ld (C000), a; halt */
    assert_int_equal(
        pocket_result("set_vector Z80_VECTOR, on; ld (INTE45), 0x50;" WITH_Z80(
            "0x21, 0, 0x80, 0x34, 0x32, 0, 0xC0, 0x76") "ei; halt;"
                                                        "on: ld xwa, 0; ld a, (MAILBOX)"),
        21);
}

TEST(the_z80_runs_at_half_the_clock_and_stops_when_switched_off) {
    /* inc hl; ld (0100), hl; jr back: 34 of its clocks. */
    uint32_t turns = pocket_result("wait_for_line 9;" WITH_Z80(
        "0x21, 0, 0, 0x23, 0x22, 0, 1, 0x18, 0xFA") "wait_for_line 110; ld (Z80_SWITCH), "
                                                    "SWITCH_OFF; wait_frames 2;"
                                                    "ld xwa, 0; ld wa, (SHARED_RAM + 0x100)");
    assert_in_range(turns, 100 * LINE / 68, 101 * LINE / 68);
}

TEST(timer_3_interrupts_the_z80_on_every_other_match) {
    /* im 1; ld hl, 0100; ld sp, hl; ei; halt. At 38: out (0), a; inc (hl); back to the EI. */
    uint32_t count = pocket_result(
        "ld xwa, 0xC33400D3; ld (SHARED_RAM + 0x38), xwa; ldw (SHARED_RAM + 0x3C), 5;" WITH_Z80(
            "0xED, 0x56, 0x21, 0, 1, 0xF9, 0xFB, 0x76") "ld (TREG3), 10; wait_for_line 9;"
                                                        "ld (TRUN), 0x88; wait_for_line 109; ld "
                                                        "xwa, 0; ld a, (SHARED_RAM + 0x100)");
    assert_int_equal(count, 100 * LINE / (2 * 10 * 128));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(v_blank_comes_once_in_199_lines),
        cmocka_unit_test(each_timer_counts_the_tap_that_its_mode_names),
        cmocka_unit_test(timers_wrap_at_256_and_join_into_pairs),
        cmocka_unit_test(timer_0_can_count_the_152_h_ints_of_a_frame),
        cmocka_unit_test(a_wide_timer_can_be_captured_and_cleared_by_its_second_register),
        cmocka_unit_test(the_higher_level_goes_first_and_then_the_lower_vector),
        cmocka_unit_test(a_request_waits_below_the_mask_and_is_withdrawn_by_a_zero),
        cmocka_unit_test(an_interrupt_can_break_into_a_block_copy_which_then_goes_on),
        cmocka_unit_test(micro_dma_moves_one_item_a_request_and_interrupts_after_the_last),
        cmocka_unit_test(the_converter_is_busy_for_a_while_and_then_finds_a_full_battery),
        cmocka_unit_test(the_watchdog_is_reported_only_if_nothing_clears_it),
        cmocka_unit_test(the_clock_carries_through_months_leap_days_and_years),
        cmocka_unit_test(the_ports_read_as_on_a_console),
        cmocka_unit_test(each_button_has_its_bit_and_start_is_option),
        cmocka_unit_test(the_z80_answers_through_the_mailbox_and_interrupts_the_main_cpu),
        cmocka_unit_test(the_z80_runs_at_half_the_clock_and_stops_when_switched_off),
        cmocka_unit_test(timer_3_interrupts_the_z80_on_every_other_match),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
