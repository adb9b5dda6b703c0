#include "support/files.h"

#include "files/disk.h"
#include "roms/probe.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GB_HEADER_CHECKSUM = 0x14D };

static char *scratch_folder;

static int run_script(char *script) {
    char program[] = "sh";
    char option[] = "-c";
    pid_t child = 0;
    int status = 0;
    bool ran = posix_spawnp(&child, program, nullptr, nullptr,
                            (char *[]){program, option, script, nullptr}, environ) == 0 &&
               waitpid(child, &status, 0) == child;
    free(script);
    return ran && WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

int enter_scratch_folder(void **) {
    scratch_folder = format_text("%s/linkcable-test-XXXXXX", P_tmpdir);
    if (!mkdtemp(scratch_folder) || chdir(scratch_folder) != 0) {
        return -1;
    }
    /* No test may touch the user's own settings and states. */
    setenv("HOME", scratch_folder, true);
    setenv("LSAN_OPTIONS",
           "print_suppressions=0:suppressions='" SOURCE_FOLDER "/tests/support/leaks'", true);
    unsetenv("XDG_CONFIG_HOME");
    unsetenv("XDG_DATA_HOME");
    unsetenv("XDG_STATE_HOME");
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    return run_script(format_text("cd '%s'/roms && cp *.gb *.gba *.ngp \"$OLDPWD\"", BUILD_FOLDER));
}

int leave_scratch_folder(void **) {
    int status = chdir("/") | run_script(format_text("rm -r '%s'", scratch_folder));
    free(scratch_folder);
    return status;
}

const char *build_folder(void) {
    return BUILD_FOLDER;
}

const char *source_folder(void) {
    return SOURCE_FOLDER;
}

struct bytes read_file(const char *path) {
    static struct buffer content;
    struct failure failure;
    uint64_t size = 0;
    must(disk_read(path, 64 * MIB, &content, &size, &failure), &failure);
    return buffer_bytes(&content);
}

static void write_at(const char *path, const char *mode, size_t offset, struct bytes content) {
    FILE *file = fopen(path, mode);
    if (!file || fseek(file, (long)offset, SEEK_SET) != 0 ||
        fwrite(content.data, 1, content.size, file) != content.size || fclose(file) != 0) {
        perror(path);
        exit(EXIT_JOB_FAILED);
    }
}

void write_file(const char *path, struct bytes content) {
    write_at(path, "wb", 0, content);
}

void write_filled_file(const char *path, uint8_t value, size_t size) {
    uint8_t *content = memset(allocate_zeroed(size + 1), value, size);
    write_file(path, (struct bytes){content, size});
    free(content);
}

void patch_file(const char *path, size_t offset, const void *data, size_t size) {
    write_at(path, "r+b", offset, (struct bytes){data, size});
}

void patch_gb_header(const char *path, size_t offset, int value) {
    const uint8_t *rom = read_file(path).data;
    uint8_t checksum = (uint8_t)(rom[GB_HEADER_CHECKSUM] + rom[offset] - value);
    patch_file(path, offset, &(uint8_t){(uint8_t)value}, 1);
    patch_file(path, GB_HEADER_CHECKSUM, &checksum, 1);
}

void copy_rom(const char *from, const char *to, int setting) {
    write_file(to, read_file(from));
    if (strstr(from, ".gba")) {
        patch_file(to, GBA_SETTING_OFFSET, &(uint8_t){(uint8_t)setting}, 1);
    } else if (strstr(from, ".ngp")) {
        patch_file(to, NGP_SETTING_OFFSET, &(uint8_t){(uint8_t)setting}, 1);
    } else {
        patch_gb_header(to, GB_SETTING_OFFSET, setting);
    }
}

void write_text(const char *path, const char *text) {
    write_file(path, (struct bytes){(const uint8_t *)text, strlen(text)});
}

static void read_text(const char *path, char *text, size_t capacity) {
    struct bytes content = read_file(path);
    snprintf(text, capacity, "%.*s", (int)content.size, content.data);
    unlink(path);
}

const struct outcome *shell(const char *format, ...) {
    static struct outcome outcome;
    char command[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    outcome.status = run_script(
        format_text("PATH='%s':$PATH; (%s\n) >.output 2>.errors", BUILD_FOLDER, command));
    read_text(".output", outcome.output, sizeof outcome.output);
    read_text(".errors", outcome.errors, sizeof outcome.errors);
    return &outcome;
}
