#include "files/save_forms.h"

#include "console/console.h"
#include "files/disk.h"

#include <stdlib.h>
#include <string.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    RZIP_TOTAL_SIZE = 12,
    ZLIB_OR_GZIP = MAX_WBITS + 32,
    MEMORY_SIZE_STEP = 256 /* what is left over is a footer */
};

/* Seconds, minutes, hours, and the low and high day registers. */
struct clock_footer {
    uint32_t running[5];
    uint32_t latched[5];
    int64_t timestamp;
};

/* The mGBA core's clock file is the footer. Gambatte's is the time at which the clock read zero. */
enum clock_file { NO_CLOCK_FILE, AS_FOOTER, AS_ZERO_TIME };

static bool append_inflated(struct buffer *plain, struct bytes packed) {
    uint8_t block[16 * KIB];
    z_stream stream = {.next_in = packed.data, .avail_in = (uInt)packed.size};
    int status = inflateInit2(&stream, ZLIB_OR_GZIP);
    while (status == Z_OK && plain->size <= LARGEST_SAVE) {
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_append(plain, block, sizeof block - stream.avail_out);
    }
    inflateEnd(&stream);
    return status == Z_STREAM_END && plain->size <= LARGEST_SAVE;
}

/* After the header come pieces, each after its length. */
static bool inflate_rzip(struct buffer *plain, struct bytes rest) {
    uint64_t total = 0;
    bool whole =
        bytes_take(&rest, nullptr, RZIP_TOTAL_SIZE) && bytes_take(&rest, &total, sizeof total);
    for (uint32_t length = 0; whole && bytes_take(&rest, &length, sizeof length);) {
        struct bytes piece = {rest.data, length};
        whole = bytes_take(&rest, nullptr, length) && append_inflated(plain, piece);
    }
    return whole && plain->size == total;
}

/* A plain save may begin like gzip by chance, so one that does not unpack is taken as it is. */
static bool unpack(const char *path, struct buffer *content, struct failure *failure) {
    struct buffer plain = {};
    struct bytes packed = buffer_bytes(content);
    bool is_rzip = bytes_start_with(packed, "#RZIPv\1#");
    bool unpacked =
        is_rzip ? inflate_rzip(&plain, packed)
                : bytes_start_with(packed, "\x1F\x8B\x08") && append_inflated(&plain, packed);
    if (unpacked) {
        buffer_assign(content, buffer_bytes(&plain));
    }
    buffer_free(&plain);
    return unpacked || !is_rzip ||
           BAD_INPUT(failure,
                     "%s: this compressed save is damaged; restore a backup or move it away", path);
}

static char *clock_path_for(const char *path) {
    char *stem = path_without_extension(path);
    char *clock_path = format_text("%s.rtc", stem);
    free(stem);
    return clock_path;
}

static enum clock_file read_clock_file(const char *path, struct clock_footer *footer) {
    struct buffer content = {};
    struct failure ignored;
    uint64_t size = 0;
    char *clock_path = clock_path_for(path);
    enum clock_file form = NO_CLOCK_FILE;
    if (path_has_extension(path, "srm") &&
        disk_read(clock_path, sizeof *footer, &content, &size, &ignored) &&
        (size == sizeof *footer || size == sizeof footer->timestamp)) {
        form = size == sizeof *footer ? AS_FOOTER : AS_ZERO_TIME;
        *footer = (struct clock_footer){};
        memcpy(form == AS_FOOTER ? (void *)footer : &footer->timestamp, content.data, size);
    }
    buffer_free(&content);
    free(clock_path);
    return form;
}

bool save_read(const char *path, struct buffer *plain, struct failure *failure) {
    uint64_t size = 0;
    if (!disk_read(path, LARGEST_SAVE, plain, &size, failure)) {
        return false;
    }
    if (size > LARGEST_SAVE) {
        return BAD_INPUT(failure, "%s: larger than any save can be (4 MiB); check the path", path);
    }
    if (!unpack(path, plain, failure)) {
        return false;
    }
    struct clock_footer footer;
    if (plain->size > 0 && plain->size % MEMORY_SIZE_STEP == 0 && read_clock_file(path, &footer)) {
        buffer_append(plain, &footer, sizeof footer);
    }
    return true;
}

static int64_t zero_time(const struct clock_footer *footer) {
    const uint32_t *clock = footer->running;
    int64_t days = clock[3] + 256 * (clock[4] & 1);
    int64_t seconds = ((days * 24 + clock[2]) * 60 + clock[1]) * 60 + clock[0];
    return (int64_t)((uint64_t)footer->timestamp - (uint64_t)seconds);
}

bool save_write(const char *path, struct bytes plain, struct failure *failure) {
    struct clock_footer footer;
    enum clock_file form = plain.size % MEMORY_SIZE_STEP == sizeof footer
                               ? read_clock_file(path, &footer)
                               : NO_CLOCK_FILE;
    if (form == NO_CLOCK_FILE) {
        return disk_replace(path, plain, failure);
    }
    plain.size -= sizeof footer;
    memcpy(&footer, plain.data + plain.size, sizeof footer);
    int64_t zero = zero_time(&footer);
    struct bytes clock = form == AS_FOOTER ? BYTES_OF(footer) : BYTES_OF(zero);
    char *clock_path = clock_path_for(path);
    bool written = disk_replace(path, plain, failure) && disk_replace(clock_path, clock, failure);
    free(clock_path);
    return written;
}
