/* Dated copies of a save, in a folder beside it: NAME.sav.backups/20270102-141556-00.sav. */
#ifndef FILES_BACKUPS_H
#define FILES_BACKUPS_H

#include "base/failure.h"
#include "base/memory.h"

enum { BACKUPS_KEPT = 10 };

/* Each kind keeps its own newest, so an evening of loading states cannot push the others out. */
enum backup_kind { BEFORE_A_CHANGE, BEFORE_A_STATE, BACKUP_KINDS };

/* Newest first. */
struct backups {
    struct backup {
        char *path;
        enum backup_kind kind;
        char date[sizeof "2027-01-02 14:15:56"]; /* local time */
    } *list;
    size_t count;
};

void backups_list(const char *save_path, struct backups *backups);
void backups_free(struct backups *backups);
const char *backup_reason(const struct backup *backup);

/* Adds a copy, unless the newest is the same, and removes the oldest beyond BACKUPS_KEPT. */
bool backups_add(const char *save_path, enum backup_kind kind, struct bytes content,
                 struct failure *failure);

#endif
