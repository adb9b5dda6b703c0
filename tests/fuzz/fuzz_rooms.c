/* Notes in a room: as they come from the broker, and sealed by someone who has the code, so that
 * they reach libnice. It would call the addresses in them, so this runs only with no network. */
#include "fuzz/fuzz.h"
#include "net/rooms/meeting.h"
#include "net/rooms/path.h"

#include <sched.h>
#include <stdio.h>

static GQueue arrivals;
static struct path_setup setup = {.server = "127.0.0.1", .is_host = true, .arrivals = &arrivals};
static unsigned notes_heard;

static void run_what_is_due(void) {
    while (g_main_context_iteration(setup.context, FALSE)) {
    }
}

static void hear(struct meeting *, uint64_t number, const char *description) {
    struct path path;
    notes_heard++;
    path_open(&path, &setup, number);
    path.has_gathered = true;
    path.theirs = format_text("%s", description);
    path_try(&path);
    run_what_is_due();
    g_free(path_describe(&path));
    assert(!path_is_open(&path));
    path_close(&path);
    run_what_is_due();
}

static void try_input(struct bytes input) {
    struct meeting meeting = {.hear = hear};
    struct buffer sealed = {};
    char *description = format_text("%.*s", (int)input.size, (const char *)input.data);
    notes_heard = 0;
    meeting_take(&meeting, input);
    meeting_seal(&meeting, 1, description, &sealed);
    meeting_take(&meeting, (struct bytes){sealed.data, input.size % sealed.size});
    meeting_take(&meeting, buffer_bytes(&sealed));
    assert(notes_heard == 1);
    buffer_free(&sealed);
    free(description);
}

static void set_up(void) {
    if (unshare(CLONE_NEWNET) != 0 && unshare(CLONE_NEWUSER | CLONE_NEWNET) != 0) {
        perror("Skipped, for want of a network namespace");
        exit(FUZZ_SKIPPED);
    }
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    setup.context = g_main_context_new();
    fuzz_add_text("m=application 5 ICE/SDP\nc=IN IP4 192.0.2.1\na=ice-ufrag:abcd\na=ice-pwd:efgh\n"
                  "a=candidate:1 1 UDP 2015363327 192.0.2.1 5 typ host\n"
                  "a=candidate:2 1 UDP 9 2001:db8::1 6 typ srflx raddr 192.0.2.1 rport 5\n"
                  "a=candidate:3 1 TCP 8 192.0.2.1 7 typ host\nm=second\n");
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 200};
