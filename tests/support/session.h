/* A runner in this process, set up by the arguments that `linkcable run` would take, or by another
 * whole command. Anything that goes wrong ends the program with its message. */
#ifndef TESTS_SUPPORT_SESSION_H
#define TESTS_SUPPORT_SESSION_H

#include "app/arguments.h"
#include "runner/runner.h"

#include <wordexp.h>

struct session {
    wordexp_t words;
    struct request request;
    struct runner *runner;
    struct rig *rig;
};

[[gnu::format(printf, 1, 2)]] struct session *session_open(const char *format, ...);
void session_run(struct session *session, uint64_t frames, unsigned outputs);
/* Up to four bytes, little-endian. Players count from 0. */
uint32_t session_peek(struct session *session, int player, uint32_t address, size_t size);
/* Writes the saves. Returns the last state hash. */
uint64_t session_close(struct session *session);

bool session_is_mid_transfer(const struct session *session);

/* Stores the session's state, and has a new process with these arguments load it and go on. */
uint64_t hash_after_resuming_elsewhere(struct session *session, const char *arguments,
                                       uint64_t frames);

#endif
