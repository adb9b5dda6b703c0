/* Recording local play, and playing it back. */
#include "support/outcomes.h"
#include "support/session.h"

#include <inttypes.h>

#define GAME                                                                                       \
    "--press 5:1:a:70,40:2:left --fault 20:noise:1,30:noise-off,50:unplug:2,60:plug --seed 3"
#define EDIT(script) "zcat good | sed '" script "' | gzip >bad; linkcable replay bad --json"

static int set_up(void **unused) {
    return enter_scratch_folder(unused) |
           shell("linkcable run chaos.ngp " GAME " --frames 200 --record good")->status;
}

TEST(a_replay_ends_as_its_game_did_from_any_folder_and_writes_no_save) {
    static const char *const games[] = {
        "run chaos.gb probe.gb --save 2:p.sav --model cgb,dmg --date 2001-02-03",
        "run chaos.gba --players 3 --rtc", "demo ngp"};
    write_filled_file("p.sav", 4, 32 * KIB);
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        const struct outcome *run =
            shell("mkdir -p far; linkcable %s " GAME " --frames 99 --json --record far/r >played;"
                  "before=$(cksum *.sav); (cd far; linkcable replay r --json) | cmp - played &&"
                  "[ \"$before\" = \"$(cksum *.sav)\" ] && [ $(wc -c <far/r) -lt 1000 ]",
                  games[i]);
        check_prints(run, "");
        assert_string_equal(run->errors,
                            "linkcable: recording to far/r, which will hold every player's save\n");
    }
}

TEST(a_replay_can_stop_early_for_a_look) {
    check_prints(shell("linkcable run chaos.ngp " GAME
                       " --frames 77 --peek 2:4000:9 --screenshot a.png --json >run;"
                       "linkcable replay good --frames 77 --peek 2:4000:9 --screenshot b.png "
                       "--json | cmp - run && cmp a.png b.png"),
                 "");
    check_refused(shell("linkcable replay good --peek 3:0:1"), "there is no player 3");
}

TEST(loaded_states_and_swapped_saves_are_part_of_the_replay) {
    struct failure failure;
    write_filled_file("other.sav", 9, 32 * KIB);
    shell("linkcable run probe.gb --frames 30 --save-state s");
    struct session *session =
        session_open("probe.gb --save 1:own.sav --load-state s --record jumps --press 35:1:a");
    session_run(session, 70, 0);
    must(runner_load_state(session->runner, "s", &failure), &failure);
    session_run(session, 10, 0);
    must(runner_replace_save(session->runner, 0, "other.sav", &failure), &failure);
    session->rig = runner_rig(session->runner);
    session_run(session, 50, 0);
    char *expected = format_text("50 frames, state hash %016" PRIx64, session_close(session));
    const struct outcome *run = shell("linkcable replay jumps --frames 999");
    check_prints(run, expected);
    assert_string_equal(run->errors, "");
    free(expected);
}

TEST(a_replay_that_no_longer_holds_plays_on_and_says_where) {
    const struct outcome *run = shell(EDIT("s/\"frame\":75/\"frame\":99/"));
    check_prints(run, "\"frames\":200");
    assert_string_equal(run->errors, "linkcable: the replay differs from its recording at frame "
                                     "120, and last agreed at frame 60\n");
}

TEST(a_replay_cut_short_by_a_crash_plays_as_far_as_it_goes) {
    check_prints(shell("head -c -30 good >cut; linkcable replay cut --json"), "\"frames\":1");
}

TEST(a_game_that_has_moved_is_found_in_a_library_or_named) {
    shell("mkdir was now; cp demo.gb was/Quest.gb; echo >>was/Quest.gb; linkcable run was/Quest.gb "
          "--frames 9 --record moved; mv was/Quest.gb now/q");
    check_refused(shell("linkcable replay moved --json"), "the ROM of 'Quest'");
    check_prints(shell("linkcable replay moved --json --library now"), "\"frames\":9");
    check_prints(shell("linkcable replay moved now/q --json"), "\"frames\":9");
}

TEST(bad_replays_are_refused_and_nothing_else_is_recorded_over) {
    check_refused(shell("linkcable replay demo.gb --json"), "not a linkcable replay");
    check_refused(shell(EDIT("1s/:1,/:2,/")), "from a newer linkcable");
    check_refused(shell(EDIT("1s/\"phase\":/&-/")), "damaged at line 1");
    check_refused(shell(EDIT("3s/.*/{/")), "damaged at line 3");
    check_refused(shell(EDIT("s/noise-off/melt/")), "damaged at line");
    check_refused(shell(EDIT("s/\"frame\":40/\"frame\":4/")), "damaged at line");
    check_refused(shell(EDIT("s/\"frame\":40/\"frame\":9999999/")), "24 hours");
    check_refused(shell("linkcable demo --frames 1 --record probe.gb"), "is left alone");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_ends_as_its_game_did_from_any_folder_and_writes_no_save),
        cmocka_unit_test(a_replay_can_stop_early_for_a_look),
        cmocka_unit_test(loaded_states_and_swapped_saves_are_part_of_the_replay),
        cmocka_unit_test(a_replay_that_no_longer_holds_plays_on_and_says_where),
        cmocka_unit_test(a_replay_cut_short_by_a_crash_plays_as_far_as_it_goes),
        cmocka_unit_test(a_game_that_has_moved_is_found_in_a_library_or_named),
        cmocka_unit_test(bad_replays_are_refused_and_nothing_else_is_recorded_over),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
