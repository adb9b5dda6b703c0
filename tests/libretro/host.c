#include "libretro/host.h"

#include "files/disk.h"
#include "support/files.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

struct host host;

static const struct retro_subsystem_info *subsystems;
static struct {
    char *path;
    unsigned memory;
} files[3 * MAX_PLAYERS];
static size_t file_count;

void *host_find(const char *name) {
    static void *library;
    library = library ? library : dlopen(CORE_PATH, RTLD_NOW | RTLD_LOCAL);
    must(library, &(struct failure){EXIT_JOB_FAILED, "the core cannot be loaded"});
    return dlsym(library, name);
}

static bool read_option(struct retro_variable *variable) {
    static char value[32];
    const char *setting = strstr(host.options, variable->key + strlen("linkcable_"));
    variable->value = value;
    return setting && sscanf(setting, "%*[^=]=%31s", value) == 1;
}

static bool answer(unsigned question, void *data) {
    switch (question) {
    case RETRO_ENVIRONMENT_SET_SUBSYSTEM_INFO:
        subsystems = data;
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE:
        return read_option(data);
    case RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE:
        *(bool *)data = host.options_changed;
        host.options_changed = false;
        return true;
    case RETRO_ENVIRONMENT_SET_GEOMETRY:
        host.geometry = *(struct retro_game_geometry *)data;
        return true;
    case RETRO_ENVIRONMENT_SET_MESSAGE:
        snprintf(host.message, sizeof host.message, "%s", ((struct retro_message *)data)->msg);
        return true;
    case RETRO_ENVIRONMENT_SHUTDOWN:
        host.was_shut_down = true;
        return true;
    default:
        return question == RETRO_ENVIRONMENT_SET_PIXEL_FORMAT;
    }
}

static void see(const void *pixels, unsigned width, unsigned height, size_t pitch) {
    host.pixels = pitch == width * sizeof(uint32_t) ? pixels : nullptr;
    host.width = width;
    host.height = height;
}

static size_t hear(const int16_t *samples, size_t count) {
    memcpy(host.sound.samples, samples, count * sizeof host.sound.samples[0]);
    return host.sound.count = count;
}

static void poll_pads(void) {
}

static int16_t is_held(unsigned port, unsigned device, unsigned index, unsigned id) {
    return (int16_t)(device == RETRO_DEVICE_JOYPAD && index == 0 && (host.pads[port] >> id & 1));
}

static void read_memory(const char *rom, const char *extension, unsigned memory) {
    char *stem = path_without_extension(rom);
    char *path = files[file_count].path = format_text("%s.%s", stem, extension);
    files[file_count++].memory = memory;
    free(stem);
    size_t room = CORE(retro_get_memory_size)(memory);
    if (room > 0 && disk_exists(path)) {
        struct bytes file = read_file(path);
        memcpy(CORE(retro_get_memory_data)(memory), file.data, file.size < room ? file.size : room);
    }
}

static bool load_roms(const char *const roms[], size_t count) {
    struct buffer contents[MAX_PLAYERS] = {};
    struct retro_game_info games[MAX_PLAYERS];
    for (size_t i = 0; i < count; i++) {
        buffer_assign(&contents[i], read_file(roms[i]));
        games[i] = (struct retro_game_info){roms[i], contents[i].data, contents[i].size, nullptr};
    }
    bool loaded = count == 1
                      ? CORE(retro_load_game)(games)
                      : CORE(retro_load_game_special)(subsystems[count - 2].id, games, count);
    for (size_t i = 0; i < count; i++) {
        buffer_free(&contents[i]);
    }
    return loaded;
}

bool host_load(const char *options, const char *const roms[]) {
    host = (struct host){.options = options};
    CORE(retro_set_environment)(answer);
    CORE(retro_set_video_refresh)(see);
    CORE(retro_set_audio_sample_batch)(hear);
    CORE(retro_set_input_poll)(poll_pads);
    CORE(retro_set_input_state)(is_held);
    CORE(retro_init)();
    size_t count = 1;
    while (roms[count]) {
        count++;
    }
    if (!load_roms(roms, count)) {
        return false;
    }
    if (count == 1) {
        read_memory(roms[0], "srm", RETRO_MEMORY_SAVE_RAM);
        read_memory(roms[0], "rtc", RETRO_MEMORY_RTC);
    }
    for (size_t i = 0; count > 1 && i < count; i++) {
        const struct retro_subsystem_rom_info *slot = &subsystems[count - 2].roms[i];
        for (unsigned j = 0; j < slot->num_memory; j++) {
            read_memory(roms[i], slot->memory[j].extension, slot->memory[j].type);
        }
    }
    return true;
}

void host_run(int frames) {
    while (frames-- > 0) {
        CORE(retro_run)();
    }
}

void host_quit(void) {
    for (size_t i = 0; i < file_count; i++) {
        struct bytes memory = {CORE(retro_get_memory_data)(files[i].memory),
                               CORE(retro_get_memory_size)(files[i].memory)};
        if (memory.size > 0) {
            write_file(files[i].path, memory);
        }
        free(files[i].path);
    }
    file_count = 0;
    CORE(retro_unload_game)();
    CORE(retro_deinit)();
}
