#include "files/prints.h"

#include "files/disk.h"
#include "files/png_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    WHITE = 255,
    SHADE_STEP = WHITE / 3,
    LONGEST_PAPER = 65536 * LC_PRINTER_WIDTH,
    IDLE_FRAMES = 30 * 60, /* far more than a game needs to send its next strip */
    FRAMES_BETWEEN_TRIES = 60
};

bool prints_open(struct prints *prints, const char *rom_path, const char *folder,
                 struct failure *failure) {
    char *game = path_without_extension(folder ? path_name(rom_path) : rom_path);
    prints->stem = format_text("%s%s%s-print-", folder ? folder : "", folder ? "/" : "", game);
    prints->number = 1;
    free(game);
    char *path = format_text("%sNNN.png", prints->stem);
    bool writable = disk_check_writable(path, failure) ||
                    BAD_INPUT(failure,
                              "%s: cannot be written; give --prints a folder that exists, "
                              "and that you can write to",
                              path);
    free(path);
    return writable;
}

void prints_close(struct prints *prints) {
    free(prints->stem);
    buffer_free(&prints->paper);
    buffer_free(&prints->written);
}

/* Making the file, empty, keeps its name from any other program. Goes to free(). */
static char *claim_path(struct prints *prints, struct failure *failure) {
    for (;; prints->number++) {
        char *path = format_text("%s%03u.png", prints->stem, prints->number);
        FILE *file = fopen(path, "wbxe");
        if (file) {
            fclose(file);
            return path;
        }
        int error = errno;
        if (error != EEXIST) {
            failure_set(failure, EXIT_JOB_FAILED,
                        "%s: cannot be written (%s); check the disk and the folder", path,
                        strerror(error));
            free(path);
            return nullptr;
        }
        free(path);
    }
}

static bool write_paper(struct prints *prints, struct failure *failure) {
    const struct picture picture = {prints->paper.data, LC_PRINTER_WIDTH,
                                    prints->paper.size / LC_PRINTER_WIDTH, PICTURE_GREY};
    char *path = claim_path(prints, failure);
    bool written = path && png_file_write(path, &picture, failure);
    if (written) {
        buffer_append(&prints->written, path, strlen(path) + 1);
    } else if (path) {
        remove(path);
    }
    free(path);
    return written;
}

bool prints_finish(struct prints *prints, struct failure *failure) {
    if (prints->has_picture && !write_paper(prints, failure)) {
        prints->frames_until_torn = FRAMES_BETWEEN_TRIES;
        return false;
    }
    prints->paper.size = 0;
    prints->has_picture = false;
    prints->frames_until_torn = 0;
    return true;
}

static void feed(struct prints *prints, unsigned feeds) {
    uint8_t blank[LC_PRINTER_WIDTH * LC_PRINTER_ROWS_PER_FEED];
    memset(blank, WHITE, sizeof blank);
    while (feeds--) {
        buffer_append(&prints->paper, blank, sizeof blank);
    }
}

static void burn(struct prints *prints, const lc_printer *printer) {
    for (unsigned y = 0; y < printer->print.rows; y++) {
        uint8_t row[LC_PRINTER_WIDTH];
        for (unsigned x = 0; x < LC_PRINTER_WIDTH; x++) {
            row[x] = (uint8_t)(WHITE - SHADE_STEP * lc_printer_shade(printer, x, y));
        }
        buffer_append(&prints->paper, row, sizeof row);
        prints->has_picture = true;
    }
}

/* Once a write has failed, the sheets that follow stay on the same paper. */
bool prints_add(struct prints *prints, const lc_printer *printer, struct failure *failure) {
    const lc_print *print = &printer->print;
    bool all_well = true;
    for (unsigned sheet = 0; sheet == 0 || sheet < print->sheets; sheet++) {
        feed(prints, print->feeds_before);
        if (print->sheets > 0) {
            burn(prints, printer);
        }
        feed(prints, print->feeds_after);
        if (print->feeds_after > 0 || prints->paper.size >= LONGEST_PAPER) {
            all_well = all_well && prints_finish(prints, failure);
        }
    }
    if (all_well) {
        prints->frames_until_torn = IDLE_FRAMES;
    }
    return all_well;
}

bool prints_collect(struct prints *prints, const struct rig *rig, struct failure *failure) {
    const lc_printer *printer = prints->stem ? rig_print(rig) : nullptr;
    if (printer) {
        return prints_add(prints, printer, failure);
    }
    bool is_time = prints->frames_until_torn > 0 && --prints->frames_until_torn == 0;
    return !is_time || prints_finish(prints, failure);
}

char *prints_take_notice(struct prints *prints) {
    if (prints->told == prints->written.size) {
        return nullptr;
    }
    const char *path = (const char *)prints->written.data + prints->told;
    prints->told += strlen(path) + 1;
    char *notice = format_text("printed %s", path);
    make_printable(notice);
    return notice;
}
