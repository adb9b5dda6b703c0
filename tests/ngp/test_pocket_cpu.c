/* The TLCS-900/H. Expected values are worked out from Toshiba's manual. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>

struct example {
    const char *program;
    uint32_t expected;
};

enum { C = 0x01, N = 0x02, V = 0x04, H = 0x10, Z = 0x40, S = 0x80 };

/* Leaves the flags in W, beside the result in A. */
#define FLAGS "; push f; pop w"
#define WITH(flags, a) ((flags) << 8 | (a))

static void check_values(const struct example *examples, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t found = pocket_result("ld xwa, 0; pushb 0; pop f; %s", examples[i].program);
        if (found != examples[i].expected) {
            fail_msg("%s\ngave %X, not %X", examples[i].program, found, examples[i].expected);
        }
    }
}

#define CHECK(how, ...)                                                                            \
    how((const struct example[]){__VA_ARGS__}, COUNT_OF(((struct example[]){__VA_ARGS__})))

TEST(sums_set_each_flag) {
    CHECK(check_values, {"ld a, 0x7F; add a, 1" FLAGS, WITH(S | H | V, 0x80)},
          {"ld a, 0xFF; scf; adc a, 0" FLAGS, WITH(Z | H | C, 0)},
          {"ld a, 0x80; sub a, 1" FLAGS, WITH(H | V | N, 0x7F)},
          {"scf; sbc a, 0" FLAGS, WITH(S | H | N | C, 0xFF)},
          {"ld a, 5; cp a, 5" FLAGS, WITH(Z | N, 5)},
          {"ld a, 0x80; neg a" FLAGS, WITH(S | V | N | C, 0x80)},
          {"ld xbc, 0xFFFFFFFF; add xbc, 1" FLAGS "; and w, 0xEF", WITH(Z | C, 0)},
          {"ld a, 0xFF; inc a" FLAGS, WITH(Z | H, 0)}, {"ld bc, 0xFFFF; inc bc" FLAGS, 0},
          {"ldw (variable), 0xFFFF; incw (variable)" FLAGS, WITH(Z | H, 0)},
          {"dec 8, xwa", 0xFFFFFFF8});
}

TEST(decimal_adjustment_follows_a_sum_or_a_difference) {
    CHECK(check_values, {"ld a, 0x19; add a, 0x28; daa a", 0x47},
          {"ld a, 0x99; add a, 0x01; daa a; scc c, w", 0x100},
          {"ld a, 0x42; sub a, 0x13; daa a", 0x29},
          {"ld a, 0x10; sub a, 0x20; daa a; scc c, w", 0x190});
}

TEST(products_and_quotients_fill_the_wider_register) {
    CHECK(check_values, {"ld a, 200; mul wa, 100", 20000}, {"ld a, -2; muls wa, 100", 0xFF38},
          {"ld wa, 0xFFFF; mul xwa, 0xFFFF", 0xFFFE0001}, {"ld wa, -3; muls xwa, -5", 15},
          {"ld wa, 1003; div wa, 10", 0x0364}, {"ld wa, -103; divs wa, 10", 0xFDF6},
          {"ld xwa, 1000003; div xwa, 1000", 0x000303E8}, {"div wa, 0; scc ov, a; ld w, 0", 1},
          {"ldw (scratch), -3; ldw (scratch + 2), 7; ld xde, scratch; ld xhl, scratch + 2;"
           "ld xwa, 100; mula xwa; sub hl, de; add wa, hl",
           79});
}

/* Others measured these on a console. */
TEST(a_division_that_overflows_leaves_what_the_divider_held) {
    CHECK(check_values, {"ld wa, 0xFFFF; div wa, 1", 0xFE01}, {"ld wa, 0x8000; div wa, 2", 0xFA83},
          {"ld wa, 0x4000; div wa, 0x10", 0x30DD}, {"ld wa, 0x0100; div wa, 1", 0});
}

TEST(logic_shifts_and_bits) {
    CHECK(check_values, {"ld a, 0x3C; and a, 0x0F" FLAGS, WITH(H | V, 0x0C)},
          {"ld a, 0x81; xor a, 1" FLAGS, WITH(S, 0x80)}, {"ld wa, 0x1234; cpl wa", 0xEDCB},
          {"ld a, 0x81; rlc a; scc c, w", 0x103}, {"ld a, 0x81; rl a; scc c, w", 0x102},
          {"ld a, 1; scf; rr 2, a; scc c, w", 0xC0}, {"ld wa, 0x8000; sra 15, wa", 0xFFFF},
          {"ld xbc, 3; sll a, xbc; ld xwa, xbc", 0x30000}, {"ld xwa, 1; rrc 4, xwa", 0x10000000},
          {"ld (variable), 0x34; ld a, 0x12; rld a, (variable); ld w, (variable)", 0x4213},
          {"ld (variable), 0x34; ld a, 0x12; rrd a, (variable); ld w, (variable)", 0x2314},
          {"ld wa, 0x1234; mirr wa", 0x2C48}, {"ld bc, 0x0120; bs1f a, bc", 5},
          {"ld bc, 0x0120; bs1b a, bc", 8}, {"set 15, wa; chg 0, wa; chg 1, wa; res 1, wa", 0x8001},
          {"tset 3, a; scc z, w; tset 3, a; scc z, c; add w, c", 0x108},
          {"ld bc, 0x100; ldcf 8, bc; xorcf 0, bc; stcf 4, a", 0x10},
          {"ld (variable), 0x80; bit 7, (variable); scc nz, a", 1});
}

TEST(every_condition_is_taken_when_it_should_be) {
    static const char *const conditions[] = {"f", "lt", "le", "ule", "ov",  "mi", "z",  "c",
                                             "t", "ge", "gt", "ugt", "nov", "pl", "nz", "nc"};
    /* A bit for each try, the first highest. The last eight conditions are the opposites. */
    static const uint8_t expected[] = {0x00, 0x0C, 0x0E, 0x03, 0x14, 0x18, 0x02, 0x01};
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        uint32_t taken = pocket_result(
            "macro try flags; sll a; pushb flags; pop f; jr %s, .taken; jr .done; .taken: inc a;"
            ".done:; endm; ld xwa, 0; try 0; try %d; try %d; try %d; try %d; try %d",
            conditions[i], S | V, S, V, Z, C);
        assert_int_equal(taken, i < 8 ? expected[i] : expected[i - 8] ^ 0x3F);
    }
}

TEST(each_way_of_addressing_finds_its_byte) {
#define TABLE "jr go; table: db 10, 11, 12, 13, 14, 15; go: ld xhl, table + 2; "
    CHECK(check_values, {TABLE "ld a, (xhl)", 12}, {TABLE "ld a, (xhl - 2)", 10},
          {TABLE "sub xhl, 0x1000; ld a, (xhl + 0x1001)", 13},
          {TABLE "ld c, -1; ld a, (xhl + c)", 11}, {TABLE "ld bc, -2; ld a, (xhl + bc)", 10},
          {TABLE "ld a, (xhl+); ld w, (xhl)", 0x0D0C}, {TABLE "ld wa, (-xhl)", 0x0B0A},
          {TABLE "ld xwa, (table + 1)", 0x0E0D0C0B}, {TABLE "ldar xbc, table; ld a, (xbc)", 10},
          {TABLE "ld (variable), (xhl); ld a, (variable)", 12});
}

TEST(registers_banks_and_the_stack) {
    CHECK(check_values, {"ld qwa, 0x1234; ld w, 0x56", 0x12345600},
          {"ld a, 1; incf; ld a, 2; ld w, a'; ld qwa, 0; push xwa; decf; pop xwa", 0x0102},
          {"ld rc2, 9; ldf 2; ld ra0, c; ldf 0", 9}, {"ld a, 0x80; exts wa; extz xwa", 0xFF80},
          {"scf; ex f, f'; rcf; ex f, f'; scc c, a", 1}, {"ld wa, 0x1001; paa wa", 0x1002},
          {"ld wa, 0x107; minc1 8, wa", 0x100}, {"ld wa, 0x100; mdec2 8, wa", 0x106},
          {"ld xbc, xsp; link xix, -8; sub xbc, xsp; ld a, c; unlk xix", 12},
          {"pushw 7; call callee; jr back; callee: ld wa, (xsp + 4); retd 2; back:", 7},
          {"ld b, 5; again: add a, b; djnz b, again", 15},
          {"ei 3; ldf 1; push sr; ldf 0; pop wa; ld a, 0", 0xB900},
          {"ld xbc, 0x123456; ldc dmas2, xbc; ldc xwa, dmas2", 0x123456});
}

TEST(block_instructions_copy_and_search_either_way) {
#define BYTES "ld xbc, 0x04030201; ld (scratch), xbc; ld xde, variable; ld xhl, scratch; "
    CHECK(check_values, {BYTES "ld bc, 3; ldir; ld xwa, (variable)", 0x030201},
          {BYTES "ld bc, 2; ldiw; scc ov, c; ld xwa, (variable); ld qa, c", 0x010201},
          {BYTES "inc 3, xhl; inc 1, xde; ld bc, 2; lddr; ld xwa, (variable)", 0x0403},
          {BYTES "ld bc, 9; ld a, 3; cpir; ld a, c; ld w, l", 0x0306},
          {BYTES "ld bc, 2; ld a, 9; cpir; scc nz, a; ld w, c", 1});
}

TEST(code_that_changes_is_run_as_it_now_is) {
    CHECK(check_values, {"ld xbc, 0x0E01C8C9; ld (scratch), xbc; call scratch;" /* add a, 1; ret */
                         "ld (scratch + 2), 0x10; call scratch",
                         0x11});
}

TEST(a_software_interrupt_goes_through_the_games_vector) {
    CHECK(check_values,
          {"set_vector USER_VECTORS + 4, on; swi 4; inc xwa; finish; on: ld xwa, 41; reti", 42});
}

/* What twenty more of each cost, so that the bus has settled. */
static void check_clocks(const struct example *examples, size_t count) {
    static const char form[] =
        "ld xhl, scratch; ld xwa, 1; ld de, 1; mark; rept %d; %s; endr; mark";
    for (size_t i = 0; i < count; i++) {
        uint64_t ticks = pocket_ticks(form, 30, examples[i].program) -
                         pocket_ticks(form, 10, examples[i].program);
        if (ticks != 20 * (uint64_t)examples[i].expected) {
            fail_msg("%s\ntook %g, not %u", examples[i].program, (double)ticks / 20,
                     examples[i].expected);
        }
    }
}

TEST(code_on_the_cartridge_waits_four_clocks_for_each_byte) {
    CHECK(check_clocks, {"nop", 4}, {"add wa, de", 8}, {"ld xbc, 0x12345678", 20},
          {"ld (xhl), a", 12});
}

/* Others timed these on a console. */
TEST(slow_instructions_hide_their_fetches) {
    CHECK(check_clocks, {"ld wa, 300; mul wa, e", 30}, {"ld wa, 200; div wa, e", 38},
          {"ld xwa, 0x10000; div xwa, de", 62}, {"ld xwa, 0x10000; mul xwa, de", 44});
}

TEST(a_block_copy_takes_fourteen_clocks_a_byte) {
    static const char copy[] =
        "ld xhl, scratch; ld xde, scratch + 0x400; ld bc, %d; mark; ldir; mark";
    assert_int_equal(pocket_ticks(copy, 300) - pocket_ticks(copy, 100), 200 * 14);
}

TEST(each_gear_halves_the_speed) {
    static const char loop[] = "ld (CLOCK_GEAR), %d; ld b, 50; mark; again: djnz b, again; mark";
    for (int gear = 1; gear <= 4; gear++) {
        assert_int_equal(pocket_ticks(loop, gear), pocket_ticks(loop, 0) << gear);
    }
}

TEST(an_undefined_opcode_traps_and_is_reported_with_its_address) {
    pocket_build("crash.ngp", "jp 0x200100; org 0x200100; db 0x1F");
    const struct outcome *run =
        shell("linkcable run crash.ngp --players 1 --frames 5 --peek 1:4004:1");
    assert_string_equal(run->errors, "linkcable: player 1: undefined opcode at 200100\n");
    assert_non_null(strstr(run->output, "4004: 00"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sums_set_each_flag),
        cmocka_unit_test(decimal_adjustment_follows_a_sum_or_a_difference),
        cmocka_unit_test(products_and_quotients_fill_the_wider_register),
        cmocka_unit_test(a_division_that_overflows_leaves_what_the_divider_held),
        cmocka_unit_test(logic_shifts_and_bits),
        cmocka_unit_test(every_condition_is_taken_when_it_should_be),
        cmocka_unit_test(each_way_of_addressing_finds_its_byte),
        cmocka_unit_test(registers_banks_and_the_stack),
        cmocka_unit_test(block_instructions_copy_and_search_either_way),
        cmocka_unit_test(code_that_changes_is_run_as_it_now_is),
        cmocka_unit_test(a_software_interrupt_goes_through_the_games_vector),
        cmocka_unit_test(code_on_the_cartridge_waits_four_clocks_for_each_byte),
        cmocka_unit_test(slow_instructions_hide_their_fetches),
        cmocka_unit_test(a_block_copy_takes_fourteen_clocks_a_byte),
        cmocka_unit_test(each_gear_halves_the_speed),
        cmocka_unit_test(an_undefined_opcode_traps_and_is_reported_with_its_address),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
