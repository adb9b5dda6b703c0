/* Another emulator's console as a front end would use it, with picture and sound and no link. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "console/console.h"

struct peer {
    void (*run_frame)(struct peer *peer, unsigned buttons);
    void (*close)(struct peer *peer);
};

struct peer *mgba_peer_open(const struct console_type *type, const char *rom_path);
/* A libretro core keeps its state in globals, so only one can be open. */
struct peer *libretro_peer_open(const char *core_path, const char *rom_path);

#endif
