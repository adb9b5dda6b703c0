/* Steps a rig for any front end, and looks after what reaches the outside: ROM and save files. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "runner/options.h"

enum runner_purpose {
    FOR_PLAY,      /* saves in their usual place, and cartridge clocks on the host's date */
    FOR_REPEATABLE /* only the saves that are named, and clocks that start the same every time */
};

struct runner;

/* `options` must be finished, and outlive the runner. */
struct runner *runner_open(struct options *options, enum runner_purpose purpose,
                           struct failure *failure);

/* Runs one frame with these buttons held, as well as any that the options press. False means that
 * a save or a print could not be written; the frame has run, and the write will be tried again. */
bool runner_step(struct runner *runner, const uint16_t buttons[MAX_PLAYERS], unsigned outputs,
                 struct failure *failure);

/* A line for the user about something that a game did, once; or NULL. It goes to free(). */
char *runner_take_notice(struct runner *runner);

/* Writes every save that has changed, and the print in hand. Call it once, after the last frame.
 * It may leave a notice. */
bool runner_finish(struct runner *runner, struct failure *failure);
void runner_close(struct runner *runner);

struct rig *runner_rig(const struct runner *runner);

#endif
