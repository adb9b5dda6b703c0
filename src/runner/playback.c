/* Plays a replay: finds its games, and gives each frame its input. */
#include "embedded_roms.h"
#include "runner/names.h"
#include "runner/parts.h"
#include "runner/setup_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* A stranger may have written the places, so none leads to a walk through subfolders. */
static void search(struct runner *runner, const json_t *places) {
    struct library *library = &runner->cartridges.library;
    cartridges_look_around(&runner->cartridges, runner->options);
    library_add_beside(library, runner->options->replay_path);
    for (size_t i = 0; i < json_array_size(places) && i < MOST_PLACES + MOST_WANTED; i++) {
        const char *place = json_string_value(json_array_get(places, i));
        if (place) {
            library_add_beside(library, place);
        }
    }
    while (library_search(library)) {
    }
}

/* An older demo is not on any disk, so today's stands in for it. */
static void stand_in_for_demo(struct library *library, const char *console) {
    const struct bytes *const demos[] = {&demo_gb, &demo_gba, &demo_ngp};
    for (size_t i = 0; i < library->count * COUNT_OF(demos) && console; i++) {
        struct wanted *wanted = &library->wanted[i / COUNT_OF(demos)];
        struct bytes demo = *demos[i % COUNT_OF(demos)];
        if (wanted->content.size == 0 && strcmp(wanted->title, DEMO_NAME) == 0 &&
            strcmp(console_for_rom(demo)->name, console) == 0) {
            buffer_assign(&wanted->content, demo);
        }
    }
}

static bool read_heading(struct runner *runner, json_t *heading, struct failure *failure) {
    struct playback *self = &runner->playback;
    json_t *setup = json_object_get(heading, "setup");
    if (json_integer_value(json_object_get(heading, REPLAY_KEY)) > REPLAY_VERSION) {
        return BAD_INPUT(failure, "%s: a replay from a newer linkcable; update this one",
                         self->file.path);
    }
    if (!setup_from_json(&runner->cartridges, setup)) {
        return replay_file_is_damaged(&self->file, failure);
    }
    search(runner, json_object_get(heading, "places"));
    stand_in_for_demo(&runner->cartridges.library,
                      json_string_value(json_object_get(setup, "console")));
    return setup_take_files(&runner->cartridges, failure) &&
           (runner->rig = rig_create(&runner->cartridges.setup, failure));
}

static bool take_buttons(struct playback *self, const json_t *buttons) {
    for (size_t i = 0; i < json_array_size(buttons) && i < MAX_PLAYERS; i++) {
        self->input.buttons[i] = (uint16_t)json_integer_value(json_array_get(buttons, i));
    }
    return json_is_array(buttons);
}

static bool take_fault(struct playback *self, json_t *json) {
    const char *name = nullptr;
    int player = 0;
    unsigned fault = 0;
    bool is_valid = json_unpack(json, "[si]", &name, &player) == 0 && *name &&
                    value_of(fault_names, name, &fault) && player >= 1 && player <= MAX_PLAYERS;
    self->input.faults[fault] |= (uint8_t)(is_valid ? 1 << (player - 1) : 0);
    return is_valid;
}

static bool take_hash(struct runner *runner, const char *hash) {
    struct playback *self = &runner->playback;
    uint64_t frame = rig_frame(runner->rig);
    if (hash && !self->differs && strtoull(hash, nullptr, 16) != rig_hash(runner->rig)) {
        self->differs = true;
        runner_notice(runner, format_text("the replay differs from its recording at frame %" PRIu64
                                          ", and last agreed at frame %" PRIu64,
                                          frame, self->last_agreed));
    }
    self->last_agreed = frame;
    return hash;
}

static bool take_state(struct runner *runner, const json_t *json) {
    struct buffer state = {};
    bool loaded = json_to_bytes(json, &state) && rig_load(runner->rig, buffer_bytes(&state));
    buffer_free(&state);
    return loaded;
}

/* Takes the lines for the present frame. */
static bool catch_up(struct runner *runner, struct failure *failure) {
    struct playback *self = &runner->playback;
    memset(self->input.faults, 0, sizeof self->input.faults);
    while (self->next) {
        json_t *line = self->next;
        json_int_t frame = -1;
        json_unpack(line, "{sI}", "frame", &frame);
        uint64_t ahead = (uint64_t)frame - rig_frame(runner->rig);
        if (frame >= 0 && ahead > 0 && ahead <= LONGEST_REPLAY - self->frames) {
            return true;
        }
        if (frame >= 0 && (uint64_t)frame > rig_frame(runner->rig)) {
            return replay_file_is_too_long(&self->file, failure);
        }
        if (ahead != 0 || !(take_buttons(self, json_object_get(line, "buttons")) ||
                            take_fault(self, json_object_get(line, "fault")) ||
                            take_hash(runner, json_string_value(json_object_get(line, "hash"))) ||
                            take_state(runner, json_object_get(line, "state")))) {
            return replay_file_is_damaged(&self->file, failure);
        }
        json_decref(line);
        if (!replay_file_get(&self->file, &self->next, failure)) {
            return false;
        }
    }
    return true;
}

bool playback_open(struct runner *runner, struct failure *failure) {
    struct playback *self = &runner->playback;
    json_t *heading = nullptr;
    bool opened = replay_file_open(&self->file, runner->options->replay_path, failure) &&
                  replay_file_get(&self->file, &heading, failure) &&
                  read_heading(runner, heading, failure) &&
                  replay_file_get(&self->file, &self->next, failure) && catch_up(runner, failure);
    json_decref(heading);
    return opened;
}

bool playback_step(struct runner *runner, unsigned outputs, struct failure *failure) {
    struct playback *self = &runner->playback;
    rig_step(runner->rig, &self->input, outputs);
    self->frames++;
    bool goes_on = catch_up(runner, failure);
    if (!goes_on) {
        json_decref(self->next);
        self->next = nullptr;
    }
    return goes_on;
}

bool runner_is_over(const struct runner *runner) {
    return runner->playback.file.stream && !runner->playback.next;
}
