#include "runner/runner.h"

#include "files/prints.h"
#include "files/rom_file.h"
#include "files/save_file.h"
#include "net/rollback.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#include <xxhash.h>

enum {
    FIXED_DATE = 1577836800, /* 2020-01-01 00:00:00 UTC */
    FRAMES_BETWEEN_SAVE_LOOKS = 30
};

struct runner {
    struct options *options;
    struct rig *rig;
    struct rollback rollback;
    struct save_file saves[MAX_PLAYERS];
    struct prints prints;
    unsigned mishaps_told[MAX_PLAYERS];
};

/* What is needed only until the rig exists. */
struct preparation {
    struct rig_setup setup;
    struct buffer roms[MAX_PLAYERS];
    struct buffer bios;
    /* Trouble with a save in the usual place matters only if the cartridge turns out to keep one.
     */
    struct failure save_trouble[MAX_PLAYERS];
};

static struct clock_setup clock_for(const struct options *options, enum runner_purpose purpose) {
    if (purpose == FOR_REPEATABLE || options->has_date) {
        return (struct clock_setup){.date = options->has_date ? options->date : FIXED_DATE,
                                    .save_sets_date = true};
    }
    time_t now = time(NULL);
    struct tm local;
    localtime_r(&now, &local);
    return (struct clock_setup){.date = now, .utc_offset = (int32_t)local.tm_gmtoff};
}

static bool read_roms(const struct options *options, struct preparation *work,
                      struct failure *failure) {
    for (int i = 0; i < options->rom_count; i++) {
        if (!rom_file_read(options->rom_paths[i], &work->roms[i], failure)) {
            return false;
        }
    }
    for (int i = 0; i < options->players; i++) {
        int rom = options->rom_count > 1 ? i : 0;
        work->setup.consoles[i].rom =
            options->rom_count == 0
                ? options->built_in_rom
                : (struct named_bytes){options->rom_paths[i], buffer_bytes(&work->roms[rom])};
    }
    return true;
}

/* More than a BIOS is read, so that the console can tell a longer file from one. */
static bool read_bios(const struct options *options, struct preparation *work,
                      struct failure *failure) {
    uint64_t size = 0;
    if (options->bios_path && !disk_read(options->bios_path, MIB, &work->bios, &size, failure)) {
        return false;
    }
    for (int i = 0; i < options->players; i++) {
        work->setup.consoles[i].bios =
            (struct named_bytes){options->bios_path, buffer_bytes(&work->bios)};
    }
    return true;
}

static bool open_named_save(struct runner *runner, int player, struct failure *failure) {
    const struct options *options = runner->options;
    const char *path = options->save_paths[player];
    for (int i = 0; i < options->rom_count; i++) {
        if (disk_is_same_file(path, options->rom_paths[i])) {
            return BAD_INPUT(failure, "%s: this is the ROM; give --save another file", path);
        }
    }
    return save_file_open(&runner->saves[player], path, failure);
}

static void open_usual_save(struct runner *runner, struct preparation *work, int player) {
    struct failure *trouble = &work->save_trouble[player];
    const struct console_type *type = console_for_rom(work->setup.consoles[player].rom.bytes);
    char *path =
        type ? save_file_usual_path(type, runner->options->rom_paths, player, trouble) : NULL;
    if (path && !save_file_open(&runner->saves[player], path, trouble)) {
        save_file_close(&runner->saves[player]);
    }
    free(path);
}

static bool open_saves(struct runner *runner, struct preparation *work, enum runner_purpose purpose,
                       struct failure *failure) {
    for (int i = 0; i < runner->options->players; i++) {
        if (runner->options->save_paths[i]) {
            if (!open_named_save(runner, i, failure)) {
                return false;
            }
        } else if (purpose == FOR_PLAY && runner->options->rom_paths[i] &&
                   !work->setup.consoles[i].without_cartridge) {
            open_usual_save(runner, work, i);
        }
        const struct save_file *save = &runner->saves[i];
        work->setup.consoles[i].save =
            (struct named_bytes){save->path, buffer_bytes(&save->original)};
    }
    return true;
}

static bool keep_saves_in_use(struct runner *runner, const struct preparation *work,
                              struct failure *failure) {
    for (int i = 0; i < runner->options->players; i++) {
        struct battery battery = rig_battery(runner->rig, i);
        if (battery.file.size == 0) {
            save_file_close(&runner->saves[i]);
        } else if (work->save_trouble[i].status != EXIT_DONE) {
            *failure = work->save_trouble[i];
            return false;
        } else {
            save_file_loaded(&runner->saves[i], battery);
        }
    }
    return true;
}

static bool build_rig(struct runner *runner, struct preparation *work, enum runner_purpose purpose,
                      struct failure *failure) {
    const struct options *options = runner->options;
    work->setup.players = options->players;
    work->setup.cable = options->cable;
    work->setup.phase = options->phase;
    work->setup.seed = options->seed;
    for (int i = 0; i < options->players; i++) {
        work->setup.consoles[i].model = options->models[options->model_count > 1 ? i : 0];
        work->setup.consoles[i].clock = clock_for(options, purpose);
        work->setup.consoles[i].without_cartridge = options->single_pak && i > 0;
    }
    if (!read_roms(options, work, failure) || !read_bios(options, work, failure) ||
        !open_saves(runner, work, purpose, failure)) {
        return false;
    }
    runner->rig = rig_create(&work->setup, failure);
    return runner->rig && keep_saves_in_use(runner, work, failure) &&
           (options->cable != CABLE_PRINTER ||
            prints_open(&runner->prints, work->setup.consoles[0].rom.name, options->prints_folder,
                        failure));
}

struct runner *runner_open(struct options *options, enum runner_purpose purpose,
                           struct failure *failure) {
    struct runner *runner = allocate_zeroed(sizeof *runner);
    struct preparation *work = allocate_zeroed(sizeof *work);
    runner->options = options;
    bool built = build_rig(runner, work, purpose, failure);
    for (int i = 0; i < MAX_PLAYERS; i++) {
        buffer_free(&work->roms[i]);
    }
    buffer_free(&work->bios);
    free(work);
    if (!built) {
        runner_close(runner);
        return NULL;
    }
    if (options->rollback_test > 0) {
        rollback_init(&runner->rollback, runner->rig, options->rollback_test);
    }
    return runner;
}

/* What a bad run of predictions does online. The frame's true faults are taken back too. */
static void run_wrong_frames(struct runner *runner, const struct rig_input *truth) {
    uint64_t frame = rig_frame(runner->rig);
    struct rig_input guess = *truth;
    for (unsigned ahead = 0; ahead < runner->rollback.window; ahead++) {
        uint64_t random = XXH3_64bits_withSeed(&frame, sizeof frame, ahead);
        for (int i = 0; i < MAX_PLAYERS; i++) {
            guess.buttons[i] = truth->buttons[i] ^ ((uint16_t)(random >> (16 * i)) | BUTTON_A);
        }
        rollback_step(&runner->rollback, &guess, 0);
        guess = (struct rig_input){0};
    }
    rollback_rewind(&runner->rollback, frame);
}

/* One player's failure does not keep the others from saving. */
static bool for_each_save(struct runner *runner,
                          bool (*act)(struct save_file *, struct battery, struct failure *),
                          struct failure *failure) {
    bool all_well = true;
    for (int i = 0; i < runner->options->players; i++) {
        if (runner->saves[i].path) {
            all_well &= act(&runner->saves[i], rig_battery(runner->rig, i), failure);
        }
    }
    return all_well;
}

bool runner_step(struct runner *runner, const uint16_t buttons[MAX_PLAYERS], unsigned outputs,
                 struct failure *failure) {
    struct rig_input input = {0};
    for (int i = 0; i < MAX_PLAYERS; i++) {
        input.buttons[i] = buttons[i];
    }
    script_play(&runner->options->script, rig_frame(runner->rig), &input);
    if (runner->rollback.window > 0) {
        run_wrong_frames(runner, &input);
    }
    rig_step(runner->rig, &input, outputs);
    bool printed = prints_collect(&runner->prints, runner->rig, failure);
    return (rig_frame(runner->rig) % FRAMES_BETWEEN_SAVE_LOOKS != 0 ||
            for_each_save(runner, save_file_look, failure)) &&
           printed;
}

char *runner_take_notice(struct runner *runner) {
    static const char *const descriptions[MISHAP_KINDS] = {
        [MISHAP_UNDEFINED_OPCODE] = "undefined opcode",
        [MISHAP_WATCHDOG] = "the watchdog ran out",
    };
    for (int i = 0; i < runner->options->players; i++) {
        const struct mishaps *mishaps = rig_mishaps(runner->rig, i);
        unsigned untold = mishaps->kinds & ~runner->mishaps_told[i];
        runner->mishaps_told[i] &= mishaps->kinds;
        if (untold) {
            int kind = __builtin_ctz(untold);
            runner->mishaps_told[i] |= 1U << kind;
            return format_text("player %d: %s at %06" PRIX32, i + 1, descriptions[kind],
                               mishaps->addresses[kind]);
        }
    }
    return prints_take_notice(&runner->prints);
}

bool runner_finish(struct runner *runner, struct failure *failure) {
    bool printed = prints_finish(&runner->prints, failure);
    return for_each_save(runner, save_file_finish, failure) && printed;
}

void runner_close(struct runner *runner) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        save_file_close(&runner->saves[i]);
    }
    prints_close(&runner->prints);
    rollback_free(&runner->rollback);
    if (runner->rig) {
        rig_destroy(runner->rig);
    }
    free(runner);
}

struct rig *runner_rig(const struct runner *runner) {
    return runner->rig;
}
