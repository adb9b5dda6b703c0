/* What the Lua half cannot do for itself. Players count from 1 on that side. */
#include "app/lab/parts.h"
#include "files/screenshot.h"
#include "runner/names.h"

#include <stdlib.h>
#include <string.h>

#define PEER_KEY "linkcable peer"
#define PEER_ERROR_KEY "linkcable peer error"
#define ARGUMENTS_KEY "linkcable arguments"
constexpr lua_Integer LONGEST_READ = MIB;
constexpr size_t MOST_PRINTED = MIB; /* between two looks */

enum { MOST_ARGUMENTS = 256, LONGEST_TRANSFER = 4 * 18 /* bits, in a round of four Advances */ };

static struct game *started_game(lua_State *lua) {
    struct game *game = &run_of(lua)->game;
    if (!game->runner) {
        luaL_error(lua, "no game is running; call start() first");
    }
    return game;
}

static struct game *resting_game(lua_State *lua) {
    if (run_of(lua)->stepping) {
        luaL_error(lua, "a peer can use only its port");
    }
    return started_game(lua);
}

static int check_player(lua_State *lua) {
    return (int)luaL_checkinteger(lua, 1) - 1;
}

static lua_Integer check_range(lua_State *lua, int index, const char *what, lua_Integer most) {
    int is_whole = false;
    lua_Integer number = lua_tointegerx(lua, index, &is_whole);
    if (!is_whole || number < 0 || number > most) {
        luaL_error(lua, "%s is %s, and must be a whole number from 0 to %I", what,
                   luaL_tolstring(lua, index, nullptr), most);
    }
    return number;
}

static void set_number(lua_State *lua, const char *key, lua_Integer number) {
    lua_pushinteger(lua, number);
    lua_setfield(lua, -2, key);
}

static void set_text(lua_State *lua, const char *key, const char *text) {
    lua_pushstring(lua, text);
    lua_setfield(lua, -2, key);
}

static void hear_print(struct print_listener *listener, int player, const char *text) {
    struct buffer *prints = &CONTAINER_OF(listener, struct game, listener)->prints[player];
    buffer_append(prints, text, prints->size < MOST_PRINTED ? strlen(text) : 0);
}

/* An error cannot pass through the rig, so it waits for the end of the frame. */
static void let_peer_act(struct outside_end *end, lc_time now, unsigned signals) {
    lua_State *lua = CONTAINER_OF(end, struct run, game.peer)->stepping;
    lua_getfield(lua, LUA_REGISTRYINDEX, PEER_KEY);
    lua_pushinteger(lua, (lua_Integer)now);
    lua_pushinteger(lua, signals);
    bool has_failed = lua_pcall(lua, 2, 1, 0) != LUA_OK;
    end->wake_at = lua_isinteger(lua, -1) ? (lc_time)lua_tointeger(lua, -1) : LC_NEVER;
    if (has_failed) {
        lua_setfield(lua, LUA_REGISTRYINDEX, PEER_ERROR_KEY);
    } else {
        lua_pop(lua, 1);
    }
}

bool natives_close_game(struct game *game, struct failure *failure) {
    bool finished = !game->runner || runner_finish(game->runner, failure);
    if (game->runner) {
        runner_close(game->runner);
        request_free(&game->request);
    }
    for (int i = 0; i < MAX_PLAYERS; i++) {
        buffer_free(&game->prints[i]);
    }
    for (size_t i = 0; i < COUNT_OF(game->evidence); i++) {
        trace_file_close(&game->evidence[i], &(struct failure){});
    }
    *game = (struct game){};
    return finished;
}

static void push_description(lua_State *lua, const struct rig *rig) {
    const struct console_type *type = rig_type(rig);
    lua_newtable(lua);
    set_text(lua, "console", console_code(type));
    set_number(lua, "players", rig_players(rig));
    set_number(lua, "cycles_per_second", type->ticks_per_second);
    set_number(lua, "cycles_per_frame", type->ticks_per_frame);
    lua_newtable(lua);
    for (const struct port_register *reg = port_registers(console_port(type)); reg->name; reg++) {
        set_number(lua, reg->name, reg->number);
    }
    lua_setfield(lua, -2, "registers");
}

/* Takes a command line, the peer's function or nil, and whether the peer has only pins. */
static int start(lua_State *lua) {
    struct run *run = run_of(lua);
    struct game *game = run->game.runner ? resting_game(lua) : &run->game;
    struct failure failure;
    if (!natives_close_game(game, &failure)) {
        luaL_error(lua, "%s", failure.message);
    }
    char *arguments[MOST_ARGUMENTS + 1] = {};
    int count = 0;
    while (count < MOST_ARGUMENTS && lua_geti(lua, 1, count + 1) == LUA_TSTRING) {
        arguments[count++] = (char *)lua_tostring(lua, -1);
        lua_pop(lua, 1);
    }
    game->peer = (struct outside_end){let_peer_act, .is_bare = lua_toboolean(lua, 3)};
    struct options *options = &game->request.options;
    bool is_valid = arguments_read(&game->request, count, arguments, &failure);
    options->outside_end = lua_isfunction(lua, 2) ? &game->peer : nullptr;
    if (is_valid && request_finish(&game->request, &failure)) {
        game->runner = runner_open(options, FOR_TEST, &failure);
    }
    if (!game->runner) {
        run_end(lua, SCENARIO_UNUSABLE, failure.message);
    }
    lua_settop(lua, 2);
    lua_setfield(lua, LUA_REGISTRYINDEX, PEER_KEY);
    lua_setfield(lua, LUA_REGISTRYINDEX, ARGUMENTS_KEY); /* the options point into them */
    game->rig = runner_rig(game->runner);
    game->peer.wake_at =
        (lc_time)rig_players(game->rig) * options->phase * rig_type(game->rig)->ticks_per_clock;
    game->listener.hear = hear_print;
    rig_listen(game->rig, run->plan->needs & NEEDS_PRINTS ? &game->listener : nullptr);
    push_description(lua, game->rig);
    set_number(lua, "phase", options->phase);
    return 1;
}

static void forget_struck_faults(struct game *game) {
    size_t kept = 0;
    for (size_t i = 0; i < game->fault_count; i++) {
        game->faults[kept] = game->faults[i];
        kept += !(rig_struck(game->rig) >> i & 1);
    }
    game->fault_count = kept;
}

/* Takes each player's buttons. */
static int step(lua_State *lua) {
    struct run *run = run_of(lua);
    struct game *game = resting_game(lua);
    struct rig_input input = {.exact = game->faults, .exact_count = game->fault_count};
    for (int i = 0; i < MAX_PLAYERS; i++) {
        input.buttons[i] = (uint16_t)lua_tointeger(lua, i + 1);
    }
    run_check_time(lua);
    unsigned outputs =
        evidence_before_frame(run) | (run->plan->needs & NEEDS_PICTURES ? OUTPUT_PICTURE : 0);
    struct failure failure;
    run->stepping = lua;
    bool written = runner_step(game->runner, input, outputs, &failure);
    run->stepping = nullptr;
    run->outcome->frames++;
    forget_struck_faults(game);
    for (char *notice = nullptr; (notice = runner_take_notice(game->runner)); free(notice)) {
        puts(notice);
    }
    if (lua_getfield(lua, LUA_REGISTRYINDEX, PEER_ERROR_KEY) != LUA_TNIL || !written) {
        run_end(lua, SCENARIO_FAILED, written ? luaL_tolstring(lua, -1, nullptr) : failure.message);
    }
    if (run->plan->evidence && run->outcome->frames == run->plan->evidence_frame) {
        run_end(lua, SCENARIO_PASSED, "");
    }
    return 0;
}

static int clock_now(lua_State *lua) {
    const struct rig *rig = started_game(lua)->rig;
    lua_pushinteger(lua, (lua_Integer)rig_frame(rig));
    lua_pushinteger(lua, (lua_Integer)rig_cable(rig)->now);
    return 2;
}

static int hash(lua_State *lua) {
    lua_pushinteger(lua, (lua_Integer)rig_hash(resting_game(lua)->rig));
    return 1;
}

/* A Game Boy's addresses may name a bank as well. */
static uint32_t check_address(lua_State *lua, const struct rig *rig, size_t size) {
    const struct console_type *type = rig_type(rig);
    uint32_t address = (uint32_t)check_range(lua, 2, "the address", UINT32_MAX);
    uint32_t in_bank = type == &game_boy ? address & type->last_address : address;
    if (in_bank + (uint64_t)size > type->last_address + (uint64_t)1) {
        luaL_error(lua, "that is past the end of a %s's addresses", type->name);
    }
    return address;
}

static int peek(lua_State *lua) {
    struct rig *rig = resting_game(lua)->rig;
    size_t size = (size_t)check_range(lua, 3, "the size", LONGEST_READ);
    uint32_t address = check_address(lua, rig, size);
    luaL_Buffer bytes;
    rig_peek(rig, check_player(lua), address, (uint8_t *)luaL_buffinitsize(lua, &bytes, size),
             size);
    luaL_pushresultsize(&bytes, size);
    return 1;
}

static int poke(lua_State *lua) {
    struct rig *rig = resting_game(lua)->rig;
    size_t size = 0;
    const char *bytes = luaL_checklstring(lua, 3, &size);
    uint32_t address = check_address(lua, rig, size);
    for (uint32_t i = 0; i < size; i++) {
        if (!rig_poke(rig, check_player(lua), address + i, (uint8_t)bytes[i])) {
            luaL_error(lua, "only RAM can be written, and that address is not in it");
        }
    }
    return 0;
}

static int counts(lua_State *lua) {
    const lc_port *port = &rig_cable(started_game(lua)->rig)->ends[check_player(lua)].as.port;
    lua_pushinteger(lua, (lua_Integer)port->sent);
    lua_pushinteger(lua, (lua_Integer)port->received);
    return 2;
}

static int take_prints(lua_State *lua) {
    struct buffer *prints = &resting_game(lua)->prints[check_player(lua)];
    run_require(lua, NEEDS_PRINTS);
    lua_pushlstring(lua, (const char *)prints->data, prints->size);
    prints->size = 0;
    return 1;
}

static int pixel(lua_State *lua) {
    const struct rig *rig = resting_game(lua)->rig;
    const struct console_type *type = rig_type(rig);
    lua_Integer x = check_range(lua, 2, "x", type->width - 1);
    lua_Integer y = check_range(lua, 3, "y", type->height - 1);
    run_require(lua, NEEDS_PICTURES);
    const uint32_t *picture = rig_picture(rig, check_player(lua));
    lua_pushinteger(lua, picture ? __builtin_bswap32(picture[y * type->width + x]) >> 8 : 0);
    return 1;
}

/* A sweep's runs would all write the one file. */
static int screenshot(lua_State *lua) {
    const struct rig *rig = resting_game(lua)->rig;
    const struct scenario_plan *plan = run_of(lua)->plan;
    struct failure failure;
    if (!plan->is_swept && !plan->evidence) {
        run_require(lua, NEEDS_PICTURES);
        if (!screenshot_write(luaL_checkstring(lua, 1), rig, &failure)) {
            luaL_error(lua, "%s", failure.message);
        }
    }
    return 0;
}

static int button(lua_State *lua) {
    unsigned bit = 0;
    if (!value_of(button_names, luaL_checkstring(lua, 1), &bit) || !bit) {
        luaL_error(lua, "no button '%s'; the buttons are " BUTTON_WORDS, lua_tostring(lua, 1));
    }
    lua_pushinteger(lua, bit);
    return 1;
}

/* Takes a player, a kind, a cycle, a bit and an amount. */
static int fault(lua_State *lua) {
    struct game *game = resting_game(lua);
    const char *name = luaL_checkstring(lua, 2);
    unsigned kind = 0;
    if (!*name || !value_of(fault_names, name, &kind)) {
        luaL_error(lua, "no fault '%s'; the faults are " FAULT_WORDS, name);
    }
    const struct console_type *console = fault_console((enum fault)kind);
    if (console && console != rig_type(game->rig)) {
        luaL_error(lua, "only a %s can have the fault '%s'", console->name, name);
    }
    if (game->fault_count == MOST_EXACT_FAULTS) {
        luaL_error(lua, "%d faults are waiting already; let some strike first", MOST_EXACT_FAULTS);
    }
    struct exact_fault planned = {(enum fault)kind, check_player(lua),
                                  (lc_time)check_range(lua, 3, "cycle", LUA_MAXINTEGER),
                                  (unsigned)check_range(lua, 4, "bit", LONGEST_TRANSFER),
                                  (uint32_t)check_range(lua, 5, "amount", INT32_MAX)};
    game->faults[game->fault_count++] = planned;
    return 0;
}

static struct outside_end *acting_peer(lua_State *lua) {
    if (!run_of(lua)->stepping) {
        luaL_error(lua, "only the peer's function can use its port");
    }
    return &run_of(lua)->game.peer;
}

static int port_read(lua_State *lua) {
    lua_pushinteger(lua, outside_end_read(acting_peer(lua), (unsigned)luaL_checkinteger(lua, 1)));
    return 1;
}

static int port_write(lua_State *lua) {
    outside_end_write(acting_peer(lua), (unsigned)luaL_checkinteger(lua, 1),
                      (uint16_t)check_range(lua, 2, "the value", UINT16_MAX));
    return 0;
}

static int refuse(lua_State *lua) {
    run_end(lua, SCENARIO_UNUSABLE, luaL_checkstring(lua, 1));
}

static bool suits_a_scenario(const struct option_spec *spec) {
    return spec->kind <= OF_TRACING && strcmp(spec->name, "record") != 0;
}

/* `options` has the form of each that start() takes, and `overrides` the command line's. */
static void push_options(lua_State *lua, const struct scenario_plan *plan) {
    lua_newtable(lua);
    for (size_t i = 0; i < option_spec_count; i++) {
        if (suits_a_scenario(&option_specs[i])) {
            set_text(lua, option_specs[i].name, option_specs[i].value ? option_specs[i].value : "");
        }
    }
    lua_setfield(lua, -2, "options");
    lua_newtable(lua);
    size_t index = 0;
    const json_t *given = nullptr;
    json_array_foreach(plan->request->as_given, index, given) {
        const struct option_spec *spec =
            &option_specs[json_integer_value(json_array_get(given, 0))];
        const char *value = json_string_value(json_array_get(given, 1));
        if (suits_a_scenario(spec)) {
            lua_pushfstring(lua, "--%s%s%s", spec->name, value ? "=" : "", value ? value : "");
            lua_seti(lua, -2, luaL_len(lua, -2) + 1);
        }
    }
    if (plan->is_swept) {
        lua_pushfstring(lua, "--phase=%I", (lua_Integer)plan->phase);
        lua_seti(lua, -2, luaL_len(lua, -2) + 1);
    }
    lua_setfield(lua, -2, "overrides");
}

void natives_push(lua_State *lua) {
    static const luaL_Reg functions[] = {
        {"start", start},
        {"step", step},
        {"now", clock_now},
        {"hash", hash},
        {"peek", peek},
        {"poke", poke},
        {"counts", counts},
        {"pixel", pixel},
        {"take_prints", take_prints},
        {"button", button},
        {"fault", fault},
        {"screenshot", screenshot},
        {"refuse", refuse},
        {"read", port_read},
        {"write", port_write},
        {},
    };
    lua_newtable(lua);
    luaL_setfuncs(lua, functions, 0);
    set_text(lua, "path", run_of(lua)->plan->path);
    push_options(lua, run_of(lua)->plan);
}
