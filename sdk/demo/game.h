/* Tangle's rules. Each plug trails a cable, and whoever runs into anything is out. A hop clears two
 * cells, and a spark gives another hop. The last plug left wins the round.
 *
 * Everything here follows from the seed and the inputs alone, which is what lockstep needs. */
#ifndef DEMO_GAME_H
#define DEMO_GAME_H

#include "demo/console.h"
#include "lk_config.h"

#define ROUNDS_TO_WIN 3
#define MOST_HOPS 3
#define HOP_CELLS 3 /* it lands on the last */
#define NOBODY 0xFF
#define TOP_ROW 1      /* the scores are above it */
#define COUNT_STEPS 32 /* for each number of the countdown */

/* In an input, in place of B: this player cannot see the arena yet, so nothing may move. */
#define INPUT_HOLD PAD_B

enum phase { LOBBY, BUILDING, COUNTDOWN, RACING, ROUND_OVER, MATCH_OVER };
enum heading { GOING_NORTH, GOING_EAST, GOING_SOUTH, GOING_WEST };

/* What the last step did, for the picture and the sound. */
#define EVENT_MOVED 0x01
#define EVENT_HOPPED 0x02
#define EVENT_SPARKED 0x04
#define EVENT_CRASHED 0x08
#define EVENT_COUNTED 0x10
#define EVENT_NEW_PHASE 0x20
#define EVENT_HELD 0x40

struct plug {
    uint8_t x; /* the cell that it last reached */
    uint8_t y;
    uint8_t heading;
    uint8_t turns; /* direction buttons pressed, and not yet obeyed */
    uint8_t hops;
    uint8_t cells_to_land;
    uint8_t steps_out; /* 0 while it is in the round */
    uint8_t wins;
};

struct game {
    uint16_t random;
    uint8_t phase;
    uint8_t timer; /* steps into the phase */
    uint8_t players;
    uint8_t arena;
    uint8_t winner;
    uint8_t speed;
    uint8_t progress; /* of every plug towards its next cell, in 256ths */
    uint8_t spark_x;  /* 0 if there is none */
    uint8_t spark_y;
    uint8_t events;
    struct plug plugs[LK_MAX_PLAYERS];
    uint8_t held[LK_MAX_PLAYERS];
};

extern struct game game;
extern uint8_t field[ROWS][32]; /* tiles */

extern const int8_t step_x[4];
extern const int8_t step_y[4];

void game_start(uint16_t seed, uint8_t players);
void game_step(const uint8_t *inputs);
uint8_t game_checksum(void);

#endif
