/* Saves on disk: where they go, when they are written, and that none is ever lost. */
#include "files/backups.h"
#include "files/disk.h"
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include <stdlib.h>
#include <string.h>

/* SDL's driver that shows nothing stands in for a display. */
#define PLAY "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy linkcable "
#define UNTIL(condition) "for i in $(seq 400); do " condition " && break; sleep 0.05; done; "

TEST(two_candidates_are_refused_not_guessed_between) {
    const struct outcome *run = shell("cp probe.gb two.gb; touch two.sav two.srm; " PLAY "two.gb");
    assert_int_equal(run->status, EXIT_BAD_INPUT);
    assert_non_null(strstr(run->errors, "two.sav and two.srm"));
}

TEST(run_touches_no_save_that_is_not_named) {
    write_filled_file("probe.sav", 5, 32 * KIB);
    const struct outcome *run =
        shell("before=$(cksum *); linkcable run probe.gb --frames 90 --peek "
              "1:D000:1; [ \"$before\" = \"$(cksum *)\" ]");
    assert_non_null(strstr(run->output, "D000: 00"));
    assert_int_equal(run->status, 0);
}

TEST(play_writes_each_save_while_running_and_cleans_up_when_stopped) {
    const struct outcome *run = shell(
        "mkdir play; cp probe.gb play/; cd play; " PLAY
        "probe.gb & " UNTIL("[ -f probe.sa2 ]") "ls probe.sav; kill $!; wait $!; echo $?; ls");
    assert_string_equal(run->output, "probe.sav\n0\nprobe.gb\nprobe.sa2\nprobe.sav\n");
}

TEST(a_second_process_cannot_take_a_save_in_use_but_can_after_a_kill) {
    const struct outcome *run =
        shell("cp probe.gb busy.gb; " PLAY "busy.gb & " UNTIL("[ -f busy.sav ]") //
              "linkcable run busy.gb --frames 1 --save 2:busy.sav; echo $?; kill -9 $!; wait; "
              "linkcable run busy.gb --frames 1 --save 2:busy.sav >/dev/null; echo $?");
    assert_string_equal(run->output, "2\n0\n");
    assert_non_null(strstr(run->errors, "busy.sav: in use"));
}

TEST(a_game_that_keeps_nothing_needs_no_save) {
    struct session *session = session_open("demo.gb --save 1:nothing.sav");
    session_run(session, 100, 0);
    session_close(session);
    assert_int_not_equal(shell("ls nothing.sav*")->status, 0);
}

TEST(a_save_is_written_once_the_writes_have_gone_quiet) {
    struct session *session = session_open("probe.gb --save 1:quiet.sav --press 40:1:a,70:1:b");
    session_run(session, 90, 0);
    assert_false(disk_exists("quiet.sav"));
    session_run(session, 30, 0);
    assert_int_equal(read_file("quiet.sav").data[1], BUTTON_A | BUTTON_B);
    session_close(session);
}

TEST(a_game_that_never_stops_writing_is_still_saved) {
    struct session *session = session_open("chaos.gb --players 1 --save 1:restless.sav");
    session_run(session, 1800, 0);
    assert_true(disk_exists("restless.sav"));
    session_close(session);
}

TEST(backups_hold_the_last_different_saves) {
    for (int start = 0; start < BACKUPS_KEPT + 3; start++) {
        struct session *session = session_open("probe.gb --players 1 --save 1:kept.sav");
        session_run(session, 2, 0);
        session_close(session);
    }
    const char *first_bytes =
        "for f in kept.sav.backups/* kept.sav; do od -An -tu1 -N1 $f; done | xargs";
    assert_string_equal(shell("%s", first_bytes)->output, "2 3 4 5 6 7 8 9 10 11 12\n");

    /* Only the clock moves while the console is off. */
    assert_int_equal(
        shell("linkcable run probe.gb --frames 200 --save 1:kept.sav --fault 0:power-off")->status,
        0);
    assert_string_equal(shell("%s", first_bytes)->output, "2 3 4 5 6 7 8 9 10 11 12\n");
}

TEST(a_write_that_fails_is_reported_and_leaves_the_old_save) {
    write_filled_file("full.sav", 9, 32 * KIB);
    const struct outcome *run =
        shell("ulimit -f 8; HOME=. linkcable run probe.gb --frames 5 --save 1:full.sav");
    assert_int_equal(run->status, EXIT_JOB_FAILED);
    assert_non_null(strstr(run->errors, "full.sav"));
    assert_int_equal(read_file("full.sav").size, 32 * KIB);
    assert_int_equal(read_file("full.sav").data[0], 9);
    assert_string_equal(shell("find . -name '*.tmp'")->output, "");
}

TEST(a_save_that_cannot_go_in_its_place_is_rescued_to_the_home_folder) {
    write_filled_file("stuck.sav", 9, 32 * KIB);
    const struct outcome *run = shell("touch stuck.sav.backups; mkdir home; HOME=home "
                                      "linkcable run probe.gb --frames 5 --save 1:stuck.sav");
    assert_int_equal(run->status, EXIT_JOB_FAILED);
    assert_non_null(strstr(run->errors, "the new save is in home/rescued-"));
    assert_string_equal(shell("od -An -tu1 -N1 home/* | xargs")->output, "10\n");
    assert_int_equal(read_file("stuck.sav").data[0], 9);
}

TEST(two_rescued_saves_of_one_name_are_both_kept) {
    shell("mkdir a b both; touch a/game.sav.backups b/game.sav.backups");
    write_filled_file("a/game.sav", 1, 32 * KIB);
    write_filled_file("b/game.sav", 5, 32 * KIB);
    const struct outcome *run =
        shell("HOME=both linkcable run probe.gb --frames 5 --save 1:a/game.sav "
              "--save 2:b/game.sav; for f in both/*; do od -An -tu1 -N1 $f; done | xargs");
    assert_string_equal(run->output, "2 6\n");
    assert_non_null(strstr(run->errors, "both/rescued-1-game.sav"));
    assert_non_null(strstr(run->errors, "both/rescued-2-game.sav"));
}

TEST(a_linked_save_stays_linked_and_keeps_its_permissions) {
    write_filled_file("real.sav", 1, 32 * KIB);
    const struct outcome *run =
        shell("chmod 600 real.sav; ln -s real.sav link.sav; linkcable run probe.gb "
              "--frames 5 --save 1:link.sav >/dev/null; stat -c %%A link.sav real.sav");
    assert_string_equal(run->output, "lrwxrwxrwx\n-rw-------\n");
    assert_int_equal(read_file("real.sav").data[0], 2);
}

TEST(a_stopped_run_still_writes_its_save) {
    const struct outcome *run =
        shell("linkcable run chaos.gb --frames 99999999 --save 1:stopped.sav & " //
              UNTIL("[ -f stopped.sav ]") "rm stopped.sav; sleep 0.1; kill $!; wait $!");
    assert_int_equal(run->status, EXIT_JOB_FAILED);
    assert_true(disk_exists("stopped.sav"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_candidates_are_refused_not_guessed_between),
        cmocka_unit_test(run_touches_no_save_that_is_not_named),
        cmocka_unit_test(play_writes_each_save_while_running_and_cleans_up_when_stopped),
        cmocka_unit_test(a_second_process_cannot_take_a_save_in_use_but_can_after_a_kill),
        cmocka_unit_test(a_game_that_keeps_nothing_needs_no_save),
        cmocka_unit_test(a_save_is_written_once_the_writes_have_gone_quiet),
        cmocka_unit_test(a_game_that_never_stops_writing_is_still_saved),
        cmocka_unit_test(backups_hold_the_last_different_saves),
        cmocka_unit_test(a_write_that_fails_is_reported_and_leaves_the_old_save),
        cmocka_unit_test(a_save_that_cannot_go_in_its_place_is_rescued_to_the_home_folder),
        cmocka_unit_test(two_rescued_saves_of_one_name_are_both_kept),
        cmocka_unit_test(a_linked_save_stays_linked_and_keeps_its_permissions),
        cmocka_unit_test(a_stopped_run_still_writes_its_save),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
