#include "runner/cartridges.h"

#include "console/mgba/patch.h"
#include "files/disk.h"
#include "files/rom_file.h"
#include "files/save_place.h"

#include <stdlib.h>
#include <string.h>

/* A patched game is another game, and must not take the original's save. */
static const char *game_path(const struct options *options, int player) {
    return options->patch_paths[player] ? options->patch_paths[player] : options->rom_paths[player];
}

static bool apply_patch(const char *path, const char *rom_name, struct buffer *rom,
                        struct failure *failure) {
    struct buffer patch = {0};
    uint64_t size = 0;
    bool applied =
        disk_read(path, 2 * LARGEST_ROM, &patch, &size, failure) &&
        patch_apply((struct named_bytes){path, buffer_bytes(&patch)}, rom_name, rom, failure);
    buffer_free(&patch);
    return applied;
}

static bool read_rom(struct cartridges *self, const struct options *options, int player,
                     struct failure *failure) {
    struct named_bytes *rom = &self->setup.consoles[player].rom;
    struct buffer *content = &self->roms[player];
    const char *path = options->rom_paths[player];
    const char *patch = options->patch_paths[player];
    if (player > 0 && path == options->rom_paths[0] && patch == options->patch_paths[0]) {
        *rom = self->setup.consoles[0].rom;
        return true;
    }
    rom->name = path ? path : options->built_in_rom.name;
    buffer_assign(content, options->built_in_rom.bytes);
    bool read = (!path || rom_file_read(path, content, failure)) &&
                (!patch || apply_patch(patch, rom->name, content, failure));
    rom->bytes = buffer_bytes(content);
    return read;
}

static bool set_up_console(struct cartridges *self, const struct options *options, int player,
                           struct failure *failure) {
    struct console_setup *console = &self->setup.consoles[player];
    *console = (struct console_setup){
        .bios = {options->bios_path, buffer_bytes(&self->bios)},
        .model = options->models[options->model_count > 1 ? player : 0],
        .save_chip = options->save_chips[player],
        .has_clock = options->rtc,
        .without_cartridge = options->single_pak && player > 0,
    };
    if (!read_rom(self, options, player, failure)) {
        return false;
    }
    const char *path = game_path(options, player);
    self->names[player] = console->without_cartridge
                              ? format_text("no cartridge")
                              : path_without_extension(path ? path_name(path) : console->rom.name);
    make_printable(self->names[player]);
    return console->save_chip == CHIP_FROM_ROM ||
           console_for_rom(console->rom.bytes) == &game_boy_advance ||
           BAD_INPUT(failure, "--save-type: %s is not an Advance game; leave the option out",
                     console->rom.name);
}

bool cartridges_read(struct cartridges *self, const struct options *options,
                     struct failure *failure) {
    self->setup = (struct rig_setup){.players = options->players,
                                     .cable = options->cable,
                                     .phase = options->phase,
                                     .seed = options->seed};
    /* More than a BIOS is read, so that the console can tell a longer file from one. */
    uint64_t size = 0;
    bool read =
        !options->bios_path || disk_read(options->bios_path, MIB, &self->bios, &size, failure);
    for (int i = 0; read && i < options->players; i++) {
        read = set_up_console(self, options, i, failure);
    }
    const struct console_type *type = NULL;
    lc_wiring wiring = LC_UNWIRED;
    return read && setup_check(&self->setup, &type, &wiring, failure);
}

void cartridges_free(struct cartridges *self) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        buffer_free(&self->roms[i]);
        free(self->names[i]);
    }
    buffer_free(&self->bios);
}

char *cartridges_title(const struct cartridges *self) {
    char *title = format_text("%s", self->names[0]);
    for (int i = 1; i < self->setup.players; i++) {
        if (strcmp(self->names[i], self->names[i - 1]) != 0 &&
            !self->setup.consoles[i].without_cartridge) {
            char *longer = format_text("%s + %s", title, self->names[i]);
            free(title);
            title = longer;
        }
    }
    return title;
}

static bool would_share_a_save(const struct options *options, int player, int other) {
    const char *paths[] = {game_path(options, player), game_path(options, other)};
    char *stems[] = {path_without_extension(paths[0]), path_without_extension(paths[1])};
    bool shares = options->save_folder ? strcmp(path_name(stems[0]), path_name(stems[1])) == 0
                                       : strcmp(stems[0], stems[1]) == 0;
    free(stems[0]);
    free(stems[1]);
    return shares || disk_is_same_file(paths[0], paths[1]);
}

char *cartridges_save_path(const struct cartridges *self, const struct options *options, int player,
                           struct failure *failure) {
    const struct console_setup *console = &self->setup.consoles[player];
    if (options->save_paths[player]) {
        return format_text("%s", options->save_paths[player]);
    }
    if (!options->rom_paths[player] || console->without_cartridge) {
        return NULL;
    }
    struct save_query query = {console->rom.bytes, game_path(options, player), options->save_folder,
                               0};
    for (int other = 0; other < player; other++) {
        query.sharing_player =
            would_share_a_save(options, player, other) ? player : query.sharing_player;
    }
    return save_place_find(&query, failure);
}
