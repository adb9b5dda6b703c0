/* A list of places in memory that are copied out and back together. The copy may hold pointers,
 * so it only ever goes back where it came from. */
#ifndef CONSOLE_REGIONS_H
#define CONSOLE_REGIONS_H

#include <stddef.h>
#include <stdint.h>

struct regions {
    struct {
        void *data;
        size_t size;
    } list[32];
    size_t count;
    size_t total_size;
};

void regions_add(struct regions *regions, void *data, size_t size);
void regions_add_all(struct regions *regions, const struct regions *others);
void regions_copy_out(const struct regions *regions, uint8_t *copy);
void regions_copy_back(const struct regions *regions, const uint8_t *copy);

#endif
