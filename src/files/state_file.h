/* A rig's stored state in a file. Numbers are little-endian.
 *
 *   "LCSTATE" and a zero byte; the version (4 bytes); the state's size (4); the games' names, as
 *   text for messages, padded with zeros (240); and then the state, as one zlib stream. */
#ifndef FILES_STATE_FILE_H
#define FILES_STATE_FILE_H

#include "base/failure.h"
#include "base/memory.h"

enum { STATE_VERSION = 1, STATE_TITLE_SIZE = 240 };

bool state_file_is_one(const char *path);

/* Refuses a place that holds anything but a state, so that a slip cannot cost a ROM or a save. */
bool state_file_check_writable(const char *path, struct failure *failure);
bool state_file_write(const char *path, const char *title, struct bytes state,
                      struct failure *failure);
bool state_file_read(const char *path, char title[STATE_TITLE_SIZE], struct buffer *state,
                     struct failure *failure);

#endif
