#include "source_files.h"

#include "files/disk.h"

#include <stdlib.h>
#include <string.h>

constexpr size_t LARGEST_FILE = 16 * MIB;

static bool read_text(const char *path, struct buffer *content, struct failure *failure) {
    uint64_t size = 0;
    if (!disk_read(path, LARGEST_FILE, content, &size, failure)) {
        return false;
    }
    if (size > LARGEST_FILE) {
        return BAD_INPUT(failure, "%s: over 16 MiB, too large for a source; check the path", path);
    }
    return !memchr(content->data, '\0', content->size) ||
           BAD_INPUT(failure, "%s: not plain text; check the path, or save it as UTF-8", path);
}

static struct text without_byte_order_mark(struct bytes content) {
    static const uint8_t mark[] = {0xEF, 0xBB, 0xBF};
    bool has_mark = content.size >= sizeof mark && memcmp(content.data, mark, sizeof mark) == 0;
    const char *start = (const char *)content.data;
    return (struct text){has_mark ? start + sizeof mark : start, start + content.size};
}

const struct source_file *source_files_read(struct source_files *files, const char *path,
                                            struct failure *failure) {
    for (const struct source_file *file = files->first; file; file = file->next) {
        if (strcmp(file->path, path) == 0) {
            return file;
        }
    }
    struct buffer content = {};
    if (!read_text(path, &content, failure)) {
        buffer_free(&content);
        return nullptr;
    }
    struct source_file *file = allocate_zeroed(sizeof *file);
    *file = (struct source_file){format_text("%s", path),
                                 without_byte_order_mark(buffer_bytes(&content)), content,
                                 files->first};
    files->first = file;
    return file;
}

/* The result goes to free(), and is null if the file is nowhere. */
static char *search(const struct source_files *files, const char *name, const char *includer) {
    int folder_length = name[0] == '/' ? 0 : (int)(path_name(includer) - includer);
    char *path = format_text("%.*s%s", folder_length, includer, name);
    for (size_t i = 0; !disk_exists(path); i++) {
        free(path);
        if (i == files->include_folder_count) {
            return nullptr;
        }
        path = format_text("%s/%s", files->include_folders[i], name);
    }
    return path;
}

const struct source_file *source_files_find(struct source_files *files, const char *name,
                                            struct problems *problems) {
    char *path = search(files, name, problems->place.path);
    if (!path) {
        problem_note(problems, BAD_SOURCE,
                     "\"%.200s\" is not found; check the name, or give its folder with -I", name);
        return nullptr;
    }
    struct failure failure;
    const struct source_file *file = source_files_read(files, path, &failure);
    if (!file) {
        problem_note(problems, BAD_SOURCE, "%s", failure.message);
    }
    free(path);
    return file;
}

void source_files_free(struct source_files *files) {
    while (files->first) {
        struct source_file *file = files->first;
        files->first = file->next;
        free(file->path);
        buffer_free(&file->content);
        free(file);
    }
}
