/* The inside of a scenario's run. Its Lua half is the .lua files of this folder. */
#ifndef APP_LAB_PARTS_H
#define APP_LAB_PARTS_H

#include "app/lab/scenario.h"
#include "runner/runner.h"
#include "trace/trace_file.h"

#include <lauxlib.h>

/* A screenshot spans two frames, and more if the game turns its screen off and on. */
enum { FRAMES_DRAWN_FOR_EVIDENCE = 8, FRAMES_TRACED_FOR_EVIDENCE = 3600 };

/* What start() made. */
struct game {
    struct request request;
    struct runner *runner; /* null before the first */
    struct rig *rig;
    struct exact_fault faults[MOST_EXACT_FAULTS];
    size_t fault_count;
    struct print_listener listener;
    struct buffer prints[MAX_PLAYERS];
    struct outside_end peer;
    struct trace_file evidence[2];
};

struct run {
    const struct scenario_plan *plan;
    struct scenario_outcome *outcome;
    double deadline;
    size_t lua_memory;
    lua_State *stepping; /* the thread that is inside a frame, or null */
    struct game game;
};

static inline struct run *run_of(lua_State *lua) {
    return *(struct run **)lua_getextraspace(lua);
}

/* scenario.c. The first gives the message the scenario's line, which `lua` is at, and ends the
 * process. No pcall() can catch these. */
[[noreturn]] void run_end(lua_State *lua, enum scenario_verdict verdict, const char *message);
void run_check_time(lua_State *lua);
void run_require(lua_State *lua, enum scenario_need need);

/* natives.c: pushes the table of C functions that the Lua half is built on. */
void natives_push(lua_State *lua);
bool natives_close_game(struct game *game, struct failure *failure);

/* evidence.c. The first returns the outputs that the frame should have. */
unsigned evidence_before_frame(struct run *run);
void evidence_finish(struct run *run);

#endif
