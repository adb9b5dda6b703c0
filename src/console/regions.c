#include "console/regions.h"

#include "base/memory.h"

#include <assert.h>
#include <string.h>

void regions_add(struct regions *regions, void *data, size_t size) {
    assert(regions->count < COUNT_OF(regions->list));
    if (size > 0) {
        regions->list[regions->count].data = data;
        regions->list[regions->count].size = size;
        regions->count++;
        regions->total_size += size;
    }
}

void regions_add_all(struct regions *regions, const struct regions *others) {
    for (size_t i = 0; i < others->count; i++) {
        regions_add(regions, others->list[i].data, others->list[i].size);
    }
}

void regions_copy_out(const struct regions *regions, uint8_t *copy) {
    for (size_t i = 0; i < regions->count; i++) {
        memcpy(copy, regions->list[i].data, regions->list[i].size);
        copy += regions->list[i].size;
    }
}

void regions_copy_back(const struct regions *regions, const uint8_t *copy) {
    for (size_t i = 0; i < regions->count; i++) {
        memcpy(regions->list[i].data, copy, regions->list[i].size);
        copy += regions->list[i].size;
    }
}
