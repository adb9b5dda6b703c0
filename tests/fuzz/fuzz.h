/* Each fuzz_NAME.c defines one target. libfuzzer.c drives it for `make fuzz`, and seeded.c for the
 * tests. It runs in a scratch folder that holds our ROMs. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "support/files.h"

#include <assert.h>
#include <string.h>
#include <unistd.h>

struct fuzz_target {
    /* Runs once, and gives at least one good input to fuzz_add_seed(). */
    void (*set_up)(void);
    /* A fault is a crash, a failed assert(), a leak or a hang. */
    void (*try_input)(struct bytes input);
    unsigned short_run; /* how many inputs the tests try: about a tenth of a second's worth */
};

extern const struct fuzz_target fuzz_target;

/* The exit status of a target that cannot run on this machine. */
enum { FUZZ_SKIPPED = 77 };

void fuzz_add_seed(struct bytes seed);

static inline void fuzz_add_text(const char *text) {
    fuzz_add_seed((struct bytes){(const uint8_t *)text, strlen(text)});
}

/* Returns the file's name. A new file is much quicker than one written over. */
static inline const char *fuzz_file(struct bytes content) {
    unlink("input");
    write_file("input", content);
    return "input";
}

/* These two take from the front of an input, and make do with what is left. */
static inline struct bytes fuzz_bytes(struct bytes *input, size_t size) {
    struct bytes taken = {input->data, size < input->size ? size : input->size};
    bytes_take(input, nullptr, taken.size);
    return taken;
}

static inline uint32_t fuzz_number(struct bytes *input, size_t size) {
    uint32_t number = 0;
    bytes_take(input, &number, size < input->size ? size : input->size);
    return number;
}

/* For an input that is a list of steps: each is a kind, a length, and that many bytes. */
struct fuzz_step {
    uint8_t kind;
    struct bytes bytes;
};

static inline bool fuzz_take_step(struct bytes *input, struct fuzz_step *step) {
    bool has_one = bytes_take(input, &step->kind, 1);
    step->bytes = fuzz_bytes(input, fuzz_number(input, 1));
    return has_one;
}

static inline void fuzz_put_step(struct buffer *seed, uint8_t kind, struct bytes bytes) {
    assert(bytes.size <= UINT8_MAX);
    buffer_append(seed, (uint8_t[]){kind, (uint8_t)bytes.size}, 2);
    buffer_append(seed, bytes.data, bytes.size);
}

#endif
