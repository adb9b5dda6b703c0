#include "files/rom_file.h"

#include "console/console.h"
#include "files/disk.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

/* Room for scans and a manual beside the ROM. */
constexpr size_t LARGEST_UNPACKED_ARCHIVE = 128 * MIB;
constexpr size_t ENOUGH_TO_RECOGNISE = KIB;

enum { MOST_MEMBERS = 10000, MOST_NAMES_LISTED = 8 };

struct search {
    const char *path;
    struct archive *archive;
    struct buffer *rom;
    struct buffer names;
    int roms_found;
};

static bool is_archive(struct bytes start) {
    return bytes_start_with(start, "PK\3\4") || bytes_start_with(start, "PK\5\6") ||
           bytes_start_with(start, "7z\xBC\xAF\x27\x1C");
}

static bool too_large(const char *path, struct failure *failure) {
    return BAD_INPUT(failure, "%s: larger than any ROM can be (32 MiB); check the file", path);
}

static bool cannot_unpack(const struct search *search, struct failure *failure) {
    const char *reason = archive_error_string(search->archive);
    return BAD_INPUT(failure, "%s: the archive cannot be read (%s); unpack it or copy it again",
                     search->path, reason ? reason : "it is damaged");
}

/* Reads on in the present member, to its end or until `content` has at least `size` bytes. */
static bool unpack(struct archive *archive, struct buffer *content, size_t size) {
    uint8_t block[16 * KIB];
    while (content->size < size) {
        la_ssize_t count = archive_read_data(archive, block, sizeof block);
        if (count <= 0) {
            return count == 0;
        }
        buffer_append(content, block, (size_t)count);
    }
    return true;
}

static void list_name(struct search *search, struct archive_entry *member) {
    const char *name = archive_entry_pathname(member);
    if (search->roms_found <= MOST_NAMES_LISTED) {
        char *item =
            search->roms_found == MOST_NAMES_LISTED
                ? format_text(", ...")
                : format_text("%s%.200s", search->roms_found ? ", " : "", name ? name : "?");
        buffer_append(&search->names, item, strlen(item));
        free(item);
    }
}

static bool examine_member(struct search *search, struct archive_entry *member,
                           struct failure *failure) {
    struct buffer content = {};
    bool readable = unpack(search->archive, &content, ENOUGH_TO_RECOGNISE);
    if (readable && console_for_rom(buffer_bytes(&content))) {
        list_name(search, member);
        if (search->roms_found++ == 0) {
            buffer_assign(search->rom, buffer_bytes(&content));
            readable = unpack(search->archive, search->rom, LARGEST_ROM + 1);
        }
    }
    buffer_free(&content);
    if (!readable) {
        return cannot_unpack(search, failure);
    }
    return search->rom->size <= LARGEST_ROM || too_large(search->path, failure);
}

static bool examine_members(struct search *search, struct failure *failure) {
    if (archive_read_open_filename(search->archive, search->path, 64 * KIB) != ARCHIVE_OK) {
        return cannot_unpack(search, failure);
    }
    uint64_t room = LARGEST_UNPACKED_ARCHIVE;
    for (int members = 0;; members++) {
        struct archive_entry *member = nullptr;
        int result = archive_read_next_header(search->archive, &member);
        if (result == ARCHIVE_EOF) {
            return true;
        }
        if (result < ARCHIVE_WARN) {
            return cannot_unpack(search, failure);
        }
        uint64_t size = (uint64_t)archive_entry_size(member);
        if (size > room || members == MOST_MEMBERS) {
            return BAD_INPUT(failure,
                             "%s: unpacks to more than 128 MiB or 10000 files, far larger than "
                             "a ROM; unpack the one you want",
                             search->path);
        }
        room -= size;
        if (archive_entry_filetype(member) == AE_IFREG &&
            !examine_member(search, member, failure)) {
            return false;
        }
    }
}

static struct archive *new_reader(void) {
    struct archive *archive = archive_read_new();
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    return archive;
}

static bool read_archive(const char *path, struct buffer *rom, struct failure *failure) {
    struct search search = {.path = path, .archive = new_reader(), .rom = rom};
    rom->size = 0;
    /* libarchive gives names in the locale's encoding. */
    locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    locale_t usual = uselocale(utf8);
    bool found = examine_members(&search, failure);
    uselocale(usual);
    if (utf8) {
        freelocale(utf8);
    }
    if (found && search.roms_found == 0) {
        found = BAD_INPUT(failure, "%s: holds no " CONSOLE_NAMES " ROM; check the archive", path);
    } else if (found && search.roms_found > 1) {
        found = BAD_INPUT(failure, "%s: holds %d ROMs (%.*s); unpack the one you want", path,
                          search.roms_found, (int)search.names.size, search.names.data);
    }
    archive_read_free(search.archive);
    buffer_free(&search.names);
    return found;
}

bool rom_file_read(const char *path, struct buffer *rom, struct failure *failure) {
    uint64_t size = 0;
    if (!disk_read(path, ENOUGH_TO_RECOGNISE, rom, &size, failure)) {
        return false;
    }
    if (size == 0) {
        return BAD_INPUT(failure, "%s: the file is empty; copy it again", path);
    }
    if (is_archive(buffer_bytes(rom))) {
        return read_archive(path, rom, failure);
    }
    return size > LARGEST_ROM ? too_large(path, failure)
                              : disk_read(path, LARGEST_ROM, rom, &size, failure);
}

static void browse_archive(const char *path, const struct browser *browser,
                           struct buffer *content) {
    struct archive *archive = new_reader();
    struct archive_entry *member = nullptr;
    int result = archive_read_open_filename(archive, path, 64 * KIB);
    for (int members = 0; result == ARCHIVE_OK && members < MOST_MEMBERS; members++) {
        result = archive_read_next_header(archive, &member);
        result = result == ARCHIVE_WARN ? ARCHIVE_OK : result;
        size_t size = result == ARCHIVE_OK ? (size_t)archive_entry_size(member) : 0;
        content->size = 0;
        if (browser->wants_size(browser->context, size) && unpack(archive, content, size)) {
            browser->take(browser->context, buffer_bytes(content));
        }
    }
    archive_read_free(archive);
}

void rom_file_browse(const char *path, const struct browser *browser) {
    struct buffer content = {};
    struct failure ignored;
    uint64_t size = 0;
    if (disk_read(path, ENOUGH_TO_RECOGNISE, &content, &size, &ignored) &&
        is_archive(buffer_bytes(&content))) {
        browse_archive(path, browser, &content);
    } else if (browser->wants_size(browser->context, size) &&
               disk_read(path, size, &content, &size, &ignored)) {
        browser->take(browser->context, buffer_bytes(&content));
    }
    buffer_free(&content);
}
