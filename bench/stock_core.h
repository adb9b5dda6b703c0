/* One of libmgba's own cores. */
#ifndef BENCH_STOCK_CORE_H
#define BENCH_STOCK_CORE_H

#include "console/mgba/library.h"
#include "peer.h"

#include <mgba/core/core.h>

enum { WIDEST = 256, TALLEST = 224, SOUND_BUFFER = 2048 };

struct stock_core {
    struct mCore *core;
    color_t picture[WIDEST * TALLEST];
    int16_t sound[2 * SOUND_BUFFER];
};

void stock_core_open(struct stock_core *self, const struct console_type *type,
                     const char *rom_path);
void stock_core_take_sound(struct stock_core *self);
void stock_core_close(struct stock_core *self);

#endif
