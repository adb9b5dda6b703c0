/* Linked consoles that run the exerciser, so that one test serves all three drivers. Game Boys and
 * Advances are a rig, and Pockets are hosted (hosted_pocket.h). */
#ifndef TESTS_KIT_TABLE_H
#define TESTS_KIT_TABLE_H

#include "kit/roms/exerciser.h"
#include "rig/rig.h"

enum family { GAME_BOYS, ADVANCES, POCKETS };

struct seating {
    enum family family;
    int players;
    uint32_t phase;
    uint8_t settings[MAX_PLAYERS];
    uint64_t seed;
};

struct table;

/* Only one at a time. */
struct table *table_open(struct seating seating);
void table_close(struct table *table);

/* Buttons stay held until they are changed. A fault comes at the start of the next frame. */
void table_hold(struct table *table, int player, uint16_t buttons);
void table_fault(struct table *table, enum fault fault, int player);
/* Pockets only: one received byte in so many is changed, lost or doubled. 0 ends that. */
void table_damage_bytes(struct table *table, uint32_t one_in);

void table_run(struct table *table, int frames);
struct report table_report(struct table *table, int player);

/* The CPU clocks in one of that family's frames. */
uint32_t frame_clocks(enum family family);

/* How many cases a sweep tries: this many, times KIT_SWEEP if the environment has it. */
int sweep_of(int cases);

#endif
