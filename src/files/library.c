#include "files/library.h"

#include "files/disk.h"
#include "files/rom_file.h"

#include <fts.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FILES = 1000000 };

void fingerprint_of(struct bytes content, char fingerprint[FINGERPRINT_SIZE]) {
    uint8_t hash[FINGERPRINT_SIZE / 2];
    (void)!sodium_init(); /* picks the fastest code */
    crypto_generichash(hash, sizeof hash, content.data, content.size, nullptr, 0);
    sodium_bin2hex(fingerprint, FINGERPRINT_SIZE, hash, sizeof hash);
}

void library_free(struct library *library) {
    for (size_t i = 0; i < library->count; i++) {
        buffer_free(&library->wanted[i].content);
        free(library->wanted[i].path);
    }
    buffer_free(&library->paths);
    *library = (struct library){};
}

struct wanted *library_want(struct library *library, const char *fingerprint, size_t size,
                            const char *title) {
    for (size_t i = 0; i < library->count; i++) {
        if (strcmp(library->wanted[i].fingerprint, fingerprint) == 0) {
            return &library->wanted[i];
        }
    }
    struct wanted *wanted = &library->wanted[library->count++];
    *wanted = (struct wanted){.size = size, .title = title};
    snprintf(wanted->fingerprint, sizeof wanted->fingerprint, "%s", fingerprint);
    return wanted;
}

static bool wants_size(void *context, size_t size) {
    const struct library *library = context;
    bool wants = false;
    for (size_t i = 0; i < library->count; i++) {
        wants |= library->wanted[i].size == size && library->wanted[i].content.size == 0;
    }
    return wants;
}

static void offer_from(struct library *library, struct bytes content, const char *path) {
    char fingerprint[FINGERPRINT_SIZE] = "";
    if (wants_size(library, content.size)) {
        fingerprint_of(content, fingerprint);
    }
    for (size_t i = 0; i < library->count && *fingerprint; i++) {
        struct wanted *wanted = &library->wanted[i];
        if (wanted->content.size == 0 && strcmp(wanted->fingerprint, fingerprint) == 0) {
            buffer_assign(&wanted->content, content);
            wanted->path = path ? format_text("%s", path) : nullptr;
        }
    }
}

void library_offer(struct library *library, struct bytes content) {
    offer_from(library, content, nullptr);
}

static const char *present_path(const struct library *library) {
    return (const char *)&library->paths.data[library->next_path];
}

static void take(void *context, struct bytes content) {
    offer_from(context, content, present_path(context));
}

static bool lacks_any(const struct library *library) {
    bool lacks = false;
    for (size_t i = 0; i < library->count; i++) {
        lacks |= library->wanted[i].content.size == 0;
    }
    return lacks;
}

static void add_folder(struct library *library, const char *path, bool with_subfolders) {
    FTS *tree = lacks_any(library) ? fts_open((char *[]){(char *)path, nullptr},
                                              FTS_LOGICAL | FTS_NOCHDIR, nullptr)
                                   : nullptr;
    FTSENT *entry = nullptr;
    while (tree && library->entries_seen++ < MOST_FILES && (entry = fts_read(tree))) {
        if (entry->fts_info == FTS_F) {
            buffer_append(&library->paths, entry->fts_path, strlen(entry->fts_path) + 1);
        } else if (entry->fts_level > FTS_ROOTLEVEL && !with_subfolders) {
            fts_set(tree, entry, FTS_SKIP);
        }
    }
    if (tree) {
        fts_close(tree);
    }
}

void library_add_beside(struct library *library, const char *file) {
    char *folder = path_beside(file, ".");
    add_folder(library, folder, false);
    free(folder);
}

void library_add_tree(struct library *library, const char *folder) {
    add_folder(library, folder, true);
}

bool library_search(struct library *library) {
    if (library->next_path == library->paths.size && !library->has_tried_likely_names) {
        library->has_tried_likely_names = true;
        library->next_path = 0;
    }
    if (library->next_path == library->paths.size || !lacks_any(library)) {
        return false;
    }
    const char *path = present_path(library);
    bool is_likely = false;
    for (size_t i = 0; i < library->count; i++) {
        is_likely |= strcasestr(path_name(path), library->wanted[i].title) != nullptr;
    }
    if (is_likely != library->has_tried_likely_names) {
        rom_file_browse(path, &(struct browser){wants_size, take, library});
    }
    library->next_path += strlen(path) + 1;
    return true;
}
