/* Hands a target to libFuzzer. Paths on the command line must be absolute, except for "seeds". */
#include "files/disk.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerInitialize(const int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void fuzz_add_seed(struct bytes seed) {
    char *path = disk_unused_path("seeds/", "");
    disk_make_folders_for(path);
    write_file(path, seed);
    free(path);
}

static void clean_up(void) {
    leave_scratch_folder(nullptr);
}

int LLVMFuzzerInitialize(const int *, char ***) {
    if (enter_scratch_folder(nullptr) != 0 || atexit(clean_up) != 0) {
        exit(EXIT_JOB_FAILED);
    }
    fuzz_target.set_up();
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_target.try_input((struct bytes){data, size});
    return 0;
}
