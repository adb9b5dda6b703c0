/* Neo Geo Pocket programs, written inside a test and assembled on the spot. A semicolon ends each
 * statement. They start as any cartridge does, and may use the macros of roms/pocket_test.s. */
#ifndef TESTS_SUPPORT_POCKET_H
#define TESTS_SUPPORT_POCKET_H

#include "support/session.h"

#define PROGRAM_FORMAT(place) [[gnu::format(printf, place, (place) + 1)]]

/* `variable` is free for the program to use, and starts as 0. */
enum { POCKET_RESULT = 0x4000, POCKET_FINISHED = 0x4004, POCKET_VARIABLE = 0x4008 };

PROGRAM_FORMAT(2) void pocket_build(const char *rom, const char *program, ...);
/* Runs until that player's program has finished, and returns what it had in XWA. */
uint32_t pocket_finish(struct session *session, int player);

/* These run a program on a lone console. The second gives the time between its last two marks. */
PROGRAM_FORMAT(1) uint32_t pocket_result(const char *program, ...);
PROGRAM_FORMAT(1) uint64_t pocket_ticks(const char *program, ...);

#endif
