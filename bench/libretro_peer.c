#include "files/disk.h"
#include "peer.h"
#include "support/files.h"

#include <dlfcn.h>
#include <libretro.h>
#include <stdio.h>
#include <string.h>

/* The core's function of that name. */
#define CORE(name) (__extension__(typeof(name) *) find(#name))

struct core {
    struct peer peer;
    void *library;
    void (*run)(void);
    const struct retro_subsystem_info *subsystems;
    bool is_pocket;
    const uint16_t *buttons;
};

/* libretro's calls carry no context. */
static struct core *current;

static void *find(const char *name) {
    void *function = dlsym(current->library, name);
    must(function, &(struct failure){EXIT_BAD_INPUT, "that is no libretro core"});
    return function;
}

static void say_nothing(enum retro_log_level, const char *, ...) {
}

/* The core keeps its default options, but for any that turns its link on. */
static bool answer(unsigned question, void *data) {
    struct retro_variable *variable = data;
    switch (question) {
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
        *(const char **)data = ".";
        return true;
    case RETRO_ENVIRONMENT_SET_SUBSYSTEM_INFO:
        current->subsystems = data;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = say_nothing;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        variable->value = strstr(variable->key + 1, "link") ? "enabled" : nullptr;
        return variable->value;
    default:
        return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
    }
}

static void take_picture(const void *, unsigned, unsigned, size_t) {
}

static void take_sample(int16_t, int16_t) {
}

static size_t take_sound(const int16_t *, size_t count) {
    return count;
}

static void poll_input(void) {
}

/* The Pocket's A is the left of its two buttons, which libretro calls B. */
static int16_t is_held(unsigned port, unsigned, unsigned, unsigned id) {
    const unsigned buttons[] = {
        [RETRO_DEVICE_ID_JOYPAD_A] = current->is_pocket ? BUTTON_B : BUTTON_A,
        [RETRO_DEVICE_ID_JOYPAD_B] = current->is_pocket ? BUTTON_A : BUTTON_B,
        [RETRO_DEVICE_ID_JOYPAD_START] = BUTTON_START,
        [RETRO_DEVICE_ID_JOYPAD_SELECT] = BUTTON_SELECT,
        [RETRO_DEVICE_ID_JOYPAD_UP] = BUTTON_UP,
        [RETRO_DEVICE_ID_JOYPAD_DOWN] = BUTTON_DOWN,
        [RETRO_DEVICE_ID_JOYPAD_LEFT] = BUTTON_LEFT,
        [RETRO_DEVICE_ID_JOYPAD_RIGHT] = BUTTON_RIGHT,
    };
    return (int16_t)(port < MAX_PLAYERS && id < COUNT_OF(buttons) &&
                     (current->buttons[port] & buttons[id]));
}

static void run_frame(struct peer *peer, const uint16_t buttons[]) {
    current = CONTAINER_OF(peer, struct core, peer);
    current->buttons = buttons;
    current->run();
}

static void close_core(struct peer *peer) {
    current = CONTAINER_OF(peer, struct core, peer);
    if (current->run) {
        CORE(retro_unload_game)();
        CORE(retro_deinit)();
    }
    dlclose(current->library);
    free(current);
}

static bool load(const char *rom_path, int consoles) {
    struct bytes rom = read_file(rom_path);
    struct retro_game_info games[MAX_PLAYERS];
    for (int i = 0; i < consoles; i++) {
        games[i] = (struct retro_game_info){rom_path, rom.data, rom.size, nullptr};
    }
    for (const struct retro_subsystem_info *way = current->subsystems; way && way->ident; way++) {
        if (way->num_roms == (unsigned)consoles && strstr(way->ident, "link")) {
            current->peer.consoles = consoles;
            return CORE(retro_load_game_special)(way->id, games, way->num_roms);
        }
    }
    return CORE(retro_load_game)(games);
}

struct peer *libretro_peer_open(const char *core_path, const struct console_type *type,
                                const char *rom_path, int consoles) {
    current = allocate_zeroed(sizeof *current);
    *current = (struct core){{"", 1, run_frame, close_core},
                             dlopen(core_path, RTLD_NOW | RTLD_LOCAL),
                             .is_pocket = type == &neo_geo_pocket};
    must(current->library, &(struct failure){EXIT_BAD_INPUT, "a libretro core cannot be loaded"});
    struct retro_system_info about;
    CORE(retro_get_system_info)(&about);
    if (!strstr(about.valid_extensions, type == &game_boy    ? "gbc"
                                        : current->is_pocket ? "ngc"
                                                             : "gba")) {
        close_core(&current->peer);
        return nullptr;
    }
    snprintf(current->peer.name, sizeof current->peer.name, "%s", about.library_name);
    CORE(retro_set_environment)(answer);
    CORE(retro_set_video_refresh)(take_picture);
    CORE(retro_set_audio_sample)(take_sample);
    CORE(retro_set_audio_sample_batch)(take_sound);
    CORE(retro_set_input_poll)(poll_input);
    CORE(retro_set_input_state)(is_held);
    CORE(retro_init)();
    must(load(rom_path, consoles),
         &(struct failure){EXIT_BAD_INPUT, "a libretro core cannot load the ROM"});
    current->run = CORE(retro_run);
    return &current->peer;
}
