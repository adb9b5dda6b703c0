#include "store.h"

#include <string.h>

enum { VERSION = 1 };

static bool has_room(lc_store *store, size_t size) {
    store->has_failed |= size > store->size - store->used;
    return !store->has_failed;
}

static uint64_t value_of(const void *number, size_t size) {
    return size == 1   ? *(const uint8_t *)number
           : size == 2 ? *(const uint16_t *)number
           : size == 4 ? *(const uint32_t *)number
                       : *(const uint64_t *)number;
}

static void set_value(void *number, size_t size, uint64_t value) {
    if (size == 1) {
        *(uint8_t *)number = (uint8_t)value;
    } else if (size == 2) {
        *(uint16_t *)number = (uint16_t)value;
    } else if (size == 4) {
        *(uint32_t *)number = (uint32_t)value;
    } else {
        *(uint64_t *)number = value;
    }
}

void lc_keep(lc_store *store, void *number, size_t size, uint64_t most) {
    if (!has_room(store, size)) {
        return;
    }
    uint64_t value = store->in ? 0 : value_of(number, size);
    for (size_t i = 0; i < size; i++, store->used++) {
        if (store->in) {
            value |= (uint64_t)store->in[store->used] << 8 * i;
        } else {
            store->out[store->used] = (uint8_t)(value >> 8 * i);
        }
    }
    lc_require(store, value <= most);
    if (store->in && !store->has_failed) {
        set_value(number, size, value);
    }
}

void lc_keep_time(lc_store *store, lc_time *time) {
    lc_keep(store, time, sizeof *time, UINT64_MAX);
    lc_require(store, *time <= LC_LATEST_TIME || *time == LC_NEVER);
}

void lc_keep_bytes(lc_store *store, uint8_t *bytes, size_t count) {
    if (!has_room(store, count)) {
        return;
    }
    if (store->in) {
        memcpy(bytes, &store->in[store->used], count);
    } else if (store->out) {
        memcpy(&store->out[store->used], bytes, count);
    }
    store->used += count;
}

void lc_keep_port(lc_store *store, lc_port *port) {
    lc_keep_time(store, &port->due);
    LC_KEEP(store, port->sent);
    LC_KEEP(store, port->received);
    LC_KEEP_UP_TO(store, port->out, LC_ALL_LINES);
    LC_KEEP_UP_TO(store, port->in, LC_ALL_LINES);
    LC_KEEP(store, port->signals);
}

static lc_store begin(lc_store store, uint8_t letter) {
    uint8_t heading[] = {letter, VERSION};
    lc_keep_bytes(&store, heading, sizeof heading);
    lc_require(&store, heading[0] == letter && heading[1] == VERSION);
    return store;
}

/* Saving changes nothing, though it shares its code with loading. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SAVE_AND_LOAD(name, type, letter)                                                          \
    size_t lc_##name##_save(const type *name, void *bytes, size_t room) {                          \
        lc_store store = begin((lc_store){.out = bytes, .size = room}, letter);                    \
        lc_keep_##name(&store, (type *)name);                                                      \
        return store.has_failed ? 0 : store.used;                                                  \
    }                                                                                              \
    size_t lc_##name##_load(type *name, const void *bytes, size_t size) {                          \
        lc_store store = begin((lc_store){.in = bytes, .size = size}, letter);                     \
        type loaded;                                                                               \
        memset(&loaded, 0, sizeof loaded);                                                         \
        lc_keep_##name(&store, &loaded);                                                           \
        if (store.has_failed) {                                                                    \
            return 0;                                                                              \
        }                                                                                          \
        *name = loaded;                                                                            \
        return store.used;                                                                         \
    }

/* NOLINTEND(bugprone-macro-parentheses) */

SAVE_AND_LOAD(gb, lc_gb_port, 'G')
SAVE_AND_LOAD(gba, lc_gba_port, 'A')
SAVE_AND_LOAD(ngp, lc_ngp_port, 'N')
SAVE_AND_LOAD(four_player, lc_four_player, 'F')
SAVE_AND_LOAD(printer, lc_printer, 'P')
SAVE_AND_LOAD(cable, lc_cable, 'C')
