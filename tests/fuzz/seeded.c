/* A target's short run, which needs no libFuzzer: its seeds, and the same few changes to them every
 * time. Given files, it tries those instead. */
#include "fuzz/fuzz.h"
#include "support/check.h"

enum { MOST_SEEDS = 256, MOST_CHANGES = 4, LONGEST_SPAN = 16 };
enum change { FLIP_A_BIT, ANY_BYTE, EDGE_VALUE, REMOVE_SPAN, REPEAT_SPAN, CHANGES };

static struct buffer seeds[MOST_SEEDS];
static size_t seed_count;

void fuzz_add_seed(struct bytes seed) {
    assert(seed_count < MOST_SEEDS);
    buffer_assign(&seeds[seed_count++], seed);
}

static void change(struct buffer *input, uint64_t *random) {
    static const uint8_t edges[] = {0, 1, 0x7F, 0x80, 0xFF, '-', '0', '9', '"', '\n'};
    size_t at = random_below(random, (uint32_t)input->size);
    size_t after = input->size - at;
    size_t span = random_below(random, after < LONGEST_SPAN ? (uint32_t)after : LONGEST_SPAN);
    switch (random_below(random, CHANGES)) {
    case FLIP_A_BIT:
        input->data[at] ^= (uint8_t)(1 << random_below(random, 8));
        break;
    case ANY_BYTE:
        input->data[at] = (uint8_t)random_below(random, 256);
        break;
    case EDGE_VALUE:
        input->data[at] = edges[random_below(random, COUNT_OF(edges))];
        break;
    case REMOVE_SPAN:
        memmove(&input->data[at], &input->data[at + span], after - span);
        input->size -= span;
        break;
    default:
        buffer_append(input, (uint8_t[LONGEST_SPAN]){}, span);
        memmove(&input->data[at + span], &input->data[at], after);
    }
}

/* In memory of its own exact size, so that the sanitizer sees a read past the end. */
static void try_input(struct bytes input) {
    uint8_t *copy = memcpy(allocate_zeroed(input.size), input.data, input.size);
    fuzz_target.try_input((struct bytes){copy, input.size});
    free(copy);
}

static void run_briefly(void) {
    uint64_t random = 1;
    struct buffer input = {};
    for (size_t run = 0; run < seed_count + fuzz_target.short_run; run++) {
        buffer_assign(&input, buffer_bytes(&seeds[run % seed_count]));
        uint32_t changes = run < seed_count ? 0 : 1 + random_below(&random, MOST_CHANGES);
        while (changes-- > 0) {
            change(&input, &random);
        }
        try_input(buffer_bytes(&input));
    }
    buffer_free(&input);
}

static void clean_up(void) {
    leave_scratch_folder(nullptr);
}

int main(int count, char **paths) {
    if (enter_scratch_folder(nullptr) != 0 || atexit(clean_up) != 0) {
        return EXIT_JOB_FAILED;
    }
    fuzz_target.set_up();
    assert(seed_count > 0);
    if (count == 1) {
        run_briefly();
    }
    for (int i = 1; i < count; i++) {
        try_input(read_file(paths[i]));
    }
    return EXIT_DONE;
}
