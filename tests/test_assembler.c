/* The assembler as users call it. The encodings are worked out from the CPU's opcode maps. */
#include "support/check.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

struct example {
    const char *source;
    const char *result; /* the output in hex, or a part of the message */
};

#define CHECK_EACH(check, examples)                                                                \
    for (size_t i = 0; i < COUNT_OF(examples); i++) {                                              \
        check((examples)[i].source, (examples)[i].result);                                         \
    }

static void check_call_makes(const char *arguments, const char *wanted) {
    const struct outcome *run = shell("as900 -o a.bin %s", arguments);
    char made[256] = "";
    struct bytes image = run->status == 0 ? read_file("a.bin") : (struct bytes){};
    assert_true(3 * image.size < sizeof made);
    for (size_t i = 0, length = 0; i < image.size; i++) {
        length += (size_t)sprintf(made + length, "%s%02X", i ? " " : "", image.data[i]);
    }
    if (strcmp(made, wanted) != 0 || run->errors[0]) {
        fail_msg("%s\ngave %s%s, not %s", read_file("a.s").data, made, run->errors, wanted);
    }
}

static void check_call_fails(const char *arguments, const char *words) {
    const struct outcome *run = shell("as900 %s", arguments);
    const char *first_line_end = strchr(run->errors, '\n');
    if (run->status != EXIT_BAD_INPUT || !strstr(run->errors, words) || !first_line_end ||
        first_line_end[1]) {
        fail_msg("wanted \"%s\", but got status %d and:\n%s", words, run->status, run->errors);
    }
}

static void check_output(const char *source, const char *wanted) {
    write_text("a.s", source);
    check_call_makes("a.s", wanted);
}

static void check_error(const char *source, const char *words) {
    write_text("a.s", source);
    check_call_fails("a.s -o a.bin", words);
}

TEST(every_addressing_mode_has_its_prefix) {
    static const struct example examples[] = {
        {"ld a, (xhl)", "83 21"},
        {"ld a, (xhl+0)", "83 21"},
        {"ld wa, (xix+127)", "9C 7F 20"},
        {"ld xde, (xsp-128)", "AF 80 22"},
        {"ld a, (xix+128)", "C3 F1 80 00 21"},
        {"ld a, (xhl-1+3)", "8B 02 21"},
        {"ld a, (xhl+0:8)", "8B 00 21"},
        {"ld a, (xhl+1:16)", "C3 ED 01 00 21"},
        {"ld a, (xhl3)", "C3 3C 21"},
        {"ld a, (xwa'+1)", "C3 D1 01 00 21"},
        {"ld a, (xhl+b)", "C3 03 EC E5 21"},
        {"ld (xiy+de), a", "F3 07 F4 E8 41"},
        {"ld wa, (-xde)", "D4 E9 20"},
        {"ld (xde+), xwa", "F5 EA 60"},
        {"ld a, (xde+:4)", "C5 EA 21"},
        {"ld a, (0xFF)", "C0 FF 21"},
        {"ld a, (0xFFFF)", "C1 FF FF 21"},
        {"ld a, (0x10000)", "C2 00 00 01 21"},
        {"ld a, (0x20:24)", "C2 20 00 00 21"},
        {"ld a, (4)+(5)", "21 09"},
    };
    CHECK_EACH(check_output, examples)
}

TEST(registers_of_every_bank_have_their_codes) {
    static const struct example examples[] = {
        {"ld w, l", "CF 88"},
        {"ld a, qb", "C7 E7 89"},
        {"ld ixh, a", "C7 F1 99"},
        {"ld a, qizl", "C7 FA 89"},
        {"ld rw3, 4", "C7 31 AC"},
        {"ld a, qc3", "C7 36 89"},
        {"push rbc1", "D7 14 04"},
        {"push qwa2", "D7 22 04"},
        {"pop xhl0", "E7 0C 05"},
        {"ld a', 'a' ; it's a", "C7 D0 03 61"},
        {"ld de', wa", "D7 D8 98"},
        {"EX F, F'", "16"},
        {"ldc dmas1, xwa", "E8 2E 04"},
        {"ldc xbc, dmad3", "E9 2F 1C"},
        {"ldc dmac2, wa", "D8 2E 28"},
        {"ldc dmam0, a", "C9 2E 22"},
        {"ldc wa, intnest", "D8 2F 3C"},
    };
    CHECK_EACH(check_output, examples)
}

TEST(loads_take_their_shortest_form) {
    static const struct example examples[] = {
        {"ld xwa, 7", "E8 AF"},
        {"ld xwa, 8", "40 08 00 00 00"},
        {"ld bc, -1", "31 FF FF"},
        {"ld (0x6F), 0x4E", "08 6F 4E"},
        {"ldw (0x20), 1", "0A 20 01 00"},
        {"ld (0x20:16), 1", "F1 20 00 00 01"},
        {"ldw (xhl), 1", "B3 02 01 00"},
        {"ld (0x4000), (xhl)", "83 19 00 40"},
        {"ldw (0x20), (0x4000)", "F0 20 16 00 40"},
        {"lda xde, xhl+4", "BB 04 32"},
        {"lda hl, (0x4000)", "F1 00 40 23"},
        {"ldar xix, $", "F3 13 FC FF 34"},
        {"ldx (0x20), 5", "F7 00 20 00 05 00"},
        {"push a", "14"},
        {"push b", "CA 04"},
        {"push sr", "02"},
        {"pop f", "19"},
        {"push xiz", "3E"},
        {"pop bc", "49"},
        {"push 1", "09 01"},
        {"pushw 1", "0B 01 00"},
        {"popw (xhl)", "B3 06"},
        {"link xiz, -4", "EE 0C FC FF"},
        {"ex (xhl), bc", "93 31"},
    };
    CHECK_EACH(check_output, examples)
}

TEST(arithmetic_shifts_and_bits_are_encoded) {
    static const struct example examples[] = {
        {"add xhl, xde", "EA 83"},
        {"sbc (xhl), a", "83 B9"},
        {"xor wa, 1", "D8 CD 01 00"},
        {"orw (xix), 1", "94 3E 01 00"},
        {"cp a, 7", "C9 DF"},
        {"cp a, 8", "C9 CF 08"},
        {"cpl xwa, 1", "E8 CF 01 00 00 00"},
        {"cpl wa", "D8 06"},
        {"inc xhl", "EB 61"},
        {"decw 8, (xhl)", "93 68"},
        {"mul wa, b", "CA 41"},
        {"muls xde, bc", "D9 4A"},
        {"div hl, 10", "CF 0A 0A"},
        {"divs xwa, (xhl)", "93 58"},
        {"mula xbc", "D9 19"},
        {"minc2 16, ix", "DC 39 0E 00"},
        {"mdec4 8, wa", "D8 3E 04 00"},
        {"extz xwa", "E8 12"},
        {"sll 2, a", "C9 EE 02"},
        {"rlc 16, xwa", "E8 E8 00"},
        {"srl a, bc", "D9 FF"},
        {"rr b", "CA EB 01"},
        {"rlcw (xhl)", "93 78"},
        {"rld (xhl)", "83 06"},
        {"bit 15, wa", "D8 33 0F"},
        {"set 7, (0x20)", "F0 20 BF"},
        {"ldcf a, (xhl)", "B3 2B"},
        {"bs1b a, hl", "DB 0F"},
        {"scc c, c", "CB 77"},
    };
    CHECK_EACH(check_output, examples)
}

TEST(jumps_blocks_and_control_are_encoded) {
    static const struct example examples[] = {
        {"jp 0x1234", "1A 34 12"},
        {"call 0x200040", "1D 40 00 20"},
        {"call xix", "B4 E8"},
        {"call (xix)", "B4 E8"},
        {"jp nz, 0x1234", "F1 34 12 DE"},
        {"jp t, 0x1234", "1A 34 12"},
        {"jr $", "68 FE"},
        {"jr ULT, $+129", "67 7F"},
        {"jrl f, $", "70 FD FF"},
        {"calr $+3", "1E 00 00"},
        {"djnz $", "CA 1C FD"},
        {"djnz qbc, $", "D7 E6 1C FC"},
        {"ret", "0E"},
        {"ret po", "B0 FC"},
        {"retd 4", "0F 04 00"},
        {"ldir", "83 11"},
        {"ldirw (xix+), (xiy+)", "95 11"},
        {"ldd (xde-), (xhl-)", "83 12"},
        {"cpir wa, (xiz+)", "96 15"},
        {"cpdr", "83 17"},
        {"ei", "06 00"},
        {"di", "06 07"},
        {"swi 1", "F9"},
        {"ldf 3", "17 03"},
    };
    CHECK_EACH(check_output, examples)
}

TEST(expressions_follow_c) {
    check_output("db 10, 0x1F, 0b101, 'c', '\\'', ';', ','", "0A 1F 05 63 27 3B 2C");
    check_output("db 1+2*3, (1+2)*3, 9-3-2, -7/2, 7%4, 1<<2+1, -8>>1", "07 09 04 FD 03 08 FC");
    check_output("db 1|2^3&5, 2&2==2, 1<2==1, ~1, !5, --1, 0||2&&3", "03 00 01 FE 00 01 01");
    check_output("db ((1<<63)/-1) == 1<<63", "01");
    check_output("org 0x10\ndb $, $\ndb $", "10 10 12");
}

TEST(data_is_laid_out_with_ff_in_the_gaps) {
    check_output("db \"a;\\n\\x41\\0\\\"\", 1", "61 3B 0A 41 00 22 01");
    check_output("DW 0x1234, -1\ndd 0x12345678", "34 12 FF FF 78 56 34 12");
    check_output("db 1\nalign 4\nalign 4\nfill 2, 7\nfill 1", "01 FF FF FF 07 07 FF");
    check_output("org 0x400001\ndb 1\norg 0x3FFFFE\ndb 2", "02 FF FF 01");
    check_output("pixels \"..##.... .#.. #..#\"", "30 49");
}

TEST(symbols_may_come_later_and_locals_belong_to_their_label) {
    check_output("db ONE, one\nONE equ TWO-1\nTWO = one/2\none = 4", "01 04");
    check_output("first: db .end\n.end:\nsecond: db .end\n.end:", "01 02");
    check_output("z: jr z, z\np = 9\nld a, p", "66 FE 21 09");
}

TEST(blocks_nest_and_skipped_ones_are_not_assembled) {
    check_output("rept 2\ndb $\nrept 2\ndb 9\nendr\nendr\nrept 0\n?\nendr", "00 09 09 03 09 09");
    check_output("if 0\nif 1\n?\nelse\n?\nendif\nelse\ndb 1\nendif", "01");
    check_output("if LATER\ndb 1\nelse\ninclude \"none\"\nendif\nLATER = 1", "01");
}

TEST(macros_replace_whole_words_and_have_their_own_locals) {
    check_output("macro put n, s\ndb n, nn, s, \"n\" ; n\nendm\nnn = 9\nput 1+1, \",\"",
                 "02 09 2C 6E");
    check_output("macro skip\njr .over\n.over: endm\nskip\nskip", "68 00 68 00");
    check_output("macro down n\nif n\ndb n\ndown n-1\nendif\nendm\ndown 3", "03 02 01");
    check_output(
        "macro inner to\n.x: db to, .x\nendm\nmacro outer to\ninner to\nendm\nouter .x\n.x:",
        "02 00");
}

TEST(passes_repeat_until_the_layout_settles) {
    check_output("org 0xFC\nld a, (end)\nend:", "C0 FF 21");
    check_output("org 0xFD\nld a, (end)\nend:", "C1 01 01 21");
    check_output("org 0xF9\nld a, (one)\nld a, (two)\none: nop\ntwo:",
                 "C1 01 01 21 C1 02 01 21 00");
    check_output("org 0x200000\njr end\nend: assert end == 0x200002, \"early\"", "68 00");
    check_error("ld wa, 10-end\nend:", "a.s:2: the layout never settles: 'end'");
    check_error("nop\nif !(end-1)\nextra: nop\nendif\nend:", "the layout never settles");
}

TEST(includes_are_sought_beside_their_file_and_then_in_folders) {
    assert_int_equal(shell("mkdir near far")->status, 0);
    write_text("near/one.inc", "include \"two.inc\"\ninclude \"three.inc\"");
    write_text("near/two.inc", "db 2");
    write_text("far/two.inc", "db 0");
    write_text("far/three.inc", "db THREE");
    write_text("a.s", "include \"near/one.inc\"");
    check_call_makes("a.s -I far -D THREE=1+2", "02 03");
    check_call_fails("a.s -o a.bin", "near/one.inc:2: \"three.inc\" is not found");
    check_call_fails("a.s -o a.bin -Ifar", "far/three.inc:1: 'THREE' is not defined");
}

TEST(files_from_windows_are_read) {
    check_output("\xEF\xBB\xBFmacro one\r\n\tdb 1\r\nendm\r\n\r\nstart: one ; é\r\n\tdb 2",
                 "01 02");
}

TEST(values_that_do_not_fit_name_their_field) {
    static const struct example examples[] = {
        {"nop\njr $+130", "a.s:2: the distance of a jr must be -128 to 127, not 128; use jrl"},
        {"djnz $+200", "the distance of a djnz"},
        {"calr 0x10000", "use jp or call"},
        {"ld (xhl), 256", "a byte must be -128 to 255, not 256"},
        {"dw -32769", "a word must be"},
        {"jp 0x1000000", "an address must be"},
        {"ld a, (0x100:8)", "drop the :8"},
        {"ld a, (xhl+0x8000)", "a displacement must be"},
        {"inc 9, a", "the step must be 1 to 8"},
        {"sll 0, a", "the count must be 1 to 16"},
        {"bit 8, a", "bit number must be 0 to 7"},
        {"minc1 24, wa", "not a power of two"},
        {"fill -1", "the count of a fill"},
        {"align 0", "an alignment must be"},
        {"db 1/0", "division by zero"},
        {"db 1<<64", "must be 0 to 63"},
    };
    CHECK_EACH(check_error, examples)
}

TEST(badly_formed_lines_say_what_to_write) {
    static const struct example examples[] = {
        {"start", "a.s:1: 'start' is not an instruction"},
        {"ld a, bc ; no", "the CPU has no 'ld a, bc';"},
        {"ldl (xhl), 1", "the CPU has no"},
        {"ldir (xde+), (xiy+)", "the CPU has no"},
        {"ld a, (hl)", "'hl' cannot hold an address"},
        {"ld a, (xhl-b)", "'-b' cannot be an index"},
        {"ld a, (4+xhl)", "register 'xhl' cannot be part of a value"},
        {"ld a, (xhl+:3)", "write 1, 2 or 4"},
        {"ld a, (xhl", "the closing ) is missing"},
        {"ld a,", "something is missing; add a value"},
        {"db 1 2", "'2' is left over"},
        {"db 12h", "'12h' is not a number"},
        {"db 'ab'", "'ab' is not one byte"},
        {"db \"a", "the closing \" is missing"},
        {"db \"\\q\"", "unknown escape"},
        {"pixels \"..#\"", "3 pixels do not fill whole bytes"},
        {"pixels \"..x\"", "character 3 is not a pixel"},
        {"nop\nif 1\nnop", "a.s:2: this if has no endif"},
        {"endr", "ends no open block"},
        {"; nothing", "a.s: makes no bytes"},
    };
    CHECK_EACH(check_error, examples)
}

TEST(mistakes_with_names_point_to_their_cause) {
    static const struct example examples[] = {
        {"db SIZE\nSIZE = typo", "a.s:2: 'typo' is not defined"},
        {"one:\n.x:\ntwo: db .x", "'.x' is not defined under this label"},
        {"ONE = TWO\nTWO = ONE", "a circle of definitions"},
        {"x:\nx:", "a.s:2: 'x' is already defined at a.s:1"},
        {"H = 5", "'H' is a register"},
        {"macro ldw\nendm", "give the macro another name"},
        {"macro m\nendm\nmacro m\nendm", "macro 'm' is already defined at a.s:1"},
        {"macro m x, x\nendm", "two parameters are called 'x'"},
        {"macro m x\nendm\nm", "a.s:3: macro 'm' takes 1 argument, not 0"},
        {"macro m\nassert 0, \"no\"\nendm\nm",
         "a.s:2: assertion failed: no (in a macro called at a.s:4)"},
    };
    CHECK_EACH(check_error, examples)
}

TEST(overlaps_excess_and_loops_are_refused) {
    static const struct example examples[] = {
        {"dw 1\norg 1\nnop", "a.s:3: address 0x000001 is written twice"},
        {"nop\norg 0x400000\nnop", "over 4 MiB"},
        {"org 0xFFFFFF\ndw 1", "runs past address 0xFFFFFF"},
        {"x: include \"./a.s\"", "ends up including itself"},
        {"macro m\nm\nendm\nm", "if a macro calls itself"},
        {"macro m x\nm x+x\nendm\nm 1", "expands to over 1 MiB"},
        {"rept 9999\nrept 9999\n\nendr\nendr", "expands to too much text"},
    };
    CHECK_EACH(check_error, examples)
}

TEST(wrong_calls_are_refused) {
    write_text("a.s", "ONE = 1\nnop");
    write_filled_file("zeros.s", 0, 4);
    check_call_fails("-o a.bin", "no source given");
    check_call_fails("a.s", "no output given");
    check_call_fails("a.s -x", "unknown option");
    check_call_fails("none.s -o a.bin", "none.s: cannot be read");
    check_call_fails("zeros.s -o a.bin", "zeros.s: not plain text");
    check_call_fails("a.s -o none/a.bin", "none/a.bin: cannot be written");
    check_call_fails("a.s -o ./a.s", "would replace the source");
    check_call_fails("a.s -o a.bin -D TWO", "-D TWO: not a definition");
    check_call_fails("a.s -o a.bin -D ONE=2", "a.s:1: 'ONE' is already defined by -D");
}

TEST(an_error_neither_makes_nor_replaces_the_output) {
    check_output("db \"old\"", "6F 6C 64");
    check_error("nop\ndb 256", "a.s:2:");
    assert_string_equal(shell("cat a.bin")->output, "old");
    assert_string_equal(shell("as900 a.s -o new.bin; ls new.bin*")->output, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_addressing_mode_has_its_prefix),
        cmocka_unit_test(registers_of_every_bank_have_their_codes),
        cmocka_unit_test(loads_take_their_shortest_form),
        cmocka_unit_test(arithmetic_shifts_and_bits_are_encoded),
        cmocka_unit_test(jumps_blocks_and_control_are_encoded),
        cmocka_unit_test(expressions_follow_c),
        cmocka_unit_test(data_is_laid_out_with_ff_in_the_gaps),
        cmocka_unit_test(symbols_may_come_later_and_locals_belong_to_their_label),
        cmocka_unit_test(blocks_nest_and_skipped_ones_are_not_assembled),
        cmocka_unit_test(macros_replace_whole_words_and_have_their_own_locals),
        cmocka_unit_test(passes_repeat_until_the_layout_settles),
        cmocka_unit_test(includes_are_sought_beside_their_file_and_then_in_folders),
        cmocka_unit_test(files_from_windows_are_read),
        cmocka_unit_test(values_that_do_not_fit_name_their_field),
        cmocka_unit_test(badly_formed_lines_say_what_to_write),
        cmocka_unit_test(mistakes_with_names_point_to_their_cause),
        cmocka_unit_test(overlaps_excess_and_loops_are_refused),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(an_error_neither_makes_nor_replaces_the_output),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
