/* The inside of a runner, shared by the files of this folder. */
#ifndef RUNNER_PARTS_H
#define RUNNER_PARTS_H

#include "files/prints.h"
#include "files/save_file.h"
#include "net/rollback.h"
#include "runner/runner.h"

struct runner {
    struct options *options;
    enum runner_purpose purpose;
    struct cartridges cartridges;
    struct rig *rig;
    struct rollback rollback;
    struct save_file saves[MAX_PLAYERS];
    bool save_is_new[MAX_PLAYERS];
    struct prints prints;
    unsigned mishaps_told[MAX_PLAYERS];
};

/* runner.c. Call it when the rig is a new one, or has jumped to another frame. */
void runner_start_afresh(struct runner *runner);

/* saves.c. The first also makes the rig. */
bool saves_open(struct runner *runner, struct failure *failure);
bool saves_look(struct runner *runner, struct failure *failure);
bool saves_back_up(struct runner *runner, struct failure *failure);
bool saves_finish(struct runner *runner, struct failure *failure);

#endif
