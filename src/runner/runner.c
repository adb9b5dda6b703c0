#include "runner/names.h"
#include "runner/parts.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static void forget_the_past(struct runner *runner) {
    script_rewind(&runner->options->script);
    if (runner->options->rollback_test > 0) {
        rollback_free(&runner->rollback);
        rollback_init(&runner->rollback, runner->rig, runner->options->rollback_test);
    }
}

void runner_start_afresh(struct runner *runner, uint64_t from_frame) {
    forget_the_past(runner);
    recorder_note_jump(runner, from_frame);
}

void runner_notice(struct runner *runner, char *text) {
    make_printable(text);
    buffer_append(&runner->notices, text, strlen(text) + 1);
    free(text);
}

static bool open_printer(struct runner *runner, struct failure *failure) {
    const struct options *options = runner->options;
    return options->cable != CABLE_PRINTER ||
           prints_open(&runner->prints, runner->cartridges.setup.consoles[0].rom.name,
                       options->prints_folder, failure);
}

static bool check_faults(const struct runner *runner, struct failure *failure) {
    const struct script *script = &runner->options->script;
    for (size_t i = 0; i < script->count; i++) {
        for (unsigned fault = 0; fault < FAULT_KINDS; fault++) {
            const struct console_type *console = fault_console((enum fault)fault);
            if (script->cues[i].input.faults[fault] && console &&
                console != rig_type(runner->rig)) {
                return BAD_INPUT(failure, "--fault %s: only a %s can have it; choose another",
                                 name_of(fault_names, fault), console->name);
            }
        }
    }
    return true;
}

/* Online, recording begins with the match. */
static bool open_game(struct runner *runner, struct failure *failure) {
    const struct options *options = runner->options;
    if (!cartridges_read(&runner->cartridges, options, failure) || !wire_open(runner, failure) ||
        !saves_open(runner, failure) || !check_faults(runner, failure) ||
        !open_printer(runner, failure) ||
        (options->load_state_path &&
         !runner_load_state(runner, options->load_state_path, failure)) ||
        ((options->record_path || options->is_online) && !recorder_open(runner, failure))) {
        return false;
    }
    if (options->record_path && !options->is_online) {
        recorder_begin(runner);
    }
    if (options->load_state_path) {
        recorder_note_jump(runner, 0);
    }
    return true;
}

struct runner *runner_open(struct options *options, enum runner_purpose purpose,
                           struct failure *failure) {
    struct runner *runner = allocate_zeroed(sizeof *runner);
    runner->options = options;
    runner->purpose = purpose;
    if (!(options->replay_path ? playback_open : open_game)(runner, failure) ||
        !traces_open(runner, failure)) {
        runner_close(runner);
        return nullptr;
    }
    forget_the_past(runner);
    return runner;
}

/* What a bad run of predictions does online. The frame's true faults are taken back too. */
static void run_wrong_frames(struct runner *runner, const struct rig_input *truth) {
    uint64_t frame = rig_frame(runner->rig);
    struct rig_input guess = *truth;
    const lc_observer *observer = rig_observe(runner->rig, nullptr);
    struct print_listener *listener = rig_listen(runner->rig, nullptr);
    for (unsigned ahead = 0; ahead < runner->rollback.window; ahead++) {
        uint64_t random = XXH3_64bits_withSeed(&frame, sizeof frame, ahead);
        for (int i = 0; i < MAX_PLAYERS; i++) {
            guess.buttons[i] = truth->buttons[i] ^ ((uint16_t)(random >> (16 * i)) | BUTTON_A);
        }
        rollback_step(&runner->rollback, &guess, 0);
        guess = (struct rig_input){};
    }
    rollback_rewind(&runner->rollback, frame);
    rig_observe(runner->rig, observer);
    rig_listen(runner->rig, listener);
}

static bool play_step(struct runner *runner, struct rig_input input, unsigned outputs,
                      struct failure *failure) {
    uint64_t frame = rig_frame(runner->rig);
    script_play(&runner->options->script, frame, &input);
    if (runner->rollback.window > 0) {
        run_wrong_frames(runner, &input);
    }
    wire_begin_frame(runner, &input);
    rig_step(runner->rig, &input, outputs);
    wire_end_frame(runner);
    recorder_note_frame(runner, frame, &input,
                        recorder_wants_hash(runner, frame) ? rig_hash(runner->rig) : 0);
    bool printed = prints_collect(&runner->prints, runner->rig, failure);
    return saves_look(runner, failure) && printed;
}

bool runner_step(struct runner *runner, struct rig_input input, unsigned outputs,
                 struct failure *failure) {
    tap_begin_step(&runner->tap, runner->rig);
    bool written = runner->options->replay_path ? playback_step(runner, outputs, failure)
                                                : play_step(runner, input, outputs, failure);
    tap_end_step(&runner->tap);
    return written && traces_check(runner, failure);
}

char *runner_take_notice(struct runner *runner) {
    static const char *const descriptions[MISHAP_KINDS] = {
        [MISHAP_UNDEFINED_OPCODE] = "undefined opcode",
        [MISHAP_WATCHDOG] = "the watchdog ran out",
    };
    if (runner->notices.size > 0) {
        char *notice = format_text("%s", (const char *)runner->notices.data);
        runner->notices.size -= strlen(notice) + 1;
        memmove(runner->notices.data, runner->notices.data + strlen(notice) + 1,
                runner->notices.size);
        return notice;
    }
    for (int i = 0; i < rig_players(runner->rig); i++) {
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
    bool recorded = recorder_finish(runner, failure);
    bool traced = traces_close(runner, failure);
    return saves_finish(runner, failure) && printed && recorded && traced;
}

void runner_close(struct runner *runner) {
    for (int i = 0; i < MAX_PLAYERS; i++) {
        save_file_close(&runner->saves[i]);
    }
    traces_close(runner, &(struct failure){});
    prints_close(&runner->prints);
    if (runner->wire) {
        tcp_cable_close(runner->wire);
    }
    rollback_free(&runner->rollback);
    if (runner->rig) {
        rig_destroy(runner->rig);
    }
    replay_file_close(&runner->recorder.file);
    replay_file_close(&runner->playback.file);
    json_decref(runner->playback.next);
    buffer_free(&runner->notices);
    buffer_free(&runner->held_file);
    cartridges_free(&runner->cartridges);
    free(runner);
}

struct rig *runner_rig(const struct runner *runner) {
    return runner->rig;
}

const struct cartridges *runner_cartridges(const struct runner *runner) {
    return &runner->cartridges;
}
