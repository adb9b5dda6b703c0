/* A trace, as `linkcable decode` reads it. */
#include "fuzz/fuzz.h"
#include "trace/decode.h"

static FILE *nowhere;

static void try_input(struct bytes input) {
    struct failure failure = {};
    FILE *trace = fmemopen((void *)input.data, input.size, "r");
    bool decoded = trace_decode(trace, "input", nowhere, &failure);
    assert(decoded || (failure.status == EXIT_BAD_INPUT && *failure.message));
    fclose(trace);
}

static void set_up(void) {
    static const char *const games[] = {"demo.gb", "demo.gba", "chaos.gba", "chaos.ngp"};
    nowhere = fopen("/dev/null", "we");
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        fuzz_add_text(shell("linkcable run %s --frames 20 --trace seed.jsonl >/dev/null; "
                            "grep -v -e '\"pc\"' -e interrupt seed.jsonl | head -28",
                            games[i])
                          ->output);
    }
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 2000};
