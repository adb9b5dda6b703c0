/* What came of the matches that the script `internet` played. */
#include "support/outcomes.h"

#define NAMESPACES "unshare --map-root-user --net --mount --pid --fork --kill-child --mount-proc "

static const char *reason_to_skip;

static int set_up(void **unused) {
    int status = enter_scratch_folder(unused);
    if (shell(
            NAMESPACES
            "sh -c 'PATH=$PATH:/usr/sbin; ip link add type veth && ip link add type bridge && "
            "nft add table t && nft add chain t c { type nat hook postrouting priority 0 \\; } && "
            "nft add rule t c masquerade'")
            ->status) {
        reason_to_skip = "network namespaces with routers in them cannot be made here";
    } else if (strstr(shell(NAMESPACES "linkcable join code demo --server 127.0.0.1 --headless")
                          ->errors,
                      "built without")) {
        reason_to_skip = "this build has no libnice and libmosquitto";
    } else {
        /* GLib keeps memory to the end. */
        const struct outcome *run = shell("ASAN_OPTIONS=detect_leaks=0 timeout 200 " NAMESPACES
                                          "'%s/tests/rooms/internet' '%s/deploy'",
                                          source_folder(), source_folder());
        print_message("%s", run->errors);
        status |= run->status;
    }
    return status;
}

static void skip_if_it_could_not_run(void) {
    if (reason_to_skip) {
        print_message("Skipped: %s.\n", reason_to_skip);
        skip();
    }
}

static void check_end(const char *player, int status, int most_seconds, const char *words) {
    const struct outcome *run =
        shell("cat %s.out %s.errors; read status seconds <%s.end; echo $status after $seconds s; "
              "[ $status = %d ] && [ $seconds -le %d ]",
              player, player, player, status, most_seconds);
    check_prints(run, words);
}

static void check_hashes(const char *players, const char *run) {
    check_prints(shell("{ tail -qn1 %s?.out; linkcable demo %s --json; } | grep -o "
                       "'hash\":\"[0-9a-f]*' | uniq | wc -l",
                       players, run),
                 "1\n");
}

/* The time is ten seconds to connect, and one of play. */
static void check_pair(const char *name, const char *path) {
    skip_if_it_could_not_run();
    for (int player = 1; player <= 2; player++) {
        char *full_name = format_text("%s%d", name, player);
        check_end(full_name, EXIT_DONE, 11, path);
        free(full_name);
    }
    check_hashes(name, "ngp --frames 60 --press 9:1:a,20:2:up");
}

TEST(routers_that_keep_ports_are_joined_directly) {
    check_pair("direct", "\"path\":\"direct\"");
}

TEST(routers_with_random_ports_are_joined_by_the_relay) {
    check_pair("relay", "\"path\":\"relay\"");
}

TEST(two_players_behind_one_router_stay_at_home) {
    check_pair("home", "\"path\":\"local network\"");
}

TEST(four_players_each_take_their_own_path) {
    skip_if_it_could_not_run();
    check_end("mixed2", EXIT_DONE, 11, "direct");
    check_end("mixed3", EXIT_DONE, 11, "relay");
    check_end("mixed4", EXIT_DONE, 11, "local network");
    check_end("mixed1", EXIT_DONE, 12, "state_hash");
    check_hashes("mixed", "gba --players 4 --frames 60 --press 9:2:a,19:3:a,29:4:a");
}

TEST(each_way_of_failing_ends_soon_with_what_to_do) {
    skip_if_it_could_not_run();
    check_end("dead", EXIT_JOB_FAILED, 9, "does not answer; check its name");
    check_end("wrong", EXIT_JOB_FAILED, 11, "nobody is hosting with this code; check it");
    check_end("full", EXIT_JOB_FAILED, 11, "has begun already; ask");
    check_end("blocked", EXIT_JOB_FAILED, 16, "try another network");
    check_prints(shell("cat dead.errors wrong.errors full.errors blocked.errors | wc -l"), "4\n");
}

TEST(a_match_follows_a_new_address_and_outlives_the_broker) {
    skip_if_it_could_not_run();
    check_end("moving2", EXIT_DONE, 40, "Nothing comes from player 1");
    check_hashes("moving", "ngp --frames 300");
    check_end("alone2", EXIT_DONE, 13, "relay");
    check_hashes("alone", "ngp --frames 120");
}

TEST(the_server_shows_no_room_to_strangers_and_relays_to_nobody_else) {
    skip_if_it_could_not_run();
    assert_int_equal(read_file("overheard").size, 0);
    check_prints(shell("cat misuse-198.51.100.11"), "Forbidden IP");
    check_prints(shell("cat misuse-192.168.11.1"), "Forbidden IP");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routers_that_keep_ports_are_joined_directly),
        cmocka_unit_test(routers_with_random_ports_are_joined_by_the_relay),
        cmocka_unit_test(two_players_behind_one_router_stay_at_home),
        cmocka_unit_test(four_players_each_take_their_own_path),
        cmocka_unit_test(each_way_of_failing_ends_soon_with_what_to_do),
        cmocka_unit_test(a_match_follows_a_new_address_and_outlives_the_broker),
        cmocka_unit_test(the_server_shows_no_room_to_strangers_and_relays_to_nobody_else),
    };
    return cmocka_run_group_tests(tests, set_up, leave_scratch_folder);
}
