#include "support/pocket.h"

#include "support/files.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_PROGRAM = 4096, LONGEST_RUN = 8000 };

[[gnu::format(printf, 2, 0)]] static void build(const char *rom, const char *program,
                                                va_list arguments) {
    char statements[LONGEST_PROGRAM];
    vsnprintf(statements, sizeof statements, program, arguments);
    for (char *end = strchr(statements, ';'); end; end = strchr(end, ';')) {
        *end = '\n';
    }
    char *source = format_text("include \"pocket_test.s\"\n%s\nfinish\n", statements);
    write_text("program.s", source);
    const struct outcome *run = shell("as900 program.s -I '%s/sdk' -I '%s/tests/roms' -o '%s'",
                                      SOURCE_FOLDER, SOURCE_FOLDER, rom);
    if (run->status != 0) {
        fprintf(stderr, "%s%s", source, run->errors);
        exit(EXIT_JOB_FAILED);
    }
    free(source);
}

#define BUILD(rom, program)                                                                        \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, program);                                                              \
        build(rom, program, arguments);                                                            \
        va_end(arguments);                                                                         \
    } while (0)

void pocket_build(const char *rom, const char *program, ...) {
    BUILD(rom, program);
}

uint32_t pocket_finish(struct session *session, int player) {
    for (int frame = 0; !session_peek(session, player, POCKET_FINISHED, 1); frame++) {
        if (frame == LONGEST_RUN) {
            fprintf(stderr, "This never finished:\n%s", shell("cat program.s")->output);
            exit(EXIT_JOB_FAILED);
        }
        session_run(session, 1, 0);
    }
    return session_peek(session, player, POCKET_RESULT, 4);
}

static uint32_t run_alone(const lc_observer *observer) {
    struct session *session = session_open("program.ngp --players 1");
    rig_observe(session->rig, observer);
    uint32_t result = pocket_finish(session, 0);
    session_close(session);
    return result;
}

uint32_t pocket_result(const char *program, ...) {
    BUILD("program.ngp", program);
    return run_alone(nullptr);
}

static void note_mark(void *context, const lc_event *event) {
    lc_time *marks = context;
    if (event->kind == LC_EVENT_WRITE && event->subject == LC_NGP_SC0CR) {
        marks[0] = marks[1];
        marks[1] = event->time;
    }
}

uint64_t pocket_ticks(const char *program, ...) {
    lc_time marks[2] = {};
    BUILD("program.ngp", program);
    run_alone(&(lc_observer){note_mark, marks});
    return marks[1] - marks[0];
}
