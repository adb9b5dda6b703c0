/* What online play needs of the world: datagrams that may be lost, doubled or late, and a clock. */
#ifndef NET_NETWORK_H
#define NET_NETWORK_H

#include "base/clock.h"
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
    /* True if something may have come before the clock reached `until`. */
    bool (*wait)(struct network *network, double until);
    /* A word or two on the way that datagrams take. */
    const char *(*route)(struct network *network, const struct address *to);
    void (*close)(struct network *network);

    /* For a guest, where the host may be. A host has none. */
    struct address host_addresses[MOST_HOST_ADDRESSES];
    size_t host_address_count;
    bool is_finding_path; /* so a guest's calls cannot get through yet */
    const char *trouble;  /* why they never will; or null */
};

static inline double network_real_seconds(struct network *) {
    return clock_seconds();
}

#endif
