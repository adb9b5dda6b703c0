/* A console's battery save, as memory that the front end fills from a file and writes back.
 *
 * A front end asks for the size before it reads the file, cuts the file to fit, and never says how
 * long it was. But only the file knows a save's size. So we first offer more room than any save
 * needs, covered with a filler, and see how much of that is gone when the game starts. From then on
 * the size is the true one. An autosave that keeps the first size writes some filler after the
 * save, which is taken off again in the same way. */
#ifndef LIBRETRO_MEMORIES_H
#define LIBRETRO_MEMORIES_H

#include "console/console.h"

struct memory {
    uint8_t *data; /* never moves */
    size_t size;
    size_t room;
};

/* Starts as {}. */
struct memories {
    struct memory save;
    struct memory clock; /* empty if the clock's footer stays on the save */
    size_t blank_size;
    struct buffer file;
};

void memories_open(struct memories *self, const struct console_type *type, struct battery blank,
                   bool has_clock_apart);
void memories_close(struct memories *self);

/* The save file that the front end has put in. The sizes become those that it had. */
struct bytes memories_take(struct memories *self);
void memories_update(struct memories *self, struct battery battery);

#endif
