/* host, join and replay as users call them, on loopback. */
#include "support/outcomes.h"

#define HASH "| grep -o 'hash\":\"[0-9a-f]*'"
/* Waits for the invite, and puts it in $invite. */
#define HOST(arguments)                                                                            \
    "rm -f host; timeout 60 linkcable host --headless " arguments " >host & until [ -s host ] || " \
    "! kill -0 $!; do sleep 0.05; done; invite=$(head -1 host | cut -d' ' -f3); "

TEST(two_processes_end_as_run_does_on_either_version_of_ip_and_their_replays_too) {
    static const char *const places[] = {"127.0.0.1:0", "[::1]:0"};
    bool has_ipv6 = shell("grep -q ' lo$' /proc/net/if_inet6")->status == 0;
    for (int i = 0; i <= has_ipv6; i++) {
        check_prints(shell(HOST("chaos.gb --listen '%s' --frames 70 --press 9:1:a --json --record "
                                "h.replay") "linkcable join $invite probe.gb --headless --frames "
                                            "70 --press 30:2:up --json >guest; wait $! &&"
                                            "for out in 'tail -1 host' 'tail -1 guest' 'linkcable "
                                            "replay h.replay --json' "
                                            "'linkcable run chaos.gb probe.gb --frames 70 --press "
                                            "9:1:a,30:2:up --json'; do $out " HASH
                                            "; done | uniq -c; tail -1 guest",
                           places[i]),
                     "      4 hash");
        check_prints(shell("cat guest"), "\"stalled_frames\":");
    }
}

TEST(the_hosts_single_cartridge_and_adapter_hold_for_its_guests) {
    static const char *const games[][2] = {{"demo.gba", "--single-pak"},
                                           {"four_player.gb", "--cable four-player"}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        check_prints(shell("rom=%s; choice='%s --frames 20 --json';" //
                           HOST("$rom $choice --listen 127.0.0.1:0") //
                           "(linkcable join $invite $rom --headless --frames 20 --json; wait;"
                           "linkcable run $rom $choice) >both; wait $! && cat both host " HASH
                           " | uniq -c",
                           games[i][0], games[i][1]),
                     "      3 hash");
    }
}

TEST(a_signal_is_a_goodbye_and_the_demo_needs_no_rom) {
    const struct outcome *run =
        shell(HOST("demo gba --listen 127.0.0.1:0 --json") "(sleep 1.5; kill $!) &"
                                                           "linkcable join $invite demo gba "
                                                           "--headless --json " HASH
                                                           " >guest; wait; tail -1 host " HASH
                                                           " | cmp - guest && cat host");
    check_prints(run, " demo gba\n");
    assert_non_null(strstr(run->errors, "the host has left, so the match ended at frame"));
}

TEST(a_wrong_code_gets_one_line_and_a_taken_port_another) {
    const struct outcome *run =
        shell(HOST("demo.gb --listen 127.0.0.1:0 --code right") "linkcable host demo.gb --headless "
                                                                "--listen ${invite#*@} 2>&1;"
                                                                "linkcable join wrong@${invite#*@} "
                                                                "demo.gb --headless; status=$?; "
                                                                "kill $!; exit $status");
    assert_int_equal(run->status, EXIT_JOB_FAILED);
    assert_non_null(strstr(run->output, "cannot listen there"));
    assert_non_null(strstr(run->errors, "no answer; check the code and the address"));
    assert_ptr_equal(strchr(run->errors, '\n') + 1, strchr(run->errors, '\0'));
}

TEST(wrong_calls_are_refused_before_any_socket_is_used) {
    static const char *const calls[][2] = {
        {"join demo.gb", "needs the host's invite"},
        {"join nothing demo.gb --headless", "not an invite"},
        {"join a@127.0.0.1:70000 demo.gb --headless", "the port must be"},
        {"join a@127.0.0.1:9 demo.gb --press 1:1:a", "your own console alone"},
        {"join a@127.0.0.1:9 demo.gb --listen 1", "--listen: not an option of 'linkcable join'"},
        {"host demo.gb --press 1:2:a", "your own console alone"},
        {"host demo.gb --fault 1:noise:1", "its plug and its power"},
        {"host demo.gb probe.gb", "only your own ROM"},
        {"host demo.gb --players 1", "2 to 4 consoles"},
        {"host demo.gb --json", "add --headless"},
        {"host demo.gb --load-state s", "not an option"},
        {"host demo.gb --delay 16", "0 to 15"},
        {"host demo.gb --library nowhere", "no such folder"},
        {"replay", "needs a file"},
        {"replay r --save 1:a.sav", "not an option"},
    };
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        check_refused(shell("linkcable %s", calls[i][0]), calls[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            two_processes_end_as_run_does_on_either_version_of_ip_and_their_replays_too),
        cmocka_unit_test(the_hosts_single_cartridge_and_adapter_hold_for_its_guests),
        cmocka_unit_test(a_signal_is_a_goodbye_and_the_demo_needs_no_rom),
        cmocka_unit_test(a_wrong_code_gets_one_line_and_a_taken_port_another),
        cmocka_unit_test(wrong_calls_are_refused_before_any_socket_is_used),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
