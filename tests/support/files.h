/* A scratch folder for each test program, files in it, and other programs run there. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "base/failure.h"
#include "base/memory.h"

#include <stdarg.h>
#include <stdlib.h>

/* Ends the program with the failure's message unless `succeeded`. */
static inline void must(bool succeeded, const struct failure *failure) {
    if (!succeeded) {
        exit(failure_report(failure));
    }
}

/* Makes a new folder with copies of our ROMs the current one, and removes it again. They have the
 * form of cmocka's setup and teardown. */
int enter_scratch_folder(void **unused);
int leave_scratch_folder(void **unused);

const char *build_folder(void);
const char *source_folder(void);

/* The result is good until the next call. */
struct bytes read_file(const char *path);
void write_file(const char *path, struct bytes content);
void write_text(const char *path, const char *text);
void write_filled_file(const char *path, uint8_t value, size_t size);
void patch_file(const char *path, size_t offset, const void *data, size_t size);

/* Copies a ROM of ours, with its setting (see roms/probe.h) changed. */
void copy_rom(const char *from, const char *to, int setting);
/* Changes a byte of a Game Boy ROM's header, and mends the header's checksum. */
void patch_gb_header(const char *path, size_t offset, int value);

struct outcome {
    int status;
    char output[8192];
    char errors[8192];
};

/* `linkcable` is on the shell's path. The result is good until the next call. */
[[gnu::format(printf, 1, 2)]] const struct outcome *shell(const char *format, ...);

#endif
