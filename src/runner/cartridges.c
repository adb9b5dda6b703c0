#include "runner/cartridges.h"

#include "console/mgba/patch.h"
#include "embedded_roms.h"
#include "files/disk.h"
#include "files/rom_file.h"
#include "files/save_place.h"

#include <stdlib.h>
#include <string.h>

/* A patched game is another game, and must not take the original's save. */
static const char *game_path(const struct options *options, int player) {
    return options->patch_paths[player] ? options->patch_paths[player] : options->rom_paths[player];
}

bool cartridges_patch(struct cartridges *self, int player, const char *patch_name,
                      struct failure *failure) {
    struct cartridge *cartridge = &self->list[player];
    struct named_bytes *rom = &self->setup.consoles[player].rom;
    rom->bytes = cartridge->unpatched;
    if (!patch_name) {
        return true;
    }
    buffer_assign(&cartridge->patched, cartridge->unpatched);
    bool applied = patch_apply((struct named_bytes){patch_name, cartridge->patch}, rom->name,
                               &cartridge->patched, failure);
    rom->bytes = buffer_bytes(&cartridge->patched);
    return applied;
}

static bool read_rom(struct cartridges *self, const struct options *options, int player,
                     struct failure *failure) {
    struct cartridge *cartridge = &self->list[player];
    const char *path = options->rom_paths[player];
    const char *patch = options->patch_paths[player];
    bool is_shared = player > 0 && path == options->rom_paths[0];
    uint64_t size = 0;
    if ((path && !is_shared && !rom_file_read(path, &cartridge->rom_file, failure)) ||
        (patch && !disk_read(patch, LARGEST_PATCH, &cartridge->patch_file, &size, failure))) {
        return false;
    }
    if (size > LARGEST_PATCH) {
        return BAD_INPUT(failure, "%s: larger than any patch can be (64 MiB); check the file",
                         patch);
    }
    self->setup.consoles[player].rom.name = path ? path : options->built_in_rom.name;
    cartridge->unpatched = path ? buffer_bytes(&self->list[is_shared ? 0 : player].rom_file)
                                : options->built_in_rom.bytes;
    cartridge->patch = buffer_bytes(&cartridge->patch_file);
    return cartridges_patch(self, player, patch, failure);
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
    self->list[player].name = path_without_extension(path ? path_name(path) : console->rom.name);
    make_printable(self->list[player].name);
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
                                     .seed = options->seed,
                                     .outside_end = options->outside_end};
    /* More than a BIOS is read, so that the console can tell a longer file from one. */
    uint64_t size = 0;
    bool read =
        !options->bios_path || disk_read(options->bios_path, MIB, &self->bios, &size, failure);
    for (int i = 0; read && i < options->players; i++) {
        read = set_up_console(self, options, i, failure);
    }
    const struct console_type *type = nullptr;
    lc_wiring wiring = LC_UNWIRED;
    return read && setup_check(&self->setup, &type, &wiring, failure);
}

void cartridges_free(struct cartridges *self) {
    for (struct cartridge *cartridge = self->list; cartridge < &self->list[MAX_PLAYERS];
         cartridge++) {
        buffer_free(&cartridge->rom_file);
        buffer_free(&cartridge->patch_file);
        buffer_free(&cartridge->patched);
        buffer_free(&cartridge->save);
        free(cartridge->name);
    }
    buffer_free(&self->bios);
    library_free(&self->library);
    *self = (struct cartridges){};
}

void cartridges_look_around(struct cartridges *self, const struct options *options) {
    library_offer(&self->library, demo_gb);
    library_offer(&self->library, demo_gba);
    library_offer(&self->library, demo_ngp);
    const char *places[MOST_PLACES];
    for (size_t i = 0, count = options_places(options, places); i < count; i++) {
        if (disk_is_folder(places[i])) {
            library_add_tree(&self->library, places[i]);
        } else {
            library_add_beside(&self->library, places[i]);
        }
    }
}

char *cartridges_title(const struct cartridges *self) {
    char *title = format_text("%s", self->list[0].name);
    for (int i = 1; i < self->setup.players; i++) {
        if (strcmp(self->list[i].name, self->list[i - 1].name) != 0 &&
            !self->setup.consoles[i].without_cartridge) {
            char *longer = format_text("%s + %s", title, self->list[i].name);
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
        return nullptr;
    }
    struct save_query query = {console->rom.bytes, game_path(options, player), options->save_folder,
                               0};
    for (int other = 0; other < player; other++) {
        query.sharing_player =
            would_share_a_save(options, player, other) ? player : query.sharing_player;
    }
    return save_place_find(&query, failure);
}
