#include "base/memory.h"

#include "base/failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *or_exit(void *memory) {
    if (!memory) {
        fputs("linkcable: out of memory; close other programs and try again\n", stderr);
        exit(EXIT_JOB_FAILED);
    }
    return memory;
}

void *allocate_zeroed(size_t size) {
    return or_exit(calloc(1, size));
}

void *reallocate(void *memory, size_t size) {
    return or_exit(realloc(memory, size));
}

char *format_text(const char *format, ...) {
    char *text = nullptr;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return or_exit(length < 0 ? nullptr : text);
}

bool bytes_equal(struct bytes a, struct bytes b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}

bool bytes_start_with(struct bytes bytes, const char *text) {
    size_t size = strlen(text);
    return bytes.size >= size && memcmp(bytes.data, text, size) == 0;
}

bool bytes_take(struct bytes *rest, void *copy, size_t size) {
    if (size == 0 || size > rest->size) {
        return size == 0; /* the data may be null */
    }
    if (copy) {
        memcpy(copy, rest->data, size);
    }
    *rest = (struct bytes){rest->data + size, rest->size - size};
    return true;
}

void buffer_append(struct buffer *buffer, const void *data, size_t size) {
    if (size == 0) {
        return;
    }
    if (size > buffer->capacity - buffer->size) {
        buffer->capacity = buffer->size + (size > buffer->size ? size : buffer->size);
        buffer->data = reallocate(buffer->data, buffer->capacity);
    }
    memcpy(buffer->data + buffer->size, data, size);
    buffer->size += size;
}

void buffer_assign(struct buffer *buffer, struct bytes bytes) {
    buffer->size = 0;
    buffer_append(buffer, bytes.data, bytes.size);
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){};
}
