/* The commands with no window: run and a replay, as fast as they go, and online play in real time.
 */
#include "app/commands.h"
#include "app/connection.h"
#include "app/host.h"
#include "app/report.h"
#include "base/clock.h"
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

constexpr double SECONDS_BEFORE_PROGRESS = 1.0;
constexpr double SECONDS_BETWEEN_PROGRESS = 0.25;
constexpr double SECONDS_FOR_A_PEER = 30.0;
constexpr double SECONDS_BETWEEN_LOOKS = 0.002;
#define CLEAR_LINE "\r\033[K"

struct progress {
    bool on_terminal;
    bool shown;
    double start;
    double next_update;
};

static void show_progress(struct progress *progress, uint64_t frame, uint64_t frames) {
    if (!progress->on_terminal || clock_seconds() < progress->next_update) {
        return;
    }
    double now = clock_seconds();
    double rate = (double)frame / (now - progress->start);
    fprintf(stderr, CLEAR_LINE "frame %" PRIu64, frame);
    if (frames < UINT64_MAX) {
        fprintf(stderr, " of %" PRIu64 ", %.0f a second, %.0f s left", frames, rate,
                (double)(frames - frame) / rate);
    }
    progress->shown = true;
    progress->next_update = now + SECONDS_BETWEEN_PROGRESS;
}

static void show_notices(const struct progress *progress, struct runner *runner) {
    for (char *notice = nullptr; (notice = runner_take_notice(runner)); free(notice)) {
        fprintf(stderr, "%slinkcable: %s\n", progress->shown ? CLEAR_LINE : "", notice);
    }
}

static bool check_peeks(const struct options *options, const struct rig *rig, int players,
                        struct failure *failure) {
    const struct console_type *type = rig_type(rig);
    for (size_t i = 0; i < options->peek_count; i++) {
        const struct peek *peek = &options->peeks[i];
        if (peek->player >= players) {
            return BAD_INPUT(failure, "--peek: there is no player %d; name one up to %d",
                             peek->player + 1, players);
        }
        if ((uint64_t)peek->address + peek->length - 1 > type->last_address) {
            return BAD_INPUT(
                failure, "--peek at %" PRIX32 ": a %s's addresses end at %" PRIX32 "; ask for less",
                peek->address, type->name, type->last_address);
        }
    }
    return true;
}

static bool wait_for_peer(struct runner *runner, const char *place, struct failure *failure) {
    show_notices(&(struct progress){}, runner);
    for (double deadline = clock_seconds() + SECONDS_FOR_A_PEER; runner_lacks_peer(runner);) {
        if (host_wants_stop() || clock_seconds() > deadline) {
            return JOB_FAILED(failure,
                              "%s: no peer came; start the other program, and check the "
                              "address",
                              place);
        }
        clock_sleep_until(clock_seconds() + SECONDS_BETWEEN_LOOKS);
    }
    return true;
}

/* Another program keeps real time, so on its cable we do too. */
static bool run_frames(struct runner *runner, const struct options *options,
                       struct failure *failure) {
    struct progress progress = {.on_terminal = isatty(STDERR_FILENO), .start = clock_seconds()};
    progress.next_update = progress.start + SECONDS_BEFORE_PROGRESS;
    uint64_t frames = options->has_frames ? options->frames : UINT64_MAX;
    const struct console_type *type = rig_type(runner_rig(runner));
    bool going = wait_for_peer(runner, options->wire_place, failure);
    double due = 0;
    for (uint64_t frame = 0; going && frame < frames && !runner_is_over(runner); frame++) {
        if (options->wire_place) {
            clock_sleep_until(due);
            due = clock_next_frame(due, (double)type->ticks_per_frame / type->ticks_per_second);
        }
        bool draw = options->screenshot_path &&
                    (options->replay_path || frames - frame <= FRAMES_DRAWN_FOR_SCREENSHOT);
        going = host_wants_stop()
                    ? JOB_FAILED(failure, "stopped at frame %" PRIu64 " by a signal", frame)
                    : runner_step(runner, (struct rig_input){}, draw ? OUTPUT_PICTURE : 0, failure);
        show_notices(&progress, runner);
        show_progress(&progress, frame + 1, frames);
    }
    if (progress.shown) {
        fputs(CLEAR_LINE, stderr);
    }
    return going;
}

/* A save that cannot be written does not stop the others' game, and is tried again at the end. */
static void take_turns(struct connection *connection, struct runner *runner,
                       const struct options *options) {
    const struct online_status *status = online_status(connection->online);
    bool was_waiting = false;
    bool has_begun = false;
    for (double due = 0; status->stage != OVER;) {
        struct failure failure;
        connection_turn(connection, &due, &(struct rig_input){},
                        options->screenshot_path ? OUTPUT_PICTURE : 0);
        show_notices(&(struct progress){}, runner);
        if (!online_check_saves(connection->online, &failure)) {
            failure_report(&failure);
        }
        if (status->is_silent && !was_waiting) {
            fprintf(stderr, "linkcable: %s\n", status->wait);
        }
        was_waiting = status->is_silent;
        if (status->stage == PLAYING && !has_begun) {
            has_begun = true;
            printf("The match begins; you are player %d.\n", status->seat + 1);
            fflush(stdout);
        }
        if (host_wants_stop()) {
            online_leave(connection->online);
        } else if (status->is_host && status->stage == IN_LOBBY &&
                   json_array_size(status->roster) == (size_t)options->online_players) {
            online_start(connection->online);
        }
    }
}

static bool run_online(struct runner *runner, struct request *request, struct online_status *status,
                       struct failure *failure) {
    struct connection connection = {};
    bool done = connection_open(&connection, request, runner, failure);
    if (done) {
        take_turns(&connection, runner, &request->options);
        *status = *online_status(connection.online);
        *failure = status->outcome;
        done = failure->status == EXIT_DONE;
    }
    if (done) {
        failure_report(failure);
    }
    connection_close(&connection);
    return done;
}

static bool run_and_report(struct runner *runner, struct request *request,
                           struct failure *failure) {
    const struct options *options = &request->options;
    struct online_status online = {};
    bool has_run = options->is_online ? run_online(runner, request, &online, failure)
                                      : run_frames(runner, options, failure);
    bool has_finished = runner_finish(runner, failure);
    show_notices(&(struct progress){}, runner);
    struct rig *rig = runner_rig(runner);
    bool done =
        has_run && has_finished && check_peeks(options, rig, rig_players(rig), failure) &&
        (!options->screenshot_path || screenshot_write(options->screenshot_path, rig, failure)) &&
        (!options->save_state_path || runner_save_state(runner, options->save_state_path, failure));
    if (done) {
        report_print(rig, options, options->is_online ? &online : nullptr);
    }
    return done;
}

bool command_run(struct request *request, struct failure *failure) {
    struct options *options = &request->options;
    if ((options->screenshot_path && !disk_check_writable(options->screenshot_path, failure)) ||
        (options->save_state_path &&
         !state_file_check_writable(options->save_state_path, failure))) {
        return false;
    }
    struct runner *runner = runner_open(options, FOR_REPEATABLE, failure);
    if (!runner) {
        return false;
    }
    const struct rig *rig = runner_rig(runner);
    bool done =
        check_peeks(options, rig, options->is_online ? MAX_PLAYERS : rig_players(rig), failure) &&
        run_and_report(runner, request, failure);
    runner_close(runner);
    return done;
}
