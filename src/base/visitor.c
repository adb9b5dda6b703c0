#include "base/visitor.h"

#include <string.h>

static bool is_in_range(const struct field *field, const void *data) {
    int32_t number = 0;
    if (field->least != field->most) {
        memcpy(&number, data, field->size);
    }
    return number >= field->least && number <= field->most;
}

bool lies_within(const void *pointer, size_t size, const struct bytes *regions, size_t count) {
    bool does = false;
    for (size_t i = 0; i < count; i++) {
        uintptr_t offset = (uintptr_t)pointer - (uintptr_t)regions[i].data;
        does |= offset < regions[i].size && size <= regions[i].size - offset;
    }
    return does;
}

void visit_fields(struct visitor *visitor, const char *name, void *object,
                  const struct field *fields, size_t count) {
    visitor->visit(visitor, name, object, 0);
    for (size_t i = 0; i < count; i++) {
        void *data = (char *)object + fields[i].offset;
        visitor->visit(visitor, fields[i].name, data, fields[i].size);
        visitor->refused |= visitor->loading && !is_in_range(&fields[i], data);
    }
}

void *visit_pointer(struct visitor *visitor, const char *name, const void *pointer,
                    const struct bytes *regions, size_t count) {
    struct {
        uint32_t region; /* from 1 */
        uint32_t offset;
    } place = {};
    for (size_t i = 0; i < count; i++) {
        uintptr_t offset = (uintptr_t)pointer - (uintptr_t)regions[i].data;
        if (offset < regions[i].size) {
            place.region = (uint32_t)i + 1;
            place.offset = (uint32_t)offset;
        }
    }
    VISIT(visitor, name, place);
    if (!visitor->loading) {
        return (void *)pointer;
    }
    if (place.region == 0) {
        return nullptr;
    }
    if (place.region > count || place.offset >= regions[place.region - 1].size) {
        visitor->refused = true;
        return (void *)pointer;
    }
    return (void *)(regions[place.region - 1].data + place.offset);
}
