/* The file system calls that the rest of the program needs. */
#ifndef FILES_DISK_H
#define FILES_DISK_H

#include "base/failure.h"
#include "base/memory.h"

bool disk_exists(const char *path);
bool disk_is_folder(const char *path);
bool disk_is_same_file(const char *path, const char *other_path);

const char *path_name(const char *path);
bool path_has_extension(const char *path, const char *extension); /* in any letter case */
const char *home_folder(void);

/* These go to free(). The last puts the first number that makes a new name between its parts. */
char *path_without_extension(const char *path);
char *path_beside(const char *path, const char *name);
char *disk_unused_path(const char *start, const char *end);

/* Returns 0, or the errno of the first that could not be made. */
int disk_make_folders_for(const char *path);

/* Where a path leads after any symbolic links, even if nothing is there yet. Goes to free(). */
char *disk_follow_links(const char *path);

/* Reads the first `limit` bytes of an ordinary file, and tells its whole size. */
bool disk_read(const char *path, size_t limit, struct buffer *content, uint64_t *size,
               struct failure *failure);

bool disk_check_writable(const char *path, struct failure *failure);

/* Whenever the process or the machine stops, the file is the old one or the new one, whole. */
bool disk_replace(const char *path, struct bytes content, struct failure *failure);
/* Removes what killed processes left of their writes to a file, or to any in a folder that ends
 * with a slash. Only for the holder of the lock. */
void disk_remove_leftovers(const char *path);

/* A claim on a file that no other claim, in this process or another, shares. */
struct disk_lock {
    char *path; /* null when not held */
    int descriptor;
};

bool disk_lock(struct disk_lock *lock, const char *guarded_path, struct failure *failure);
void disk_unlock(struct disk_lock *lock);

#endif
