#include "app/window/recent.h"

#include "app/host.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char file_name[] = "recent.json";

/* The list is only a convenience, so whatever cannot be read or written is left out. */
json_t *recent_load(void) {
    char *path = host_path(HISTORY_FOLDER, file_name);
    json_t *stored = json_load_file(path, 0, nullptr);
    json_t *games = json_array();
    for (size_t i = 0; i < json_array_size(stored) && i < RECENT_GAMES; i++) {
        json_t *game = json_array_get(stored, i);
        if (json_unpack_ex(game, nullptr, JSON_VALIDATE_ONLY, "{sssss[s]}", "title", "folder",
                           "arguments") == 0) {
            json_array_append(games, game);
        }
    }
    json_decref(stored);
    free(path);
    return games;
}

const char *recent_detail(const json_t *game) {
    const char *first = json_string_value(json_array_get(json_object_get(game, "arguments"), 0));
    return strcmp(first, "--") == 0 ? "" : first;
}

void recent_add(const char *title, json_t *arguments) {
    char *folder = get_current_dir_name();
    json_t *games =
        json_pack("[{sssssO}]", "title", title, "folder", folder, "arguments", arguments);
    json_t *earlier = recent_load();
    for (size_t i = 0; i < json_array_size(earlier) && json_array_size(games) < RECENT_GAMES; i++) {
        if (!json_equal(json_array_get(earlier, i), json_array_get(games, 0))) {
            json_array_append(games, json_array_get(earlier, i));
        }
    }
    char *text = json_dumps(games, JSON_INDENT(1));
    struct failure ignored;
    if (text && !json_equal(games, earlier)) {
        host_keep(HISTORY_FOLDER, file_name, text, &ignored);
    }
    free(text);
    json_decref(earlier);
    json_decref(games);
    free(folder);
}
