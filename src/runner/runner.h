/* Steps a rig for any front end, and looks after what reaches the outside: ROM and save files. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "runner/cartridges.h"
#include "trace/tap.h"

enum runner_purpose {
    FOR_PLAY,       /* saves in their usual place, and cartridge clocks on the host's date */
    FOR_REPEATABLE, /* only the saves that are named, and clocks that start the same every time */
    FOR_TEST        /* likewise, but the saves are only read */
};

struct runner;

/* `options` must be finished, and outlive the runner. */
struct runner *runner_open(struct options *options, enum runner_purpose purpose,
                           struct failure *failure);

/* Runs one frame with this input, as well as any that the options plan. False means that
 * a save, a print or a trace could not be written; the frame has run, and a save will be tried
 * again. */
bool runner_step(struct runner *runner, struct rig_input input, unsigned outputs,
                 struct failure *failure);

/* True while the cable is on a socket that has nobody at its other end. Asking again may find one.
 */
bool runner_lacks_peer(struct runner *runner);

/* True at the end of a replay. Take no more steps then. */
bool runner_is_over(const struct runner *runner);

/* A line for the user about something that happened, once; or null. It goes to free(). */
char *runner_take_notice(struct runner *runner);

/* Writes every save that has changed, and the print in hand. Call it once, after the last frame.
 * It may leave a notice. */
bool runner_finish(struct runner *runner, struct failure *failure);
void runner_close(struct runner *runner);

/* The rig is good until a save is replaced, or an online match is set up. */
struct rig *runner_rig(const struct runner *runner);
/* It hears every frame that runner_step() keeps. */
struct tap *runner_tap(struct runner *runner);
struct trace_header runner_trace_header(const struct runner *runner);
const struct cartridges *runner_cartridges(const struct runner *runner);

/* The path is null if that player's save is not kept. */
const char *runner_save_path(const struct runner *runner, int player);
bool runner_save_is_new(const struct runner *runner, int player);

/* Writes every save that has changed, without waiting for the game's writes to go quiet. */
bool runner_flush_saves(struct runner *runner, struct failure *failure);
/* After a broken match, only the last agreed save is written. This lets the game's own count again.
 */
void runner_release_save(struct runner *runner);

/* Backs the player's save up, copies a file or a numbered backup over it, and restarts every
 * console. If that fails, the game goes on. */
bool runner_replace_save(struct runner *runner, int player, const char *source,
                         struct failure *failure);

/* A state holds the battery saves too, so they are backed up before one is loaded. If that fails,
 * the game goes on. The last takes what rig_store() gave for this rig. */
bool runner_save_state(struct runner *runner, const char *path, struct failure *failure);
bool runner_load_state(struct runner *runner, const char *path, struct failure *failure);
bool runner_go_to_state(struct runner *runner, struct bytes state, struct failure *failure);

#endif
