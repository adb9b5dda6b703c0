/* --trace and `linkcable decode`. */
#include "support/outcomes.h"

#include <jansson.h>
#include <stdio.h>

#define HASH "| sed -n 's/.*hash //p'"

/* The first event of that kind and player that also has `key`. The caller drops it. */
static json_t *find_event(const char *path, const char *kind, int player, const char *key) {
    FILE *file = fopen(path, "re");
    assert_non_null(file);
    json_t *event = nullptr;
    while ((event = json_loadf(file, JSON_DISABLE_EOF_CHECK, nullptr))) {
        const char *its_kind = json_string_value(json_object_get(event, "event"));
        if (its_kind && strcmp(its_kind, kind) == 0 && json_object_get(event, key) &&
            json_integer_value(json_object_get(event, "player")) == player) {
            break;
        }
        json_decref(event);
    }
    fclose(file);
    assert_non_null(event);
    return event;
}

TEST(tracing_changes_no_result_and_rollback_changes_no_trace) {
    static const char *const games[] = {"chaos.gb", "chaos.gba --players 3", "chaos.ngp",
                                        "four_player.gb --players 4"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        check_prints(
            shell("run='linkcable run %s --frames 20 --fault 9:noise:2'; (%s; %s; %s) " HASH
                  " | uniq -c && cmp a.vcd b.vcd && cmp a.jsonl b.jsonl && "
                  "linkcable decode a.jsonl >/dev/null",
                  games[i], "$run", "$run --trace a.vcd --trace a.jsonl",
                  "$run --trace b.vcd --trace b.jsonl --rollback-test 2"),
            "      3 ");
    }
}

TEST(an_access_has_the_address_of_its_instruction) {
    shell("linkcable run talker.gb --frames 9 --trace t.jsonl");
    json_t *write = find_event("t.jsonl", "write", 2, "pc");
    assert_string_equal(json_string_value(json_object_get(write, "register")), "SB");
    uint8_t opcode = read_file("talker.gb").data[json_integer_value(json_object_get(write, "pc"))];
    assert_true(opcode == 0x36 || opcode == 0x77 || opcode == 0xE0); /* the stores */
    json_decref(write);
}

TEST(an_advances_round_carries_its_registers_words_id_and_error) {
    shell("linkcable run talker.gba --frames 3 --trace t.jsonl --fault 0:bad-stop-bit:1");
    json_t *round = find_event("t.jsonl", "transfer", 2, "words");
    json_object_del(round, "cycle");
    char *text = json_dumps(round, JSON_COMPACT);
    assert_string_equal(text, "{\"event\":\"transfer\",\"player\":2,\"bits\":16,\"sent\":0,"
                              "\"rcnt\":2,\"siocnt\":24667,\"words\":[0,0,65535,65535],"
                              "\"id\":1,\"error\":true}");
    free(text);
    json_decref(round);
    json_decref(find_event("t.jsonl", "send", 1, "siocnt"));
}

/* As a logic analyser would: SOUT at each rise of SCK. */
TEST(the_waveform_holds_the_bytes_that_the_events_do) {
    shell("linkcable run talker.gb --frames 30 --press 9:1:a:20 --trace t.vcd --trace t.jsonl");
    char *bytes = format_text(
        "%s", shell("awk '/^[01]D/ {bit = substr($0, 1, 1)} /^0A/ {low = 1} /^1A/ && low "
                    "{byte = byte * 2 + bit; if (++n %% 8 == 0) {print byte; byte = 0}}' t.vcd")
                  ->output);
    assert_true(strlen(bytes) > 20);
    assert_string_equal(
        shell("sed -n 's/.*transfer\",\"player\":1.*\"sent\":\\([0-9]*\\).*/\\1/p' t.jsonl")
            ->output,
        bytes);
    free(bytes);
}

static const struct outcome *decode_scenario(const char *text) {
    write_text("try.lua", text);
    return shell("linkcable test try.lua --trace t.jsonl >/dev/null && linkcable decode t.jsonl | "
                 "tr -s ' '");
}

TEST(session_frames_of_both_versions_are_recognised_with_their_checks) {
    const struct outcome *run =
        decode_scenario("start('talker.ngp', {peer = function(port) port:send("
                        "'\\xA5\\1\\0\\1\\2\\x12\\x34\\0\\x10' .. '\\xA5\\2\\7\\1\\2\\x56' .. "
                        "'\\xA5\\2\\7\\1\\2\\x57'"
                        ") end}) frames(30)");
    check_prints(run, "HELLO");
    check_prints(run, "version 1");
    check_prints(run, "damaged 1 0\n");
    check_prints(shell("linkcable demo gb --frames 40 --trace t.jsonl >/dev/null; "
                       "linkcable decode t.jsonl | grep -m1 HELLO"),
                 "version 2");
}

TEST(the_summary_counts_what_an_author_gets_wrong) {
    check_prints(decode_scenario("start('talker.gb', {peer = function() end, press = '9:1:a:1'}) "
                                 "frames(12)"),
                 "unarmed 0 1\n");
    check_prints(decode_scenario("local p1 = start('talker.ngp', {peer = function(port) "
                                 "port:write('TRUN', 0x80) port:write('BR0CR', 5) "
                                 "port:write('SC0MOD', 0x69) port:write('SC0BUF', 1) "
                                 "port:wait_interrupt() port:write('SC0BUF', 2) port:wait(614400) "
                                 "port:write('RTS', 0) end}) frames(40)"),
                 "overruns 0 1\n");
    check_prints(decode_scenario(
                     "start('talker.gba', {peer = function(port) port:wait(999999) for i = 1, 4 do "
                     "port:round(i) end end}):fault('reverse-chain') frames(9)"),
                 "too soon 0 3\n");
}

TEST(a_damaged_trace_is_refused_with_its_line_and_one_cut_between_lines_is_read) {
    shell("linkcable run talker.gba --frames 9 --trace t.jsonl");
    static const char *const edits[] = {"7s/}$//", "7s/\"cycle\":[0-9]*/\"cycle\":-1/",
                                        "7s/\"player\":./\"player\":9/", "7s/.*/[]/"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        check_refused(shell("sed '%s' t.jsonl >bad.jsonl; linkcable decode bad.jsonl", edits[i]),
                      "line 7");
    }
    check_refused(shell("linkcable decode talker.gba"), "talker.gba: ");
    assert_int_equal(
        shell("head -30 t.jsonl | sed 's/$/\\r/' >cut.jsonl; linkcable decode cut.jsonl")->status,
        0);
}

TEST(a_trace_that_cannot_be_written_fails_the_run) {
    assert_int_equal(
        shell("ln -s /dev/full full.vcd; linkcable run chaos.gb --frames 99 --trace full.vcd")
                ->status != 0,
        true);
    check_refused(shell("linkcable run chaos.gb --frames 1 --trace chaos.gb"), ".vcd or .jsonl");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tracing_changes_no_result_and_rollback_changes_no_trace),
        cmocka_unit_test(an_access_has_the_address_of_its_instruction),
        cmocka_unit_test(an_advances_round_carries_its_registers_words_id_and_error),
        cmocka_unit_test(the_waveform_holds_the_bytes_that_the_events_do),
        cmocka_unit_test(session_frames_of_both_versions_are_recognised_with_their_checks),
        cmocka_unit_test(the_summary_counts_what_an_author_gets_wrong),
        cmocka_unit_test(
            a_damaged_trace_is_refused_with_its_line_and_one_cut_between_lines_is_read),
        cmocka_unit_test(a_trace_that_cannot_be_written_fails_the_run),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
