/* Input that is small on disk and past a limit once unpacked. Each is refused in little memory. */
#include "support/outcomes.h"

#ifdef __SANITIZE_ADDRESS__
#define CAPPED "" /* the sanitizer reserves terabytes */
#else
#define CAPPED "ulimit -v 524288; "
#endif

static int set_up(void **unused) {
    return enter_scratch_folder(unused) |
           shell("linkcable demo --frames 1 --record good; zcat good | head -1 >heading")->status;
}

static void check_replay(const char *lines, const char *words) {
    check_refused(
        shell("(cat heading; %s) | gzip -1 >bad; " CAPPED "linkcable replay bad --json", lines),
        words);
}

TEST(a_replay_of_over_a_day_is_refused_before_it_is_played) {
    check_replay("seq -f '{\"frame\":%.0f,\"buttons\":[]}' 0 600 5200000", "24 hours");
}

TEST(a_replay_with_endless_lines_or_values_is_refused) {
    check_replay("yes '{\"frame\":0,\"hash\":\"0\"}' | head -9999", "damaged at line 201");
    check_replay("printf [; yes {}, | head -3000000 | tr -d '\\n'; echo 0]", "damaged at line 2");
}

TEST(a_save_that_unpacks_to_too_much_and_a_huge_patch_are_refused) {
    check_refused(shell("head -c 9M /dev/zero | gzip -1 >bomb.sav; " CAPPED
                        "linkcable run chaos.ngp --frames 1 --save 1:bomb.sav"),
                  "bomb.sav: ");
    check_refused(shell("echo PATCH >huge.ips; truncate -s 9G huge.ips; " CAPPED
                        "linkcable run demo.gb --frames 1 --patch huge.ips"),
                  "(64 MiB)");
}

TEST(text_that_is_not_plain_loses_only_its_bad_bytes) {
    static const char *const cases[][2] = {
        {"Pok\xC3\xA9mon \xE8\xB5\xA4 \xF0\x9F\x8E\xAE",
         "Pok\xC3\xA9mon \xE8\xB5\xA4 \xF0\x9F\x8E\xAE"},
        {"a\n\033\x7F\xC2\x9Bz", "a?????z"},
        {"Pok\xE9mon \xE8\xB5", "Pok?mon ??"},
        {"\xC0\xAF \xED\xA0\x80 \xEF\xBF\xBF \xF4\x90\x80\x80 \xF8\x90\x80\x80",
         "?? ??? ??? ???? ????"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *text = format_text("%s", cases[i][0]);
        make_printable(text);
        assert_string_equal(text, cases[i][1]);
        free(text);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_of_over_a_day_is_refused_before_it_is_played),
        cmocka_unit_test(a_replay_with_endless_lines_or_values_is_refused),
        cmocka_unit_test(a_save_that_unpacks_to_too_much_and_a_huge_patch_are_refused),
        cmocka_unit_test(text_that_is_not_plain_loses_only_its_bad_bytes),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
