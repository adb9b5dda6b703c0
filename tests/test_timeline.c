/* The result must not depend on how the run is sliced, drawn, rolled back or moved.
 *
 * The linker sends the scheduler's questions to the cable through this file, so that a test can
 * give it other horizons than the library's. */
#include "roms/ports.h"
#include "support/check.h"
#include "support/files.h"
#include "support/ports.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum slicing {
    AS_THE_LIBRARY_SAYS = 0,
    STRICT = 1, /* the earliest console takes one step, and no horizon is consulted */
    NO_LEAD_RULE = -1
    /* Any other value adds a stop every so many ticks. */
};

static int slicing;

lc_time real_horizon(const lc_cable *, int, const lc_time[]) __asm__("__real_lc_cable_horizon");
lc_time test_horizon(const lc_cable *, int, const lc_time[]) __asm__("__wrap_lc_cable_horizon");
bool real_is_steady(const lc_cable *, int, unsigned) __asm__("__real_lc_cable_is_steady");
bool test_is_steady(const lc_cable *, int, unsigned) __asm__("__wrap_lc_cable_is_steady");

lc_time test_horizon(const lc_cable *cable, int end, const lc_time quiet_until[]) {
    static const lc_time for_ever[] = {LC_NEVER, LC_NEVER, LC_NEVER, LC_NEVER};
    lc_time horizon = real_horizon(cable, end, slicing == NO_LEAD_RULE ? for_ever : quiet_until);
    lc_time extra_stop = slicing > 0 ? cable->now + (lc_time)slicing : LC_NEVER;
    if (slicing == STRICT) {
        horizon = cable->ends[end].interrupt_at;
    }
    return horizon < extra_stop ? horizon : extra_stop;
}

bool test_is_steady(const lc_cable *cable, int end, unsigned reg) {
    return slicing != STRICT && real_is_steady(cable, end, reg);
}

#define TROUBLE                                                                                    \
    " --press 2:1:a,5:2:left+b:9 --fault 6:noise:2,9:unplug:1,11:plug,12:noise-off,"               \
    "14:power-off:2,16:power-on:2"

static const char *const rigs[] = {
    "1.gb 2.gb --model dmg" TROUBLE,
    "1.gb 2.gb --model cgb" TROUBLE,
    "1.gb 2.gb --model dmg,cgb --phase 77" TROUBLE,
    "1.gb 1.gb --model cgb --phase 0" TROUBLE,
    "1.gba 2.gba" TROUBLE,
    "1.gba 2.gba --cable crossed --phase 0" TROUBLE,
    "3.gba 4.gba --cable null-modem" TROUBLE,
    "1.gba 2.gba 3.gba" TROUBLE,
    "1.gba 2.gba 3.gba 4.gba --phase 1" TROUBLE,
    "1.ngp 2.ngp" TROUBLE,
    "3.ngp 4.ngp --model ngp,ngpc --phase 0" TROUBLE,
};

/* Here an accessory or a protocol sets the pace. */
static const char *const paced_rigs[] = {
    "1.gb 2.gb 3.gb --model dmg,cgb,cgb" TROUBLE,
    "four_player.gb --players 4" TROUBLE,
    "printer.gb --cable printer --press 2:1:a --fault 90:noise,92:noise-off",
    "uart.gba --cable null-modem" TROUBLE,
    "multiplayer.gba --single-pak --players 3",
    "normal.gba --single-pak --cable crossed",
};

enum { FRAMES = 24, LONGER = 150 };

/* Under the sanitizers, one rig of each kind is enough. */
#ifdef __SANITIZE_ADDRESS__
enum { RIG_STRIDE = 3, PACED_STRIDE = 2 };
#else
enum { RIG_STRIDE = 1, PACED_STRIDE = 1 };
#endif

static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    for (int seed = '1'; seed <= '4'; seed++) {
        copy_rom("chaos.gb", (char[]){(char)seed, '.', 'g', 'b', 0}, seed);
        copy_rom("chaos.gba", (char[]){(char)seed, '.', 'g', 'b', 'a', 0}, seed);
        copy_rom("chaos.ngp", (char[]){(char)seed, '.', 'n', 'g', 'p', 0}, seed);
    }
    copy_rom("modes.gba", "uart.gba", JOB_UART);
    make_sender("normal.gba", 0, "image.gba");
    make_sender("multiplayer.gba", 1, "image.gba");
    return status;
}

/* Folds in the hash after every frame. */
static uint64_t history(const char *rig, int frames, int how, unsigned outputs, int rollback) {
    struct session *session = session_open("%s --rollback-test %d", rig, rollback);
    uint64_t digest = 0;
    slicing = how;
    for (int frame = 0; frame < frames; frame++) {
        session_run(session, 1, outputs);
        digest = digest * 31 + rig_hash(session->rig);
    }
    slicing = AS_THE_LIBRARY_SAYS;
    session_close(session);
    return digest;
}

static uint64_t plain_history(const char *rig, int frames) {
    return history(rig, frames, AS_THE_LIBRARY_SAYS, 0, 0);
}

TEST(the_chaos_roms_keep_the_cable_busy_to_the_end) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        struct session *session = session_open("%s", rigs[i]);
        session_run(session, LONGER, 0);
        lc_cable before = *rig_cable(session->rig);
        session_run(session, LONGER, 0);
        for (int end = 0; end < before.end_count; end++) {
            uint64_t received = rig_cable(session->rig)->ends[end].as.port.received;
            assert_true(received > before.ends[end].as.port.received + 5);
        }
        session_close(session);
    }
}

TEST(horizons_give_what_running_cycle_by_cycle_gives) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        assert_int_equal(plain_history(rigs[i], FRAMES), history(rigs[i], FRAMES, STRICT, 0, 0));
    }
}

TEST(accessories_and_boots_give_what_running_cycle_by_cycle_gives) {
    for (size_t i = 0; i < COUNT_OF(paced_rigs); i += PACED_STRIDE) {
        const char *rig = paced_rigs[i];
        assert_int_equal(plain_history(rig, FRAMES), history(rig, FRAMES, STRICT, 0, 0));
        assert_int_equal(plain_history(rig, LONGER), history(rig, LONGER, 1000, 0, 0));
    }
}

TEST(extra_stops_change_nothing) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        uint64_t expected = plain_history(rigs[i], LONGER);
        assert_int_equal(history(rigs[i], LONGER, 61, 0, 0), expected);
        assert_int_equal(history(rigs[i], LONGER, 1000, 0, 0), expected);
    }
}

TEST(without_the_lead_rule_an_interrupt_comes_late) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        pid_t child = fork();
        if (child == 0) {
            close(STDERR_FILENO);
            history(rigs[i], LONGER, NO_LEAD_RULE, 0, 0);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    }
}

TEST(picture_and_sound_change_nothing) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        uint64_t drawn =
            history(rigs[i], LONGER, AS_THE_LIBRARY_SAYS, OUTPUT_PICTURE | OUTPUT_SOUND, 0);
        assert_int_equal(drawn, plain_history(rigs[i], LONGER));
    }
}

TEST(rollbacks_of_one_to_eight_frames_change_nothing) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        uint64_t expected = plain_history(rigs[i], FRAMES);
        for (int depth = 1; depth <= 8; depth++) {
            assert_int_equal(history(rigs[i], FRAMES, AS_THE_LIBRARY_SAYS, 0, depth), expected);
        }
    }
}

static void fold_event(void *context, const lc_event *event) {
    uint64_t *digest = context;
    *digest =
        *digest * 31 + event->time + event->value + 7 * (uint64_t)event->subject + event->kind;
    *digest = *digest * 31 + (uint64_t)event->end;
}

static uint64_t observed_events(const char *rig, int how, uint64_t *hash) {
    uint64_t digest = 0;
    const lc_observer observer = {fold_event, &digest};
    struct session *session = session_open("%s", rig);
    rig_observe(session->rig, &observer);
    slicing = how;
    session_run(session, FRAMES, 0);
    slicing = AS_THE_LIBRARY_SAYS;
    *hash = session_close(session);
    return digest;
}

TEST(an_observer_hears_the_same_however_the_run_is_sliced_and_changes_nothing) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        uint64_t hash = 0;
        assert_int_equal(observed_events(rigs[i], 61, &hash), observed_events(rigs[i], 0, &hash));
        struct session *unobserved = session_open("%s", rigs[i]);
        session_run(unobserved, FRAMES, 0);
        assert_int_equal(session_close(unobserved), hash);
    }
}

/* The receiving rig is far from the state that it gets, so a field left out would show. */
static void check_stored_states(const char *rig) {
    struct buffer state = {};
    struct session *original = session_open("%s", rig);
    struct session *copy = session_open("%s", rig);
    for (int frame = 0; frame < LONGER; frame++) {
        /* The presses that start an accessory's ROM. */
        const struct rig_input input = {.buttons = {frame / 4 == 1 ? BUTTON_A : 0}};
        rig_step(copy->rig, &(struct rig_input){.buttons = {BUTTON_B, BUTTON_UP}}, 0);
        rig_store(original->rig, &state);
        assert_true(rig_load(copy->rig, buffer_bytes(&state)));
        rig_step(original->rig, &input, 0);
        rig_step(copy->rig, &input, 0);
        assert_int_equal(rig_hash(copy->rig), rig_hash(original->rig));
    }
    session_close(original);
    session_close(copy);
    buffer_free(&state);
}

TEST(a_stored_state_holds_everything_at_every_frame) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        check_stored_states(rigs[i]);
    }
    for (size_t i = 0; i < COUNT_OF(paced_rigs); i += PACED_STRIDE) {
        check_stored_states(paced_rigs[i]);
    }
}

TEST(a_state_stored_mid_transfer_goes_on_in_another_process) {
    for (size_t i = 0; i < COUNT_OF(rigs); i += RIG_STRIDE) {
        struct session *session = session_open("%s", rigs[i]);
        while (!session_is_mid_transfer(session)) {
            assert_true(rig_frame(session->rig) < 2000);
            session_run(session, 1, 0);
        }
        uint64_t elsewhere = hash_after_resuming_elsewhere(session, rigs[i], FRAMES);
        session_run(session, FRAMES, 0);
        assert_int_equal(elsewhere, session_close(session));
    }
}

TEST(a_damaged_or_foreign_state_is_refused_and_changes_nothing) {
    struct session *session = session_open("1.gb");
    struct session *other = session_open("2.gb");
    struct buffer state = {};
    session_run(session, 3, 0);
    rig_store(session->rig, &state);
    session_run(session, 3, 0);
    uint64_t before = rig_hash(session->rig);
    assert_false(rig_load(other->rig, buffer_bytes(&state)));
    assert_false(rig_load(session->rig, (struct bytes){state.data, state.size / 2}));
    assert_false(rig_load(session->rig, (struct bytes){state.data, 0}));
    state.data[state.size / 2] ^= 1;
    assert_false(rig_load(session->rig, buffer_bytes(&state)));
    assert_int_equal(session_close(session), before);
    session_close(other);
    buffer_free(&state);
}

static void check_picture_survives(const char *rig) {
    struct session *plain = session_open("%s", rig);
    struct session *rolled = session_open("%s --rollback-test 3", rig);
    struct session *loaded = session_open("%s", rig);
    struct buffer state = {};
    session_run(plain, FRAMES, OUTPUT_PICTURE);
    rig_store(plain->rig, &state);
    assert_true(rig_load(loaded->rig, buffer_bytes(&state)));
    session_run(plain, 2, OUTPUT_PICTURE);
    session_run(loaded, 2, OUTPUT_PICTURE);
    session_run(rolled, FRAMES, 0);
    session_run(rolled, 2, OUTPUT_PICTURE);
    const struct console_type *type = rig_type(plain->rig);
    size_t size = (size_t)type->width * (size_t)type->height * sizeof(uint32_t);
    assert_memory_equal(rig_picture(plain->rig, 0), rig_picture(rolled->rig, 0), size);
    assert_memory_equal(rig_picture(plain->rig, 0), rig_picture(loaded->rig, 0), size);
    session_close(plain);
    session_close(rolled);
    session_close(loaded);
    buffer_free(&state);
}

TEST(two_drawn_frames_give_the_right_picture_after_a_rollback_or_a_load) {
    check_picture_survives("1.gb 2.gb --model dmg");
    check_picture_survives("1.gb 2.gb --model cgb");
    check_picture_survives("1.gba 2.gba");
    check_picture_survives("1.ngp 2.ngp");
    check_picture_survives("demo.gba --press 10:1:down:30");
}

TEST(a_stop_does_not_disturb_the_open_bus_after_dma) {
    static const int slicings[] = {AS_THE_LIBRARY_SAYS, STRICT, 61};
    copy_rom("probe.gba", "bus.gba", PROBE_OPEN_BUS);
    uint32_t matches[COUNT_OF(slicings)];
    for (size_t i = 0; i < COUNT_OF(slicings); i++) {
        struct session *session = session_open("bus.gba --players 1");
        slicing = slicings[i];
        session_run(session, 5, 0);
        slicing = AS_THE_LIBRARY_SAYS;
        matches[i] = session_peek(session, 0, GBA_RESULTS + 16, 4);
        session_close(session);
        assert_in_range(matches[i], PROBE_OPEN_BUS_READS * 9 / 10, PROBE_OPEN_BUS_READS);
        assert_int_equal(matches[i], matches[0]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chaos_roms_keep_the_cable_busy_to_the_end),
        cmocka_unit_test(horizons_give_what_running_cycle_by_cycle_gives),
        cmocka_unit_test(accessories_and_boots_give_what_running_cycle_by_cycle_gives),
        cmocka_unit_test(extra_stops_change_nothing),
        cmocka_unit_test(without_the_lead_rule_an_interrupt_comes_late),
        cmocka_unit_test(picture_and_sound_change_nothing),
        cmocka_unit_test(rollbacks_of_one_to_eight_frames_change_nothing),
        cmocka_unit_test(an_observer_hears_the_same_however_the_run_is_sliced_and_changes_nothing),
        cmocka_unit_test(a_stored_state_holds_everything_at_every_frame),
        cmocka_unit_test(a_state_stored_mid_transfer_goes_on_in_another_process),
        cmocka_unit_test(a_damaged_or_foreign_state_is_refused_and_changes_nothing),
        cmocka_unit_test(two_drawn_frames_give_the_right_picture_after_a_rollback_or_a_load),
        cmocka_unit_test(a_stop_does_not_disturb_the_open_bus_after_dma),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
