/* The demos, as people play them. */
#include "kit/table.h"
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include "demo/game.h"

#include <string.h>

enum {
    MOST_WAITS = 13,
    FIELD_ROW = 32,
    NGP_STATUS = 0x4000,
    NGP_COLLISIONS,
    NGP_OWN,
    NGP_PEER = 0x4004
};
enum { NGP_CABLE_LOST = 3 };

struct match {
    struct session *session;
    int players;
    uint32_t game;
    uint32_t field;
    uint32_t lockstep;
    size_t game_size;
    size_t field_size;
    uint64_t seed;
    struct rig_input input;
};

static uint32_t address_of(bool is_advance, const char *name) {
    const struct outcome *found =
        is_advance ? shell("arm-none-eabi-nm '%s/demo.gba.elf' | grep ' %s$'", ROM_FOLDER, name)
                   : shell("sed -n 's/^DEF _%s //p' '%s/demo.gb.parts/rom.noi'", name, ROM_FOLDER);
    return (uint32_t)strtoul(found->output, nullptr, 16);
}

static struct match open_match(const char *rig, uint32_t phase) {
    struct session *session = session_open("%s --phase %u", rig, phase);
    bool is_advance = rig_type(session->rig) == &game_boy_advance;
    return (struct match){
        .session = session,
        .players = rig_players(session->rig),
        .game = address_of(is_advance, "game"),
        .field = address_of(is_advance, "field"),
        .lockstep = address_of(is_advance, "lk_lockstep"),
        /* The host's struct has the Game Boy's two players. */
        .game_size = sizeof game + (is_advance ? 2 * (sizeof(struct plug) + 1) : 0),
        .field_size = (size_t)rig_type(session->rig)->height / 8 * FIELD_ROW,
        .seed = phase,
    };
}

static uint32_t step_of(const struct match *match, int player) {
    return session_peek(match->session, player, match->lockstep, 2);
}

static uint32_t phase_of(const struct match *match, int player) {
    return session_peek(match->session, player, match->game + offsetof(struct game, phase), 1);
}

static void run_holding(struct match *match, uint16_t buttons, int frames) {
    while (frames--) {
        rig_step(match->session->rig, &(struct rig_input){.buttons = {buttons}}, 0);
    }
}

static void press_start(struct match *match) {
    run_holding(match, 0, 70);
    run_holding(match, BUTTON_START, 3);
}

static void play_at_random(struct match *match, int frames) {
    static const uint16_t choices[] = {BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT, BUTTON_A};
    while (frames--) {
        for (int i = 0; i < match->players; i++) {
            if (random_below(&match->seed, 12) == 0) {
                match->input.buttons[i] = choices[random_below(&match->seed, COUNT_OF(choices))];
            }
        }
        rig_step(match->session->rig, &match->input, 0);
        memset(match->input.faults, 0, sizeof match->input.faults);
    }
}

static void check_same_memory(const struct match *match, uint32_t address, size_t size) {
    uint8_t first[32 * FIELD_ROW];
    uint8_t other[32 * FIELD_ROW];
    rig_peek(match->session->rig, 0, address, first, size);
    for (int i = 1; i < match->players; i++) {
        rig_peek(match->session->rig, i, address, other, size);
        assert_memory_equal(first, other, size);
    }
}

/* Some time after a match, the game stands still, and can be compared whatever each console's step.
 */
static void finish_and_compare(struct match *match) {
    for (int frames = 0; phase_of(match, 0) != MATCH_OVER; frames += 10) {
        assert_true(frames < 20000);
        play_at_random(match, 10);
    }
    run_holding(match, 0, 270);
    check_same_memory(match, match->game, match->game_size);
    check_same_memory(match, match->field, match->field_size);
}

static uint32_t waits_in_600_frames(struct match *match) {
    uint32_t before[MAX_PLAYERS] = {};
    uint32_t most = 0;
    for (int i = 0; i < match->players; i++) {
        before[i] = step_of(match, i);
    }
    play_at_random(match, 600);
    for (int i = 0; i < match->players; i++) {
        uint32_t steps = step_of(match, i) - before[i];
        most = steps + most < 600 ? 600 - steps : most;
    }
    return most;
}

/* A frame in which a console takes no step counts as waiting, whatever the reason. */
TEST(the_demo_holds_full_speed_and_everyone_ends_in_the_same_state) {
    static const char *const rigs[] = {"demo.gb --model dmg", "demo.gb --model cgb,dmg", "demo.gba",
                                       "demo.gba --players 4"};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(rigs); i++) {
        uint32_t frame = frame_clocks(strstr(rigs[i], "gba") ? ADVANCES : GAME_BOYS);
        uint32_t most = 0;
        for (int number = 0; number < sweep_of(1); number++) {
            struct match match = open_match(rigs[i], frame + random_below(&seed, frame));
            press_start(&match);
            uint32_t waits = waits_in_600_frames(&match);
            most = waits > most ? waits : most;
            finish_and_compare(&match);
            session_close(match.session);
        }
        print_message("%s: at most %u waiting frames in 600\n", rigs[i], most);
        assert_in_range(most, 0, MOST_WAITS);
    }
}

/* A tile's low byte is its character, less the space. */
static bool shows(const struct match *match, int player, const char *text) {
    bool is_advance = rig_type(match->session->rig) == &game_boy_advance;
    char map[20 * 32];
    for (uint32_t i = 0; i < sizeof map; i++) {
        uint32_t address = is_advance ? 0x0600F800 + 2 * i : 0x9800 + i;
        map[i] = (char)(' ' + session_peek(match->session, player, address, 1));
    }
    return memmem(map, sizeof map, text, strlen(text));
}

static void check_all_show(const struct match *match, const char *text) {
    for (int i = 0; i < match->players; i++) {
        assert_true(shows(match, i, text));
    }
}

static void check_screens(const char *rig) {
    struct match match = open_match(rig, DEFAULT_PHASE);
    press_start(&match);
    assert_true(shows(&match, 0, "YOU ARE PLAYER 1") && shows(&match, 1, "YOU ARE PLAYER 2"));
    run_holding(&match, 0, 140);
    match.input.faults[FAULT_UNPLUG] = 2;
    play_at_random(&match, 60);
    check_all_show(&match, "WAITING");
    play_at_random(&match, 90);
    check_all_show(&match, "CABLE LOST");
    match.input.faults[FAULT_PLUG] = 2;
    play_at_random(&match, 70);
    check_all_show(&match, "GET READY");
    assert_int_equal(phase_of(&match, 0), RACING);
    play_at_random(&match, 70);
    assert_false(shows(&match, 0, "GET READY"));

    match.input.faults[FAULT_POWER_OFF] = match.input.faults[FAULT_POWER_ON] = 2;
    play_at_random(&match, 100);
    check_all_show(&match, "YOU ARE PLAYER");
    assert_int_equal(phase_of(&match, 0), LOBBY);
    session_close(match.session);
}

TEST(the_demo_waits_for_a_pulled_cable_and_starts_over_for_a_reset) {
    check_screens("demo.gb --model dmg");
    check_screens("demo.gba");
}

TEST(a_lone_demo_goes_on_searching) {
    struct match match = open_match("demo.gba --cable none", DEFAULT_PHASE);
    press_start(&match);
    check_all_show(&match, "SEEKING A RIVAL");
    session_close(match.session);
}

static void check_pockets_are_linked(struct session *session) {
    assert_int_equal(
        session_peek(session, 0, NGP_STATUS, 1) * session_peek(session, 1, NGP_STATUS, 1), 2);
    assert_int_equal(session_peek(session, 0, NGP_OWN, 2), session_peek(session, 1, NGP_PEER, 2));
    assert_int_equal(session_peek(session, 1, NGP_OWN, 2), session_peek(session, 0, NGP_PEER, 2));
}

struct greetings {
    uint16_t first_pair[2];
    int count[2];
};

static void note_greeting(void *context, const lc_event *event) {
    struct greetings *sent = context;
    if (event->kind == LC_EVENT_WRITE && event->subject == LC_NGP_SC0BUF &&
        sent->count[event->end]++ < 2) {
        sent->first_pair[event->end] =
            (uint16_t)(sent->first_pair[event->end] * 256U + event->value);
    }
}

TEST(the_pocket_that_presses_a_calls_and_the_other_answers) {
    struct greetings sent = {};
    lc_observer observer = {note_greeting, &sent};
    struct session *session = session_open("demo.ngp --press 0:2:a:20,30:1:down+left:9");
    rig_observe(session->rig, &observer);
    session_run(session, 50, 0);
    assert_int_equal(sent.first_pair[1], 0x5577);
    assert_int_equal(sent.first_pair[0], 0xAA22);
    assert_int_equal(session_peek(session, 1, NGP_STATUS, 1), 1);
    assert_int_equal(session_peek(session, 1, NGP_PEER, 2), (11 + 9) << 8 | (48 - 9));
    check_pockets_are_linked(session);
    session_close(session);
}

TEST(pockets_that_call_together_back_off_and_then_link) {
    for (int i = 0; i < sweep_of(8); i++) {
        struct session *session = session_open("demo.ngp --phase %d", 100 + i * 617 % 5000);
        session_run(session, 100, 0);
        assert_int_not_equal(session_peek(session, 0, NGP_COLLISIONS, 1), 0);
        check_pockets_are_linked(session);
        session_close(session);
    }
}

TEST(a_pocket_sends_nothing_alone_and_finds_a_lost_peer_again) {
    static const char *const troubles[] = {"60:unplug,100:plug", "60:power-off:2,100:power-on:2"};
    for (size_t i = 0; i < COUNT_OF(troubles); i++) {
        struct session *session = session_open("demo.ngp --fault 0:unplug,30:plug,%s", troubles[i]);
        session_run(session, 30, 0);
        assert_int_equal(session_peek(session, 0, 0x6D00, 1), 0);
        session_run(session, 30, 0);
        check_pockets_are_linked(session);
        session_run(session, 40, 0);
        assert_int_equal(session_peek(session, 0, NGP_STATUS, 1), NGP_CABLE_LOST);
        session_run(session, 40, 0);
        check_pockets_are_linked(session);
        session_close(session);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_demo_holds_full_speed_and_everyone_ends_in_the_same_state),
        cmocka_unit_test(the_demo_waits_for_a_pulled_cable_and_starts_over_for_a_reset),
        cmocka_unit_test(a_lone_demo_goes_on_searching),
        cmocka_unit_test(the_pocket_that_presses_a_calls_and_the_other_answers),
        cmocka_unit_test(pockets_that_call_together_back_off_and_then_link),
        cmocka_unit_test(a_pocket_sends_nothing_alone_and_finds_a_lost_peer_again),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
