/* A rig's state as a snapshot, as a hash, and in a form that another process can load.
 *
 * The stored form is each visited field as its name, a zero byte, a 32-bit size and its bytes,
 * and then a 64-bit checksum of all that, seeded with the rig's identity. */
#include "linkcable/save.h"
#include "rig/parts.h"

#include <stdlib.h>
#include <string.h>

#define XXH_STATIC_LINKING_ONLY /* for a hash state on the stack */
#include <xxhash.h>

size_t rig_snapshot_size(const struct rig *rig) {
    return rig->state.total_size;
}

void rig_snapshot(const struct rig *rig, uint8_t *snapshot) {
    regions_copy_out(&rig->state, snapshot);
}

void rig_restore(struct rig *rig, const uint8_t *snapshot) {
    regions_copy_back(&rig->state, snapshot);
    for (int i = 0; i < rig->players && rig->type->rolled_back; i++) {
        rig->type->rolled_back(rig->seats[i].console);
    }
}

static void visit_cable(struct visitor *visitor, lc_cable *cable) {
    uint8_t bytes[LC_CABLE_SAVE_SIZE];
    uint32_t size = (uint32_t)lc_cable_save(cable, bytes, sizeof bytes);
    VISIT(visitor, "cable size", size);
    visitor->refused |= size > sizeof bytes;
    visitor->visit(visitor, "cable", bytes, visitor->refused ? 0 : size);
    if (visitor->loading && !visitor->refused) {
        uint8_t wiring = cable->wiring;
        uint8_t end_count = cable->end_count;
        visitor->refused = lc_cable_load(cable, bytes, size) != size || cable->wiring != wiring ||
                           cable->end_count != end_count;
    }
}

/* Between frames, a console is at most one long step beyond the cable, and has its interrupts. */
static bool times_agree(const struct rig *rig) {
    const struct timeline *timeline = &rig->timeline;
    const lc_cable *cable = &timeline->cable;
    bool agree =
        timeline->frame <= UINT32_MAX && cable->now == timeline->frame * rig->type->ticks_per_frame;
    for (int i = 0; i < rig->players; i++) {
        lc_port_kind kind = rig_is_on(rig, i) ? rig->seats[i].console->port.kind : LC_PORT_OFF;
        agree &= cable->ends[i].kind == kind && cable->ends[i].interrupt_at == LC_NEVER &&
                 timeline->power_on_at[i] >= cable->now &&
                 (kind == LC_PORT_OFF || (timeline->power_on_at[i] == LC_NEVER &&
                                          timeline->reached[i] - cable->now < UINT32_MAX));
    }
    return agree;
}

static void visit_rig(struct rig *rig, struct visitor *visitor) {
    VISIT(visitor, "frame", rig->timeline.frame);
    visit_cable(visitor, &rig->timeline.cable);
    for (int i = 0; i < rig->players; i++) {
        VISIT(visitor, "reached", rig->timeline.reached[i]);
        VISIT(visitor, "power_on_at", rig->timeline.power_on_at[i]);
        if (visitor->loading) {
            rig->seats[i].console->limit = rig->timeline.reached[i];
        }
        rig->type->visit(rig->seats[i].console, visitor);
    }
}

/* Uses the widest vectors that this CPU has. Only some builds of the library offer it. */
[[gnu::weak]] XXH_errorcode XXH3_64bits_update_dispatch(XXH3_state_t *state, const void *bytes,
                                                        size_t size);

/* Most fields are a few bytes, and are gathered first. How the bytes are split changes no hash. */
struct hasher {
    XXH3_state_t hash;
    struct visitor visitor;
    size_t gathered_size;
    uint8_t gathered[4 * KIB];
};

static void hash_bytes(struct hasher *hasher, const void *data, size_t size) {
    (XXH3_64bits_update_dispatch ? XXH3_64bits_update_dispatch : XXH3_64bits_update)(&hasher->hash,
                                                                                     data, size);
}

static void hash_gathered(struct hasher *hasher) {
    hash_bytes(hasher, hasher->gathered, hasher->gathered_size);
    hasher->gathered_size = 0;
}

/* The usual sizes need no call. */
static void copy_field(void *to, const void *from, size_t size) {
    if (size == sizeof(uint32_t)) {
        memcpy(to, from, sizeof(uint32_t));
    } else if (size == sizeof(uint8_t)) {
        memcpy(to, from, sizeof(uint8_t));
    } else {
        memcpy(to, from, size);
    }
}

static void hash_field(struct visitor *visitor, const char *, void *data, size_t size) {
    struct hasher *hasher = CONTAINER_OF(visitor, struct hasher, visitor);
    if (size > sizeof hasher->gathered - hasher->gathered_size) {
        hash_gathered(hasher);
        hash_bytes(hasher, data, size);
    } else if (size > 0) {
        hasher->gathered_size += size;
        copy_field(&hasher->gathered[hasher->gathered_size - size], data, size);
    }
}

uint64_t rig_hash(struct rig *rig) {
    struct hasher hasher = {.visitor.visit = hash_field};
    XXH3_64bits_reset(&hasher.hash);
    visit_rig(rig, &hasher.visitor);
    hash_gathered(&hasher);
    return XXH3_64bits_digest(&hasher.hash);
}

struct storer {
    struct visitor visitor;
    struct buffer *state;
};

static void store_field(struct visitor *visitor, const char *name, void *data, size_t size) {
    struct buffer *state = CONTAINER_OF(visitor, struct storer, visitor)->state;
    uint32_t stored_size = (uint32_t)size;
    buffer_append(state, name, strlen(name) + 1);
    buffer_append(state, &stored_size, sizeof stored_size);
    buffer_append(state, data, size);
}

void rig_store(struct rig *rig, struct buffer *state) {
    struct storer storer = {{.visit = store_field}, state};
    state->size = 0;
    visit_rig(rig, &storer.visitor);
    uint64_t checksum = XXH3_64bits_withSeed(state->data, state->size, rig->identity);
    buffer_append(state, &checksum, sizeof checksum);
}

struct loader {
    struct visitor visitor;
    struct bytes rest;
};

static const uint8_t *take(struct loader *loader, size_t size) {
    if (loader->visitor.refused || size > loader->rest.size) {
        loader->visitor.refused = true;
        return nullptr;
    }
    const uint8_t *taken = loader->rest.data;
    loader->rest = (struct bytes){taken + size, loader->rest.size - size};
    return taken;
}

static void expect(struct loader *loader, const void *expected, size_t size) {
    const uint8_t *found = take(loader, size);
    loader->visitor.refused = !found || memcmp(found, expected, size) != 0;
}

static void load_field(struct visitor *visitor, const char *name, void *data, size_t size) {
    struct loader *loader = CONTAINER_OF(visitor, struct loader, visitor);
    uint32_t stored_size = (uint32_t)size;
    expect(loader, name, strlen(name) + 1);
    expect(loader, &stored_size, sizeof stored_size);
    const uint8_t *stored = take(loader, size);
    if (stored && size > 0) {
        memcpy(data, stored, size);
    }
}

bool rig_load(struct rig *rig, struct bytes state) {
    uint64_t checksum = 0;
    if (state.size < sizeof checksum) {
        return false;
    }
    state.size -= sizeof checksum;
    memcpy(&checksum, state.data + state.size, sizeof checksum);
    if (checksum != XXH3_64bits_withSeed(state.data, state.size, rig->identity)) {
        return false;
    }
    uint8_t *before = allocate_zeroed(rig_snapshot_size(rig));
    rig_snapshot(rig, before);
    struct loader loader = {{.visit = load_field, .loading = true}, state};
    visit_rig(rig, &loader.visitor);
    bool loaded = !loader.visitor.refused && loader.rest.size == 0 && times_agree(rig);
    if (!loaded) {
        rig_restore(rig, before);
    }
    free(before);
    return loaded;
}
