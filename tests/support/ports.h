/* For tests of the port's other modes and its accessories. */
#ifndef TESTS_SUPPORT_PORTS_H
#define TESTS_SUPPORT_PORTS_H

#include "support/session.h"

/* Copies sender.gba with this setting, and `image` inside it. */
void make_sender(const char *path, int setting, const char *image);

/* Runs a rig to its end, and again under --rollback-test 8. Ends the program unless the hashes
 * agree after every frame. Returns the first session, still open. */
struct session *run_checking_rollback(const char *arguments, uint64_t frames);

/* A print's dots, from 0 for white to 3 for black. The result is good until the next call. */
struct bytes read_print(const char *path);

#endif
