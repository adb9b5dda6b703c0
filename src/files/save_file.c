#include "files/save_file.h"

#include "files/backups.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LARGEST_SAVE (4 * MIB + KIB) /* with a header or footer */

/* Some games use save memory as scratch space, and never go quiet. */
enum { MOST_BUSY_LOOKS = 60 };

static bool shares_name_with_earlier_rom(const char *const rom_paths[], int player,
                                         const char *name) {
    bool shares = false;
    for (int i = 0; i < player && !shares; i++) {
        char *other = path_without_extension(rom_paths[i]);
        shares = strcmp(other, name) == 0 || disk_is_same_file(rom_paths[i], rom_paths[player]);
        free(other);
    }
    return shares;
}

static char *ours_or_theirs(const struct console_type *type, const char *name,
                            struct failure *failure) {
    char *ours = format_text("%s.%s", name, type->save_extensions[0]);
    char *theirs = format_text("%s.%s", name, type->save_extensions[1]);
    bool has_theirs = disk_exists(theirs) && !disk_is_same_file(ours, theirs);
    char *path = NULL;
    if (has_theirs && disk_exists(ours)) {
        failure_set(
            failure, EXIT_BAD_INPUT,
            "%s and %s could both be this game's save; move one away, or choose with --save", ours,
            theirs);
    } else {
        path = format_text("%s", has_theirs ? theirs : ours);
    }
    free(ours);
    free(theirs);
    return path;
}

char *save_file_usual_path(const struct console_type *type, const char *const rom_paths[],
                           int player, struct failure *failure) {
    char *name = path_without_extension(rom_paths[player]);
    char *path = shares_name_with_earlier_rom(rom_paths, player, name)
                     ? format_text("%s.sa%d", name, player + 1)
                     : ours_or_theirs(type, name, failure);
    free(name);
    return path;
}

bool save_file_open(struct save_file *save, const char *path, struct failure *failure) {
    save->path = disk_follow_links(path);
    if (!disk_check_writable(save->path, failure) || !disk_lock(&save->lock, save->path, failure)) {
        return false;
    }
    uint64_t size = 0;
    if (disk_exists(save->path) &&
        !disk_read(save->path, LARGEST_SAVE, &save->original, &size, failure)) {
        return false;
    }
    return size <= LARGEST_SAVE ||
           BAD_INPUT(failure, "%s: larger than any save can be (4 MiB); check the path", path);
}

void save_file_close(struct save_file *save) {
    disk_unlock(&save->lock);
    free(save->path);
    buffer_free(&save->original);
    buffer_free(&save->stored);
    buffer_free(&save->seen);
    *save = (struct save_file){0};
}

static bool is_equal(struct bytes a, struct bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

static struct bytes memory_of(struct battery battery) {
    return (struct bytes){battery.file.data, battery.memory_size};
}

static bool memory_has_changed(const struct save_file *save, struct battery battery) {
    return !is_equal(memory_of(battery),
                     (struct bytes){save->stored.data, save->stored_memory_size});
}

void save_file_loaded(struct save_file *save, struct battery battery) {
    buffer_assign(&save->stored, battery.file);
    save->stored_memory_size = battery.memory_size;
    save->busy_looks = 0;
}

static bool write_changes(struct save_file *save, struct battery battery, struct failure *failure) {
    if (is_equal(battery.file, buffer_bytes(&save->stored))) {
        return true;
    }
    if (save->original.size > 0 && memory_has_changed(save, battery)) {
        if (!backups_add(save->path, buffer_bytes(&save->original), failure)) {
            return false;
        }
        buffer_free(&save->original);
    }
    if (!disk_replace(save->path, battery.file, failure)) {
        return false;
    }
    save_file_loaded(save, battery);
    return true;
}

bool save_file_look(struct save_file *save, struct battery battery, struct failure *failure) {
    if (!memory_has_changed(save, battery)) {
        return true;
    }
    if (is_equal(memory_of(battery), buffer_bytes(&save->seen)) ||
        ++save->busy_looks >= MOST_BUSY_LOOKS) {
        return write_changes(save, battery, failure);
    }
    buffer_assign(&save->seen, memory_of(battery));
    return true;
}

/* Two players' saves may have one name, and earlier rescues may still be there. */
static char *new_rescue_path(const struct save_file *save) {
    const char *home = getenv("HOME");
    for (int number = 1;; number++) {
        char *path =
            format_text("%s/rescued-%d-%s", home ? home : ".", number, path_name(save->path));
        if (access(path, F_OK) != 0) {
            return path;
        }
        free(path);
    }
}

bool save_file_finish(struct save_file *save, struct battery battery, struct failure *failure) {
    if (write_changes(save, battery, failure)) {
        return true;
    }
    char *path = new_rescue_path(save);
    struct failure first = *failure;
    struct failure second;
    if (disk_replace(path, battery.file, &second)) {
        failure_set(failure, first.status, "%s; the new save is in %s", first.message, path);
    }
    free(path);
    return false;
}
