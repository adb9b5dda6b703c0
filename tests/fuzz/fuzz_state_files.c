/* A state's file: its header and its packing. */
#include "files/state_file.h"
#include "fuzz/fuzz.h"

static void try_input(struct bytes input) {
    char title[STATE_TITLE_SIZE] = "";
    struct buffer state = {};
    struct failure failure = {};
    bool is_read = state_file_read(fuzz_file(input), title, &state, &failure);
    assert(is_read ? strlen(title) < sizeof title : failure.status == EXIT_BAD_INPUT);
    buffer_free(&state);
}

static void set_up(void) {
    struct failure failure;
    must(state_file_write("seed", "red + blue", BYTES_OF("fields, fields, fields"), &failure),
         &failure);
    fuzz_add_seed(read_file("seed"));
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 300};
