#include "files/disk.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEMPORARY_MARK ".linkcable-"

enum { NEW_FILE_MODE = 0666, MOST_LINKS = 40 };

bool disk_exists(const char *path) {
    return access(path, F_OK) == 0 || errno != ENOENT;
}

bool disk_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool disk_is_same_file(const char *path, const char *other_path) {
    struct stat status;
    struct stat other;
    return stat(path, &status) == 0 && stat(other_path, &other) == 0 && is_same(&status, &other);
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *path_without_extension(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return format_text("%.*s", dot ? (int)(dot - path) : INT_MAX, path);
}

char *path_beside(const char *path, const char *name) {
    return format_text("%.*s%s", (int)(path_name(path) - path), path, name);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

const char *home_folder(void) {
    const char *home = getenv("HOME");
    return home && *home ? home : ".";
}

char *disk_unused_path(const char *start, const char *end) {
    for (int number = 1;; number++) {
        char *path = format_text("%s%d%s", start, number, end);
        if (access(path, F_OK) != 0) {
            return path;
        }
        free(path);
    }
}

int disk_make_folders_for(const char *path) {
    int error = 0;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        char *folder = format_text("%.*s", (int)(slash - path), path);
        bool is_there = !*folder || mkdir(folder, ACCESSPERMS) == 0 || errno == EEXIST;
        error = error || is_there ? error : errno;
        free(folder);
    }
    return error;
}

char *disk_follow_links(const char *path) {
    char *current = format_text("%s", path);
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[PATH_MAX] = {};
        if (readlink(current, target, sizeof target - 1) < 0) {
            break;
        }
        char *next = path_beside(target[0] == '/' ? "" : current, target);
        free(current);
        current = next;
    }
    return current;
}

static bool check_is_file_or_absent(const char *path, struct failure *failure) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        return BAD_INPUT(failure, "%s: a folder or device, not a file; check the path", path);
    }
    return true;
}

bool disk_read(const char *path, size_t limit, struct buffer *content, uint64_t *size,
               struct failure *failure) {
    if (!check_is_file_or_absent(path, failure)) {
        return false;
    }
    struct stat status;
    FILE *file = fopen(path, "rbe");
    bool done = file && fstat(fileno(file), &status) == 0;
    if (done) {
        *size = (uint64_t)status.st_size;
        size_t wanted = *size < limit ? (size_t)*size : limit;
        buffer_free(content);
        *content = (struct buffer){allocate_zeroed(wanted + 1), wanted, wanted + 1};
        errno = EIO; /* if the file merely turns out shorter */
        done = fread(content->data, 1, wanted, file) == wanted;
    }
    int error = errno;
    if (file) {
        fclose(file);
    }
    return done ||
           BAD_INPUT(failure, "%s: cannot be read (%s); check the path", path, strerror(error));
}

static char *temporary_path(const char *path) {
    return format_text("%s" TEMPORARY_MARK "%ld.tmp", path, (long)getpid());
}

static bool cannot_write_here(const char *path, int error, struct failure *failure) {
    return BAD_INPUT(failure, "%s: cannot be written (%s); choose a place that you can write to",
                     path, strerror(error));
}

/* Only trying tells: a folder can refuse for reasons that its permissions do not show. */
bool disk_check_writable(const char *path, struct failure *failure) {
    if (!check_is_file_or_absent(path, failure)) {
        return false;
    }
    if (access(path, W_OK) != 0 && errno != ENOENT) {
        return cannot_write_here(path, errno, failure);
    }
    char *temporary = temporary_path(path);
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, NEW_FILE_MODE);
    int error = errno;
    if (descriptor >= 0) {
        close(descriptor);
        unlink(temporary);
    }
    free(temporary);
    return descriptor >= 0 || cannot_write_here(path, error, failure);
}

static bool write_and_sync(const char *path, struct bytes content, const char *permissions_from) {
    unlink(path); /* left by a killed process that had our number */
    FILE *file = fopen(path, "wbxe");
    if (!file) {
        return false;
    }
    struct stat old;
    if (stat(permissions_from, &old) == 0) {
        fchmod(fileno(file), old.st_mode & ACCESSPERMS);
    }
    bool written = fwrite(content.data, 1, content.size, file) == content.size &&
                   fflush(file) == 0 && fsync(fileno(file)) == 0;
    int error = errno;
    fclose(file);
    errno = error;
    return written;
}

static void sync_folder_of(const char *path) {
    char *folder = path_beside(path, ".");
    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    free(folder);
}

bool disk_replace(const char *path, struct bytes content, struct failure *failure) {
    char *temporary = temporary_path(path);
    bool replaced = write_and_sync(temporary, content, path) && rename(temporary, path) == 0;
    if (replaced) {
        sync_folder_of(path);
    } else {
        failure_set(failure, EXIT_JOB_FAILED,
                    "%s: cannot be written (%s), and is as it was; check the disk and the folder",
                    path, strerror(errno));
        unlink(temporary);
    }
    free(temporary);
    return replaced;
}

void disk_remove_leftovers(const char *path) {
    const char *start = path_name(path);
    const char *pattern = *start ? TEMPORARY_MARK "*.tmp" : "*" TEMPORARY_MARK "*.tmp";
    char *folder_path = path_beside(path, ".");
    DIR *folder = opendir(folder_path);
    for (const struct dirent *entry = nullptr; folder && (entry = readdir(folder));) {
        if (strncmp(entry->d_name, start, strlen(start)) == 0 &&
            fnmatch(pattern, entry->d_name + strlen(start), 0) == 0) {
            char *leftover = path_beside(path, entry->d_name);
            unlink(leftover);
            free(leftover);
        }
    }
    if (folder) {
        closedir(folder);
    }
    free(folder_path);
}

/* Returns the descriptor, or -1 with errno set. */
static int open_locked(const char *path) {
    for (;;) {
        int descriptor = open(path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor < 0) {
            return -1;
        }
        if (flock(descriptor, LOCK_EX | LOCK_NB) != 0) {
            int error = errno;
            close(descriptor);
            errno = error;
            return -1;
        }
        /* The last holder may have removed the file between our open and our lock. */
        struct stat held;
        struct stat named;
        if (fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && is_same(&held, &named)) {
            return descriptor;
        }
        close(descriptor);
    }
}

/* The lock is on a file of its own, since each write replaces the guarded one. */
bool disk_lock(struct disk_lock *lock, const char *guarded_path, struct failure *failure) {
    char *path = format_text("%s.lock", guarded_path);
    int descriptor = open_locked(path);
    if (descriptor >= 0) {
        *lock = (struct disk_lock){path, descriptor};
        return true;
    }
    int error = errno;
    free(path);
    if (error != EWOULDBLOCK) {
        return cannot_write_here(guarded_path, error, failure);
    }
    return BAD_INPUT(failure,
                     "%s: in use by another player or another linkcable; close that one, or give "
                     "this player another file with --save",
                     guarded_path);
}

void disk_unlock(struct disk_lock *lock) {
    if (lock->path) {
        unlink(lock->path);
        close(lock->descriptor);
        free(lock->path);
        lock->path = nullptr;
    }
}
