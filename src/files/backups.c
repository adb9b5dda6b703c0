#include "files/backups.h"

#include "files/disk.h"

#include <dirent.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define DIGITS_2 "[0-9][0-9]"
#define DIGITS_6 DIGITS_2 DIGITS_2 DIGITS_2

/* Anything else in the folder is the user's. */
static int is_backup(const struct dirent *entry) {
    return fnmatch(DIGITS_2 DIGITS_6 "-" DIGITS_6 "-" DIGITS_2 ".sav", entry->d_name, 0) == 0;
}

/* In UTC, so that names sort by age. The last number tells apart copies made in one second. */
static char *new_backup_path(const char *folder) {
    time_t now = time(NULL);
    struct tm calendar;
    char date[sizeof "20270102-141556"];
    strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&now, &calendar));
    char *free_path = NULL;
    for (int number = 99; number >= 0; number--) {
        char *path = format_text("%s/%s-%02d.sav", folder, date, number);
        if (free_path && disk_exists(path)) {
            free(path);
            break;
        }
        free(free_path);
        free_path = path;
    }
    return free_path;
}

/* The newest is spared by name, in case the host's clock has gone back. */
static void remove_oldest(const char *folder, const char *newest) {
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_backup, alphasort);
    int excess = count - BACKUPS_KEPT;
    for (int i = 0; i < count; i++) {
        char *path = format_text("%s/%s", folder, entries[i]->d_name);
        if (excess > 0 && strcmp(path, newest) != 0) {
            unlink(path);
            excess--;
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
}

bool backups_add(const char *save_path, struct bytes content, struct failure *failure) {
    char *folder = format_text("%s.backups", save_path);
    mkdir(folder, ACCESSPERMS); /* if this fails, so does the write, with the reason */
    char *path = new_backup_path(folder);
    bool added = disk_replace(path, content, failure);
    if (added) {
        remove_oldest(folder, path);
    }
    free(path);
    free(folder);
    return added;
}
