#include "files/save_file.h"

#include "files/backups.h"
#include "files/save_forms.h"
#include "files/save_place.h"

#include <pthread.h>
#include <stdlib.h>

/* Some games use save memory as scratch space, and never go quiet. */
enum { MOST_BUSY_LOOKS = 60 };

struct save_job {
    pthread_t thread;
    bool has_thread;
    const char *path;
    struct buffer to_back_up; /* emptied once that is done */
    struct buffer content;
    size_t memory_size;
    bool written;
    struct failure failure;
};

bool save_file_claim(struct save_file *save, const char *path, struct failure *failure) {
    save->path = disk_follow_links(path);
    if (!disk_check_writable(save->path, failure) || !disk_lock(&save->lock, save->path, failure)) {
        return false;
    }
    disk_remove_leftovers(save->path);
    return true;
}

bool save_file_read(struct save_file *save, struct failure *failure) {
    return !disk_exists(save->path) || save_read(save->path, &save->original, failure);
}

void save_file_close(struct save_file *save) {
    struct failure ignored;
    save_file_collect(save, true, &ignored);
    disk_unlock(&save->lock);
    free(save->path);
    buffer_free(&save->original);
    buffer_free(&save->stored);
    buffer_free(&save->seen);
    *save = (struct save_file){};
}

static struct bytes memory_of(struct battery battery) {
    return (struct bytes){battery.file.data, battery.memory_size};
}

static bool memory_has_changed(const struct save_file *save, struct battery battery) {
    return !bytes_equal(memory_of(battery),
                        (struct bytes){save->stored.data, save->stored_memory_size});
}

void save_file_loaded(struct save_file *save, struct battery battery) {
    buffer_assign(&save->stored, battery.file);
    save->stored_memory_size = battery.memory_size;
    save->busy_looks = 0;
}

static void *carry_out(void *argument) {
    struct save_job *job = argument;
    if (job->to_back_up.size == 0 ||
        backups_add(job->path, BEFORE_A_CHANGE, buffer_bytes(&job->to_back_up), &job->failure)) {
        buffer_free(&job->to_back_up);
        job->written = save_write(job->path, buffer_bytes(&job->content), &job->failure);
    }
    return nullptr;
}

/* Only the game's first write tells which chip it has, and mednafen has a name for each. */
static void name_new_file(struct save_file *save, struct battery battery) {
    if (battery.is_eeprom && save_place_is_mednafens(save->path) && !disk_exists(save->path)) {
        char *stem = path_without_extension(save->path);
        char *path = format_text("%s.eep", stem);
        bool is_free = !disk_exists(path);
        free(is_free ? save->path : path);
        save->path = is_free ? path : save->path;
        free(stem);
    }
}

static void start_write(struct save_file *save, struct battery battery, bool backs_up) {
    struct save_job *job = save->job = allocate_zeroed(sizeof *job);
    name_new_file(save, battery);
    job->path = save->path;
    job->memory_size = battery.memory_size;
    buffer_assign(&job->content, battery.file);
    if (backs_up) {
        job->to_back_up = save->original;
        save->original = (struct buffer){};
    }
    job->has_thread = pthread_create(&job->thread, nullptr, carry_out, job) == 0;
    if (!job->has_thread) {
        carry_out(job);
    }
}

bool save_file_collect(struct save_file *save, bool wait, struct failure *failure) {
    struct save_job *job = save->job;
    if (!job ||
        (job->has_thread && (wait ? pthread_join : pthread_tryjoin_np)(job->thread, nullptr))) {
        return true;
    }
    bool written = job->written;
    if (written) {
        save_file_loaded(save, (struct battery){.file = buffer_bytes(&job->content),
                                                .memory_size = job->memory_size});
    } else {
        *failure = job->failure;
    }
    if (job->to_back_up.size > 0) {
        save->original = job->to_back_up;
    }
    buffer_free(&job->content);
    free(job);
    save->job = nullptr;
    return written;
}

void save_file_look(struct save_file *save, struct battery battery) {
    if (save->job || !memory_has_changed(save, battery)) {
        return;
    }
    if (bytes_equal(memory_of(battery), buffer_bytes(&save->seen)) ||
        ++save->busy_looks >= MOST_BUSY_LOOKS) {
        start_write(save, battery, true);
    } else {
        buffer_assign(&save->seen, memory_of(battery));
    }
}

bool save_file_flush(struct save_file *save, struct battery battery, struct failure *failure) {
    struct failure tried_again;
    save_file_collect(save, true, &tried_again);
    if (!bytes_equal(battery.file, buffer_bytes(&save->stored))) {
        start_write(save, battery, memory_has_changed(save, battery));
    }
    return save_file_collect(save, true, failure);
}

/* A damaged save is backed up too, as far as it can be read. */
bool save_file_replace(struct save_file *save, struct battery battery, struct failure *failure) {
    struct failure damage;
    save_file_collect(save, true, &damage);
    if (!save_file_read(save, &damage) && save->original.size == 0) {
        *failure = damage;
        return false;
    }
    start_write(save, battery, true);
    return save_file_collect(save, true, failure);
}

/* Two players' saves may have one name, and earlier rescues may still be there. */
void save_file_rescue(const struct save_file *save, struct battery battery,
                      struct failure *failure) {
    char *start = format_text("%s/rescued-", home_folder());
    char *end = format_text("-%s", path_name(save->path));
    char *path = disk_unused_path(start, end);
    struct failure first = *failure;
    struct failure second;
    if (disk_replace(path, battery.file, &second)) {
        failure_set(failure, first.status, "%s; the new save is in %s", first.message, path);
    }
    free(path);
    free(end);
    free(start);
}
