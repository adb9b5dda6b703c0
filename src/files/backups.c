#include "files/backups.h"

#include "files/disk.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

/* In UTC, so that names sort by age. Two digits follow, to tell apart copies made in one second. */
#define DATE_FORM "%Y%m%d-%H%M%S-"

static const char *const endings[BACKUP_KINDS] = {".sav", "-state.sav"};

/* Anything else in the folder is the user's. */
static bool read_name(const char *name, struct backup *backup) {
    struct tm calendar = {};
    const char *number = strptime(name, DATE_FORM, &calendar);
    if (!number || strspn(number, "0123456789") != 2) {
        return false;
    }
    time_t made = timegm(&calendar);
    strftime(backup->date, sizeof backup->date, "%F %T", localtime_r(&made, &calendar));
    backup->kind = strcmp(number + 2, endings[BEFORE_A_STATE]) ? BEFORE_A_CHANGE : BEFORE_A_STATE;
    return strcmp(number + 2, endings[backup->kind]) == 0;
}

void backups_list(const char *save_path, struct backups *backups) {
    char *folder = format_text("%s.backups", save_path);
    struct dirent **entries = nullptr;
    int count = scandir(folder, &entries, nullptr, alphasort);
    *backups = (struct backups){allocate_zeroed((size_t)(count + 2) * sizeof(struct backup)), 0};
    while (count-- > 0) {
        struct backup *backup = &backups->list[backups->count];
        if (read_name(entries[count]->d_name, backup)) {
            backup->path = format_text("%s/%s", folder, entries[count]->d_name);
            backups->count++;
        }
        free(entries[count]);
    }
    free(entries);
    free(folder);
}

void backups_free(struct backups *backups) {
    for (size_t i = 0; i < backups->count; i++) {
        free(backups->list[i].path);
    }
    free(backups->list);
    *backups = (struct backups){};
}

const char *backup_reason(const struct backup *backup) {
    return backup->kind == BEFORE_A_STATE ? "before loading a state" : "before it was changed";
}

static char *new_backup_path(const char *save_path, enum backup_kind kind,
                             const struct backups *earlier) {
    time_t now = time(nullptr);
    struct tm calendar;
    char date[sizeof "20270102-141556-"];
    size_t length = strftime(date, sizeof date, DATE_FORM, gmtime_r(&now, &calendar));
    long number = 0;
    for (size_t i = 0; i < earlier->count && number == 0; i++) {
        const char *name = path_name(earlier->list[i].path);
        number = strncmp(name, date, length) == 0 ? strtol(name + length, nullptr, 10) + 1 : 0;
    }
    return format_text("%s.backups/%s%02ld%s", save_path, date, number < 99 ? number : 99,
                       endings[kind]);
}

static bool holds(const struct backup *backup, struct bytes content) {
    struct buffer found = {};
    struct failure ignored;
    uint64_t size = 0;
    bool same = disk_read(backup->path, content.size + 1, &found, &size, &ignored) &&
                bytes_equal(buffer_bytes(&found), content);
    buffer_free(&found);
    return same;
}

static bool add_and_rotate(const char *save_path, enum backup_kind kind, struct bytes content,
                           const struct backups *earlier, struct failure *failure) {
    char *path = new_backup_path(save_path, kind, earlier);
    char *folder = path_beside(path, "");
    int error = disk_make_folders_for(path);
    disk_remove_leftovers(folder);
    bool added = error ? JOB_FAILED(failure,
                                    "%s: cannot be written (%s), so the save is as it was; "
                                    "check the disk and the folder",
                                    folder, strerror(error))
                       : disk_replace(path, content, failure);
    free(folder);
    for (size_t i = 0, kept = 1; added && i < earlier->count; i++) {
        if (earlier->list[i].kind == kind && ++kept > BACKUPS_KEPT) {
            unlink(earlier->list[i].path);
        }
    }
    free(path);
    return added;
}

bool backups_add(const char *save_path, enum backup_kind kind, struct bytes content,
                 struct failure *failure) {
    struct backups earlier;
    backups_list(save_path, &earlier);
    bool kept =
        (earlier.count > 0 && earlier.list[0].kind == kind && holds(&earlier.list[0], content)) ||
        add_and_rotate(save_path, kind, content, &earlier, failure);
    backups_free(&earlier);
    return kept;
}
