/* libmgba counts time in 32 bits. These ROMs sleep between transfers, which keeps it quick. */
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include <stdio.h>

static void check_past_the_wrap(const char *rig, uint64_t per_frame) {
    struct session *session = session_open("%s", rig);
    uint64_t wrap = ((uint64_t)1 << 32) / rig_type(session->rig)->ticks_per_frame;
    session_run(session, wrap - 20, 0);
    uint64_t received = rig_cable(session->rig)->ends[1].as.port.received;
    char arguments[100];
    snprintf(arguments, sizeof arguments, "%s --rollback-test 4", rig);
    uint64_t elsewhere = hash_after_resuming_elsewhere(session, arguments, 60);
    session_run(session, 60, 0);
    assert_int_equal(rig_cable(session->rig)->ends[1].as.port.received, received + 60 * per_frame);
    assert_int_equal(session_close(session), elsewhere);
}

TEST(game_boys_stay_linked_and_exact_past_four_billion_ticks) {
    check_past_the_wrap("port.gb --press 0:2:a", 1);
}

TEST(advances_stay_linked_and_exact_past_four_billion_ticks) {
    check_past_the_wrap("port.gba", 1);
}

TEST(pockets_stay_linked_and_exact_past_four_billion_ticks) {
    check_past_the_wrap("demo.ngp", 3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_boys_stay_linked_and_exact_past_four_billion_ticks),
        cmocka_unit_test(advances_stay_linked_and_exact_past_four_billion_ticks),
        cmocka_unit_test(pockets_stay_linked_and_exact_past_four_billion_ticks),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
