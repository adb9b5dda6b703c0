/* Our BIOS, less its calls for the link and the flash, and the use of a dump in its place. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>

TEST(a_game_starts_with_the_stack_the_mask_and_the_variables_that_it_expects) {
    assert_int_equal(pocket_result("ld xwa, xsp"), 0x6C00);
    assert_int_equal(pocket_result("push sr; ld xwa, 0; pop wa; ld a, 0"), 0xF800);
    assert_int_equal(pocket_result("ld xwa, (0x6C08)"), 0x54534554); /* the title */
    assert_int_equal(
        pocket_result("ld wa, (BATTERY); ld c, (USER_BOOT); ld b, (LANGUAGE); ld qwa, bc"),
        0x014003FF);
}

TEST(the_header_chooses_the_model_unless_the_user_does) {
    pocket_build("colour.ngp", "ld xwa, 0; ld a, (OS_VERSION); ld w, (COLOUR_MODE)");
    write_file("mono.ngp", read_file("colour.ngp"));
    patch_file("mono.ngp", 0x23, "", 1);
    struct session *session = session_open("colour.ngp mono.ngp");
    struct session *swapped = session_open("colour.ngp mono.ngp --model ngp,ngpc");
    assert_int_equal(pocket_finish(session, 0), 0x1010);
    assert_int_equal(pocket_finish(session, 1), 0);
    assert_int_equal(pocket_finish(swapped, 0), 0);
    assert_int_equal(pocket_finish(swapped, 1), 0x0010);
    session_close(session);
    session_close(swapped);
}

TEST(swi_1_makes_a_call_and_keeps_the_callers_registers) {
    assert_int_equal(
        pocket_result("ld xix, 7; ld xwa, 0x500; ld rb3, 2; ld rc3, 0;"
                      "ld rw3, VECT_CLOCKGEARSET; swi 1; add xwa, xix; add a, (CLOCK_GEAR)"),
        0x509);
}

TEST(a_button_brings_back_full_speed_only_if_the_game_asked) {
    for (unsigned asked = 0; asked < 2; asked++) {
        pocket_build("gear.ngp", "ld rb3, 3; ld rc3, %u; system_call VECT_CLOCKGEARSET; ei", asked);
        struct session *session = session_open("gear.ngp --press 5:1:a");
        session_run(session, 5, 0);
        assert_int_equal(session_peek(session, 0, 0x80, 1), 3);
        session_run(session, 2, 0);
        assert_int_equal(session_peek(session, 0, 0x80, 1), asked ? 0 : 3);
        session_close(session);
    }
}

TEST(each_interrupt_level_is_set_without_touching_its_neighbour) {
    static const uint8_t expected[] = {0x01, 0x24, 0, 0x43, 0x15, 0, 0, 0, 0, 0x32, 0x54};
    uint8_t found[sizeof expected];
    pocket_build("levels.ngp",
                 "ld c, 0; next: ld rc3, c; ld a, c; extz wa; div wa, 5; inc w;"
                 "ld rb3, w; system_call VECT_INTLVSET; inc c; cp c, 11; jr ne, next");
    struct session *session = session_open("levels.ngp");
    pocket_finish(session, 0);
    rig_peek(session->rig, 0, 0x70, found, sizeof found);
    for (size_t i = 0; i < sizeof found; i++) {
        assert_int_equal(found[i] & 0x77, expected[i]);
    }
    session_close(session);
}

TEST(the_font_comes_in_the_ink_and_on_the_paper_asked_for) {
    /* Rows 0 and 3 of the minus sign. */
    static const char rows[] =
        "ld ra3, %d; system_call VECT_SYSFONTSET;"
        "ld wa, (CHARACTERS + 45 * 16); ld qwa, wa; ld wa, (CHARACTERS + 45 * 16 + 6)";
    assert_int_equal(pocket_result(rows, 0x03), 0x00000FC0);
    assert_int_equal(pocket_result(rows, 0x21), 0xAAAAA56A);
}

#define ALARM "ld qc3, 0xFF; ld rb3, 0x07; ld rc3, 0x30; "

TEST(the_alarm_interrupts_a_running_game_at_its_minute) {
    pocket_build("alarm.ngp", "set_vector ALARM_VECTOR, on;" ALARM "system_call VECT_ALARMSET; ei;"
                              "idle: halt; jr idle; on: ld xwa, (RTC_DATE + 2)");
    struct session *session = session_open("alarm.ngp --date 2020-05-06T07:29:58");
    assert_int_equal(pocket_finish(session, 0), 0x00300706);
    session_close(session);
    assert_int_equal(
        pocket_result(ALARM "ld rb3, 0x24; system_call VECT_ALARMSET; ld xwa, 0; ld a, ra3"), 0xFF);
}

TEST(a_game_that_shuts_down_goes_dark_until_its_alarm_starts_it_again) {
    pocket_build("off.ngp", "ld xwa, 0; ld a, (USER_BOOT); bit 7, a; jr nz, woken;" ALARM
                            "system_call VECT_ALARMDOWNSET; system_call VECT_SHUTDOWN; woken:");
    struct session *session = session_open("off.ngp --date 2020-05-06T07:29:58");
    session_run(session, 100, OUTPUT_PICTURE);
    assert_int_equal(rig_picture(session->rig, 0)[80 * 160 + 80] & 0xFFFFFF, 0);
    assert_int_equal(session_peek(session, 0, POCKET_FINISHED, 1), 0);
    assert_int_equal(pocket_finish(session, 0), 0x80);
    assert_null(runner_take_notice(session->runner));
    session_close(session);
}

/* Like a console's, it halts as soon as it has started. Its one call returns 42. */
static void build_dump(void) {
    static const char source[] = "org 0xFF0000\n start: halt\n answer: ld xwa, 42\n ret\n reti\n"
                                 "org 0xFFFE08\n dd answer\n org 0xFFFF00\n dd start\n fill 252\n";
    write_text("dump.s", source);
    assert_int_equal(shell("as900 dump.s -o dump.bin")->status, 0);
}

TEST(a_dump_serves_the_game_in_place_of_our_bios) {
    build_dump();
    pocket_build("ask.ngp", "system_call VECT_RTCGET; ld xwa, xwa3");
    struct session *session = session_open("ask.ngp --bios dump.bin --rollback-test 2");
    assert_int_equal(pocket_finish(session, 0), 42);
    assert_int_equal(pocket_finish(session, 1), 42);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_starts_with_the_stack_the_mask_and_the_variables_that_it_expects),
        cmocka_unit_test(the_header_chooses_the_model_unless_the_user_does),
        cmocka_unit_test(swi_1_makes_a_call_and_keeps_the_callers_registers),
        cmocka_unit_test(a_button_brings_back_full_speed_only_if_the_game_asked),
        cmocka_unit_test(each_interrupt_level_is_set_without_touching_its_neighbour),
        cmocka_unit_test(the_font_comes_in_the_ink_and_on_the_paper_asked_for),
        cmocka_unit_test(the_alarm_interrupts_a_running_game_at_its_minute),
        cmocka_unit_test(a_game_that_shuts_down_goes_dark_until_its_alarm_starts_it_again),
        cmocka_unit_test(a_dump_serves_the_game_in_place_of_our_bios),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
