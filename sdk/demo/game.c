#include "demo/game.h"

#include "demo/art.h"
#include "lk_frame.h"

#define EMPTY (SCENERY + FLOOR)
#define BOTTOM_ROW (ROWS - 1)
#define MIDDLE_ROW ((TOP_ROW + BOTTOM_ROW) / 2)
#define FIRST_SPEED 22
#define TOP_SPEED 48
#define STEPS_PER_SPEED_UP 64
#define FIRST_HOPS 2
#define RESULT_STEPS 100
#define ARENAS 4
#define CHIP_ROWS 4
#define DIRECTIONS (PAD_UP | PAD_RIGHT | PAD_DOWN | PAD_LEFT)
#define REVERSE(heading) ((uint8_t)((heading) ^ 2))

struct game game;
uint8_t field[ROWS][32];

const int8_t step_x[4] = {0, 1, 0, -1};
const int8_t step_y[4] = {-1, 0, 1, 0};
static const uint8_t sides[4] = {NORTH, EAST, SOUTH, WEST};
static const uint8_t buttons_for[4] = {PAD_UP, PAD_RIGHT, PAD_DOWN, PAD_LEFT};

/* One quarter of each arena's chips, from the middle outwards. */
static const uint8_t chips[ARENAS][CHIP_ROWS] = {
    {0x00, 0x00, 0x00, 0x00},
    {0x00, 0x00, 0x18, 0x18},
    {0x61, 0x01, 0x00, 0x00},
    {0x00, 0x20, 0x20, 0x38},
};

static const struct {
    uint8_t x;
    uint8_t y;
    uint8_t heading;
} starts[4] = {
    {2, TOP_ROW + 3, GOING_EAST},
    {COLUMNS - 3, BOTTOM_ROW - 3, GOING_WEST},
    {COLUMNS - 4, TOP_ROW + 2, GOING_SOUTH},
    {3, BOTTOM_ROW - 2, GOING_NORTH},
};

static uint8_t random_byte(void) {
    game.random = (uint16_t)(game.random * 5U + 0x3619U);
    return (uint8_t)(game.random >> 8);
}

static void enter(uint8_t phase) {
    game.phase = phase;
    game.timer = 0;
    game.events |= EVENT_NEW_PHASE;
}

static void begin_round(void) {
    uint8_t player;
    for (player = 0; player < game.players; player++) {
        struct plug *plug = &game.plugs[player];
        plug->x = starts[player].x;
        plug->y = starts[player].y;
        plug->heading = starts[player].heading;
        plug->turns = 0;
        plug->hops = FIRST_HOPS;
        plug->cells_to_land = 0;
        plug->steps_out = 0;
        if (game.phase == MATCH_OVER) {
            plug->wins = 0;
        }
    }
    game.arena = (uint8_t)(game.arena + 1 + (random_byte() & 1)) % ARENAS;
    game.speed = FIRST_SPEED;
    game.progress = 0;
    game.spark_x = 0;
    enter(BUILDING);
}

static void build_row(uint8_t y) {
    uint8_t *row = field[y];
    uint8_t fill = y == TOP_ROW || y == BOTTOM_ROW ? SCENERY + WALL : EMPTY;
    uint8_t from_middle = y < MIDDLE_ROW ? MIDDLE_ROW - y : y - MIDDLE_ROW;
    uint8_t bits = from_middle < CHIP_ROWS ? chips[game.arena][from_middle] : 0;
    uint8_t x;
    for (x = 1; x < COLUMNS - 1; x++) {
        row[x] = fill;
    }
    row[0] = row[COLUMNS - 1] = SCENERY + WALL;
    for (x = 0; bits; x++, bits >>= 1) {
        if (bits & 1) {
            row[COLUMNS / 2 + x] = row[COLUMNS / 2 - 1 - x] = SCENERY + CHIP;
        }
    }
}

/* A row in each step, since a Game Boy has no time for more. */
static void build(void) {
    uint8_t player;
    if (game.timer < ROWS) {
        build_row(game.timer);
        return;
    }
    for (player = 0; player < game.players; player++) {
        const struct plug *plug = &game.plugs[player];
        field[plug->y][plug->x] = PLAYER_COLOR(player) | sides[plug->heading];
    }
    game.events |= EVENT_MOVED | EVENT_COUNTED;
    enter(COUNTDOWN);
}

/* After a turn, a press for the way back is kept, so that two quick taps make a U. */
static void steer(struct plug *plug) {
    uint8_t back = buttons_for[REVERSE(plug->heading)];
    uint8_t turns = plug->turns;
    uint8_t side = (uint8_t)(plug->heading + 1) & 3;
    plug->turns = 0;
    if (!(turns & buttons_for[side])) {
        side = REVERSE(side);
    }
    if (turns & buttons_for[side]) {
        plug->heading = side;
        plug->turns = turns & back;
    }
}

static void crash(struct plug *plug) {
    plug->steps_out = 1;
    game.events |= EVENT_CRASHED;
}

static void reach_next_cell(struct plug *plug, uint8_t color) {
    uint8_t x = plug->x += (uint8_t)step_x[plug->heading];
    uint8_t y = plug->y += (uint8_t)step_y[plug->heading];
    uint8_t *cell = &field[y][x];
    if (plug->cells_to_land) {
        if (--plug->cells_to_land && *cell != SCENERY + WALL) {
            return;
        }
    } else {
        color |= sides[REVERSE(plug->heading)];
    }
    if (*cell != EMPTY) {
        crash(plug);
        return;
    }
    if (x == game.spark_x && y == game.spark_y) {
        game.spark_x = 0;
        game.events |= EVENT_SPARKED;
        if (plug->hops < MOST_HOPS) {
            plug->hops++;
        }
    }
    steer(plug);
    *cell = color | sides[plug->heading];
}

/* Of two that reach one cell together, the first has found it empty, but must not gain by that. */
static void crash_those_met_by(const struct plug *crashed) {
    struct plug *plug;
    for (plug = game.plugs; plug != crashed; plug++) {
        if (!plug->steps_out && !plug->cells_to_land && plug->x == crashed->x &&
            plug->y == crashed->y) {
            crash(plug);
        }
    }
}

static void try_to_place_spark(void) {
    uint8_t x = random_byte() >> 3;
    uint8_t y = random_byte() >> 3;
    if (y > TOP_ROW && y < BOTTOM_ROW && x < COLUMNS && field[y][x] == EMPTY) {
        game.spark_x = x;
        game.spark_y = y;
    }
}

static void end_round_if_decided(void) {
    uint8_t winner = NOBODY;
    uint8_t player;
    for (player = 0; player < game.players; player++) {
        if (!game.plugs[player].steps_out) {
            if (winner != NOBODY) {
                return;
            }
            winner = player;
        }
    }
    game.winner = winner;
    enter(winner != NOBODY && ++game.plugs[winner].wins == ROUNDS_TO_WIN ? MATCH_OVER : ROUND_OVER);
}

static void race(void) {
    struct plug *plug = game.plugs;
    uint8_t player;
    if (game.timer == STEPS_PER_SPEED_UP) {
        game.timer = 0;
        if (game.speed < TOP_SPEED) {
            game.speed++;
        }
    }
    game.progress += game.speed;
    if (game.progress >= game.speed) {
        if (!game.spark_x) {
            try_to_place_spark();
        }
        return;
    }
    game.events |= EVENT_MOVED;
    for (player = 0; player < game.players; player++, plug++) {
        if (!plug->steps_out) {
            reach_next_cell(plug, PLAYER_COLOR(player));
            if (plug->steps_out) {
                crash_those_met_by(plug);
            }
        }
    }
    if (game.events & EVENT_CRASHED) {
        end_round_if_decided();
    }
}

static void obey(struct plug *plug, uint8_t pressed) {
    plug->turns |= pressed & DIRECTIONS;
    if ((pressed & PAD_A) && plug->hops && !plug->cells_to_land) {
        plug->hops--;
        plug->cells_to_land = HOP_CELLS;
        game.events |= EVENT_HOPPED;
    }
}

/* Returns all that anyone has just pressed. */
static uint8_t hear_buttons(const uint8_t *inputs) {
    struct plug *plug = game.plugs;
    uint8_t all = 0;
    uint8_t player;
    for (player = 0; player < game.players; player++, plug++) {
        uint8_t pressed = inputs[player] & (uint8_t)~game.held[player];
        game.held[player] = inputs[player];
        all |= pressed;
        if (!plug->steps_out) {
            if (pressed && game.phase == RACING) {
                obey(plug, pressed);
            }
        } else if (plug->steps_out < UINT8_MAX) {
            plug->steps_out++;
        }
    }
    return all;
}

void game_start(uint16_t seed, uint8_t players) {
    lk_clear(&game, sizeof game);
    game.random = seed;
    game.players = players;
    enter(LOBBY);
}

void game_step(const uint8_t *inputs) {
    uint8_t pressed;
    uint8_t player;
    for (player = 0; player < game.players; player++) {
        if (inputs[player] & INPUT_HOLD) {
            game.events = EVENT_HELD;
            return;
        }
    }
    game.events = 0;
    pressed = hear_buttons(inputs);
    if (game.timer < UINT8_MAX) {
        game.timer++;
    }
    if (game.phase == RACING) {
        race();
    } else if (game.phase == BUILDING) {
        build();
    } else if (game.phase == COUNTDOWN) {
        if (game.timer == 3 * COUNT_STEPS) {
            enter(RACING);
        } else if (game.timer % COUNT_STEPS == 0) {
            game.events |= EVENT_COUNTED;
        }
    } else if (game.phase == ROUND_OVER ? game.timer == RESULT_STEPS : pressed & PAD_START) {
        begin_round();
    }
}

/* The field is left out: it holds only where the plugs have been. */
uint8_t game_checksum(void) {
    const uint8_t *next = (const uint8_t *)&game;
    uint8_t left = sizeof game;
    uint8_t sum = 0;
    do {
        sum = (uint8_t)((uint8_t)(sum << 1 | sum >> 7) + *next++);
    } while (--left);
    return sum;
}
