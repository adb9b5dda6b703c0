/* linkcable run: a fixed number of frames, with no window and no waiting. */
#include "app/commands.h"
#include "app/host.h"
#include "app/report.h"
#include "files/disk.h"
#include "files/screenshot.h"
#include "files/state_file.h"
#include "runner/runner.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* A picture spans two frames, and more if the game turns its screen off and on. */
enum { FRAMES_DRAWN_FOR_SCREENSHOT = 8 };

#define SECONDS_BEFORE_PROGRESS 1.0
#define SECONDS_BETWEEN_PROGRESS 0.25
#define CLEAR_LINE "\r\033[K"

struct progress {
    bool on_terminal;
    bool shown;
    double start;
    double next_update;
};

static void show_progress(struct progress *progress, uint64_t frame, uint64_t frames) {
    if (!progress->on_terminal || host_seconds() < progress->next_update) {
        return;
    }
    double now = host_seconds();
    double rate = (double)frame / (now - progress->start);
    fprintf(stderr, CLEAR_LINE "frame %" PRIu64 " of %" PRIu64 ", %.0f a second, %.0f s left",
            frame, frames, rate, (double)(frames - frame) / rate);
    progress->shown = true;
    progress->next_update = now + SECONDS_BETWEEN_PROGRESS;
}

static void show_notices(const struct progress *progress, struct runner *runner) {
    for (char *notice = NULL; (notice = runner_take_notice(runner)); free(notice)) {
        fprintf(stderr, "%slinkcable: %s\n", progress->shown ? CLEAR_LINE : "", notice);
    }
}

static bool check_peeks(const struct options *options, const struct console_type *type,
                        struct failure *failure) {
    for (size_t i = 0; i < options->peek_count; i++) {
        const struct peek *peek = &options->peeks[i];
        if ((uint64_t)peek->address + peek->length - 1 > type->last_address) {
            return BAD_INPUT(
                failure, "--peek at %" PRIX32 ": a %s's addresses end at %" PRIX32 "; ask for less",
                peek->address, type->name, type->last_address);
        }
    }
    return true;
}

static bool run_frames(struct runner *runner, const struct options *options,
                       struct failure *failure) {
    struct progress progress = {.on_terminal = isatty(STDERR_FILENO), .start = host_seconds()};
    progress.next_update = progress.start + SECONDS_BEFORE_PROGRESS;
    bool going = true;
    for (uint64_t frame = 0; going && frame < options->frames; frame++) {
        bool draw =
            options->screenshot_path && options->frames - frame <= FRAMES_DRAWN_FOR_SCREENSHOT;
        going =
            host_wants_stop()
                ? JOB_FAILED(failure, "stopped at frame %" PRIu64 " by a signal", frame)
                : runner_step(runner, (struct rig_input){0}, draw ? OUTPUT_PICTURE : 0, failure);
        show_notices(&progress, runner);
        show_progress(&progress, frame + 1, options->frames);
    }
    if (progress.shown) {
        fputs(CLEAR_LINE, stderr);
    }
    bool finished = runner_finish(runner, failure);
    show_notices(&progress, runner);
    return finished && going;
}

bool command_run(struct options *options, struct failure *failure) {
    const char *screenshot = options->screenshot_path;
    const char *state = options->save_state_path;
    if ((screenshot && !disk_check_writable(screenshot, failure)) ||
        (state && !state_file_check_writable(state, failure))) {
        return false;
    }
    struct runner *runner = runner_open(options, FOR_REPEATABLE, failure);
    if (!runner) {
        return false;
    }
    struct rig *rig = runner_rig(runner);
    bool done = check_peeks(options, rig_type(rig), failure) &&
                run_frames(runner, options, failure) &&
                (!screenshot || screenshot_write(screenshot, rig, failure)) &&
                (!state || runner_save_state(runner, state, failure));
    if (done) {
        report_print(rig, options);
    }
    runner_close(runner);
    return done;
}
