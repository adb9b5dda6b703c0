#include "files/save_place.h"

#include "files/disk.h"

#include <dirent.h>
#include <md5.h>
#include <stdlib.h>
#include <string.h>

enum { HASH_DIGITS = MD5_DIGEST_STRING_LENGTH - 1, MOST_CANDIDATES = 8, LARGEST_BLANK = 128 * KIB };

struct search {
    const struct save_query *query;
    const struct console_type *type;
    char *name;
    char hash[MD5_DIGEST_STRING_LENGTH]; /* empty until it is needed */
    bool is_mednafens;
    bool is_retroarchs;
    char *candidates[MOST_CANDIDATES];
    size_t count;
};

/* Where the hash is in a name like mednafen's, or null. */
static const char *hash_in(const char *name) {
    const char *end = strrchr(name, '.');
    if (!end || end - name <= HASH_DIGITS) {
        return nullptr;
    }
    const char *hash = end - HASH_DIGITS;
    return hash[-1] == '.' && strspn(hash, "0123456789abcdef") == HASH_DIGITS ? hash : nullptr;
}

bool save_place_is_mednafens(const char *path) {
    return hash_in(path_name(path)) || path_has_extension(path, "eep") || strstr(path, "mednafen/");
}

static const char *rom_hash(struct search *search) {
    struct bytes rom = search->query->rom;
    return *search->hash ? search->hash : MD5Data(rom.data, rom.size, search->hash);
}

static bool is_this_games(struct search *search, const char *name) {
    if (!path_has_extension(name, search->type->save_extensions[0]) &&
        !path_has_extension(name, search->type->save_extensions[1]) &&
        !(search->type == &game_boy_advance && path_has_extension(name, "eep"))) {
        return false;
    }
    const char *hash = hash_in(name);
    size_t length = strlen(search->name);
    return (strrchr(name, '.') == name + length && strncmp(name, search->name, length) == 0) ||
           (hash && strncmp(hash, rom_hash(search), HASH_DIGITS) == 0);
}

static void add_candidate(struct search *search, const char *path) {
    for (size_t i = 0; i < search->count; i++) {
        if (disk_is_same_file(search->candidates[i], path)) {
            return;
        }
    }
    if (search->count < MOST_CANDIDATES) {
        search->candidates[search->count++] = format_text("%s", path);
    }
}

/* `folder` is empty, or ends with a slash. False if it cannot be listed. */
static bool look_in(struct search *search, const char *folder, struct buffer *paths) {
    struct dirent **entries = nullptr;
    int count = scandir(*folder ? folder : ".", &entries, nullptr, alphasort);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char *path = format_text("%s%s", folder, name);
        search->is_mednafens |= hash_in(name) != nullptr;
        search->is_retroarchs |= path_has_extension(name, "srm");
        if (is_this_games(search, name)) {
            add_candidate(search, path);
        }
        /* mednafen keeps its own backups in "b". */
        if (paths && name[0] != '.' && strcmp(name, "b") != 0 && entries[i]->d_type == DT_DIR) {
            buffer_append(paths, path, strlen(path));
            buffer_append(paths, "/", sizeof "/");
        }
        free(path);
        free(entries[i]);
    }
    free(entries);
    return count >= 0;
}

static bool look_in_and_below(struct search *search, const char *folder) {
    struct buffer below = {};
    bool listed = look_in(search, folder, search->query->folder ? &below : nullptr);
    for (size_t at = 0; at < below.size; at += strlen((char *)&below.data[at]) + 1) {
        look_in(search, (char *)&below.data[at], nullptr);
    }
    buffer_free(&below);
    return listed;
}

/* Emulators leave these behind for a chip that the game never used. */
static bool is_blank(const char *path) {
    struct buffer content = {};
    struct failure ignored;
    uint64_t size = 0;
    bool blank = disk_read(path, LARGEST_BLANK, &content, &size, &ignored) &&
                 size == content.size &&
                 (size == 0 || memcmp(content.data, content.data + 1, size - 1) == 0) &&
                 (content.data[0] == 0 || content.data[0] == UINT8_MAX);
    buffer_free(&content);
    return blank;
}

static char *choose(const struct search *search, struct failure *failure) {
    const char *in_use[MOST_CANDIDATES];
    size_t count = 0;
    for (size_t i = 0; i < search->count; i++) {
        if (search->count == 1 || !is_blank(search->candidates[i])) {
            in_use[count++] = search->candidates[i];
        }
    }
    if (count == 1) {
        return format_text("%s", in_use[0]);
    }
    failure_set(failure, EXIT_BAD_INPUT,
                "%s and %s could both be this game's save; move one away, or choose with --save",
                count ? in_use[0] : search->candidates[0],
                count ? in_use[1] : search->candidates[1]);
    return nullptr;
}

/* In another emulator's folder, a new save gets the name that it will look for. */
static char *new_save(struct search *search, const char *folder) {
    const char *const *extensions = search->type->save_extensions;
    bool is_foreign = search->query->folder;
    if (is_foreign && (search->is_mednafens || save_place_is_mednafens(folder))) {
        return format_text("%s%s.%s.%s", folder, search->name, rom_hash(search), extensions[0]);
    }
    bool is_srm = is_foreign && strcmp(extensions[1], "srm") == 0 &&
                  (search->is_retroarchs || strcasestr(folder, "retroarch/"));
    return format_text("%s%s.%s", folder, search->name, extensions[is_srm]);
}

static char *folder_for(const struct save_query *query) {
    if (!query->folder) {
        return path_beside(query->game_path, "");
    }
    return format_text("%s%s", query->folder, *path_name(query->folder) ? "/" : "");
}

char *save_place_find(const struct save_query *query, struct failure *failure) {
    struct search search = {query, console_for_rom(query->rom),
                            .name = path_without_extension(path_name(query->game_path))};
    char *folder = folder_for(query);
    char *path = nullptr;
    if (query->sharing_player > 0) {
        path = format_text("%s%s.sa%d", folder, search.name, query->sharing_player + 1);
    } else if (look_in_and_below(&search, folder) || !query->folder) {
        path = search.count > 0 ? choose(&search, failure) : new_save(&search, folder);
    } else {
        failure_set(failure, EXIT_BAD_INPUT, "%s: not a folder that can be read; check --save-dir",
                    query->folder);
    }
    for (size_t i = 0; i < search.count; i++) {
        free(search.candidates[i]);
    }
    free(search.name);
    free(folder);
    return path;
}
