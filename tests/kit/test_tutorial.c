/* Follows docs/tutorial.md, with the page's own code and commands. */
#include "support/check.h"
#include "support/files.h"

#include <jansson.h>
#include <string.h>

TEST(the_tutorial_makes_a_game_that_survives_a_pulled_cable) {
    const struct outcome *run = shell("set -e; export LINKCABLE='%s'; mkdir empty; cd empty;"
                                      "blocks() { sed -n '/^```'$1'$/,/^```$/p' "
                                      "\"$LINKCABLE/docs/tutorial.md\" | grep -v '^```'; };"
                                      "blocks c >race.c; blocks sh | bash -e",
                                      SOURCE_FOLDER);
    assert_string_equal(run->errors, "");
    assert_int_equal(run->status, 0);

    json_t *result = json_loads(run->output, 0, nullptr);
    const char *races[2];
    assert_int_equal(json_unpack(result, "{s[ss]}", "peeks", &races[0], &races[1]), 0);
    assert_string_equal(races[0], races[1]);
    assert_memory_equal(races[0] + 2, "02", 2);
    assert_memory_not_equal(races[0] + 4, "00", 2);
    json_decref(result);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_makes_a_game_that_survives_a_pulled_cable),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
