#include "support/session.h"

#include "support/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

struct session *session_open(const char *format, ...) {
    char line[4096] = "linkcable ";
    size_t start = sizeof "linkcable";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line + start, sizeof line - start, format, arguments);
    va_end(arguments);

    struct session *session = allocate_zeroed(sizeof *session);
    struct options *options = &session->request.options;
    struct failure failure = {EXIT_BAD_INPUT, "the arguments cannot be split"};
    must(wordexp(line, &session->words, WRDE_NOCMD) == 0, &failure);
    must(arguments_read(&session->request, (int)session->words.we_wordc, session->words.we_wordv,
                        &failure),
         &failure);
    must(session->request.command == PLAY ? options_finish(options, &failure)
                                          : request_finish(&session->request, &failure),
         &failure);
    session->runner = runner_open(options, FOR_REPEATABLE, &failure);
    must(session->runner, &failure);
    session->rig = runner_rig(session->runner);
    return session;
}

void session_run(struct session *session, uint64_t frames, unsigned outputs) {
    struct failure failure;
    while (frames--) {
        must(runner_step(session->runner, (struct rig_input){}, outputs, &failure), &failure);
    }
}

uint32_t session_peek(struct session *session, int player, uint32_t address, size_t size) {
    uint32_t value = 0;
    rig_peek(session->rig, player, address, (uint8_t *)&value, size);
    return value;
}

uint64_t session_close(struct session *session) {
    struct failure failure;
    uint64_t hash = rig_hash(session->rig);
    must(runner_finish(session->runner, &failure), &failure);
    runner_close(session->runner);
    request_free(&session->request);
    wordfree(&session->words);
    free(session);
    return hash;
}

bool session_is_mid_transfer(const struct session *session) {
    const lc_cable *cable = rig_cable(session->rig);
    bool found = false;
    for (int i = 0; i < cable->end_count; i++) {
        const lc_end *end = &cable->ends[i];
        found |= end->kind == LC_PORT_GB && end->as.gb.bits_shifted > 0;
        found |= end->kind == LC_PORT_GBA && end->as.gba.multiplayer.bits_sampled > 0;
        found |= end->kind == LC_PORT_NGP && end->as.ngp.receiver.busy;
    }
    return found;
}

uint64_t hash_after_resuming_elsewhere(struct session *session, const char *arguments,
                                       uint64_t frames) {
    struct failure failure;
    must(runner_save_state(session->runner, "state", &failure), &failure);
    const struct outcome *resumed = shell("linkcable run %s --load-state state --frames %" PRIu64
                                          " | sed -n 's/.*state hash //p'",
                                          arguments, frames);
    fputs(resumed->errors, stderr);
    return strtoull(resumed->output, nullptr, 16);
}
