/* Dated copies of a save, in a folder beside it: NAME.sav.backups/20270102-141556-00.sav. */
#ifndef FILES_BACKUPS_H
#define FILES_BACKUPS_H

#include "base/failure.h"
#include "base/memory.h"

enum { BACKUPS_KEPT = 10 };

/* Adds a copy, and then removes the oldest ones beyond BACKUPS_KEPT. */
bool backups_add(const char *save_path, struct bytes content, struct failure *failure);

#endif
