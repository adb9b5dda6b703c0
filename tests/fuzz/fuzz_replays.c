/* A replay, as the text inside its gzip, played for a few frames. */
#include "fuzz/fuzz.h"
#include "runner/runner.h"

enum { MOST_FRAMES = 5 };

/* The linker puts this in library_add_beside()'s place, so that no input sets off a search of this
 * machine's disks. The demos are found without one. */
void add_nothing(struct library *, const char *) __asm__("__wrap_library_add_beside");
void add_nothing(struct library *, const char *) {
}

static void try_input(struct bytes input) {
    struct options options;
    struct failure failure = {};
    options_init(&options);
    options.replay_path = fuzz_file(input);
    struct runner *runner = runner_open(&options, FOR_REPEATABLE, &failure);
    assert(runner || (failure.status == EXIT_BAD_INPUT && *failure.message));
    for (int frame = 0; runner && !runner_is_over(runner) && frame < MOST_FRAMES; frame++) {
        runner_step(runner, (struct rig_input){}, 0, &failure);
    }
    if (runner) {
        runner_close(runner);
    }
    options_free(&options);
}

static void set_up(void) {
    static const char *const games[] = {"demo.gb --players 3", "demo.gba --single-pak --rtc",
                                        "demo.ngp"};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        fuzz_add_text(
            shell("linkcable run %s --frames 3 --press 0:1:a:1 --fault 1:noise:1,2:unplug "
                  "--record seed >/dev/null; zcat seed; echo '%s'",
                  games[i], "{\"frame\":3,\"state\":\"AAAAAAAAAAAA\"}")
                ->output);
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 30};
