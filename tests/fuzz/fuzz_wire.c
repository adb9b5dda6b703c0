/* What a peer sends on a TCP cable, to a Game Boy that also clocks, or to a Pocket. The first byte
 * picks which. The socket is one of a pair, and its sending half is shut, so nothing waits. */
#include "fuzz/fuzz.h"
#include "runner/parts.h"
#include "support/session.h"

#include <sys/socket.h>

static struct session *games[3];

static void try_input(struct bytes input) {
    struct session *game = games[fuzz_number(&input, 1) % COUNT_OF(games)];
    struct tcp_cable *cable = game->runner->wire;
    int ends[2];
    bool is_sent = socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0 &&
                   write(ends[1], input.data, input.size) >= 0 && shutdown(ends[1], SHUT_WR) == 0;
    assert(is_sent);
    cable->socket.descriptor = ends[0];
    cable->socket.is_connected = true;
    cable->socket.received.size = 0;
    if (cable->protocol->greet) {
        cable->protocol->greet(cable);
    }
    session_run(game, 3, 0);
    tcp_socket_hang_up(&cable->socket);
    close(ends[1]);
    for (char *notice = nullptr; (notice = runner_take_notice(game->runner));) {
        free(notice);
    }
}

static void set_up(void) {
    static const char *const roms[] = {"chaos.gb", "talker.gb", "chaos.ngp"};
    uint8_t seed[] = "?\1\1\4\0\0\0\0\0"
                     "\x6A\0\0\0\0\1\0\0\x68\x10\x81\0\0\2\0\0\x69\x33\x80\0\0\0\0\0"
                     "\x68\x20\x87\0\0\x20\0\0\x6A\1\0\0\0\0\0\0\x6C\1\0\0\0\0\0\0";
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        games[i] = session_open("%s --wire-listen 0", roms[i]);
        session_run(games[i], 9, 0);
        seed[0] = (uint8_t)i;
        fuzz_add_seed(BYTES_OF(seed));
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 100};
