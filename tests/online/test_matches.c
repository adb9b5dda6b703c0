/* Online matches over a simulated network. LINKCABLE_MATCHES asks for more of the seeded ones. */
#include "online/table.h"
#include "support/outcomes.h"
#include "support/pocket.h"

#include <inttypes.h>
#include <malloc.h>

enum { EARLIER_MARKS = 3 };

static const struct weather calm = {.one_way = 0.02};
static const struct weather far = {0.075, 0.02, 5, 0};

/* A change of buttons about every `gap` frames. It goes to free(). */
static char *presses_for(int player, uint64_t *seed, uint32_t frames, uint32_t gap) {
    static const char *const buttons[] = {"a", "b", "up", "down", "left", "right", "start", "a+up"};
    char *text = format_text("--press 0:%d:b", player);
    for (uint32_t frame = 0; (frame += 1 + random_below(seed, 4 * gap)) < frames;) {
        char *longer = format_text("%s,%u:%d:%s:%u", text, frame, player,
                                   buttons[random_below(seed, 8)], 1 + random_below(seed, 2 * gap));
        free(text);
        text = longer;
    }
    return text;
}

static uint64_t hash_of_run(uint64_t frames, const char *arguments) {
    struct session *session = session_open("%s", arguments);
    session_run(session, frames, 0);
    return session_close(session);
}

static void check_seeded_match(uint64_t seed) {
    static const char *const roms[] = {"chaos.ngp", "chaos.ngp", "chaos.gb", "chaos.gba"};
    const char *rom = roms[seed % COUNT_OF(roms)];
    int players = strstr(rom, ".gba") ? 2 + (int)random_below(&seed, 3) : 2;
    uint32_t frames = 10 + random_below(&seed, 50);
    double one_way = random_below(&seed, 120) / 1000.0;
    struct table *table = table_open(
        (struct weather){one_way, 2 * one_way, random_below(&seed, 35), random_below(&seed, 20)},
        seed);
    char *everything = format_text("%s --players %d", rom, players);
    for (int i = 1; i <= players; i++) {
        char *presses = presses_for(i, &seed, frames, 3);
        char *own = format_text("%s --fault %u:unplug:%d,%u:plug:%d,%u:power-off:%d,%u:power-on:%d",
                                presses, random_below(&seed, 99), i, random_below(&seed, 99), i,
                                random_below(&seed, 200), i, random_below(&seed, 99), i);
        table_add(table, "%s --players %d --frames %u %s %s", rom, players, frames, own,
                  seed % 5 ? "" : "--delay 0");
        char *more = format_text("%s %s", everything, own);
        free(everything);
        free(presses);
        free(own);
        everything = more;
    }
    table_start(table);
    table_run_for(table, random_below(&seed, 2000) / 1000.0);
    table->players[random_below(&seed, (uint32_t)players)].cut_off_until =
        table->now + random_below(&seed, 4);
    table_run_to_the_end(table);
    uint64_t expected = hash_of_run(frames, everything);
    for (int i = 0; i < players; i++) {
        assert_int_equal(status_of(&table->players[i])->ending, WE_LEFT);
        assert_int_equal(player_close(&table->players[i]), expected);
    }
    free(everything);
    table_close(table);
}

TEST(every_peer_ends_as_a_local_run_does_through_loss_doubles_disorder_and_outages) {
    const char *asked = getenv("LINKCABLE_MATCHES");
    for (uint64_t seed = asked ? strtoull(asked, nullptr, 10) : FEWER_IF_SANITIZED(40); seed > 0;
         seed--) {
        check_seeded_match(seed);
    }
}

static void check_full_speed(const char *rom, int players, struct weather weather) {
    enum { FRAMES = 900 };
    uint64_t seed = 9;
    struct table *table = table_open(weather, seed);
    for (int i = 1; i <= players; i++) {
        char *presses = presses_for(i, &seed, FRAMES, 6);
        table_add(table, "%s --players %d --frames %d %s", rom, players, FRAMES, presses);
        free(presses);
    }
    table_start(table);
    table_run_for(table, 2);
    struct table before = *table;
    uint64_t first_frame = rig_frame(rig_of(table->players));
    table_run_for(table, 10);
    assert_in_range(rig_frame(rig_of(table->players)) - first_frame, 594, 604);
    for (int i = 0; i < players; i++) {
        const struct player *player = &table->players[i];
        assert_in_range(status_of(player)->delay, 1, 3);
        assert_in_range(status_of(player)->stalled_frames, 0, FRAMES / 100);
        assert_in_range(status_of(player)->rollbacks, 20, FRAMES);
        assert_in_range((player->bytes_sent - before.players[i].bytes_sent) /
                            (i ? 1 : (unsigned)players - 1),
                        0, 10 * 10000);
    }
    table_close(table);
}

TEST(a_ping_of_150_with_jitter_and_loss_keeps_full_speed_in_little_bandwidth) {
    check_full_speed("demo.ngp", 2, far);
    check_full_speed("demo.gba", 4, (struct weather){0.0375, 0.02, 5, 0});
}

static struct table *playing(int players, const char *rom, struct weather weather) {
    struct table *table = table_open(weather, 3);
    for (int i = 0; i < players; i++) {
        table_add(table, "%s --players %d", rom, players);
    }
    table_start(table);
    table_run_for(table, 1);
    return table;
}

static uint64_t frames_in_a_second(struct table *table, int player) {
    uint64_t before = rig_frame(rig_of(&table->players[player]));
    table_run_for(table, 1);
    return rig_frame(rig_of(&table->players[player])) - before;
}

TEST(the_delay_follows_the_ping_and_a_fast_clock_is_held_level) {
    struct table *table = playing(2, "demo.ngp", calm);
    assert_int_equal(status_of(table->players)->delay, 1);
    table->players[1].clock_rate = 1.01;
    table->weather.one_way = 0.15;
    table_run_for(table, 20);
    uint64_t stalled = status_of(&table->players[1])->stalled_frames;
    table_run_for(table, 40);
    assert_in_range(status_of(table->players)->delay, 5, 7);
    assert_int_equal(status_of(&table->players[1])->stalled_frames, stalled);
    assert_in_range(rig_frame(rig_of(&table->players[1])) + 1 - rig_frame(rig_of(table->players)),
                    0, 4);
    table_close(table);
}

TEST(a_minutes_outage_and_a_new_address_are_ridden_out) {
    struct table *table = playing(2, "demo.ngp", far);
    table->players[1].cut_off_until = table->now + 60;
    table_run_for(table, 30);
    assert_non_null(strstr(status_of(table->players)->wait, "Nothing comes from player 2"));
    table->players[1].address = 99;
    table_run_for(table, 31);
    assert_in_range(frames_in_a_second(table, 0), 55, 62);
    assert_string_equal(status_of(table->players)->wait, "");
    table_close(table);
}

TEST(anyone_pauses_and_anyone_resumes) {
    struct table *table = playing(3, "demo.gba", calm);
    online_toggle_pause(table->players[1].online);
    table_run_for(table, 70);
    assert_int_equal(frames_in_a_second(table, 2), 0);
    assert_string_equal(status_of(&table->players[2])->wait, "Paused");
    online_toggle_pause(table->players[2].online);
    assert_in_range(frames_in_a_second(table, 1), 50, 62);
    table_close(table);
}

static uint64_t frame_of_leaving(struct player *player, const char *words) {
    char *notice = runner_take_notice(player->session->runner);
    assert_non_null(notice);
    assert_non_null(strstr(notice, words));
    uint64_t frame = strtoull(strrchr(notice, ' '), nullptr, 10);
    free(notice);
    return frame;
}

TEST(guests_who_leave_or_vanish_are_pulled_plugs_and_the_hosts_goodbye_ends_it_for_all) {
    struct table *table = table_open(far, 5);
    for (int i = 1; i <= 4; i++) {
        table_add(table, "demo.gba --players 4 --press 0:%d:a", i);
    }
    table_start(table);
    table_run_for(table, 2);
    online_leave(table->players[2].online);
    table_run_for(table, 2);
    uint64_t left = frame_of_leaving(&table->players[1], "player 3 has left");
    assert_int_equal(rig_frame(rig_of(&table->players[2])), left);
    table->players[3].is_frozen = true;
    table_run_for(table, 64);
    uint64_t vanished = frame_of_leaving(&table->players[1], "player 4 has left");
    online_leave(table->players[0].online);
    table_run_to_the_end(table);
    assert_int_equal(status_of(&table->players[1])->ending, OTHERS_LEFT);
    char *run = format_text("demo.gba --players 4 --press 0:1:a,0:2:a,0:3:a,0:4:a --fault %" PRIu64
                            ":unplug:3,%" PRIu64 ":unplug:4",
                            left, vanished);
    uint64_t expected = hash_of_run(rig_frame(rig_of(table->players)), run);
    assert_int_equal(player_close(&table->players[0]), expected);
    assert_int_equal(player_close(&table->players[1]), expected);
    free(run);
    table_close(table);
}

/* The game adds a mark to its save in every frame, so a save tells which frame it is from. */
static struct table *playing_with_saves(void) {
    pocket_build("marks.ngp", "ld xhl, 0x3F0000; ei; next: cp (xhl+), 0xFF; jr ne, next; halt;"
                              "ld (0x205555), 0xAA; ld (0x202AAA), 0x55; ld (0x205555), 0xA0;"
                              "ld (xhl - 1), 'M'; jr next");
    shell("rm -rf *.flash*; cp marks.ngp other.ngp; echo >>other.ngp;"
          "linkcable run marks.ngp --phase 0 --frames %d --save 1:1.flash --save 2:2.flash",
          EARLIER_MARKS);
    struct table *table = table_open(far, 8);
    table_add(table, "marks.ngp --phase 0 --save 1:1.flash");
    table_add(table, "other.ngp --save 2:2.flash");
    table_start(table);
    table_run_for(table, 4);
    return table;
}

static uint64_t frame_of_save(int player) {
    struct bytes save = read_file(player ? "2.flash" : "1.flash");
    uint64_t marks = 0;
    for (size_t i = 0; i < save.size; i++) {
        marks += save.data[i] == 'M';
    }
    return marks - EARLIER_MARKS;
}

TEST(a_goodbye_leaves_both_saves_at_one_frame_with_backups_from_before) {
    struct table *table = playing_with_saves();
    online_leave(table->players[1].online);
    table_run_to_the_end(table);
    uint64_t last = rig_frame(rig_of(table->players));
    assert_int_equal(rig_frame(rig_of(&table->players[1])), last);
    table_close(table);
    assert_int_equal(frame_of_save(0), last);
    assert_int_equal(frame_of_save(1), last);
    check_prints(shell("cat ?.flash.backups/* | tr -cd M"), "MMMMMM");
}

TEST(when_one_side_dies_the_other_says_so_and_keeps_a_save_from_an_agreed_frame) {
    for (int dead = 0; dead < 2; dead++) {
        struct table *table = playing_with_saves();
        struct player *survivor = &table->players[!dead];
        uint64_t last = rig_frame(rig_of(&table->players[dead]));
        double died_at = table->now;
        table->players[dead].is_frozen = true;
        survivor->input.buttons[0] = BUTTON_A;
        table_run_to_the_end(table);
        assert_true(table->now < died_at + 63);
        assert_int_equal(status_of(survivor)->ending, CONNECTION_LOST);
        assert_non_null(strstr(status_of(survivor)->outcome.message, "silent for a minute"));
        table_close(table);
        assert_in_range(frame_of_save(!dead), last - 50, last);
    }
}

TEST(a_desync_stops_both_and_keeps_the_saves_from_before_it_and_leaves_replays) {
    struct table *table = playing_with_saves();
    struct rig *rig = rig_of(&table->players[1]);
    uint64_t last = rig_frame(rig);
    /* A rollback may mend the damage, so it is done again and again. */
    while (status_of(&table->players[1])->stage == PLAYING) {
        ((lc_cable *)rig_cable(rig))->ends[0].as.port.sent += 1000;
        table_run_for(table, 0.05);
    }
    table_run_to_the_end(table);
    for (int i = 0; i < 2; i++) {
        assert_int_equal(status_of(&table->players[i])->ending, DESYNC);
        assert_non_null(
            strstr(status_of(&table->players[i])->outcome.message, ".replay is a replay"));
    }
    table_close(table);
    assert_in_range(frame_of_save(0), last - 50, last);
    assert_in_range(frame_of_save(1), last - 50, last);
    assert_string_equal(shell("linkcable replay desync-1.replay --json")->errors, "");
    assert_non_null(strstr(shell("linkcable replay desync-2.replay --json")->errors,
                           "differs from its recording"));
}

TEST(memory_stays_flat_through_a_long_match) {
    const char *asked = getenv("LINKCABLE_MATCHES");
    struct table *table = playing(2, "demo.ngp", far);
    table_run_for(table, 20);
    size_t before = mallinfo2().uordblks;
    for (int i = 0; i < (asked ? 3600 : FEWER_IF_SANITIZED(60)) * 4; i++) {
        table->players[i % 2].input.buttons[0] = BUTTON_UP;
        table_run_for(table, 0.25);
    }
    assert_true(mallinfo2().uordblks < before + 16 * KIB);
    assert_int_equal(status_of(table->players)->stage, PLAYING);
    table_close(table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_peer_ends_as_a_local_run_does_through_loss_doubles_disorder_and_outages),
        cmocka_unit_test(a_ping_of_150_with_jitter_and_loss_keeps_full_speed_in_little_bandwidth),
        cmocka_unit_test(the_delay_follows_the_ping_and_a_fast_clock_is_held_level),
        cmocka_unit_test(a_minutes_outage_and_a_new_address_are_ridden_out),
        cmocka_unit_test(anyone_pauses_and_anyone_resumes),
        cmocka_unit_test(
            guests_who_leave_or_vanish_are_pulled_plugs_and_the_hosts_goodbye_ends_it_for_all),
        cmocka_unit_test(a_goodbye_leaves_both_saves_at_one_frame_with_backups_from_before),
        cmocka_unit_test(
            when_one_side_dies_the_other_says_so_and_keeps_a_save_from_an_agreed_frame),
        cmocka_unit_test(a_desync_stops_both_and_keeps_the_saves_from_before_it_and_leaves_replays),
        cmocka_unit_test(memory_stays_flat_through_a_long_match),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
