#include "files/library.h"

#include "files/disk.h"
#include "files/rom_file.h"

#include <fts.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 200000 };

void fingerprint_of(struct bytes content, char fingerprint[FINGERPRINT_SIZE]) {
    uint8_t hash[FINGERPRINT_SIZE / 2];
    (void)!sodium_init(); /* picks the fastest code */
    crypto_generichash(hash, sizeof hash, content.data, content.size, NULL, 0);
    sodium_bin2hex(fingerprint, FINGERPRINT_SIZE, hash, sizeof hash);
}

void library_free(struct library *library) {
    for (size_t i = 0; i < library->count; i++) {
        buffer_free(&library->wanted[i].content);
    }
    buffer_free(&library->paths);
    *library = (struct library){0};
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

void library_offer(struct library *library, struct bytes content) {
    char fingerprint[FINGERPRINT_SIZE] = "";
    if (wants_size(library, content.size)) {
        fingerprint_of(content, fingerprint);
    }
    for (size_t i = 0; i < library->count && *fingerprint; i++) {
        if (strcmp(library->wanted[i].fingerprint, fingerprint) == 0) {
            buffer_assign(&library->wanted[i].content, content);
        }
    }
}

static void take(void *context, struct bytes content) {
    library_offer(context, content);
}

void library_add_folder(struct library *library, const char *path, bool with_subfolders) {
    FTS *tree = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, NULL);
    FTSENT *entry = NULL;
    for (int seen = 0; tree && seen < MOST_FILES && (entry = fts_read(tree)); seen++) {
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

bool library_search(struct library *library) {
    if (library->next_path == library->paths.size && !library->has_tried_likely_names) {
        library->has_tried_likely_names = true;
        library->next_path = 0;
    }
    if (library->next_path == library->paths.size) {
        return false;
    }
    const char *path = (const char *)&library->paths.data[library->next_path];
    library->next_path += strlen(path) + 1;
    bool lacks_any = false;
    bool is_likely = false;
    for (size_t i = 0; i < library->count; i++) {
        lacks_any |= library->wanted[i].content.size == 0;
        is_likely |= strcasestr(path_name(path), library->wanted[i].title) != NULL;
    }
    if (lacks_any && is_likely != library->has_tried_likely_names) {
        rom_file_browse(path, &(struct browser){wants_size, take, library});
    }
    return lacks_any;
}
