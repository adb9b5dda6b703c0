/* Another emulator's consoles as a front end would use them, with picture and sound. */
#ifndef BENCH_PEER_H
#define BENCH_PEER_H

#include "rig/rig.h"

struct peer {
    char name[48];
    int consoles; /* with fewer than we have, its time counts as often as it takes */
    void (*run_frame)(struct peer *peer, const uint16_t buttons[]);
    void (*close)(struct peer *peer);
};

/* Stock libmgba cores: with no link, or as Advances on the library's own threaded lockstep. */
struct peer *mgba_peer_open(const struct console_type *type, const char *rom_path, int consoles);
struct peer *lockstep_peer_open(const char *rom_path, int consoles);
/* Linked if the core has a subsystem for so many, or else alone. null if it takes no such ROM. */
struct peer *libretro_peer_open(const char *core_path, const struct console_type *type,
                                const char *rom_path, int consoles);

#endif
