/* Finds files by their content, among the user's own: other players' games, and a replay's. */
#ifndef FILES_LIBRARY_H
#define FILES_LIBRARY_H

#include "base/memory.h"

enum { FINGERPRINT_SIZE = 2 * 32 + 1, MOST_WANTED = 9 /* four games, their patches and a BIOS */ };

/* BLAKE2b, in hex. */
void fingerprint_of(struct bytes content, char fingerprint[FINGERPRINT_SIZE]);

struct wanted {
    char fingerprint[FINGERPRINT_SIZE];
    size_t size;
    const char *title;     /* files with this in their name are tried first */
    struct buffer content; /* empty until it is found */
    char *path;            /* where that was; null if it was offered */
};

/* Starts as {}. */
struct library {
    struct wanted wanted[MOST_WANTED];
    size_t count;
    struct buffer paths; /* each ends with a zero */
    size_t entries_seen;
    size_t next_path;
    bool has_tried_likely_names;
};

void library_free(struct library *library);
struct wanted *library_want(struct library *library, const char *fingerprint, size_t size,
                            const char *title);

/* The first looks at once. The others only note where to look. */
void library_offer(struct library *library, struct bytes content);
void library_add_beside(struct library *library, const char *file);
void library_add_tree(struct library *library, const char *folder);

/* Looks in one more file. False once all is found, or there is nowhere left to look. */
bool library_search(struct library *library);

#endif
