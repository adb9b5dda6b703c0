/* Getting into a match, being kept out of one, and peers that send nonsense. */
#include "net/match.h"
#include "online/table.h"
#include "roms/ports.h"
#include "support/outcomes.h"
#include "support/ports.h"

static const struct weather rough = {0.05, 0.06, 20, 10};

static void check_outcome(const struct player *player, const char *words) {
    const struct online_status *status = status_of(player);
    if (status->ending != NEVER_BEGAN || !strstr(status->outcome.message, words)) {
        fail_msg("ending %d, and no '%s' in '%s'", status->ending, words, status->outcome.message);
    }
}

static void check_turned_away(const char *host, const char *guest, const char *words) {
    struct table *table = table_open(rough, 1);
    table_add(table, "%s", host);
    table_add(table, "%s", guest);
    table_run_for(table, 8);
    check_outcome(&table->players[1], words);
    assert_int_equal(status_of(table->players)->stage, IN_LOBBY);
    table_close(table);
}

TEST(a_mismatch_is_explained_and_the_host_goes_on_waiting) {
    shell("printf 'org 0xFF0000\\nstart: halt\\norg 0xFFFF00\\ndd start\\nfill 252\\n' >b.s; as900 "
          "b.s -o bios");
    check_turned_away("demo.gb", "demo.gba", "the host says: the games are for different consoles");
    check_turned_away("demo.ngp --bios bios", "demo.ngp", "the BIOS files differ");
    check_turned_away("demo.gb --phase 5", "demo.gb --phase 6", "the --phase differs");
    check_turned_away("demo.gba", "demo.gba --cable crossed", "the --cable differs");
}

TEST(a_full_lobby_and_a_running_match_turn_guests_away_and_a_seat_left_comes_free) {
    struct table *table = table_open(rough, 2);
    table_add(table, "demo.ngp --players 4");
    struct player *first = table_add(table, "demo.ngp");
    table_run_for(table, 3);
    struct player *one_too_many = table_add(table, "demo.ngp");
    table_run_for(table, 5);
    check_outcome(one_too_many, "every seat is taken");
    online_leave(first->online);
    table_run_for(table, 3);
    table_add(table, "demo.ngp");
    table_start(table);
    struct player *late = table_add(table, "demo.ngp");
    table_run_for(table, 5);
    check_outcome(late, "has begun already");
    assert_int_equal(status_of(table->players)->stage, PLAYING);
    table_close(table);
}

static uint64_t hash_of_match(struct table *table) {
    table_run_to_the_end(table);
    for (int i = 0; i < table->count; i++) {
        assert_string_equal(status_of(&table->players[i])->outcome.message, "");
    }
    uint64_t hash = player_close(&table->players[table->count - 1]);
    table_close(table);
    return hash;
}

static void check_same_as_run(uint64_t hash, const char *arguments) {
    struct session *session = session_open("%s", arguments);
    session_run(session, 20, 0);
    assert_int_equal(session_close(session), hash);
}

TEST(games_and_patches_are_found_by_content_and_each_player_brings_a_model_and_a_save) {
    copy_rom("chaos.gb", "red", 1);
    copy_rom("chaos.gb", "blue", 2);
    write_filled_file("big.sav", 3, MIB);
    check_prints(shell("mkdir -p a b lib/deep; cp red a/red.gb; cp blue b/blue.gb; cp big.sav "
                       "run.sav; cp demo.gb a/blue.gb;"
                       "printf 'PATCH\\0\\177\\0\\0\\1BEOF' | tee b/hack.ips >a/renamed;"
                       "cmake -E tar cf a/all.7z --format=7zip probe.gb blue;"
                       "cmake -E tar cf lib/deep/x.zip --format=zip red; echo made"),
                 "made");
    struct table *table = table_open(rough, 3);
    table_add(table, "a/red.gb --model dmg --phase 77 --frames 20");
    table_add(table, "b/blue.gb --patch b/hack.ips --library lib --save 2:big.sav --frames 20");
    table_start(table);
    check_same_as_run(hash_of_match(table),
                      "red blue --model dmg,cgb --phase 77 --patch 2:b/hack.ips --save 2:run.sav");
    assert_int_equal(shell("cmp big.sav run.sav")->status, 0);
}

static void check_ends_as_run_does(struct table *table, const char *arguments) {
    table_start(table);
    table_run_to_the_end(table);
    struct session *local = session_open("%s", arguments);
    session_run(local, rig_frame(rig_of(table->players)), 0);
    uint64_t hash = session_close(local);
    for (int i = 0; i < table->count; i++) {
        assert_int_equal(status_of(&table->players[i])->ending, WE_LEFT);
        assert_int_equal(rig_hash(rig_of(&table->players[i])), hash);
    }
}

TEST(guests_boot_from_the_hosts_single_cartridge_and_their_saves_are_left_alone) {
    make_sender("sender.gba", 1, "image.gba");
    write_filled_file("kept.sav", 3, 32 * KIB);
    struct table *table = table_open(rough, 5);
    table_add(table, "sender.gba --single-pak --players 3 --frames 40");
    table_add(table, "sender.gba --frames 40 --press 9:2:a");
    table_add(table, "probe.gba --frames 40 --press 9:3:b --save 3:kept.sav");
    check_ends_as_run_does(table, "sender.gba --single-pak --players 3 --press 9:2:a,9:3:b");
    for (int child = 1; child < 3; child++) {
        uint16_t mark = 0;
        rig_peek(rig_of(&table->players[child]), child, IMAGE_RESULT + 2, (uint8_t *)&mark, 2);
        assert_int_equal(mark, IMAGE_MARK);
    }
    table_close(table);
    assert_string_equal(shell("ls -d kept.sav*; tr -d '\\3' <kept.sav")->output, "kept.sav\n");
}

TEST(a_guest_cannot_insist_on_a_single_cartridge) {
    check_turned_away("demo.gba", "demo.gba --single-pak", "leave it to the host");
}

TEST(game_boys_see_each_others_buttons_through_the_four_player_adapter) {
    static const uint8_t packet[] = {1, BUTTON_UP, 2, BUTTON_DOWN, 3, BUTTON_LEFT, 4, BUTTON_START};
    static const char *const presses[] = {"10:1:a:2,20:1:up:20", "20:2:down:20", "20:3:left:20",
                                          "20:4:start:20"};
    for (int players = 2; players <= MAX_PLAYERS; players++) {
        const char *cable = players == 2 ? "--cable four-player" : "";
        char run[200];
        int length = snprintf(run, sizeof run, "four_player.gb --players %d %s", players, cable);
        struct table *table = table_open(rough, 6);
        for (int i = 0; i < players; i++) {
            table_add(table, "four_player.gb --frames 30 --press %s %s", presses[i],
                      i == 0 ? run + strlen("four_player.gb") : "");
        }
        for (int i = 0; i < players; i++) {
            length +=
                snprintf(run + length, sizeof run - (size_t)length, " --press %s", presses[i]);
        }
        check_ends_as_run_does(table, run);
        uint8_t seen[sizeof packet];
        rig_peek(rig_of(&table->players[1]), 1, GB_RESULTS + FOUR_PLAYER_PACKET, seen, sizeof seen);
        assert_memory_equal(seen, packet, (size_t)players * FOUR_PLAYER_SIZE);
        table_close(table);
    }
}

TEST(a_missing_game_is_named_to_everyone_as_plain_text) {
    shell("mkdir c d; cp probe.gb c/; cp chaos.gb c/; cp probe.gb d/; mv c/chaos.gb \"$(printf "
          "'c/Bad\\033[2J\\302\\233Name.gb')\"");
    struct table *table = table_open(rough, 4);
    table_add(table, "c/Bad*");
    table_add(table, "d/probe.gb");
    table_start(table);
    table_run_to_the_end(table);
    check_outcome(&table->players[1], "the ROM of 'Bad?[2J??Name' (32768 bytes) was not found");
    check_outcome(&table->players[0], "player 2 says: the ROM of 'Bad");
    table_close(table);
}

TEST(the_host_can_take_any_seat) {
    struct table *table = table_open(rough, 5);
    table_add(table, "chaos.gba --players 3 --frames 20 --press 3:1:a");
    table_add(table, "demo.gba --frames 20 --press 4:3:b");
    table_add(table, "probe.gba --frames 20 --press 5:2:up");
    table_run_for(table, 4);
    assert_int_equal(status_of(&table->players[1])->seat, 2);
    online_swap_seats(table->players[0].online, 0, 2);
    table_start(table);
    check_same_as_run(hash_of_match(table),
                      "demo.gba probe.gba chaos.gba --press 3:3:a,4:1:b,5:2:up");
}

/* Repeats each datagram from an address of its own: as it was, changed, and cut short. */
static void meddle(struct table *table, struct flight *flight) {
    enum { STRANGER = 66 };
    struct buffer copy = {};
    assert_int_not_equal(flight->to, STRANGER);
    assert_null(memmem(flight->datagram.data, flight->datagram.size, "chaos", 5));
    buffer_assign(&copy, buffer_bytes(&flight->datagram));
    uint8_t to = flight->to;
    table->weather.one_way += 0.1;
    table_send(table, STRANGER, to, buffer_bytes(&copy));
    table->weather.one_way -= 0.1;
    table_send(table, STRANGER, to,
               (struct bytes){copy.data, random_below(&table->seed, (uint32_t)copy.size)});
    copy.data[random_below(&table->seed, (uint32_t)copy.size)] ^=
        (uint8_t)(1 << random_below(&table->seed, 8));
    table_send(table, STRANGER, to, buffer_bytes(&copy));
    buffer_free(&copy);
}

TEST(someone_without_the_code_learns_nothing_gets_no_answer_and_disturbs_nothing) {
    struct table *table = table_open((struct weather){.one_way = 0.03}, 6);
    table->eavesdrop = meddle;
    table_add(table, "chaos.ngp --frames 20 --press 3:1:a");
    table_add(table, "chaos.ngp --frames 20 --press 9:2:b");
    table_start(table);
    check_same_as_run(hash_of_match(table), "chaos.ngp --press 3:1:a,9:2:b");
}

TEST(a_code_is_the_same_however_it_is_typed) {
    struct key keys[3];
    struct failure failure;
    assert_true(code_to_key("AB01-CD", &keys[0], &failure));
    assert_true(code_to_key("ab ol cd", &keys[1], &failure));
    assert_true(code_to_key("AB01-CE", &keys[2], &failure));
    assert_memory_equal(&keys[0], &keys[1], sizeof *keys);
    assert_memory_not_equal(&keys[0], &keys[2], sizeof *keys);
    assert_false(code_to_key("--", &keys[0], &failure));
}

static double no_time(struct network *network) {
    return network != nullptr;
}

static void ignore_run(struct match_witness *) {
}

static void check_own_move(struct match_witness *, uint32_t, const struct rig_input *input,
                           uint64_t) {
    assert_int_equal(input->buttons[0], BUTTON_A);
}

/* Whatever a guest who has the code reports, it can move only its own console. */
TEST(garbled_reports_never_break_the_match_or_touch_our_own_moves) {
    uint64_t seed = 7;
    for (int round = 0; round < 60; round++) {
        struct session *sessions[] = {session_open("demo.ngp"), session_open("demo.ngp")};
        struct match matches[2];
        for (int i = 0; i < 2; i++) {
            static struct network clock = {.seconds = no_time};
            static struct match_witness witness = {ignore_run, check_own_move};
            matches[i] = (struct match){
                .rig = sessions[i]->rig, .clock = &clock, .witness = &witness, .own = i};
            match_begin(&matches[i]);
        }
        for (int turn = 0; turn < 80; turn++) {
            struct match *match = &matches[turn % 2];
            struct buffer report = {};
            match_choose_delay(match);
            for (uint32_t frame = 0; match_wants_move(match, &frame);) {
                match_give_move(match, BUTTON_A);
            }
            match_step(match, 0);
            match_put_report(match, !match->own, &report);
            if (match->own == 1 && turn > round) {
                report.data[random_below(&seed, (uint32_t)report.size)] =
                    (uint8_t)random_below(&seed, 256);
            }
            match_get_report(&matches[!match->own], match->own,
                             &(struct wire){.rest = buffer_bytes(&report)});
            buffer_free(&report);
        }
        for (int i = 0; i < 2; i++) {
            match_free(&matches[i]);
            session_close(sessions[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mismatch_is_explained_and_the_host_goes_on_waiting),
        cmocka_unit_test(
            a_full_lobby_and_a_running_match_turn_guests_away_and_a_seat_left_comes_free),
        cmocka_unit_test(
            games_and_patches_are_found_by_content_and_each_player_brings_a_model_and_a_save),
        cmocka_unit_test(
            guests_boot_from_the_hosts_single_cartridge_and_their_saves_are_left_alone),
        cmocka_unit_test(a_guest_cannot_insist_on_a_single_cartridge),
        cmocka_unit_test(game_boys_see_each_others_buttons_through_the_four_player_adapter),
        cmocka_unit_test(a_missing_game_is_named_to_everyone_as_plain_text),
        cmocka_unit_test(the_host_can_take_any_seat),
        cmocka_unit_test(
            someone_without_the_code_learns_nothing_gets_no_answer_and_disturbs_nothing),
        cmocka_unit_test(a_code_is_the_same_however_it_is_typed),
        cmocka_unit_test(garbled_reports_never_break_the_match_or_touch_our_own_moves),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
