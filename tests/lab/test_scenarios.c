/* `linkcable test`. The scenarios in scenarios/ check the language from inside. */
#include "support/outcomes.h"

static int set_up(void **unused) {
    return enter_scratch_folder(unused) |
           shell("roms='%s'/roms; cp \"$roms\"/talker.*.noi \"$roms\"/talker.*.elf "
                 "\"$roms\"/talker.*.sym '%s'/tests/lab/scenarios/*.lua .",
                 build_folder(), source_folder())
               ->status;
}

static const struct outcome *try_scenario(const char *text, const char *options) {
    write_text("try.lua", text);
    return shell("rm -rf linkcable-failures; linkcable test try.lua %s", options);
}

static void check_fails(const struct outcome *run, int status, const char *words) {
    if (run->status != status || !strstr(run->output, words)) {
        fail_msg("status %d, and no '%s' in:\n%s%s", run->status, words, run->output, run->errors);
    }
}

TEST(memory_is_reached_by_name_and_bank_and_prints_are_seen) {
    check_prints(shell("linkcable test memory.lua"), "1 passed");
}

TEST(a_script_can_play_the_other_end_of_each_cable) {
    check_prints(shell("linkcable test peers.lua"), "1 passed");
}

TEST(faults_strike_at_their_bit_or_cycle_and_are_safe_under_rollback) {
    check_prints(shell("linkcable test faults.lua"), "1 passed");
}

TEST(the_probe_roms_pass_and_notice_a_faulty_cable) {
    check_prints(shell("linkcable test probes.lua"), "1 passed");
}

TEST(a_scenario_ends_as_run_does_and_its_screenshot_is_runs) {
    char *hash =
        format_text("%s", shell("linkcable run demo.gba --players 3 --frames 92 --press "
                                "80:2:start+a --screenshot run.png | sed -n 's/.*hash //p'")
                              ->output);
    check_prints(try_scenario("local _, p2 = start('demo', 'gba', {players = 2})\n"
                              "frames(80) p2:press('Start+A') print(hash())\n"
                              "screenshot('mine.png') assert(p2:pixel(0, 0) <= 0xFFFFFF)",
                              "--players 3 && cmp run.png mine.png"),
                 hash);
    free(hash);
}

TEST(keys_and_random_numbers_come_the_same_every_time) {
    check_prints(try_scenario("start('demo') for key in pairs({d = 1, a = 1, c = 1, b = 1, 7}) do "
                              "io.write(key) end io.write(' ', math.random(1000))",
                              ""),
                 "| 1abcd 962\n");
}

TEST(every_error_names_the_users_line) {
    static const char *const cases[][2] = {
        {"\nassert(false, 'so')", "try.lua:3: so"},
        {"expect(p1:read(0x104 + 0x30), 'a', 'it')", "try.lua:2: it is 76 (0x4C), not \"a\""},
        {"wait(function() end, 3, 'Godot')",
         "try.lua:2: waited 3 frames for Godot\n      after 3 f"},
        {"p1:press('z')", "try.lua:2: no button 'z'"},
        {"p1.press('a')", "try.lua:2: a console's functions take a colon"},
        {"p1:hold(nil)", "try.lua:2: attempt to index"},
        {"p1:write(0x150, 1)", "try.lua:2: only RAM"},
        {"p1:bytes(0xFFFF, 2)", "try.lua:2: that is past the end"},
        {"p1:fault('stuck-rts')", "try.lua:2: only a Neo Geo Pocket"},
        {"start('demo') p1:sent()", "try.lua:2: this console belongs to an earlier"},
        {"start('demo', {peer = function(port)\nport:read('X') end})\nframes(2)",
         "try.lua:3: no register 'X'"},
        {"start('demo', {peer = function()\nframes(1) end})\npcall(frames, 2)",
         "try.lua:3: a peer can use only its port"},
        {"os.exit(0)", "try.lua: it left with status 0"},
        {"local t = {} while true do t[#t + 1] = ('x'):rep(1 << 24) .. #t end", "over 256 MiB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = format_text("local p1 = start('talker.gb')\n%s", cases[i][0]);
        check_fails(try_scenario(text, ""), EXIT_JOB_FAILED, cases[i][1]);
        free(text);
    }
}

TEST(an_unusable_scenario_is_told_once_and_the_others_still_run) {
    static const char *const cases[][2] = {
        {"start('demo')\nif then", "try.lua:2: unexpected symbol"},
        {"\nstart('nothing.gb')", "try.lua:2: nothing.gb: "},
        {"start('demo', {colour = 1})", "try.lua:1: no option 'colour'"},
        {"start('demo', {players = 9})", "try.lua:1: --players '9'"},
        {"start('talker.gb'):read('nobody')", "try.lua:1: no symbol 'nobody'"},
        {"start('demo', {peer = print, rollback_test = 2})", "cannot be made to repeat"},
        {"-- nothing", "it tests nothing"},
    };
    write_text("fine.lua", "start('demo')");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const struct outcome *run = try_scenario(cases[i][0], "fine.lua --sweep 5");
        check_refused(run, cases[i][1]);
        check_fails(run, EXIT_BAD_INPUT, "5 passed, 1 failed");
    }
    check_refused(shell("iconv -t UTF-16 fine.lua >wide.lua; linkcable test wide.lua"), "UTF-16");
    check_refused(shell("linkcable test missing.lua"), "missing.lua: ");
}

TEST(a_scenario_from_windows_in_another_folder_finds_its_files_and_writes_no_save) {
    shell("mkdir 'my tests'; cp probe.gb 'my tests'/; linkcable run probe.gb --frames 9 --save "
          "'1:my tests/a.sav'; cp 'my tests/a.sav' before.sav");
    write_text("my tests/helper.lua", "return 1");
    write_text("my tests/LINK.LUA",
               "\xEF\xBB\xBFlocal p = start('probe.gb', {Save = 'a.sav'})\r\n"
               "frames(200)\r\nexpect(p:read(0xD000), (require 'helper'))\r\n");
    check_prints(shell("linkcable test 'my tests/LINK.LUA' && cmp before.sav 'my tests/a.sav'"),
                 "1 passed");
}

TEST(one_that_never_ends_is_stopped_wherever_it_is) {
    write_text("a.lua", "start('demo')\nwhile true do pcall(function() while 1 do end end) end");
    write_text("b.lua", "start('demo', {peer = function()\n\nwhile true do end end}) frames(9)");
    write_text("c.lua", "start('demo') os.execute('sleep 100')");
    const struct outcome *run = shell("linkcable test a.lua b.lua c.lua --timeout 1 --jobs 3");
    check_fails(run, EXIT_JOB_FAILED, "a.lua:2: stopped here after 1 s");
    check_fails(run, EXIT_JOB_FAILED, "b.lua:3: stopped here after 1 s");
    check_fails(run, EXIT_JOB_FAILED, "c.lua: stopped after 1 s");
}

TEST(a_sweep_prints_a_command_that_repeats_each_failure_and_leaves_its_evidence) {
    const struct outcome *run =
        try_scenario("local p1 = start('talker.gb', {phase = 1}) frames(12) p1:press('a')\n"
                     "assert(phase() ~= 66314, 'unlucky')",
                     "--sweep 8 --seed 3 --jobs 3");
    check_fails(run, EXIT_JOB_FAILED, "7 of 8 phases pass");
    check_fails(run, EXIT_JOB_FAILED, "repeat it: linkcable test try.lua --seed 3 --phase 66314\n");
    check_prints(
        shell("cd linkcable-failures; linkcable run ../talker.gb --phase 66314 --frames 24 "
              "--press 12:1:a --trace t.vcd --trace t.jsonl --screenshot t.png && "
              "for kind in vcd jsonl png; do cmp t.$kind try-phase-66314.$kind || exit; done"),
        "hash");
    check_fails(shell("linkcable test try.lua --seed 3 --phase 66314"), EXIT_JOB_FAILED, "unlucky");
}

TEST(any_text_stays_text_in_the_terminal_and_in_junit) {
    const struct outcome *run = try_scenario(
        "start('demo') print('\\27[2J<b>\\255') error('\"]]>&\\1', 0)", "--junit out.xml");
    check_fails(run, EXIT_JOB_FAILED, "| ?[2J<b>?\n");
    check_prints(shell("cat out.xml"), "tests=\"1\" failures=\"1\" errors=\"0\"");
    check_prints(shell("cat out.xml"), "message=\"try.lua:1: &quot;]]&gt;&amp;?\"");
    check_prints(shell("cat out.xml"), "<system-out>?[2J&lt;b&gt;?\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_is_reached_by_name_and_bank_and_prints_are_seen),
        cmocka_unit_test(a_script_can_play_the_other_end_of_each_cable),
        cmocka_unit_test(faults_strike_at_their_bit_or_cycle_and_are_safe_under_rollback),
        cmocka_unit_test(the_probe_roms_pass_and_notice_a_faulty_cable),
        cmocka_unit_test(a_scenario_ends_as_run_does_and_its_screenshot_is_runs),
        cmocka_unit_test(keys_and_random_numbers_come_the_same_every_time),
        cmocka_unit_test(every_error_names_the_users_line),
        cmocka_unit_test(an_unusable_scenario_is_told_once_and_the_others_still_run),
        cmocka_unit_test(
            a_scenario_from_windows_in_another_folder_finds_its_files_and_writes_no_save),
        cmocka_unit_test(one_that_never_ends_is_stopped_wherever_it_is),
        cmocka_unit_test(
            a_sweep_prints_a_command_that_repeats_each_failure_and_leaves_its_evidence),
        cmocka_unit_test(any_text_stays_text_in_the_terminal_and_in_junit),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
