/* Writes a replay: the setup, and then a line for each thing that happens at the start of a frame.
 */
#include "runner/names.h"
#include "runner/parts.h"
#include "runner/setup_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES_BETWEEN_HASHES = 60, FRAMES_BETWEEN_FLUSHES = 10 * FRAMES_BETWEEN_HASHES };

static void add_place(json_t *places, const char *path) {
    char *place = path && !disk_is_folder(path) ? realpath(path, nullptr) : nullptr;
    json_array_append_new(places, json_string(place));
    free(place);
}

/* Only hints for finding the files again, on this machine. */
static json_t *places_of(const struct runner *runner) {
    const char *paths[MOST_PLACES];
    json_t *places = json_array();
    for (size_t i = 0, count = options_places(runner->options, paths); i < count; i++) {
        add_place(places, paths[i]);
    }
    for (size_t i = 0; i < runner->cartridges.library.count; i++) {
        add_place(places, runner->cartridges.library.wanted[i].path);
    }
    return places;
}

bool recorder_open(struct runner *runner, struct failure *failure) {
    return replay_file_create(&runner->recorder.file, runner->options->record_path, failure);
}

void recorder_begin(struct runner *runner) {
    struct recorder *self = &runner->recorder;
    self->is_recording = true;
    replay_file_put(&self->file,
                    json_pack("{sisoso}", REPLAY_KEY, REPLAY_VERSION, "places", places_of(runner),
                              "setup", setup_to_json(&runner->cartridges)));
    if (self->file.path) {
        runner_notice(runner, format_text("recording to %s, which will hold every player's save",
                                          self->file.path));
    }
}

static void put(struct recorder *self, uint64_t frame, const char *key, json_t *value) {
    replay_file_put(&self->file, json_pack("{sIso}", "frame", (json_int_t)frame, key, value));
}

static void put_hash(struct recorder *self, uint64_t frame, uint64_t hash) {
    put(self, frame, "hash", json_sprintf("%016" PRIx64, hash));
}

static void put_input(struct recorder *self, int players, uint64_t frame,
                      const struct rig_input *input) {
    if (memcmp(input->buttons, self->buttons, sizeof self->buttons) != 0) {
        json_t *buttons = json_array();
        for (int i = 0; i < players; i++) {
            json_array_append_new(buttons, json_integer(input->buttons[i]));
        }
        put(self, frame, "buttons", buttons);
        memcpy(self->buttons, input->buttons, sizeof self->buttons);
    }
    for (unsigned fault = 0; fault < FAULT_KINDS; fault++) {
        for (int i = 0; i < players && input->faults[fault]; i++) {
            if (input->faults[fault] >> i & 1) {
                put(self, frame, "fault", json_pack("[si]", name_of(fault_names, fault), i + 1));
            }
        }
    }
}

bool recorder_wants_hash(const struct runner *runner, uint64_t frame) {
    return runner->recorder.is_recording && (frame + 1) % FRAMES_BETWEEN_HASHES == 0;
}

void recorder_note_frame(struct runner *runner, uint64_t frame, const struct rig_input *input,
                         uint64_t hash_after) {
    struct recorder *self = &runner->recorder;
    struct failure failure;
    if (!self->is_recording) {
        return;
    }
    put_input(self, rig_players(runner->rig), frame, input);
    if (recorder_wants_hash(runner, frame)) {
        put_hash(self, frame + 1, hash_after);
    }
    if (++self->frames % FRAMES_BETWEEN_FLUSHES == 0 && !replay_file_flush(&self->file, &failure)) {
        self->is_recording = false;
        runner_notice(runner, format_text("%s", failure.message));
    } else if (self->frames >= LONGEST_REPLAY - FRAMES_BETWEEN_HASHES &&
               recorder_wants_hash(runner, frame)) {
        self->is_recording = false;
        runner_notice(runner, format_text("the replay has reached 24 hours, and ends here"));
    }
}

void recorder_note_jump(struct runner *runner, uint64_t from_frame) {
    struct buffer state = {};
    if (runner->recorder.is_recording) {
        rig_store(runner->rig, &state);
        put(&runner->recorder, from_frame, "state", json_of_bytes(buffer_bytes(&state)));
    }
    buffer_free(&state);
}

/* The last hash also tells where the replay ends. */
bool recorder_finish(struct runner *runner, struct failure *failure) {
    struct recorder *self = &runner->recorder;
    if (self->is_recording) {
        put_hash(self, rig_frame(runner->rig), rig_hash(runner->rig));
    }
    self->is_recording = false;
    return !self->file.path || replay_file_flush(&self->file, failure);
}
