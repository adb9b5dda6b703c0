/* Each of the Pocket's shortcuts, against a run that cannot take it. */
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"

#include <string.h>

enum {
    PICTURE_BYTES = sizeof(uint32_t) * 160 * 152,
    WORK_RAM_SOURCE = 0x5000,
    SHARED_RAM = 0x7000,
    SOURCE_BYTES = 0x1000,
    VIDEO = 0x8000
};

static void poke(struct session *session, int player, uint32_t address, uint32_t value) {
    for (uint32_t i = 0; i < sizeof value; i++) {
        assert_true(rig_poke(session->rig, player, address + i, (uint8_t)(value >> 8 * i)));
    }
}

static void check_same_memory(struct session *session, uint32_t start, uint32_t end) {
    for (uint32_t address = start; address < end; address += 4) {
        assert_int_equal(session_peek(session, 0, address, 4),
                         session_peek(session, 1, address, 4));
    }
}

/* Shared RAM is as quick as work RAM, but is read an element at a time. */
TEST(a_copy_in_bulk_gives_the_same_memory_time_and_picture) {
    static const uint32_t targets[][2] = {
        {0x4100, 0x200}, {0x8200, 0x200}, {0x8800, 0x100}, {0x8F00, 0x1100}, {0xA000, 0x2100}};
    pocket_build("copy.ngp", "ei; again: wait_for_line 10; ld xhl, (variable);"
                             "ld xde, (variable + 4); ld bc, (variable + 8); or bc, 1;"
                             "bit 0, (variable + 10); jr z, words; ldir; jr done; words: ldirw;"
                             "done: ld (result), (RAS_H); ld (result + 1), (RAS_V);"
                             "wait_for_line 170; jr again");
    struct session *session = session_open("copy.ngp --phase 0");
    uint64_t seed = 1;
    for (uint32_t offset = 0; offset < SOURCE_BYTES; offset += 4) {
        uint32_t bytes = random_below(&seed, UINT32_MAX);
        poke(session, 0, WORK_RAM_SOURCE + offset, bytes);
        poke(session, 1, SHARED_RAM + offset, bytes);
    }
    for (int frame = 0; frame < 200; frame++) {
        const uint32_t *area = targets[random_below(&seed, COUNT_OF(targets))];
        uint32_t offset = random_below(&seed, SOURCE_BYTES / 4);
        uint32_t target = area[0] + random_below(&seed, area[1]);
        uint32_t count = random_below(&seed, area[1] == 0x200 ? 0x100 : SOURCE_BYTES / 4);
        for (int player = 0; player < 2; player++) {
            poke(session, player, POCKET_VARIABLE,
                 (player ? SHARED_RAM : WORK_RAM_SOURCE) + offset);
            poke(session, player, POCKET_VARIABLE + 4, target);
            poke(session, player, POCKET_VARIABLE + 8, count | (uint32_t)frame << 16);
        }
        session_run(session, 1, OUTPUT_PICTURE);
        check_same_memory(session, POCKET_RESULT, POCKET_RESULT + 4);
        assert_true(
            !memcmp(rig_picture(session->rig, 0), rig_picture(session->rig, 1), PICTURE_BYTES));
    }
    check_same_memory(session, targets[0][0], WORK_RAM_SOURCE);
    check_same_memory(session, VIDEO, 0xC000);
    assert_int_not_equal(session_peek(session, 0, POCKET_RESULT, 4), 0);
    session_close(session);
}

TEST(a_copy_onto_its_own_source_repeats_what_it_has_written) {
    static const char program[] = "ld xwa, 0x04030201; ld (scratch), xwa; ld xhl, scratch;"
                                  "ld xde, scratch + %d; ld bc, 100; %s; ld xwa, (scratch + %d)";
    assert_int_equal(pocket_result(program, 3, "ldir", 90), 0x01030201);
    assert_int_equal(pocket_result(program, 1, "ldirw", 2), 0x04040202);
}

TEST(code_in_flash_is_run_as_it_now_is_and_in_the_present_bank) {
    assert_int_equal(pocket_result("call get; ld (CARTRIDGE + 0x5555), 0xAA;"
                                   "ld (CARTRIDGE + 0x2AAA), 0x55; ld (CARTRIDGE + 0x5555), 0xA0;"
                                   "ld (get + 1), 0x0F; call get; finish; get: ld xwa, 0x177; ret"),
                     0x107);
    assert_int_equal(pocket_result("ld xwa, 0; call count; incf; call count; decf; call count;"
                                   "finish; count: inc xwa; ret"),
                     2);
}

/* While it counts in shared RAM, the main CPU keeps the Z80 from ever being idle. */
TEST(an_idle_z80_wakes_as_one_that_was_kept_running) {
    /* Waits for the mailbox or for 0100, then: ld a, r; ld (0101), a; ld (C000), a; halt */
    static const char program[] =
        "jr go; code: db 0x21, 0, 1, 0x3A, 0, 0x80, 0xB6, 0x28, 0xFA, 0xED, 0x5F, 0x32, 1, 1,"
        "0x32, 0, 0xC0, 0x76; go: ld xhl, code; ld xde, SHARED_RAM; ld bc, go - code; ldir;"
        "ld (MAILBOX), 0; set_vector Z80_VECTOR, on; ld (INTE45), 0x50; ei;"
        "ld (Z80_SWITCH), SWITCH_ON; ld bc, 1234; wait: inc (%s + 0x200); djnz bc, wait;"
        "ld (%s), 1; ld xwa, 0; count: inc xwa; jr count;"
        "on: sll 8, xwa; ld a, (SHARED_RAM + 0x101)";
    static const char *const signals[] = {"MAILBOX", "SHARED_RAM + 0x100"};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        assert_int_equal(pocket_result(program, "scratch", signals[i]),
                         pocket_result(program, "SHARED_RAM", signals[i]));
    }
}

TEST(noise_that_nobody_hears_goes_on_the_same) {
    for (int mode = 0xE3; mode <= 0xE7; mode += 4) {
        pocket_build("noise.ngp",
                     "ld (SOUND_SWITCH), SWITCH_ON; ld (PSG_RIGHT), %d; ld (PSG_RIGHT), 0xF0; ei",
                     mode);
        struct session *heard = session_open("noise.ngp");
        struct session *unheard = session_open("noise.ngp");
        session_run(heard, 5, OUTPUT_SOUND);
        session_run(unheard, 5, 0);
        assert_int_equal(session_close(heard), session_close(unheard));
    }
}

/* The one that has rolled back has decoded and drawn things that never happened. */
TEST(after_rollbacks_a_console_runs_and_draws_as_a_new_one_would) {
    struct session *used = session_open("chaos.ngp --rollback-test 3");
    struct buffer state = {};
    for (int round = 0; round < 10; round++) {
        struct session *new = session_open("chaos.ngp");
        session_run(used, 15, OUTPUT_PICTURE);
        rig_store(used->rig, &state);
        assert_true(rig_load(new->rig, buffer_bytes(&state)));
        session_run(used, 3, OUTPUT_PICTURE);
        session_run(new, 3, OUTPUT_PICTURE);
        assert_true(!memcmp(rig_picture(used->rig, 0), rig_picture(new->rig, 0), PICTURE_BYTES));
        assert_int_equal(session_close(new), rig_hash(used->rig));
    }
    buffer_free(&state);
    session_close(used);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_in_bulk_gives_the_same_memory_time_and_picture),
        cmocka_unit_test(a_copy_onto_its_own_source_repeats_what_it_has_written),
        cmocka_unit_test(code_in_flash_is_run_as_it_now_is_and_in_the_present_bank),
        cmocka_unit_test(an_idle_z80_wakes_as_one_that_was_kept_running),
        cmocka_unit_test(noise_that_nobody_hears_goes_on_the_same),
        cmocka_unit_test(after_rollbacks_a_console_runs_and_draws_as_a_new_one_would),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
