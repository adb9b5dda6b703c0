/* Puts each player's battery save into the rig, and keeps its file up to date. */
#include "files/backups.h"
#include "files/save_forms.h"
#include "files/save_place.h"
#include "runner/parts.h"
#include "runner/scanner.h"

#include <stdlib.h>
#include <time.h>

enum { FIXED_DATE = 1577836800 }; /* 2020-01-01 00:00:00 UTC */

static struct clock_setup clock_for(const struct runner *runner) {
    const struct options *options = runner->options;
    if (runner->purpose != FOR_PLAY || options->has_date) {
        return (struct clock_setup){.date = options->has_date ? options->date : FIXED_DATE,
                                    .save_sets_date = true};
    }
    time_t now = time(nullptr);
    struct tm local;
    localtime_r(&now, &local);
    return (struct clock_setup){.date = now, .utc_offset = (int32_t)local.tm_gmtoff};
}

/* `saves` are by player. The setup keeps them, for a replay or a peer. */
static struct rig *create_rig(struct runner *runner, const struct named_bytes saves[],
                              struct failure *failure) {
    struct rig_setup *setup = &runner->cartridges.setup;
    for (int i = 0; i < setup->players; i++) {
        struct buffer *save = &runner->cartridges.list[i].save;
        const char *path = runner->saves[i].path;
        buffer_assign(save, saves[i].bytes);
        setup->consoles[i].clock = clock_for(runner);
        setup->consoles[i].save = (struct named_bytes){saves[i].name, buffer_bytes(save)};
        setup->consoles[i].saves_for_mednafen = path && save_place_is_mednafens(path);
    }
    return rig_create(setup, failure);
}

static bool check_is_no_rom(const struct options *options, const char *path,
                            struct failure *failure) {
    for (int i = 0; i < options->rom_count; i++) {
        if (disk_is_same_file(path, options->rom_paths[i])) {
            return BAD_INPUT(failure, "%s: this is the ROM; give --save another file", path);
        }
    }
    return true;
}

/* A save that is about to be replaced need not be readable. */
static bool open_save(struct runner *runner, int player, struct failure *failure) {
    const struct options *options = runner->options;
    struct save_file *save = &runner->saves[player];
    if (runner->purpose != FOR_PLAY && !options->save_paths[player] && !options->save_folder) {
        return true;
    }
    char *path = cartridges_save_path(&runner->cartridges, options, player, failure);
    bool opened = !path ? failure->status == EXIT_DONE
                  : runner->purpose == FOR_TEST
                      ? save_read(path, &save->original, failure)
                      : check_is_no_rom(options, path, failure) &&
                            save_file_claim(save, path, failure) &&
                            ((options->restore && options->restore_player == player) ||
                             save_file_read(save, failure));
    free(path);
    return opened;
}

static bool read_replacement(const struct save_file *save, int player, const char *source,
                             struct buffer *content, struct failure *failure) {
    if (!save->path) {
        return BAD_INPUT(failure, "%s: player %d's game keeps no save", source, player + 1);
    }
    struct backups backups;
    backups_list(save->path, &backups);
    const char *digits = source;
    uint64_t number = 0;
    bool is_number = scan_number(&digits, 10, 0, UINT32_MAX, &number) && !*digits;
    bool read =
        !is_number || (number >= 1 && number <= backups.count)
            ? save_read(is_number ? backups.list[number - 1].path : source, content, failure)
            : BAD_INPUT(failure, "%s: has no backup %s; list them with 'linkcable saves'",
                        save->path, source);
    backups_free(&backups);
    return read && (content->size > 0 || BAD_INPUT(failure, "%s: the file is empty", source));
}

/* The console judges the new save before the file is touched. */
static struct rig *rig_with_replacement(struct runner *runner, struct named_bytes saves[],
                                        int player, const char *source, struct failure *failure) {
    struct save_file *save = &runner->saves[player];
    struct buffer content = {};
    bool read = read_replacement(save, player, source, &content, failure);
    saves[player] = (struct named_bytes){source, buffer_bytes(&content)};
    struct rig *rig = read ? create_rig(runner, saves, failure) : nullptr;
    buffer_free(&content);
    if (rig &&
        !(rig_battery(rig, player).file.size > 0
              ? save_file_replace(save, rig_battery(rig, player), failure)
              : BAD_INPUT(failure, "%s: player %d's game keeps no save", source, player + 1))) {
        rig_destroy(rig);
        return nullptr;
    }
    runner->save_is_new[player] &= !rig;
    return rig;
}

/* Trouble with a save in the usual place matters only if the cartridge turns out to keep one. */
static bool keep_saves_in_use(struct runner *runner, const struct failure troubles[],
                              struct failure *failure) {
    for (int i = 0; i < runner->cartridges.setup.players; i++) {
        struct battery battery = rig_battery(runner->rig, i);
        if (troubles[i].status != EXIT_DONE &&
            (battery.file.size > 0 || runner->options->save_paths[i] ||
             runner->options->save_folder)) {
            *failure = troubles[i];
            return false;
        }
        if (battery.file.size == 0) {
            save_file_close(&runner->saves[i]);
        } else {
            save_file_loaded(&runner->saves[i], battery);
        }
    }
    return true;
}

bool saves_open(struct runner *runner, struct failure *failure) {
    const struct options *options = runner->options;
    struct failure troubles[MAX_PLAYERS] = {};
    struct named_bytes saves[MAX_PLAYERS] = {};
    for (int i = 0; i < options->players; i++) {
        struct save_file *save = &runner->saves[i];
        if (!open_save(runner, i, &troubles[i])) {
            save_file_close(save);
        }
        if (troubles[i].status != EXIT_DONE && options->restore) {
            *failure = troubles[i];
            return false;
        }
        saves[i] = (struct named_bytes){save->path ? save->path : "the save",
                                        buffer_bytes(&save->original)};
        runner->save_is_new[i] = save->original.size == 0;
    }
    runner->rig = options->restore ? rig_with_replacement(runner, saves, options->restore_player,
                                                          options->restore, failure)
                                   : create_rig(runner, saves, failure);
    return runner->rig && keep_saves_in_use(runner, troubles, failure);
}

bool runner_replace_save(struct runner *runner, int player, const char *source,
                         struct failure *failure) {
    struct named_bytes saves[MAX_PLAYERS] = {};
    for (int i = 0; i < runner->cartridges.setup.players; i++) {
        struct save_file *save = &runner->saves[i];
        struct battery battery = rig_battery(runner->rig, i);
        saves[i] = (struct named_bytes){save->path, battery.file};
        if (save->path && !save_file_flush(save, battery, failure)) {
            return false;
        }
        runner->save_is_new[i] = !save->path || !disk_exists(save->path);
        saves[i].bytes.size *= !runner->save_is_new[i];
    }
    struct rig *rig = rig_with_replacement(runner, saves, player, source, failure);
    if (rig) {
        uint64_t from_frame = rig_frame(runner->rig);
        rig_destroy(runner->rig);
        runner->rig = rig;
        runner_start_afresh(runner, from_frame);
    }
    return rig;
}

bool runner_adopt(struct runner *runner, struct cartridges *everyones, int own_seat,
                  struct failure *failure) {
    struct console_setup *own = &everyones->setup.consoles[own_seat];
    own->saves_for_mednafen = runner->cartridges.setup.consoles[0].saves_for_mednafen;
    struct rig *rig = rig_create(&everyones->setup, failure);
    if (!rig) {
        return false;
    }
    if (own->without_cartridge) {
        save_file_close(&runner->saves[0]);
    }
    struct save_file save = runner->saves[0];
    runner->saves[0] = (struct save_file){};
    runner->saves[own_seat] = save;
    runner->save_is_new[own_seat] = runner->save_is_new[0];
    rig_destroy(runner->rig);
    runner->rig = rig;
    cartridges_free(&runner->cartridges);
    runner->cartridges = *everyones;
    *everyones = (struct cartridges){};
    return true;
}

void runner_hold_save(struct runner *runner, struct battery battery) {
    buffer_assign(&runner->held_file, battery.file);
    runner->held_battery = battery;
    runner->held_battery.file = buffer_bytes(&runner->held_file);
}

void runner_release_save(struct runner *runner) {
    buffer_free(&runner->held_file);
}

static struct battery battery_to_keep(struct runner *runner, int player) {
    return runner->held_file.size > 0 ? runner->held_battery : rig_battery(runner->rig, player);
}

/* Here and below, one player's failure does not keep the others from saving. */
bool saves_look(struct runner *runner, struct failure *failure) {
    bool all_well = true;
    for (int i = 0; i < runner->cartridges.setup.players; i++) {
        struct save_file *save = &runner->saves[i];
        if (save->path && rig_frame(runner->rig) % FRAMES_BETWEEN_SAVE_LOOKS == 0) {
            save_file_look(save, rig_battery(runner->rig, i));
        }
        all_well &= save_file_collect(save, runner->purpose == FOR_REPEATABLE, failure);
    }
    return all_well;
}

bool runner_flush_saves(struct runner *runner, struct failure *failure) {
    bool all_well = true;
    for (int i = 0; i < runner->cartridges.setup.players; i++) {
        struct save_file *save = &runner->saves[i];
        all_well &= !save->path || save_file_flush(save, battery_to_keep(runner, i), failure);
    }
    return all_well;
}

bool saves_back_up(struct runner *runner, struct failure *failure) {
    bool all_well = runner_flush_saves(runner, failure);
    for (int i = 0; all_well && i < runner->cartridges.setup.players; i++) {
        const char *path = runner->saves[i].path;
        all_well = !path || !disk_exists(path) ||
                   backups_add(path, BEFORE_A_STATE, rig_battery(runner->rig, i).file, failure);
    }
    return all_well;
}

bool saves_finish(struct runner *runner, struct failure *failure) {
    bool all_well = true;
    for (int i = 0; i < runner->cartridges.setup.players; i++) {
        struct save_file *save = &runner->saves[i];
        struct failure later;
        struct battery battery = battery_to_keep(runner, i);
        if (save->path && !save_file_flush(save, battery, all_well ? failure : &later)) {
            save_file_rescue(save, battery, failure);
            all_well = false;
        }
    }
    return all_well;
}

const char *runner_save_path(const struct runner *runner, int player) {
    return runner->saves[player].path;
}

bool runner_save_is_new(const struct runner *runner, int player) {
    return runner->save_is_new[player];
}
