#include "files/replay_file.h"

#include "files/disk.h"
#include "files/json_text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define START "{\"" REPLAY_KEY "\":"
constexpr size_t LONGEST_LINE = 24 * MIB; /* four of the largest saves, as text */
#define FRAME_START "{\"frame\":"

enum { MOST_LINES_IN_A_FRAME = 200 };

static bool may_be_replay(const char *path, bool may_be_empty) {
    char start[sizeof START] = "";
    gzFile stream = gzopen(path, "rbe");
    int size = stream ? gzread(stream, start, sizeof start - 1) : 0;
    gzclose(stream);
    return strcmp(start, START) == 0 || (size == 0 && may_be_empty);
}

static bool cannot_write(const struct replay_file *file, struct failure *failure) {
    return JOB_FAILED(failure, "%s: cannot be written (%s); check the disk and the folder",
                      file->path ? file->path : "a temporary file", strerror(errno));
}

bool replay_file_create(struct replay_file *file, const char *path, struct failure *failure) {
    if (path && !disk_check_writable(path, failure)) {
        return false;
    }
    if (path && !may_be_replay(path, true)) {
        return BAD_INPUT(failure,
                         "%s: this is not a replay, and is left alone; choose another name", path);
    }
    *file = (struct replay_file){.path = path, .nameless = path ? nullptr : tmpfile()};
    file->stream = path             ? gzopen(path, "wbe")
                   : file->nameless ? gzdopen(dup(fileno(file->nameless)), "wb")
                                    : nullptr;
    return file->stream || cannot_write(file, failure);
}

void replay_file_put(struct replay_file *file, json_t *line) {
    char *text = json_dumps(line, JSON_COMPACT);
    gzputs(file->stream, text ? text : "");
    gzputc(file->stream, '\n');
    free(text);
    json_decref(line);
}

bool replay_file_flush(struct replay_file *file, struct failure *failure) {
    return gzflush(file->stream, Z_SYNC_FLUSH) == Z_OK || cannot_write(file, failure);
}

bool replay_file_keep(struct replay_file *file, const char *path, struct failure *failure) {
    struct buffer content = {};
    uint8_t block[16 * KIB];
    disk_make_folders_for(path);
    bool is_whole = gzclose(file->stream) == Z_OK && fseek(file->nameless, 0, SEEK_SET) == 0;
    file->stream = nullptr;
    while (is_whole && !feof(file->nameless)) {
        buffer_append(&content, block, fread(block, 1, sizeof block, file->nameless));
        is_whole = !ferror(file->nameless);
    }
    bool kept = is_whole ? disk_replace(path, buffer_bytes(&content), failure)
                         : JOB_FAILED(failure, "%s: the temporary folder lost part of it (%s)",
                                      path, strerror(errno));
    buffer_free(&content);
    return kept;
}

bool replay_file_is_damaged(const struct replay_file *file, struct failure *failure) {
    return BAD_INPUT(failure, "%s: damaged at line %lu; get it again", file->path, file->line);
}

bool replay_file_is_too_long(const struct replay_file *file, struct failure *failure) {
    return BAD_INPUT(failure, "%s: longer than a replay can be (24 hours); check the file",
                     file->path);
}

/* True if the line is whole. */
static bool read_line(struct replay_file *file, struct buffer *text) {
    char block[4 * KIB];
    bool is_whole = false;
    text->size = 0;
    while (!is_whole && text->size <= LONGEST_LINE && gzgets(file->stream, block, sizeof block) &&
           *block) {
        buffer_append(text, block, strlen(block));
        is_whole = text->data[text->size - 1] == '\n';
    }
    file->line++;
    return is_whole;
}

/* Glances at each line's frame, so that a file past the limits is refused now, and not after a day
 * of play. After a state, the frames count from some other place. */
static bool check_length(struct replay_file *file, struct failure *failure) {
    struct buffer text = {};
    uint64_t frames = 0;
    uint64_t last = 0;
    unsigned lines_in_frame = 0;
    bool has_jumped = false;
    while (frames <= LONGEST_REPLAY && lines_in_frame <= MOST_LINES_IN_A_FRAME &&
           read_line(file, &text)) {
        text.data[text.size - 1] = '\0';
        const char *line = (const char *)text.data;
        uint64_t frame = bytes_start_with(buffer_bytes(&text), FRAME_START)
                             ? strtoull(line + strlen(FRAME_START), nullptr, 10)
                             : last + (file->line > 1);
        bool is_later = frame > last && !has_jumped;
        frames += !is_later ? 0 : frame - last > LONGEST_REPLAY ? LONGEST_REPLAY + 1 : frame - last;
        has_jumped = strstr(line, "\"state\"");
        lines_in_frame = is_later || (has_jumped && text.size > KIB) ? 0 : lines_in_frame + 1;
        last = frame;
    }
    buffer_free(&text);
    bool fits = frames > LONGEST_REPLAY ? replay_file_is_too_long(file, failure)
                                        : lines_in_frame <= MOST_LINES_IN_A_FRAME ||
                                              replay_file_is_damaged(file, failure);
    gzrewind(file->stream);
    file->line = 0;
    return fits;
}

bool replay_file_open(struct replay_file *file, const char *path, struct failure *failure) {
    struct buffer nothing = {};
    uint64_t size = 0;
    bool is_readable = disk_read(path, 0, &nothing, &size, failure);
    buffer_free(&nothing);
    *file = (struct replay_file){
        .stream = is_readable && may_be_replay(path, false) ? gzopen(path, "rbe") : nullptr,
        .path = path};
    if (!file->stream) {
        return is_readable &&
               BAD_INPUT(failure, "%s: not a linkcable replay; check the path", path);
    }
    return check_length(file, failure);
}

bool replay_file_get(struct replay_file *file, json_t **line, struct failure *failure) {
    struct buffer text = {};
    bool is_whole = read_line(file, &text);
    int error = Z_OK;
    gzerror(file->stream, &error);
    *line = is_whole ? json_parse_small(buffer_bytes(&text)) : nullptr;
    buffer_free(&text);
    return *line || (!is_whole && gzeof(file->stream) && (error == Z_OK || error == Z_BUF_ERROR)) ||
           replay_file_is_damaged(file, failure);
}

void replay_file_close(struct replay_file *file) {
    gzclose(file->stream);
    if (file->nameless) {
        fclose(file->nameless);
    }
    *file = (struct replay_file){};
}
