#include "peer.h"
#include "support/files.h"

#include <dlfcn.h>
#include <libretro.h>

/* The core's function of that name. */
#define CORE(name) (__extension__(__typeof__(name) *) find(#name))

static void *library;
static unsigned held;
static void (*run)(void);

static void *find(const char *name) {
    void *function = dlsym(library, name);
    must(function, &(struct failure){EXIT_BAD_INPUT, "that is no libretro core"});
    return function;
}

/* The core keeps its default options, and saves in the scratch folder. */
static bool answer(unsigned question, void *data) {
    if (question == RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY ||
        question == RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY) {
        *(const char **)data = ".";
        return true;
    }
    return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
}

static void take_picture(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    (void)pixels, (void)width, (void)height, (void)pitch;
}

static size_t take_sound(const int16_t *samples, size_t count) {
    (void)samples;
    return count;
}

static void poll_input(void) {
}

/* The Pocket's A is the left of its two buttons, which libretro calls B. */
static int16_t is_held(unsigned port, unsigned device, unsigned index, unsigned id) {
    static const unsigned buttons[] = {
        [RETRO_DEVICE_ID_JOYPAD_B] = BUTTON_A,          [RETRO_DEVICE_ID_JOYPAD_A] = BUTTON_B,
        [RETRO_DEVICE_ID_JOYPAD_START] = BUTTON_OPTION, [RETRO_DEVICE_ID_JOYPAD_UP] = BUTTON_UP,
        [RETRO_DEVICE_ID_JOYPAD_DOWN] = BUTTON_DOWN,    [RETRO_DEVICE_ID_JOYPAD_LEFT] = BUTTON_LEFT,
        [RETRO_DEVICE_ID_JOYPAD_RIGHT] = BUTTON_RIGHT,
    };
    (void)device, (void)index;
    return (int16_t)(port == 0 && id < COUNT_OF(buttons) && (held & buttons[id]));
}

static void run_frame(struct peer *peer, unsigned buttons) {
    (void)peer;
    held = buttons;
    run();
}

static void close_core(struct peer *peer) {
    (void)peer;
    CORE(retro_unload_game)();
    CORE(retro_deinit)();
    dlclose(library);
}

struct peer *libretro_peer_open(const char *core_path, const char *rom_path) {
    static struct peer peer = {run_frame, close_core};
    library = dlopen(core_path, RTLD_NOW | RTLD_LOCAL);
    must(library, &(struct failure){EXIT_BAD_INPUT, "the libretro core cannot be loaded"});
    CORE(retro_set_environment)(answer);
    CORE(retro_set_video_refresh)(take_picture);
    CORE(retro_set_audio_sample_batch)(take_sound);
    CORE(retro_set_input_poll)(poll_input);
    CORE(retro_set_input_state)(is_held);
    CORE(retro_init)();
    struct bytes rom = read_file(rom_path);
    must(CORE(retro_load_game)(&(struct retro_game_info){rom_path, rom.data, rom.size, NULL}),
         &(struct failure){EXIT_BAD_INPUT, "the libretro core cannot load the ROM"});
    run = CORE(retro_run);
    return &peer;
}
