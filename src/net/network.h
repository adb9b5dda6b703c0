/* What online play needs of the world: datagrams that may be lost, doubled or late, and a clock. */
#ifndef NET_NETWORK_H
#define NET_NETWORK_H

#include "base/memory.h"

enum { LARGEST_DATAGRAM = 1200, MOST_HOST_ADDRESSES = 4 };

/* Only its network knows what is inside. */
struct address {
    uint8_t bytes[32];
};

struct network {
    void (*send)(struct network *network, const struct address *to, struct bytes datagram);
    /* Never waits. False if nothing has come. */
    bool (*receive)(struct network *network, struct address *from, struct buffer *datagram);
    double (*seconds)(struct network *network);
    /* For a guest, where the host may be. A host has none. */
    struct address host_addresses[MOST_HOST_ADDRESSES];
    size_t host_address_count;
};

#endif
