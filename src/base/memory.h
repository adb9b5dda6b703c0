/* Allocation that cannot fail, and runs of bytes. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>

constexpr size_t KIB = 1024;
constexpr size_t MIB = 1024 * KIB;
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

/* Bytes that someone else owns. */
struct bytes {
    const uint8_t *data;
    size_t size;
};

#define BYTES_OF(object) ((struct bytes){(const uint8_t *)&(object), sizeof(object)})

bool bytes_equal(struct bytes a, struct bytes b);
bool bytes_start_with(struct bytes bytes, const char *text);
/* Moves `rest` on by `size` bytes, if it has that many, and copies them unless `copy` is null. */
bool bytes_take(struct bytes *rest, void *copy, size_t size);

/* Bytes of our own, which can grow. Starts as {}. */
struct buffer {
    uint8_t *data;
    size_t size;
    size_t capacity;
};

/* These end the program if memory runs out. The results go to free(). */
[[gnu::returns_nonnull]] void *allocate_zeroed(size_t size);
[[gnu::returns_nonnull]] void *reallocate(void *memory, size_t size);
[[gnu::returns_nonnull, gnu::format(printf, 1, 2)]] char *format_text(const char *format, ...);

void buffer_append(struct buffer *buffer, const void *data, size_t size);
void buffer_assign(struct buffer *buffer, struct bytes bytes);
void buffer_free(struct buffer *buffer);

static inline struct bytes buffer_bytes(const struct buffer *buffer) {
    return (struct bytes){buffer->data, buffer->size};
}

#endif
