/* Whole consoles, running our ROMs. */
#include "console/mgba/outputs.h"
#include "roms/probe.h"
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include <stdlib.h>

/* Where the demo has put a player's plug on `viewer`'s screen. */
static uint32_t plug_on(struct session *session, int viewer, uint32_t player) {
    if (rig_type(session->rig) == &game_boy) {
        return session_peek(session, viewer, 0xFE00 + 4 * player, 2);
    }
    return session_peek(session, viewer, 0x07000000 + 8 * player, 4);
}

/* With the cable pulled, all stand still within a few steps of each other. */
static uint32_t second_plug_after(const char *rig, const char *presses) {
    struct session *session =
        session_open("%s --press 70:1:start%s --fault 225:unplug", rig, presses);
    session_run(session, 235, 0);
    uint32_t place = plug_on(session, 1, 1);
    for (int viewer = 0; viewer < rig_players(session->rig); viewer++) {
        assert_in_range(plug_on(session, viewer, 1) & UINT8_MAX, (place & UINT8_MAX) - 2,
                        (place & UINT8_MAX) + 2);
    }
    session_close(session);
    return place & UINT8_MAX;
}

TEST(everyone_sees_a_plug_turn_in_the_demo) {
    static const char *const rigs[] = {"demo.gb", "demo.gb --model dmg", "demo.gba",
                                       "demo.gba --players 3", "demo.gba --players 4"};
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        assert_true(second_plug_after(rigs[i], ",195:2:up") + 8 < second_plug_after(rigs[i], ""));
    }
}

/* The link screen has a plug in the second seat, where the Game Boy or the Advance draws it. */
static bool shows_a_rival(struct session *session) {
    bool is_game_boy = rig_type(session->rig) == &game_boy;
    uint32_t tile = is_game_boy ? 0x9800 + 11 * 32 + 13 : 0x0600F800 + 2 * (12 * 32 + 13);
    return session_peek(session, 0, tile, 1) == 0xB1;
}

TEST(the_demo_loses_its_link_with_the_cable_or_the_power_and_finds_it_again) {
    static const char *const roms[] = {"demo.gb", "demo.gba"};
    static const char *const troubles[] = {"--fault 80:unplug,230:plug",
                                           "--fault 80:unplug:2,230:plug:2",
                                           "--fault 80:power-off:2,230:power-on:2"};
    for (size_t i = 0; i < COUNT_OF(roms); i++) {
        struct session *alone = session_open("%s --cable none", roms[i]);
        session_run(alone, 80, 0);
        assert_false(shows_a_rival(alone));
        session_close(alone);
        for (size_t j = 0; j < COUNT_OF(troubles); j++) {
            struct session *session = session_open("%s %s", roms[i], troubles[j]);
            session_run(session, 80, 0);
            assert_true(shows_a_rival(session));
            session_run(session, 150, 0);
            assert_false(shows_a_rival(session));
            session_run(session, 90, 0);
            assert_true(shows_a_rival(session));
            session_close(session);
        }
    }
}

TEST(each_console_powers_on_one_phase_after_the_last) {
    struct session *session = session_open("demo.gb --phase 140448");
    session_run(session, 2, 0);
    assert_non_null(rig_picture(session->rig, 0));
    assert_null(rig_picture(session->rig, 1));
    session_run(session, 1, 0);
    assert_non_null(rig_picture(session->rig, 1));
    assert_int_equal(rig_cable(session->rig)->ends[1].as.gb.divider_time, 2 * 140448);
    session_close(session);
}

TEST(the_model_decides_what_sc_reads) {
    copy_rom("demo.gb", "monochrome.gb", 0);
    patch_gb_header("monochrome.gb", 0x143, 0);
    struct session *session = session_open("probe.gb --model dmg,cgb");
    struct session *dmg_cartridge = session_open("monochrome.gb --model cgb");
    session_run(session, 1, 0);
    session_run(dmg_cartridge, 1, 0);
    assert_int_equal(session_peek(session, 0, 0xFF02, 1), 0x7E);
    assert_int_equal(session_peek(session, 1, 0xFF02, 1), 0x7C);
    assert_int_equal(session_peek(dmg_cartridge, 0, 0xFF02, 1), 0x7E);
    session_close(session);
    session_close(dmg_cartridge);
}

static void check_peeking_is_harmless(const char *rom, uint32_t address) {
    static uint8_t memory[0x10000];
    struct session *session = session_open("%s --press 3:1:a", rom);
    for (int frame = 0; frame < 10; frame++) {
        session_run(session, 1, 0);
        uint64_t before = rig_hash(session->rig);
        rig_peek(session->rig, 0, address, memory, sizeof memory);
        assert_int_equal(rig_hash(session->rig), before);
    }
    session_close(session);
}

TEST(peeking_changes_nothing) {
    check_peeking_is_harmless("chaos.gb", 0);
    for (uint32_t region = 0; region < 17; region++) {
        check_peeking_is_harmless("chaos.gba", region << 24);
    }
}

static uint32_t signal_time(const char *phase, int player, uint32_t index) {
    struct session *session = session_open("signals.gba --cable crossed --phase %s", phase);
    session_run(session, 12, 0);
    uint32_t time = session_peek(session, player, GBA_RESULTS + 16 + 4 * index, 4);
    session_close(session);
    return time;
}

/* Each console times the other's pulses with a timer that it started at its own power-on. */
TEST(general_purpose_interrupts_arrive_both_ways_and_move_with_the_phase) {
    copy_rom("probe.gba", "signals.gba", PROBE_SIGNALS);
    int later_at_first = (int)(signal_time("3100", 0, 0) - signal_time("3000", 0, 0));
    int later_at_second = (int)(signal_time("3100", 1, 0) - signal_time("3000", 1, 0));
    assert_true(abs(later_at_first - 100) < 24);
    assert_true(abs(later_at_second + 100) < 24);
    assert_int_not_equal(signal_time("3000", 0, PROBE_SIGNAL_COUNT - 1), 0);
}

TEST(bios_rotation_and_pitch_calls_give_the_right_numbers) {
    /* Scales 2 and 1 at 45 degrees; then scale 1 at 90 degrees, about (16, 32) shown at (10, 20).
     */
    static const int16_t object[] = {362, -362, 181, 181};
    static const int16_t background[] = {0, -256, 256, 0, (16 + 20) * 256, 0, (32 - 10) * 256, 0};
    int16_t found[12];
    copy_rom("probe.gba", "maths.gba", PROBE_BIOS_MATHS);
    struct session *session = session_open("maths.gba --players 1");
    session_run(session, 1, 0);
    rig_peek(session->rig, 0, GBA_RESULTS + 16, (uint8_t *)found, sizeof found);
    assert_memory_equal(found, object, sizeof object);
    assert_memory_equal(found + 4, background, sizeof background);
    assert_int_equal(session_peek(session, 0, GBA_RESULTS + 40, 4), 0x1000000 >> 10);
    assert_in_range(session_peek(session, 0, GBA_RESULTS + 44, 4), 25267,
                    25280); /* 7.5 semitones up */
    session_close(session);
}

/* A dropped, repeated or silent stretch would make one period of the tone longer or shorter. */
static void check_tone(const char *rig) {
    struct session *session = session_open("%s", rig);
    session_run(session, 30, OUTPUT_SOUND);
    int samples = 0;
    int periods = 0;
    int last_rise = 0;
    bool high = true;
    for (int frame = 0; frame < 600; frame++) {
        session_run(session, 1, OUTPUT_SOUND);
        const struct rig_sound *sound = rig_sound(session->rig, 1);
        for (size_t i = 0; i < sound->count; i++, samples++) {
            if (!high && sound->samples[i].left > 0) {
                assert_in_range(samples - last_rise, periods++ ? 92 : 0, 95);
                last_rise = samples;
            }
            high = sound->samples[i].left > 0;
        }
    }
    assert_in_range(samples, 482189, 482190); /* 600 frames at 59.7275 Hz */
    assert_in_range(periods, 5143, 5144);
    session_close(session);
}

TEST(a_second_of_sound_in_one_frame_is_cut_short) {
    enum { HALF_PERIOD = 64 * SOUND_RATE / 32768 };
    static struct mgba_outputs outputs;
    struct stereo_sample samples[800];
    mgba_outputs_init(&outputs, &game_boy_advance);
    mgba_outputs_want(&outputs, OUTPUT_SOUND);
    for (int i = 0; i < 32768; i++) {
        mgba_outputs_add_sound(&outputs, &(struct mStereoSample){(int16_t)(i / 64 % 2 * 9000), 0},
                               1, 512);
    }
    mgba_outputs_take_sound(&outputs, samples, COUNT_OF(samples));
    assert_in_range(abs(samples[140].left - samples[140 + HALF_PERIOD].left), 7000, 10000);
    mgba_outputs_free(&outputs);
}

TEST(a_steady_tone_comes_out_unbroken_at_its_pitch) {
    check_tone("probe.gb");
    check_tone("probe.gba");
    check_tone("probe.gb --rollback-test 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(everyone_sees_a_plug_turn_in_the_demo),
        cmocka_unit_test(the_demo_loses_its_link_with_the_cable_or_the_power_and_finds_it_again),
        cmocka_unit_test(each_console_powers_on_one_phase_after_the_last),
        cmocka_unit_test(the_model_decides_what_sc_reads),
        cmocka_unit_test(peeking_changes_nothing),
        cmocka_unit_test(general_purpose_interrupts_arrive_both_ways_and_move_with_the_phase),
        cmocka_unit_test(bios_rotation_and_pitch_calls_give_the_right_numbers),
        cmocka_unit_test(a_second_of_sound_in_one_frame_is_cut_short),
        cmocka_unit_test(a_steady_tone_comes_out_unbroken_at_its_pitch),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
