#include "app/host.h"

#include "files/disk.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static volatile sig_atomic_t stop_wanted;

static void request_stop(int) {
    stop_wanted = true;
}

void host_catch_stop_signals(void) {
    signal(SIGINT, request_stop);
    signal(SIGTERM, request_stop);
    signal(SIGHUP, request_stop);
    /* These then show as failed writes. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool host_wants_stop(void) {
    return stop_wanted;
}

char *host_path(enum host_folder folder, const char *name) {
    static const char *const places[][2] = {
        [SETTINGS_FOLDER] = {"XDG_CONFIG_HOME", ".config"},
        [DATA_FOLDER] = {"XDG_DATA_HOME", ".local/share"},
        [HISTORY_FOLDER] = {"XDG_STATE_HOME", ".local/state"},
    };
    const char *chosen = getenv(places[folder][0]);
    return chosen && *chosen == '/'
               ? format_text("%s/linkcable/%s", chosen, name)
               : format_text("%s/%s/linkcable/%s", home_folder(), places[folder][1], name);
}

bool host_keep(enum host_folder folder, const char *name, const char *text,
               struct failure *failure) {
    char *path = host_path(folder, name);
    char *real_path = disk_follow_links(path);
    disk_make_folders_for(real_path);
    bool kept =
        disk_replace(real_path, (struct bytes){(const uint8_t *)text, strlen(text)}, failure);
    free(real_path);
    free(path);
    return kept;
}
