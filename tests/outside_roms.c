/* outside_roms FOLDER: the checks on other people's ROMs. docs/testing.md lists the files. */
#include "support/check.h"
#include "support/files.h"
#include "support/outside_games.h"
#include "support/session.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { GAME_FRAMES = 1500 };

static bool memory_holds(const char *game, const char *cable, int player, uint32_t address,
                         const char *expected) {
    uint8_t found[32];
    struct session *session = session_open("%s --cable %s", game, cable);
    session_run(session, GAME_FRAMES, 0);
    rig_peek(session->rig, player, address, found, strlen(expected));
    session_close(session);
    return memcmp(found, expected, strlen(expected)) == 0;
}

static void check_needs_the_cable(const char *game, int player, uint32_t address,
                                  const char *expected) {
    assert_true(memory_holds(game, "crossed", player, address, expected));
    assert_false(memory_holds(game, "none", player, address, expected));
}

TEST(game_boy_games_link_with_the_cable_and_not_without) {
    check_needs_the_cable(PETRIS, 0, 0xCD39, "\1");
    check_needs_the_cable(PETRIS, 1, 0xCD39, "\1");
    check_needs_the_cable(AIRAKI, 0, 0xC0AD, "\3");
    check_needs_the_cable(GBDK_COMM, 1, 0xC0B1, "Hello World!");
}

static bool screen_shows(struct session *session, int player, const char *text) {
    char screen[32 * 32 + 1] = {};
    for (uint32_t i = 0; i < sizeof screen - 1; i++) {
        screen[i] = (char)(' ' + (session_peek(session, player, 0x0600F800 + 2 * i, 2) & 0x3FF));
    }
    return strstr(screen, text);
}

TEST(linkcable_basic_shows_every_player_and_their_keys) {
    for (int players = 2; players <= 4; players++) {
        char heading[] = "Players: N";
        heading[sizeof heading - 2] = (char)('0' + players);
        struct session *session = session_open("%s --players %d", LINKCABLE_BASIC, players);
        session_run(session, 200, 0);
        for (int player = 0; player < players; player++) {
            assert_true(screen_shows(session, player, heading));
            assert_true(screen_shows(session, player,
                                     (const char *[]){"(0, 2", "(1, 0", "(1, 2", "(1, 2"}[player]));
        }
        session_close(session);
    }
    struct session *unlinked = session_open("%s --cable none", LINKCABLE_BASIC);
    session_run(unlinked, 200, 0);
    assert_true(screen_shows(unlinked, 0, "Waiting..."));
    session_close(unlinked);
}

/* The name says which models a ROM is for, and after them the value that it should show. */
TEST(gambattes_serial_cases_pass) {
    static const char *const models[][2] = {{"dmg08", "dmg"}, {"cgb04c", "cgb"}};
    glob_t roms;
    int cases = 0;
    int passed = 0;
    assert_int_equal(glob("outside/gambatte-serial/*.gbc", 0, nullptr, &roms), 0);
    for (size_t i = 0; i < 2 * roms.gl_pathc; i++) {
        const char *path = roms.gl_pathv[i / 2];
        const char *model = strstr(path, models[i % 2][0]);
        if (model) {
            struct session *session =
                session_open("%s --players 1 --model %s", path, models[i % 2][1]);
            session_run(session, 15, 0);
            uint32_t shown =
                session_peek(session, 0, 0x9800, 1) << 4 | session_peek(session, 0, 0x9801, 1);
            session_close(session);
            bool right = shown == strtoul(strstr(model, "out") + 3, nullptr, 16);
            if (!right) {
                print_message("%s on %s shows %02X\n", path, models[i % 2][1], shown);
            }
            cases++;
            passed += right;
        }
    }
    globfree(&roms);
    print_message("%d of %d cases pass\n", passed, cases);
    assert_int_equal(passed, cases);
}

static void note_byte_sent(void *context, const lc_event *event) {
    uint64_t *bytes = context;
    if (event->kind == LC_EVENT_WRITE && event->subject == LC_GB_SB) {
        *bytes = *bytes << 8 | event->value;
    }
}

/* A Mooneye test that passes ends by sending 3, 5, 8, 13, 21 and 34. */
TEST(boot_sclk_align_passes) {
    uint64_t bytes = 0;
    const lc_observer observer = {note_byte_sent, &bytes};
    struct session *session = session_open("outside/boot_sclk_align.gb --players 1");
    rig_observe(session->rig, &observer);
    session_run(session, 200, 0);
    session_close(session);
    assert_int_equal(bytes & 0xFFFFFFFFFFFF, 0x0305080D1522);
}

/* The share of a Pocket's picture, in percent, in which that channel is the strongest by far. */
static int share_of(struct session *session, int player, int channel) {
    const uint8_t *pixel = (const uint8_t *)rig_picture(session->rig, player);
    int count = 0;
    for (int i = 0; i < 160 * 152; i++, pixel += sizeof(uint32_t)) {
        count += pixel[channel] > pixel[!channel] + 30 && pixel[channel] > pixel[2] + 60;
    }
    return 100 * count / (160 * 152);
}

/* The arena is green. Player 1 stays on its own bomb, and player 2 gets a golden pyramid. */
TEST(a_bomberman_duel_is_played_to_its_end_and_needs_the_cable) {
    enum { RED, GREEN };
    struct session *linked = session_open("%s --press 950:1:a", BOMBERMAN);
    struct session *alone = session_open("%s --cable none", BOMBERMAN);
    session_run(linked, 900, OUTPUT_PICTURE);
    session_run(alone, 900, OUTPUT_PICTURE);
    for (int player = 0; player < 2; player++) {
        assert_in_range(share_of(linked, player, GREEN), 30, 70);
        assert_in_range(share_of(alone, player, GREEN), 0, 5);
    }
    session_run(linked, 1100, OUTPUT_PICTURE);
    assert_in_range(share_of(linked, 0, GREEN), 0, 5);
    assert_in_range(share_of(linked, 1, RED), 15, 40);
    session_close(linked);
    session_close(alone);
}

TEST(link_probe_holds_the_peers_pad_and_needs_the_cable) {
    for (int linked = 0; linked < 2; linked++) {
        struct session *session = session_open("%s %s", LINK_PROBE, linked ? "" : "--cable none");
        session_run(session, 600, 0);
        assert_int_equal(session_peek(session, 0, 0x400A, 1), linked ? 0x10 : 0);
        assert_int_equal(session_peek(session, 1, 0x400A, 1), linked ? 0x01 : 0);
        session_close(session);
    }
}

TEST(cpu_calib_is_within_three_percent_of_a_console_on_every_row) {
    static const struct {
        uint32_t row;
        unsigned long on_a_console;
    } readings[] = {{3, 682}, {4, 538}, {5, 578},  {6, 444},  {7, 265},
                    {8, 471}, {9, 270}, {10, 252}, {11, 252}, {13, 198}};
    struct session *session = session_open("outside/cpu_calib_v2.ngc --players 1");
    session_run(session, GAME_FRAMES, 0);
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        char digits[6] = {};
        for (uint32_t j = 0; j < sizeof digits - 1; j++) {
            digits[j] = (char)session_peek(session, 0, 0x9018 + 64 * readings[i].row + 2 * j, 1);
        }
        print_message("%s for %lu\n", digits, readings[i].on_a_console);
        assert_in_range(100 * strtoul(digits, nullptr, 10), 97 * readings[i].on_a_console,
                        103 * readings[i].on_a_console);
    }
    session_close(session);
}

static uint64_t final_hash(const char *game, const char *options, unsigned outputs) {
    struct session *session = session_open("%s %s", game, options);
    session_run(session, GAME_FRAMES, outputs);
    return session_close(session);
}

static void check_hash_holds(const char *game) {
    setenv("TZ", "UTC0", true);
    tzset();
    uint64_t expected = final_hash(game, "", 0);
    setenv("TZ", "NPT-5:45", true);
    tzset();
    assert_int_equal(final_hash(game, "", OUTPUT_PICTURE | OUTPUT_SOUND), expected);
    assert_int_equal(final_hash(game, "--rollback-test 8", 0), expected);

    struct session *session = session_open("%s", game);
    session_run(session, GAME_FRAMES / 2, 0);
    assert_int_equal(hash_after_resuming_elsewhere(session, game, GAME_FRAMES / 2), expected);
    session_close(session);
}

TEST(the_hash_holds_in_any_zone_drawn_rolled_back_and_in_another_process) {
    check_hash_holds(PETRIS);
    check_hash_holds(AIRAKI);
    check_hash_holds(GBDK_COMM);
    check_hash_holds(LINKCABLE_BASIC);
    check_hash_holds(LINKCABLE_BASIC " --players 4");
    check_hash_holds(TOBU);
    check_hash_holds(BUTANO_FIGHTER);
    check_hash_holds(SNOWTANK);
    check_hash_holds(BOMBERMAN);
    check_hash_holds(POCKET_GAME("stargunner.ngc"));
    check_hash_holds(POCKET_GAME("mode7.ngp"));
}

/* False if no frame ends in the middle of a transfer. */
static bool check_resuming_mid_transfer(const char *arguments) {
    struct session *session = session_open("%s", arguments);
    while (rig_frame(session->rig) < GAME_FRAMES && !session_is_mid_transfer(session)) {
        session_run(session, 1, 0);
    }
    bool found = session_is_mid_transfer(session);
    if (found) {
        uint64_t elsewhere = hash_after_resuming_elsewhere(session, arguments, GAME_FRAMES);
        session_run(session, GAME_FRAMES, 0);
        assert_int_equal(rig_hash(session->rig), elsewhere);
    }
    session_close(session);
    return found;
}

static void swap_players_1_and_2(char *arguments) {
    for (char *at = strchr(arguments, ':'); at; at = strchr(at + 1, ':')) {
        if ((at[1] == '1' || at[1] == '2') && at[2] == ':') {
            at[1] = at[1] == '1' ? '2' : '1';
        }
    }
}

/* A game sends at the same point of each of its frames. So the one that leads becomes player 2,
 * whose frames the phase can move. */
TEST(a_state_stored_mid_transfer_goes_on_in_another_process) {
    static const char *const games[] = {PETRIS, AIRAKI, GBDK_COMM, LINKCABLE_BASIC " --players 4",
                                        BOMBERMAN};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        bool checked = false;
        for (int phase = DEFAULT_PHASE; !checked; phase += 1999) {
            assert_true(phase < 100000);
            char *arguments = format_text("%s --phase %d", games[i], phase);
            swap_players_1_and_2(arguments);
            checked = check_resuming_mid_transfer(arguments);
            free(arguments);
        }
        print_message("%.*s resumes\n", (int)strcspn(games[i], " "), games[i]);
    }
}

static char *outside_folder;

static int set_up(void **unused) {
    return enter_scratch_folder(unused) || symlink(outside_folder, "outside");
}

int main(int count, char **arguments) {
    outside_folder = count == 2 ? realpath(arguments[1], nullptr) : nullptr;
    must(outside_folder, &(struct failure){EXIT_BAD_INPUT, "usage: outside_roms FOLDER"});
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(game_boy_games_link_with_the_cable_and_not_without),
        cmocka_unit_test(linkcable_basic_shows_every_player_and_their_keys),
        cmocka_unit_test(gambattes_serial_cases_pass),
        cmocka_unit_test(boot_sclk_align_passes),
        cmocka_unit_test(a_bomberman_duel_is_played_to_its_end_and_needs_the_cable),
        cmocka_unit_test(link_probe_holds_the_peers_pad_and_needs_the_cable),
        cmocka_unit_test(cpu_calib_is_within_three_percent_of_a_console_on_every_row),
        cmocka_unit_test(the_hash_holds_in_any_zone_drawn_rolled_back_and_in_another_process),
        cmocka_unit_test(a_state_stored_mid_transfer_goes_on_in_another_process),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
