/* A failed run is made again, and this time its last minute is traced and its end is drawn. */
#include "app/lab/parts.h"
#include "files/disk.h"
#include "files/screenshot.h"

#include <stdlib.h>

static void begin_traces(struct run *run) {
    static const char *const extensions[] = {"jsonl", "vcd"};
    struct game *game = &run->game;
    struct failure failure;
    disk_make_folders_for(run->plan->evidence);
    for (size_t i = 0; i < COUNT_OF(game->evidence); i++) {
        struct trace_file *trace = &game->evidence[i];
        char *path = format_text("%s.%s", run->plan->evidence, extensions[i]);
        if (trace_file_open(trace, path, runner_trace_header(game->runner), &failure)) {
            tap_add(runner_tap(game->runner), &trace->sink);
        }
    }
}

unsigned evidence_before_frame(struct run *run) {
    if (!run->plan->evidence) {
        return 0;
    }
    uint64_t frames_left = run->plan->evidence_frame - run->outcome->frames;
    if (frames_left <= FRAMES_TRACED_FOR_EVIDENCE && !run->game.evidence[0].path) {
        begin_traces(run);
    }
    return frames_left <= FRAMES_DRAWN_FOR_EVIDENCE ? OUTPUT_PICTURE : 0;
}

/* The outcome's message is then what went wrong with the files, or empty. */
void evidence_finish(struct run *run) {
    struct game *game = &run->game;
    if (!run->plan->evidence || !game->runner) {
        return;
    }
    evidence_before_frame(run);
    struct failure failure = {};
    char *path = format_text("%s.png", run->plan->evidence);
    screenshot_write(path, game->rig, &failure);
    free(path);
    for (size_t i = 0; i < COUNT_OF(game->evidence); i++) {
        if (game->evidence[i].stream) {
            tap_remove(runner_tap(game->runner), &game->evidence[i].sink);
            trace_file_close(&game->evidence[i], &failure);
        }
    }
    snprintf(run->outcome->message, sizeof run->outcome->message, "%s", failure.message);
}
