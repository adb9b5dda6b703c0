/* linkcable saves ROM...: shows each player's save and its backups, or restores one. */
#include "app/commands.h"
#include "files/backups.h"
#include "files/disk.h"
#include "runner/runner.h"

#include <stdio.h>
#include <stdlib.h>

static void list(int player, const char *path) {
    struct backups backups;
    char *real_path = disk_follow_links(path);
    backups_list(real_path, &backups);
    bool exists = disk_exists(real_path);
    make_printable(real_path);
    printf("player %d: %s%s\n", player + 1, real_path, exists ? "" : " (not there yet)");
    for (size_t i = 0; i < backups.count; i++) {
        printf("  %2zu  %s  %s\n", i + 1, backups.list[i].date, backup_reason(&backups.list[i]));
    }
    if (backups.count > 0) {
        printf("  To go back to one, add --restore %d:NUMBER\n", player + 1);
    }
    backups_free(&backups);
    free(real_path);
}

/* Listing claims no save, so it also works while the game is running. */
static bool list_all(const struct options *options, struct failure *failure) {
    struct cartridges cartridges = {};
    *failure = (struct failure){};
    bool listed = cartridges_read(&cartridges, options, failure);
    for (int i = 0; listed && i < options->players; i++) {
        char *path = cartridges_save_path(&cartridges, options, i, failure);
        listed = failure->status == EXIT_DONE;
        if (path) {
            list(i, path);
        }
        free(path);
    }
    cartridges_free(&cartridges);
    return listed;
}

bool command_saves(struct options *options, struct failure *failure) {
    if (options->restore) {
        struct runner *runner = runner_open(options, FOR_PLAY, failure);
        if (!runner) {
            return false;
        }
        runner_close(runner);
        printf("Restored player %d's save.\n", options->restore_player + 1);
    }
    return list_all(options, failure);
}
