/* Sets Lua up, bounds its time and memory, and turns its errors into outcomes. */
#include "app/lab/parts.h"
#include "base/clock.h"
#include "embedded_lua.h"
#include "files/disk.h"

#include <lualib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define OUR_CHUNK "linkcable"
constexpr size_t MOST_LUA_MEMORY = 256 * MIB;

enum { INSTRUCTIONS_BETWEEN_LOOKS = 10000 };

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    struct run *run = context;
    size_t total = run->lua_memory - (block ? old_size : 0) + size;
    if (total > MOST_LUA_MEMORY) {
        return nullptr;
    }
    run->lua_memory = total;
    if (size == 0) {
        free(block);
        return nullptr;
    }
    return reallocate(block, size);
}

/* The length of the "file:line: " that Lua puts before most messages, or 0. */
static size_t length_of_place(const char *message) {
    for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
        size_t digits = strspn(colon + 1, "0123456789");
        if (digits > 0 && strncmp(colon + 1 + digits, ": ", 2) == 0) {
            return (size_t)(colon - message) + digits + 3;
        }
    }
    return 0;
}

/* Pushes the message, after the innermost line that is the user's. */
static const char *push_placed(lua_State *lua, lua_State *thread, const char *message) {
    if (strncmp(message, OUR_CHUNK ":", sizeof OUR_CHUNK) == 0) {
        message += length_of_place(message);
    }
    if (length_of_place(message) > 0) {
        return lua_pushstring(lua, message);
    }
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); level++) {
        if (lua_getinfo(thread, "Sl", &frame) && frame.source[0] == '@') {
            return lua_pushfstring(lua, "%s:%d: %s", frame.source + 1, frame.currentline, message);
        }
    }
    return lua_pushfstring(lua, "%s: %s", run_of(lua)->plan->path, message);
}

/* Takes an error, and the coroutine that it ended, if it did. */
static int place_error(lua_State *lua) {
    lua_State *thread = lua_isthread(lua, 2) ? lua_tothread(lua, 2) : lua;
    push_placed(lua, thread, luaL_tolstring(lua, 1, nullptr));
    return 1;
}

[[noreturn]] static void finish(struct run *run, enum scenario_verdict verdict,
                                const char *message) {
    struct failure failure = {};
    char *kept = run->outcome->message;
    snprintf(kept, sizeof run->outcome->message, "%s", message);
    if (!run->stepping) {
        evidence_finish(run);
        if (!natives_close_game(&run->game, &failure) && verdict == SCENARIO_PASSED) {
            verdict = SCENARIO_FAILED;
            snprintf(kept, sizeof run->outcome->message, "%s", failure.message);
        }
    }
    run->outcome->verdict = verdict;
    fflush(nullptr);
    _exit(EXIT_DONE);
}

void run_end(lua_State *lua, enum scenario_verdict verdict, const char *message) {
    finish(run_of(lua), verdict, push_placed(lua, lua, message));
}

void run_check_time(lua_State *lua) {
    const struct run *run = run_of(lua);
    if (clock_seconds() > run->deadline) {
        run_end(lua, SCENARIO_STOPPED,
                lua_pushfstring(lua, "stopped here after %d s; if it needs longer, raise --timeout",
                                (int)run->plan->seconds));
    }
}

void run_require(lua_State *lua, enum scenario_need need) {
    struct run *run = run_of(lua);
    if (!(run->plan->needs & need)) {
        run->outcome->needs = run->plan->needs | need;
        finish(run, SCENARIO_NEEDS_MORE, "");
    }
}

static void look_at_the_clock(lua_State *lua, lua_Debug *) {
    run_check_time(lua);
}

/* Each of our files gets the natives, and adds its own share to them. */
static void load_our_half(lua_State *lua) {
    const struct bytes files[] = {symbols_lua, console_lua, peer_lua, start_lua, globals_lua};
    natives_push(lua);
    lua_pushcfunction(lua, place_error);
    lua_setfield(lua, -2, "place_error");
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        if (luaL_loadbuffer(lua, (const char *)files[i].data, files[i].size, "=" OUR_CHUNK)) {
            lua_error(lua);
        }
        lua_pushvalue(lua, -2);
        lua_call(lua, 1, 0);
    }
}

static bool check_text(const char *path, struct failure *failure) {
    struct buffer start = {};
    uint64_t size = 0;
    bool is_text = disk_read(path, 4, &start, &size, failure) &&
                   (size == 0 || !memchr(start.data, 0, start.size) ||
                    BAD_INPUT(failure, "%s: UTF-16, or not text at all; save it as UTF-8", path));
    buffer_free(&start);
    return is_text;
}

static int run_file(lua_State *lua) {
    struct run *run = run_of(lua);
    struct failure failure;
    if (!check_text(run->plan->path, &failure)) {
        finish(run, SCENARIO_UNUSABLE, failure.message);
    }
    luaL_openlibs(lua);
    load_our_half(lua);
    if (luaL_loadfilex(lua, run->plan->path, "t") != LUA_OK) {
        run_end(lua, SCENARIO_UNUSABLE, lua_tostring(lua, -1));
    }
    lua_call(lua, 0, 0);
    if (!run->game.runner) {
        run_end(lua, SCENARIO_UNUSABLE, "it tests nothing; begin it with start(\"game.gb\")");
    }
    return 0;
}

void scenario_run(const struct scenario_plan *plan, struct scenario_outcome *outcome) {
    static struct run run;
    run = (struct run){plan, outcome, .deadline = clock_seconds() + plan->seconds};
    lua_State *lua = lua_newstate(allocate, &run);
    *(struct run **)lua_getextraspace(lua) = &run;
    lua_sethook(lua, look_at_the_clock, LUA_MASKCOUNT, INSTRUCTIONS_BETWEEN_LOOKS);
    lua_pushcfunction(lua, place_error);
    lua_pushcfunction(lua, run_file);
    int status = lua_pcall(lua, 0, 0, 1);
    if (status == LUA_ERRMEM) {
        finish(&run, SCENARIO_FAILED, format_text("%s: it needs over 256 MiB", plan->path));
    }
    finish(&run, status == LUA_OK ? SCENARIO_PASSED : SCENARIO_FAILED,
           status == LUA_OK ? "" : lua_tostring(lua, -1));
}
