/* A small libretro front end, which handles saves as RetroArch does. */
#ifndef TESTS_LIBRETRO_HOST_H
#define TESTS_LIBRETRO_HOST_H

#include "rig/rig.h"

#include <libretro.h>

/* The core's function of that name. */
#define CORE(name) (__extension__(typeof(name) *) host_find(#name))

struct host {
    const char *options; /* as "key=value key=value ", without the keys' prefix */
    bool options_changed;
    uint16_t pads[MAX_PLAYERS]; /* a bit for each RETRO_DEVICE_ID_JOYPAD */
    unsigned width;
    unsigned height;
    const uint32_t *pixels;
    struct rig_sound sound;
    struct retro_game_geometry geometry;
    char message[256];
    bool was_shut_down;
};

extern struct host host;

void *host_find(const char *name);

/* `roms` ends with null. Several are loaded as a subsystem. Then the saves' files are read. */
bool host_load(const char *options, const char *const roms[]);
void host_run(int frames);
/* Writes the saves' files, and unloads. */
void host_quit(void);

#endif
