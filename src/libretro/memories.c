#include "libretro/memories.h"

#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_CHIP = 128 * KIB,
    FOOTER_ROOM = 256, /* memory is a multiple of this, and a footer is less */
    WORD = 4,          /* every size is a multiple, so a save's end is not taken for filler */
    MBC3_FOOTER = 48
};

static const char filler[] = "(nothing saved.)";

static void cover(struct memory *self, size_t from, size_t to) {
    for (size_t i = from; i < to; i++) {
        self->data[i] = (uint8_t)filler[i % (sizeof filler - 1)];
    }
}

static void open_memory(struct memory *self, size_t room) {
    *self = (struct memory){allocate_zeroed(room), room, room};
    cover(self, 0, room);
}

static void put(struct memory *self, const uint8_t *data, size_t size) {
    if (self->data && size <= self->room) {
        memcpy(self->data, data, size);
        cover(self, size, self->size);
        self->size = size;
    }
}

static struct bytes uncovered(struct memory *self, size_t least) {
    size_t size = self->room;
    while (size > least && memcmp(&self->data[size - WORD],
                                  &filler[(size - WORD) % (sizeof filler - 1)], WORD) == 0) {
        size -= WORD;
    }
    self->size = size;
    return (struct bytes){self->data, size};
}

void memories_open(struct memories *self, const struct console_type *type, struct battery blank,
                   bool has_clock_apart) {
    if (blank.file.size == 0) {
        return;
    }
    size_t largest = blank.memory_size > LARGEST_CHIP ? blank.memory_size : LARGEST_CHIP;
    open_memory(&self->save, type == &neo_geo_pocket ? LARGEST_SAVE : largest + FOOTER_ROOM);
    memcpy(self->save.data, blank.file.data, blank.memory_size);
    self->blank_size = blank.memory_size;
    if (has_clock_apart && type == &game_boy && blank.file.size > blank.memory_size) {
        open_memory(&self->clock, FOOTER_ROOM);
    }
}

void memories_close(struct memories *self) {
    free(self->save.data);
    free(self->clock.data);
    buffer_free(&self->file);
    *self = (struct memories){};
}

/* Gambatte's clock file is the time at which the clock read zero, and the mGBA core's the footer.
 */
struct bytes memories_take(struct memories *self) {
    static const uint8_t zero_registers[MBC3_FOOTER - sizeof(int64_t)];
    struct bytes clock = uncovered(&self->clock, 0);
    buffer_assign(&self->file, uncovered(&self->save, self->blank_size));
    bool has_footer = self->file.size % FOOTER_ROOM != self->blank_size % FOOTER_ROOM;
    if (!has_footer && clock.size == sizeof(int64_t)) {
        buffer_append(&self->file, zero_registers, sizeof zero_registers);
    }
    buffer_append(&self->file, clock.data, has_footer ? 0 : clock.size);
    return buffer_bytes(&self->file);
}

void memories_update(struct memories *self, struct battery battery) {
    size_t size = self->clock.data ? battery.memory_size : battery.file.size;
    if (battery.file.size > 0) {
        put(&self->save, battery.file.data, size);
        put(&self->clock, battery.file.data + size, battery.file.size - size);
    }
}
