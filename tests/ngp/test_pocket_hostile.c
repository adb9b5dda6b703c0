/* The Pocket on programs and states that nobody would make. Most faults show only under the
 * sanitizers, or as a run that never ends. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>
#include <xxhash.h>

enum { LONGEST_NUMBER = sizeof(uint64_t) };

static bool load_with_a_right_checksum(struct rig *rig, struct buffer *state) {
    size_t size = state->size - sizeof(uint64_t);
    uint64_t checksum = XXH3_64bits_withSeed(state->data, size, rig_identity(rig));
    memcpy(&state->data[size], &checksum, sizeof checksum);
    return rig_load(rig, buffer_bytes(state));
}

/* Returns how many of the values were refused. */
static int try_values(struct session *session, struct buffer *state, uint8_t *field, size_t size) {
    uint64_t right = 0;
    memcpy(&right, field, size);
    uint64_t top_bit = UINT64_C(1) << (8 * size - 1);
    uint64_t values[] = {0, UINT64_MAX, top_bit, top_bit - 1, right ^ top_bit, right - 1};
    int refusals = 0;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        memcpy(field, &values[i], size);
        if (load_with_a_right_checksum(session->rig, state)) {
            rig_step(session->rig, &(struct rig_input){}, OUTPUT_PICTURE | OUTPUT_SOUND);
        } else {
            refusals++;
        }
    }
    memcpy(field, &right, size);
    return refusals;
}

TEST(a_state_with_any_number_in_any_field_is_refused_or_runs) {
    struct session *session = session_open("chaos.ngp --players 1");
    struct buffer state = {};
    session_run(session, 100, 0);
    rig_store(session->rig, &state);
    uint8_t *end = state.data + state.size - sizeof(uint64_t);
    uint8_t *next = memmem(state.data, state.size, "work_ram", sizeof "work_ram");
    int refusals = 0;
    for (uint32_t size = 0; next < end; next += size) {
        next += strlen((const char *)next) + 1;
        memcpy(&size, next, sizeof size);
        next += sizeof size;
        refusals +=
            size > 0 && size <= LONGEST_NUMBER ? try_values(session, &state, next, size) : 0;
    }
    assert_true(refusals > 100);
    assert_true(load_with_a_right_checksum(session->rig, &state));
    buffer_free(&state);
    session_close(session);
}

TEST(every_state_of_a_real_run_is_taken) {
    struct session *session =
        session_open("chaos.ngp --phase 200000 --fault 40:power-off:1,150:power-on:1");
    struct buffer state = {};
    for (int frame = 0; frame < 300; frame++) {
        rig_store(session->rig, &state);
        assert_true(rig_load(session->rig, buffer_bytes(&state)));
        session_run(session, 1, 0);
    }
    buffer_free(&state);
    session_close(session);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_with_any_number_in_any_field_is_refused_or_runs),
        cmocka_unit_test(every_state_of_a_real_run_is_taken),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
