/* Walks the named fields of a state. Each part has one function that lists its fields, and the
 * visitor decides whether they are hashed, stored or loaded, so the three cannot drift apart.
 *
 * Nothing visited holds a host or code address, or padding. */
#ifndef BASE_VISITOR_H
#define BASE_VISITOR_H

#include "base/memory.h"

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fields are visited as they lie");

struct visitor {
    void (*visit)(struct visitor *visitor, const char *name, void *data, size_t size);
    bool loading;
    bool refused; /* the state being loaded makes no sense, and the caller must undo it */
};

struct field {
    const char *name;
    size_t offset;
    size_t size;
    int32_t least; /* if these differ, a load refuses any number outside them */
    int32_t most;
};

/* For a number of up to 32 bits; those of fewer count as unsigned. */
#define FIELD_WITHIN(type, member, least, most)                                                    \
    {#member, offsetof(type, member), sizeof(((type *)0)->member), least, most}
#define FIELD_OF(type, member)                                                                     \
    FIELD_WITHIN(type, member, 0, _Generic(((type *)0)->member, bool: 1, default: 0))

#define VISIT(visitor, name, object) (visitor)->visit(visitor, name, &(object), sizeof(object))
#define VISIT_FIELDS(visitor, name, object, fields)                                                \
    visit_fields(visitor, name, object, fields, COUNT_OF(fields))

void visit_fields(struct visitor *visitor, const char *name, void *object,
                  const struct field *fields, size_t count);

/* Visits a pointer as a place in one of `regions`, and returns it. One that lies in none of them
 * comes back as null after a load. */
void *visit_pointer(struct visitor *visitor, const char *name, const void *pointer,
                    const struct bytes *regions, size_t count);

/* Whether `size` bytes from `pointer` all lie in one of `regions`. */
bool lies_within(const void *pointer, size_t size, const struct bytes *regions, size_t count);

#endif
