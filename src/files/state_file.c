#include "files/state_file.h"

#include "files/disk.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define SIGNATURE "LCSTATE"
constexpr size_t LARGEST_STATE = 18 * MIB; /* four Pockets that have rewritten all their flash */

struct header {
    char signature[sizeof SIGNATURE];
    uint32_t version;
    uint32_t size;
    char title[STATE_TITLE_SIZE];
};

static bool starts_as_state(const char *path, uint64_t *size) {
    struct buffer start = {};
    struct failure ignored;
    bool is_one = disk_read(path, sizeof SIGNATURE, &start, size, &ignored) &&
                  bytes_start_with(buffer_bytes(&start), SIGNATURE);
    buffer_free(&start);
    return is_one;
}

bool state_file_is_one(const char *path) {
    uint64_t size = 0;
    return starts_as_state(path, &size);
}

bool state_file_check_writable(const char *path, struct failure *failure) {
    uint64_t size = 0;
    return disk_check_writable(path, failure) &&
           (starts_as_state(path, &size) || size == 0 ||
            BAD_INPUT(failure, "%s: this is not a state, and is left alone; choose another name",
                      path));
}

bool state_file_write(const char *path, const char *title, struct bytes state,
                      struct failure *failure) {
    struct header header = {SIGNATURE, STATE_VERSION, (uint32_t)state.size, ""};
    snprintf(header.title, sizeof header.title, "%s", title);
    uLongf size = compressBound(state.size);
    uint8_t *file = memcpy(allocate_zeroed(sizeof header + size), &header, sizeof header);
    bool written =
        compress2(file + sizeof header, &size, state.data, state.size, Z_BEST_SPEED) == Z_OK
            ? disk_replace(path, (struct bytes){file, sizeof header + size}, failure)
            : JOB_FAILED(failure, "%s: cannot be made, as memory is short", path);
    free(file);
    return written;
}

static bool unpack(const char *path, struct bytes rest, char title[STATE_TITLE_SIZE],
                   struct buffer *state, struct failure *failure) {
    struct header header = {};
    if (!bytes_start_with(rest, SIGNATURE)) {
        return BAD_INPUT(failure, "%s: not a linkcable state; other emulators' do not load", path);
    }
    bool whole = bytes_take(&rest, &header, sizeof header) && header.size <= LARGEST_STATE;
    if (header.version > STATE_VERSION) {
        return BAD_INPUT(failure,
                         "%s: a state of version %" PRIu32 ", newer than this linkcable; update it",
                         path, header.version);
    }
    uLongf size = whole ? header.size : 0;
    buffer_free(state);
    *state = (struct buffer){allocate_zeroed(size + 1), size, size + 1};
    snprintf(title, STATE_TITLE_SIZE, "%.*s", STATE_TITLE_SIZE - 1, header.title);
    return (whole && header.version == STATE_VERSION &&
            uncompress(state->data, &size, rest.data, rest.size) == Z_OK && size == header.size) ||
           BAD_INPUT(failure, "%s: this state is damaged or cut short; use another", path);
}

bool state_file_read(const char *path, char title[STATE_TITLE_SIZE], struct buffer *state,
                     struct failure *failure) {
    struct buffer file = {};
    uint64_t size = 0;
    bool read = disk_read(path, LARGEST_STATE, &file, &size, failure) &&
                unpack(path, buffer_bytes(&file), title, state, failure);
    buffer_free(&file);
    return read;
}
