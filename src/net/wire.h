/* Numbers in a datagram: seven bits to a byte, lowest first. */
#ifndef NET_WIRE_H
#define NET_WIRE_H

#include "base/memory.h"

void wire_put(struct buffer *packet, uint64_t number);
/* For a number that is near `base`, on either side. */
void wire_put_near(struct buffer *packet, uint32_t base, uint32_t number);

/* After a number that is missing or above `most`, every read gives 0. */
struct wire {
    struct bytes rest;
    bool is_broken;
};

uint64_t wire_get(struct wire *wire, uint64_t most);
uint32_t wire_get_near(struct wire *wire, uint32_t base);

#endif
