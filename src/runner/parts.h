/* The inside of a runner, shared by the files of this folder. */
#ifndef RUNNER_PARTS_H
#define RUNNER_PARTS_H

#include "files/prints.h"
#include "files/replay_file.h"
#include "files/save_file.h"
#include "net/rollback.h"
#include "net/tcp/tcp_cable.h"
#include "runner/runner.h"
#include "trace/trace_file.h"

enum { FRAMES_BETWEEN_SAVE_LOOKS = 30 };

struct recorder {
    struct replay_file file;
    bool is_recording;
    uint16_t buttons[MAX_PLAYERS];
    uint64_t frames;
};

struct playback {
    struct replay_file file;
    json_t *next; /* the first line that is for a later frame; null at the end */
    struct rig_input input;
    uint64_t frames;
    uint64_t last_agreed;
    bool differs;
};

struct runner {
    struct options *options;
    enum runner_purpose purpose;
    struct cartridges cartridges;
    struct rig *rig;
    struct rollback rollback;
    struct save_file saves[MAX_PLAYERS];
    bool save_is_new[MAX_PLAYERS];
    struct buffer held_file; /* unless empty, this is kept in place of what the rig now has */
    struct battery held_battery;
    struct prints prints;
    struct tcp_cable *wire; /* or null */
    struct tap tap;
    struct trace_file traces[MOST_TRACES];
    struct recorder recorder;
    struct playback playback;
    struct buffer notices; /* each ends with a zero */
    unsigned mishaps_told[MAX_PLAYERS];
};

/* runner.c. Call the first when the rig is a new one, or has jumped. The second takes the text
 * over. */
void runner_start_afresh(struct runner *runner, uint64_t from_frame);
void runner_notice(struct runner *runner, char *text);

/* saves.c. The first also makes the rig. */
bool saves_open(struct runner *runner, struct failure *failure);
bool saves_look(struct runner *runner, struct failure *failure);
bool saves_back_up(struct runner *runner, struct failure *failure);
bool saves_finish(struct runner *runner, struct failure *failure);

/* For online play. The first makes the rig anew from everyone's cartridges, which it takes over. */
bool runner_adopt(struct runner *runner, struct cartridges *everyones, int own_seat,
                  struct failure *failure);
void runner_hold_save(struct runner *runner, struct battery battery);

/* recorder.c. With no --record, it keeps a replay that has no name. */
bool recorder_open(struct runner *runner, struct failure *failure);
void recorder_begin(struct runner *runner);
bool recorder_wants_hash(const struct runner *runner, uint64_t frame);
void recorder_note_frame(struct runner *runner, uint64_t frame, const struct rig_input *input,
                         uint64_t hash_after);
void recorder_note_jump(struct runner *runner, uint64_t from_frame);
bool recorder_finish(struct runner *runner, struct failure *failure);

/* traces.c. A trace that fails is closed, and so fails only once. */
bool traces_open(struct runner *runner, struct failure *failure);
bool traces_check(struct runner *runner, struct failure *failure);
bool traces_close(struct runner *runner, struct failure *failure);

/* wire.c. The first comes before the rig is made. */
bool wire_open(struct runner *runner, struct failure *failure);
void wire_begin_frame(struct runner *runner, struct rig_input *input);
void wire_end_frame(struct runner *runner);

/* playback.c. The first also makes the rig. */
bool playback_open(struct runner *runner, struct failure *failure);
bool playback_step(struct runner *runner, unsigned outputs, struct failure *failure);

#endif
