#include "libretro/game.h"

#include "files/save_forms.h"
#include "libretro/choices.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES_BETWEEN_LOOKS = 30 };

/* The front end calls a ROM inside an archive "games.zip#name.gb". */
static char *name_in(const char *path) {
    const char *name = path_name(path);
    const char *member =
        strcasestr(name, ".zip#") ? strcasestr(name, ".zip#") : strstr(name, ".7z#");
    return path_without_extension(member ? strchr(member, '#') + 1 : name);
}

static bool fill_slot(struct game *self, int player, const struct retro_game_info *rom,
                      struct failure *failure) {
    struct slot *slot = &self->slots[player];
    slot->path = format_text("%s", rom->path ? rom->path : "game");
    slot->name = name_in(slot->path);
    if (rom->size > LARGEST_ROM) {
        return BAD_INPUT(failure, "%s: larger than any ROM can be (32 MiB)", slot->path);
    }
    buffer_append(&slot->rom, rom->data, rom->data ? rom->size : 0);
    self->setup.consoles[player].rom = (struct named_bytes){slot->path, buffer_bytes(&slot->rom)};
    for (int earlier = 0; earlier < player; earlier++) {
        slot->shares_name |= strcasecmp(slot->name, self->slots[earlier].name) == 0;
    }
    return true;
}

/* Goes to free(). With no folder for saves, they lie beside the ROM. */
static char *save_path(const struct slot *slot, const char *extension) {
    const char *folder = front_end_save_folder();
    char *name = format_text("%s.%s", slot->name, extension);
    char *path = folder ? format_text("%s/%s", folder, name) : path_beside(slot->path, name);
    free(name);
    return path;
}

bool game_load(struct game *self, const struct retro_game_info *roms, size_t count,
               struct failure *failure) {
    self->setup.players = self->slot_count = (int)count;
    for (int i = 0; i < self->slot_count; i++) {
        if (!fill_slot(self, i, &roms[i], failure)) {
            return false;
        }
    }
    choices_fill_setup(&self->setup);
    self->rig = rig_create(&self->setup, failure);
    for (int i = 0; self->rig && i < self->slot_count; i++) {
        memories_open(&self->slots[i].memories, rig_type(self->rig), rig_battery(self->rig, i),
                      !self->slots[i].shares_name);
    }
    return self->rig;
}

static struct named_bytes save_from_front_end(struct game *self, int player) {
    struct slot *slot = &self->slots[player];
    struct named_bytes save = {"a save", memories_take(&slot->memories)};
    const struct console_type *type = rig_type(self->rig);
    /* The Pocket's other cores keep files of their own, which serve until we have a save. */
    bool may_inherit = type == &neo_geo_pocket && !slot->shares_name &&
                       save.bytes.size == slot->memories.blank_size;
    for (size_t i = 0; may_inherit && i < COUNT_OF(type->save_extensions); i++) {
        struct failure absent;
        char *path = save_path(slot, type->save_extensions[i]);
        if (save_read(path, &slot->inherited, &absent)) {
            save = (struct named_bytes){"another core's save", buffer_bytes(&slot->inherited)};
            may_inherit = false;
        }
        free(path);
    }
    return save;
}

static struct named_bytes save_from_file(struct game *self, int player) {
    static const char *const extensions[MAX_PLAYERS] = {nullptr, "sa2", "sa3", "sa4"};
    struct save_file *file = &self->slots[player].file;
    if (rig_battery(self->rig, player).file.size > 0) {
        char *path = save_path(&self->slots[0], extensions[player]);
        if (!save_file_claim(file, path, &self->trouble) || !save_file_read(file, &self->trouble)) {
            save_file_close(file);
        }
        free(path);
    }
    return (struct named_bytes){file->path, buffer_bytes(&file->original)};
}

static void start(struct game *self) {
    for (int i = 0; i < self->setup.players; i++) {
        self->setup.consoles[i].save =
            (i < self->slot_count ? save_from_front_end : save_from_file)(self, i);
    }
    struct failure failure;
    struct rig *rig = rig_create(&self->setup, &failure);
    self->stage = rig ? GAME_STARTED : GAME_REFUSED;
    if (!rig) {
        front_end_report(&failure);
        front_end_tell(RETRO_ENVIRONMENT_SHUTDOWN, nullptr);
        return;
    }
    rig_destroy(self->rig);
    self->rig = rig;
    for (int i = self->slot_count; i < self->setup.players; i++) {
        save_file_loaded(&self->slots[i].file, rig_battery(rig, i));
    }
    game_update_memories(self);
}

bool game_start(struct game *self) {
    if (self->rig && self->stage == GAME_LOADED) {
        start(self);
    }
    return self->stage == GAME_STARTED;
}

void game_update_memories(struct game *self) {
    for (int i = 0; i < self->slot_count; i++) {
        memories_update(&self->slots[i].memories, rig_battery(self->rig, i));
    }
}

void game_note_frame(struct game *self) {
    game_update_memories(self);
    if (++self->frames_run % FRAMES_BETWEEN_LOOKS != 0) {
        return;
    }
    for (int i = self->slot_count; i < self->setup.players; i++) {
        struct save_file *file = &self->slots[i].file;
        if (file->path && save_file_collect(file, false, &self->trouble)) {
            save_file_look(file, rig_battery(self->rig, i));
        }
    }
}

void game_close(struct game *self) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        struct slot *slot = &self->slots[i];
        if (self->stage == GAME_STARTED && slot->file.path &&
            !save_file_flush(&slot->file, rig_battery(self->rig, i), &self->trouble)) {
            save_file_rescue(&slot->file, rig_battery(self->rig, i), &self->trouble);
            front_end_report(&self->trouble);
        }
        save_file_close(&slot->file);
        memories_close(&slot->memories);
        buffer_free(&slot->inherited);
        buffer_free(&slot->rom);
        free(slot->name);
        free(slot->path);
    }
    if (self->rig) {
        rig_destroy(self->rig);
    }
    *self = (struct game){};
}
