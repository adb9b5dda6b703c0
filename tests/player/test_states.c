/* Save states, as users make and load them. */
#include "files/backups.h"
#include "support/outcomes.h"

#define TROUBLE "--press 5:1:a:70,40:2:left --fault 20:noise:1,30:noise-off,50:unplug:2,60:plug"

TEST(a_state_from_a_random_frame_ends_in_a_new_process_as_an_unbroken_run_does) {
    static const char *const rigs[] = {"chaos.gb --model dmg,cgb", "chaos.gba --players 3",
                                       "chaos.ngp"};
    enum { FRAMES = 90 };
    uint64_t seed = 4;
    for (size_t i = 0; i < 3 * COUNT_OF(rigs); i++) {
        uint32_t frame = random_below(&seed, FRAMES);
        check_prints(shell("run() { linkcable run %s " TROUBLE " --json --frames \"$@\"; };"
                           "run %u --save-state s >out; run %u --load-state s >resumed; run %d | "
                           "cmp - resumed && echo same",
                           rigs[i % COUNT_OF(rigs)], frame, FRAMES - frame, FRAMES),
                     "same");
    }
}

TEST(a_loaded_state_has_a_picture_at_once) {
    check_prints(
        shell("linkcable demo ngp --frames 50 --save-state s --screenshot a.png;"
              "linkcable demo ngp --frames 0 --load-state s --screenshot b.png; cmp a.png b.png"),
        "50 frames");
}

static void check_damage(const char *command, const char *words) {
    check_refused(
        shell("cp good bad; %s; linkcable run probe.gb --frames 1 --load-state bad", command),
        words);
}

TEST(a_state_that_is_damaged_newer_or_from_other_roms_is_refused) {
    shell("linkcable run probe.gb --frames 5 --save-state good");
    check_damage("truncate -s -1 bad", "bad: this state is damaged");
    check_damage("truncate -s 100 bad", "bad: this state is damaged");
    check_damage("printf xx | dd of=bad bs=1 seek=700 conv=notrunc status=none", "is damaged");
    check_damage("printf c | dd of=bad bs=1 seek=8 conv=notrunc status=none", "version 99, newer");
    check_damage("cp demo.gb bad", "bad: not a linkcable state");
    check_damage("rm bad", "bad: cannot be read");
    check_damage("linkcable run chaos.gb probe.gb --frames 1 --save-state bad",
                 "other ROMs (chaos + probe)");
    check_damage("linkcable run probe.gb --players 1 --frames 1 --save-state bad", "other players");
}

TEST(a_state_is_never_written_over_anything_else) {
    check_refused(shell("linkcable run probe.gb --frames 1 --save-state chaos.gb"),
                  "is left alone");
    check_prints(shell("touch empty; linkcable run chaos.gb --frames 1 --save-state empty"),
                 "1 frames");
}

#define WITH_SAVE "linkcable run probe.gb --players 1 --frames 5 --save 1:probe.sav "
#define FIRST_BYTES(files) "for f in " files "; do od -An -tu1 -N1 $f; done | xargs"

TEST(loading_backs_the_battery_save_up_and_a_refused_state_changes_nothing) {
    shell(WITH_SAVE "--save-state early;" WITH_SAVE ";" WITH_SAVE
                    "; linkcable demo --frames 1 --save-state other");
    check_refused(shell(WITH_SAVE "--load-state other"), "other ROMs");
    check_prints(shell(FIRST_BYTES("probe.sav.backups/* probe.sav")), "0 1 2\n");
    check_prints(shell(WITH_SAVE
                       "--load-state early;" FIRST_BYTES("probe.sav.backups/*state.sav probe.sav")),
                 "\n2 0\n");
}

TEST(many_loads_do_not_push_out_the_other_backups) {
    struct failure failure;
    assert_true(backups_add("many.sav", BEFORE_A_CHANGE, BYTES_OF("first"), &failure));
    for (int i = 0; i < 2 * BACKUPS_KEPT; i++) {
        assert_true(backups_add("many.sav", BEFORE_A_STATE, BYTES_OF(i), &failure));
        assert_true(backups_add("many.sav", BEFORE_A_STATE, BYTES_OF(i), &failure));
    }
    struct backups backups;
    backups_list("many.sav", &backups);
    assert_int_equal(backups.count, BACKUPS_KEPT + 1);
    assert_int_equal(read_file(backups.list[BACKUPS_KEPT - 1].path).data[0], BACKUPS_KEPT);
    assert_string_equal((const char *)read_file(backups.list[BACKUPS_KEPT].path).data, "first");
    backups_free(&backups);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_from_a_random_frame_ends_in_a_new_process_as_an_unbroken_run_does),
        cmocka_unit_test(a_loaded_state_has_a_picture_at_once),
        cmocka_unit_test(a_state_that_is_damaged_newer_or_from_other_roms_is_refused),
        cmocka_unit_test(a_state_is_never_written_over_anything_else),
        cmocka_unit_test(loading_backs_the_battery_save_up_and_a_refused_state_changes_nothing),
        cmocka_unit_test(many_loads_do_not_push_out_the_other_backups),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
