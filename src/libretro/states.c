#include "libretro/states.h"

#include "files/state_file.h"

#include <string.h>

enum {
    ROOM_FOR_PORTS = 16 * KIB, /* which are in a state only while their consoles are on */
    USUAL_FLASH_CHANGES = 128 * KIB
};

struct header {
    uint32_t version;
    uint32_t size;
    uint32_t resets;
};

void states_free(struct states *self) {
    buffer_free(&self->stored);
    *self = (struct states){};
}

/* A Pocket's state holds the same pages of flash as its save, each with a short heading. */
static size_t room_for_flash(struct rig *rig, int player) {
    size_t changes = rig_battery(rig, player).file.size;
    size_t room = USUAL_FLASH_CHANGES;
    while (room + KIB < changes) {
        room *= 2;
    }
    return room + room / 4;
}

size_t states_size(struct states *self, struct rig *rig) {
    if (self->fixed_size == 0) {
        rig_store(rig, &self->stored);
        self->fixed_size = sizeof(struct header) + self->stored.size + ROOM_FOR_PORTS;
    }
    size_t room = self->fixed_size;
    for (int i = 0; rig_type(rig) == &neo_geo_pocket && i < rig_players(rig); i++) {
        room += room_for_flash(rig, i);
    }
    self->room = room > self->room ? room : self->room;
    return self->room;
}

bool states_store(struct states *self, struct rig *rig, uint8_t *block, size_t size) {
    rig_store(rig, &self->stored);
    struct header header = {STATE_VERSION, (uint32_t)self->stored.size, self->resets};
    size_t used = sizeof header + header.size;
    if (used > size) {
        return false;
    }
    memcpy(block, &header, sizeof header);
    memcpy(block + sizeof header, self->stored.data, header.size);
    memset(block + used, 0, size - used);
    return true;
}

bool states_load(struct states *self, struct rig *rig, struct bytes block) {
    struct header header;
    if (!bytes_take(&block, &header, sizeof header) || header.version > STATE_VERSION ||
        header.size > block.size || !rig_load(rig, (struct bytes){block.data, header.size})) {
        return false;
    }
    self->resets = header.resets;
    return true;
}
