/* The libretro core, loaded as a front end loads it. */
#include "libretro/host.h"

#include "files/disk.h"
#include "roms/probe.h"
#include "support/check.h"
#include "support/files.h"
#include "support/pocket.h"
#include "support/session.h"

#include <string.h>
#include <time.h>
#include <xxhash.h>

#define ROMS(...) ((const char *const[]){__VA_ARGS__, nullptr})
#define PAD(name) (1 << RETRO_DEVICE_ID_JOYPAD_##name)

enum { PROBE_RAM = 32 * KIB, CLOCK_FOOTER = 48, DAY = 24 * 60 * 60 };

static void play(const char *options, const char *const roms[], int frames) {
    assert_true(host_load(options, roms));
    host_run(frames);
    host_quit();
}

static void check_screen(const struct rig *rig, int player, unsigned column, unsigned row) {
    size_t width = (size_t)rig_type(rig)->width;
    size_t height = (size_t)rig_type(rig)->height;
    for (size_t i = 0; i < width * height; i++) {
        uint32_t shown =
            host.pixels[(row * height + i / width) * host.width + column * width + i % width];
        assert_int_equal(shown, __builtin_bswap32(rig_picture(rig, player)[i]) >> 8);
    }
}

static void check_against_run(const char *rom, const char *options, int players) {
    struct session *session =
        session_open("%s --players %d --press 70:1:start:3,80:2:down:3", rom, players);
    shell("rm -f demo.s*");
    assert_true(host_load(options, ROMS(rom)));
    for (int frame = 0; frame < 90; frame++) {
        host.pads[0] = frame >= 70 && frame < 73 ? PAD(START) : 0;
        host.pads[1] = frame >= 80 && frame < 83 ? PAD(DOWN) : 0;
        host_run(1);
        session_run(session, 1, OUTPUT_PICTURE | OUTPUT_SOUND);
        const struct rig_sound *sound = rig_sound(session->rig, 0);
        assert_int_equal(host.sound.count, sound->count);
        assert_memory_equal(host.sound.samples, sound->samples, sound->count * 4);
    }
    for (int i = 0; i < players; i++) {
        check_screen(session->rig, i, (unsigned)i % 2, (unsigned)i / 2);
    }
    assert_true(rig_cable(session->rig)->ends[1].as.port.received > 0);
    host_quit();
    session_close(session);
}

TEST(linked_demos_look_and_sound_as_they_do_in_run) {
    check_against_run("demo.gb", "players=2", 2);
    check_against_run("demo.gba", "players=3", 3);
    check_against_run("demo.ngp", "players=4", 2);
}

static void check_size_with(const char *options, unsigned width, unsigned height) {
    host.options = options;
    host.options_changed = true;
    host_run(1);
    assert_true(host.width == width && host.geometry.base_width == width);
    assert_true(host.height == height && host.geometry.base_height == height);
    assert_true(width <= host.geometry.max_width && height <= host.geometry.max_height);
}

static int loudness_with(const char *options) {
    host.options = options;
    host.options_changed = true;
    host_run(20); /* a console that was unheard needs a moment to settle */
    int peak = 0;
    for (size_t i = 0; i < host.sound.count; i++) {
        peak = host.sound.samples[i].left > peak ? host.sound.samples[i].left : peak;
    }
    return peak;
}

TEST(options_choose_the_layout_the_screen_and_the_sound_during_play) {
    assert_true(host_load("", ROMS("four_player.gb", "probe.gb", "four_player.gb")));
    check_size_with("", 320, 288);
    check_size_with("layout=side-by-side", 480, 144);
    check_size_with("layout=stacked", 160, 432);
    check_size_with("screen=3", 160, 144);
    check_size_with("screen=4", 320, 288);
    host_run(30);
    int alone = loudness_with("sound=2");
    assert_true(alone > 1000);
    assert_in_range(loudness_with(""), 0, alone / 20);
    assert_in_range(loudness_with("sound=all"), alone / 4, alone / 2);
    host_quit();
    assert_true(host_load("", ROMS("demo.gb")));
    check_size_with("", 160, 144);
    host_quit();
}

static void check_save(const char *path, int starts, size_t size) {
    assert_int_equal(read_file(path).size, size);
    assert_int_equal(read_file(path).data[0], starts);
}

TEST(one_rom_keeps_four_saves_in_slots_or_with_the_option) {
    copy_rom("probe.gb", "four.gb", 0);
    write_filled_file("four.srm", 10, PROBE_RAM);
    write_filled_file("four.sa2", 20, PROBE_RAM);
    write_filled_file("four.sa4", 40, PROBE_RAM);
    play("", ROMS("four.gb", "four.gb", "four.gb", "four.gb"), 10);
    play("players=4", ROMS("four.gb"), 10);
    check_save("four.srm", 12, PROBE_RAM);
    check_save("four.sa2", 22, PROBE_RAM + CLOCK_FOOTER);
    check_save("four.sa3", 1, PROBE_RAM + CLOCK_FOOTER);
    check_save("four.sa4", 42, PROBE_RAM + CLOCK_FOOTER);
}

TEST(two_games_keep_their_usual_saves_and_a_reset_loses_nothing) {
    copy_rom("probe.gb", "red.gb", 0);
    copy_rom("probe.gb", "blue.gb", 1);
    write_filled_file("blue.srm", 20, PROBE_RAM);
    assert_true(host_load("", ROMS("red.gb", "blue.gb")));
    host_run(10);
    CORE(retro_reset)();
    host_run(10);
    host_quit();
    check_save("red.srm", 1, PROBE_RAM);
    check_save("blue.srm", 22, PROBE_RAM);
    assert_false(disk_exists("blue.sa2"));
}

TEST(gambattes_clock_goes_on) {
    copy_rom("probe.gb", "clock.gb", 0);
    write_filled_file("clock.srm", 0, PROBE_RAM);
    int64_t zero_time = time(nullptr) - (time_t)5 * DAY - DAY / 2;
    write_file("clock.rtc", BYTES_OF(zero_time));
    for (int i = 0; i < 2; i++) {
        play("", ROMS("clock.gb"), 10);
        assert_int_equal(read_file("clock.rtc").size, CLOCK_FOOTER);
        assert_int_equal(read_file("clock.rtc").data[3 * sizeof(uint32_t)], 5);
    }
}

/* Nothing in this ROM says which chip it has. */
TEST(an_advance_save_keeps_its_size_even_through_an_autosave) {
    const size_t sizes[] = {[PROBE_SRAM] = 32 * KIB,
                            [PROBE_FLASH] = 64 * KIB,
                            [PROBE_FLASH_BANK_1] = 128 * KIB,
                            [PROBE_EEPROM] = 512,
                            [PROBE_LARGE_EEPROM] = 8 * KIB};
    for (int job = 0; job < (int)COUNT_OF(sizes); job++) {
        copy_rom("probe.gba", "chip.gba", job);
        shell("rm -f chip.srm chip.sav; for i in 1 2; do "
              "linkcable run chip.gba --players 1 --save 1:chip.sav --frames 8; done");
        assert_true(host_load("", ROMS("chip.gba")));
        struct bytes autosaved = {CORE(retro_get_memory_data)(RETRO_MEMORY_SAVE_RAM),
                                  CORE(retro_get_memory_size)(RETRO_MEMORY_SAVE_RAM)};
        host_run(8);
        write_file("autosave", autosaved);
        host_quit();
        assert_int_equal(read_file("chip.srm").size, sizes[job]);
        shell("mv autosave chip.srm");
        play("", ROMS("chip.gba"), 8);
        assert_int_equal(shell("cmp chip.srm chip.sav")->status, 0);
    }
}

TEST(a_pocket_goes_on_from_another_cores_save) {
    pocket_build("count.ngp",
                 "ld a, (0x3F8000); dec a; ld (scratch), a; ld ra3, 0; ld rb3, 32;"
                 "system_call VECT_FLASHERS; ld xhl3, scratch; ld xde3, 0x1F8000; ld rbc3, 1;"
                 "ld ra3, 0; system_call VECT_FLASHWRITE");
    shell("linkcable run count.ngp --save 1:count.flash --frames 9");
    play("", ROMS("count.ngp"), 9);
    play("", ROMS("count.ngp"), 9);
    assert_int_equal(read_file("count.flash").data[16], 0xFE);
    assert_int_equal(read_file("count.srm").data[16], 0xFC);
    assert_int_equal(shell("cmp -l count.flash count.srm | grep -c . | grep -x 1")->status, 0);
}

TEST(bad_input_is_refused_with_a_message_and_left_as_it_was) {
    write_text("text.gb", "no game");
    assert_false(host_load("", ROMS("text.gb")));
    assert_non_null(strstr(host.message, "text.gb: not a Game Boy"));
    assert_false(host_load("", ROMS("demo.gb", "demo.gba")));
    assert_non_null(strstr(host.message, "cannot share a cable"));

    copy_rom("probe.gb", "odd.gb", 0);
    write_filled_file("odd.srm", 7, PROBE_RAM + 100);
    play("", ROMS("odd.gb"), 10);
    assert_true(host.was_shut_down && strstr(host.message, "does not fit odd.gb"));
    check_save("odd.srm", 7, PROBE_RAM + 100);
}

static uint64_t hash_after(int frames, uint8_t *state, size_t size) {
    for (int frame = 0; frame < frames; frame++) {
        host.pads[frame % 2] = (uint16_t)(frame * 37);
        host_run(1);
    }
    host.pads[0] = host.pads[1] = 0;
    assert_int_equal(CORE(retro_serialize_size)(), size);
    memset(state, frames, size);
    assert_true(CORE(retro_serialize)(state, size));
    return XXH3_64bits_withSeed(
        state, size, XXH3_64bits(host.pixels, sizeof(uint32_t) * host.width * host.height));
}

/* As netplay does: a guest with other saves takes the host's state, and then compares bytes. */
TEST(a_state_goes_on_alike_after_a_rewind_and_in_another_session) {
    for (const char *const *rom = ROMS("chaos.gb", "chaos.gba", "chaos.ngp"); *rom; rom++) {
        assert_true(host_load("", ROMS(*rom, *rom)));
        size_t size = CORE(retro_serialize_size)();
        uint8_t *early = allocate_zeroed(2 * size);
        host_run(15);
        CORE(retro_reset)();
        hash_after(0, early, size);
        uint64_t expected = hash_after(20, early + size, size);
        for (int session = 0; session < 2; session++) {
            assert_false(CORE(retro_unserialize)(early, 1000));
            assert_true(CORE(retro_unserialize)(early, size));
            assert_int_equal(hash_after(20, early + size, size), expected);
            host_quit();
            assert_true(host_load("", ROMS(*rom, *rom)));
        }
        early[100] ^= 1;
        assert_false(CORE(retro_unserialize)(early, size));
        host_quit();
        shell("rm -f chaos.srm chaos.sa2");
        free(early);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(linked_demos_look_and_sound_as_they_do_in_run),
        cmocka_unit_test(options_choose_the_layout_the_screen_and_the_sound_during_play),
        cmocka_unit_test(one_rom_keeps_four_saves_in_slots_or_with_the_option),
        cmocka_unit_test(two_games_keep_their_usual_saves_and_a_reset_loses_nothing),
        cmocka_unit_test(gambattes_clock_goes_on),
        cmocka_unit_test(an_advance_save_keeps_its_size_even_through_an_autosave),
        cmocka_unit_test(a_pocket_goes_on_from_another_cores_save),
        cmocka_unit_test(bad_input_is_refused_with_a_message_and_left_as_it_was),
        cmocka_unit_test(a_state_goes_on_alike_after_a_rewind_and_in_another_session),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
