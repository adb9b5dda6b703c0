/* The cable on a loopback socket. The test is the other program, and steps the game itself, so its
 * answers must be on their way before they are needed. */
#include "support/outcomes.h"
#include "support/session.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <unistd.h>

#define VERSION "\1\1\4\0\0\0\0\0"
#define SAY(text)                                                                                  \
    assert_int_equal(send(peer, text, sizeof(text) - 1, MSG_NOSIGNAL), sizeof(text) - 1)

static struct session *game;
static struct sockaddr_in place;
static int peer;

static void connect_peer(void) {
    peer = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 20},
               sizeof(struct timeval));
    assert_true(peer >= 0 && connect(peer, (struct sockaddr *)&place, sizeof place) == 0);
}

static void start(const char *arguments) {
    static const char listening[] = "the cable is listening on 127.0.0.1:";
    game = session_open("%s --wire-listen 0", arguments);
    char *notice = runner_take_notice(game->runner);
    assert_memory_equal(notice, listening, strlen(listening));
    place = (struct sockaddr_in){AF_INET,
                                 htons((uint16_t)strtol(notice + strlen(listening), nullptr, 10)),
                                 .sin_addr = {htonl(INADDR_LOOPBACK)}};
    free(notice);
    session_run(game, 10, 0);
    connect_peer();
}

static void check_told(const char *words) {
    bool was_told = false;
    for (char *notice = nullptr; (notice = runner_take_notice(game->runner)); free(notice)) {
        was_told |= strstr(notice, words) != nullptr;
    }
    assert_true(was_told);
}

static void finish(void) {
    close(peer);
    session_close(game);
}

/* The first three bytes of each packet that has come, in hex, less those that only tell the time.
 */
static const char *heard(void) {
    static char text[256];
    size_t length = 0;
    text[0] = 0;
    for (uint8_t packet[8]; recv(peer, packet, sizeof packet, MSG_DONTWAIT) == sizeof packet;) {
        if (packet[0] != 106 || packet[1] != 0) {
            length += (size_t)snprintf(text + length, sizeof text - length, "%02X%02X%02X ",
                                       packet[0], packet[1], packet[2]);
        }
    }
    return text;
}

TEST(as_a_slave_it_answers_split_and_merged_packets_and_never_a_status) {
    start("talker.gb");
    SAY("\1\1\4");
    session_run(game, 1, 0);
    SAY("\0\0\0\0\0"
        "\x6C\1\0\0\0\0\0\0"
        "\x68\x10\x81\0\0\0\0\0"
        "\x65\x08\0\0\0\0\0\0"
        "\x68\x20\x87");
    session_run(game, 2, 0);
    SAY("\0\0\0\0\0");
    session_run(game, 2, 0);
    assert_string_equal(heard(), "010104 6C0100 690080 691180 ");
    finish();
}

TEST(an_unarmed_console_says_so) {
    start("probe.gb");
    SAY(VERSION "\x68\x10\x81\0\0\0\0\0");
    session_run(game, 2, 0);
    assert_string_equal(heard(), "010104 6C0100 6A0100 ");
    finish();
}

TEST(a_masters_gaps_are_kept_across_the_wrap_of_its_clock) {
    start("talker.gb --trace gaps.jsonl");
    SAY(VERSION "\x68\1\x81\0\0\xF0\xFF\x7F"
                "\x68\2\x81\0\0\x10\0\0"
                "\x68\3\x81\0\0\x50\0\0");
    session_run(game, 3, 0);
    finish();
    check_prints(shell("grep 'transfer.*player\":1' gaps.jsonl | tr :, '  ' | "
                       "awk 'last {printf \"%%d \", $2 - last} {last = $2}'"),
                 "32768 65536 ");
}

TEST(a_stalled_peer_costs_one_wait_and_reads_as_ones) {
    start("talker.gb --press 12:1:a:99");
    SAY(VERSION);
    session_run(game, 100, 0);
    assert_string_equal(heard(), "010104 6C0100 680081 ");
    assert_true(rig_cable(game->rig)->ends[0].as.port.received > 90);
    assert_int_equal(session_peek(game, 0, 0xFF01, 1), 0); /* one more than FF */
    finish();
}

TEST(garbage_is_hung_up_on_and_the_next_peer_is_welcome) {
    start("talker.gb");
    SAY("GET / HTTP/1.0\r\n\r\n");
    session_run(game, 2, 0);
    check_told("does not speak BGB's protocol");
    close(peer);
    connect_peer();
    SAY(VERSION "\x68\x10\x81\0\0\0\0\0");
    session_run(game, 3, 0);
    assert_string_equal(heard(), "010104 6C0100 690080 ");
    SAY("\x6D\0\0\0\0\0\0\0");
    session_run(game, 2, 0);
    check_told("has left");
    finish();
}

TEST(a_pockets_bytes_wait_for_its_rts_and_its_detect_bit_follows_the_peer) {
    enum { COUNT = 3000 };
    uint8_t bytes[COUNT];
    start("talker.ngp");
    assert_int_equal(session_peek(game, 0, LC_NGP_DETECT, 1) & LC_NGP_DETECT_NO_PEER,
                     LC_NGP_DETECT_NO_PEER);
    for (size_t i = 0; i < COUNT; i++) {
        bytes[i] = (uint8_t)(i * 7);
    }
    assert_int_equal(send(peer, bytes, COUNT, 0), COUNT);
    session_run(game, 5, 0);
    runner_step(game->runner, (struct rig_input){.faults[FAULT_STUCK_RTS] = 1}, 0, nullptr);
    uint64_t before = rig_cable(game->rig)->ends[0].as.port.received;
    session_run(game, 5, 0);
    assert_int_equal(rig_cable(game->rig)->ends[0].as.port.received, before);
    runner_step(game->runner, (struct rig_input){.faults[FAULT_MEND] = 1}, 0, nullptr);
    session_run(game, 110, 0);
    assert_int_equal(session_peek(game, 0, LC_NGP_DETECT, 1) & LC_NGP_DETECT_NO_PEER, 0);
    assert_int_equal(recv(peer, bytes, COUNT, MSG_WAITALL), COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        assert_int_equal(bytes[i], (uint8_t)(i * 7 + 1));
    }
    shutdown(peer, SHUT_WR);
    session_run(game, 2, 0);
    assert_int_not_equal(session_peek(game, 0, LC_NGP_DETECT, 1) & LC_NGP_DETECT_NO_PEER, 0);
    finish();
}

TEST(two_processes_pass_the_game_boys_probe_in_both_roles_and_at_both_rates) {
    check_prints(shell("run='linkcable run probe-linked.gb --frames 110 --peek 1:C800:1 --json';"
                       "$run --wire-listen 0 --press 30:1:a 2>told >first & "
                       "until grep -qs listening told; do sleep 0.02; done;"
                       "$run --wire-connect $(sed -n 's/.*listening on //p' told) >second; wait; "
                       "grep -o 'peeks.*' first second"),
                 "first:peeks\":[\"01\"]}\nsecond:peeks\":[\"01\"]}\n");
}

TEST(what_cannot_go_on_a_socket_is_refused) {
    check_refused(shell("linkcable run demo.gba --frames 1 --wire-listen 0"), "an Advance's cable");
    check_refused(shell("linkcable run demo.gb demo.gb --frames 1 --wire-listen 0"), "one console");
    check_refused(shell("linkcable run demo.gb --frames 1 --wire-listen 0 --record r"), "--record");
    check_refused(shell("linkcable run demo.gb --frames 1 --wire-listen 99999"), "up to 65535");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(as_a_slave_it_answers_split_and_merged_packets_and_never_a_status),
        cmocka_unit_test(an_unarmed_console_says_so),
        cmocka_unit_test(a_masters_gaps_are_kept_across_the_wrap_of_its_clock),
        cmocka_unit_test(a_stalled_peer_costs_one_wait_and_reads_as_ones),
        cmocka_unit_test(garbage_is_hung_up_on_and_the_next_peer_is_welcome),
        cmocka_unit_test(a_pockets_bytes_wait_for_its_rts_and_its_detect_bit_follows_the_peer),
        cmocka_unit_test(two_processes_pass_the_game_boys_probe_in_both_roles_and_at_both_rates),
        cmocka_unit_test(what_cannot_go_on_a_socket_is_refused),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
