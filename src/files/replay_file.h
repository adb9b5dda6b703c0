/* A replay on disk: gzipped text, with one JSON object to a line. docs/online.md describes them. */
#ifndef FILES_REPLAY_FILE_H
#define FILES_REPLAY_FILE_H

#include "base/failure.h"

#include <jansson.h>
#include <stdio.h>
#include <zlib.h>

#define REPLAY_KEY "linkcable_replay" /* the first in the file; its value is the version */

enum { REPLAY_VERSION = 1, LONGEST_REPLAY = 24 * 60 * 60 * 60 /* frames */ };

/* Starts as {}. */
struct replay_file {
    gzFile stream;
    const char *path;
    FILE *nameless; /* holds a replay with no path, which is gone when it is closed */
    unsigned long line;
};

/* It replaces nothing but a replay. */
bool replay_file_create(struct replay_file *file, const char *path, struct failure *failure);
/* Takes the object over. */
void replay_file_put(struct replay_file *file, json_t *line);
/* All that was put before this outlives a crash. */
bool replay_file_flush(struct replay_file *file, struct failure *failure);
/* Ends a replay with no path, and gives it one. */
bool replay_file_keep(struct replay_file *file, const char *path, struct failure *failure);

bool replay_file_open(struct replay_file *file, const char *path, struct failure *failure);
/* The line is null at the end, also where a crash has cut the file short. */
bool replay_file_get(struct replay_file *file, json_t **line, struct failure *failure);

/* Both are false. */
bool replay_file_is_damaged(const struct replay_file *file, struct failure *failure);
bool replay_file_is_too_long(const struct replay_file *file, struct failure *failure);

void replay_file_close(struct replay_file *file);

#endif
