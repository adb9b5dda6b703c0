/* linkcable ROM...: the window's loop, at the console's own frame rate. */
#include "app/commands.h"
#include "app/controls.h"
#include "app/host.h"
#include "app/speaker.h"
#include "app/window.h"
#include "files/disk.h"
#include "runner/runner.h"

#include <stdio.h>
#include <stdlib.h>

/* After a longer stall, play goes on from the present rather than racing to catch up. */
#define LONGEST_CATCH_UP 0.1

enum { FRAMES_SHOWING_SAVE_TROUBLE = 120, FRAMES_SHOWING_NOTICE = 600 };

struct desk {
    struct window window;
    struct controls controls;
    struct speaker speaker;
    uint64_t trouble_shown_until;
    char *notice;
    uint64_t notice_shown_until;
};

static bool handle_events(struct controls *controls) {
    SDL_Event event;
    bool open = true;
    while (SDL_PollEvent(&event)) {
        open &= event.type != SDL_QUIT;
        controls_handle(controls, &event);
    }
    return open && !host_wants_stop();
}

static void label_screens(struct desk *desk, const struct options *options) {
    for (int i = 0; i < options->players; i++) {
        const char *path = options->rom_paths[i];
        char *game = path_without_extension(path ? path_name(path) : options->built_in_rom.name);
        window_label(&desk->window, i, options->single_pak && i > 0 ? "no cartridge" : game);
        free(game);
    }
}

static void take_notices(struct desk *desk, struct runner *runner) {
    for (char *notice = NULL; (notice = runner_take_notice(runner));) {
        fprintf(stderr, "linkcable: %s\n", notice);
        free(desk->notice);
        desk->notice = notice;
        desk->notice_shown_until = rig_frame(runner_rig(runner)) + FRAMES_SHOWING_NOTICE;
    }
}

static const char *banner(const struct desk *desk, uint64_t frame) {
    if (frame < desk->trouble_shown_until) {
        return "A save cannot be written";
    }
    return frame < desk->notice_shown_until ? desk->notice : NULL;
}

/* A save that cannot be written does not stop the game: the disk may yet be put right. */
static void play_frame(struct desk *desk, struct runner *runner) {
    const struct rig *rig = runner_rig(runner);
    uint16_t buttons[MAX_PLAYERS];
    struct failure failure;
    controls_read(&desk->controls, buttons);
    if (!runner_step(runner, buttons, OUTPUT_PICTURE | OUTPUT_SOUND, &failure)) {
        if (rig_frame(rig) >= desk->trouble_shown_until) {
            failure_report(&failure);
        }
        desk->trouble_shown_until = rig_frame(rig) + FRAMES_SHOWING_SAVE_TROUBLE;
    }
    take_notices(desk, runner);
    speaker_play(&desk->speaker, rig);
    window_draw(&desk->window, rig, &desk->controls, banner(desk, rig_frame(rig)));
}

static void play(struct desk *desk, struct runner *runner, const struct options *options) {
    const struct console_type *type = rig_type(runner_rig(runner));
    double frame_seconds = (double)type->ticks_per_frame / type->ticks_per_second;
    label_screens(desk, options);
    double next_frame = host_seconds();
    while (handle_events(&desk->controls)) {
        play_frame(desk, runner);
        next_frame += frame_seconds;
        if (next_frame < host_seconds() - LONGEST_CATCH_UP) {
            next_frame = host_seconds();
        }
        host_sleep_until(next_frame);
    }
}

bool command_play(struct options *options, struct failure *failure) {
    struct runner *runner = runner_open(options, FOR_PLAY, failure);
    if (!runner) {
        return false;
    }
    struct desk desk = {0};
    bool done = window_open(&desk.window, runner_rig(runner), failure);
    if (done) {
        controls_open(&desk.controls, options->players);
        speaker_open(&desk.speaker);
        play(&desk, runner, options);
        done = runner_finish(runner, failure);
        take_notices(&desk, runner);
        speaker_close(&desk.speaker);
        controls_close(&desk.controls);
    }
    free(desk.notice);
    window_close(&desk.window);
    runner_close(runner);
    return done;
}
