#include "fuzz/pair.h"

#include "fuzz/fuzz.h"
#include "support/check.h"

#include <sodium.h>

const struct key pair_code = {{7}};

static uint64_t random_state;

static void fill_at_random(void *const bytes, const size_t size) {
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)random_below(&random_state, 256);
    }
}

static struct pair_end *end_of(struct network *network) {
    return CONTAINER_OF(network, struct pair_end, network);
}

void pair_deliver(struct pair *pair, enum side to, struct bytes datagram) {
    buffer_append(&pair->ends[to].arrivals, &datagram.size, sizeof datagram.size);
    buffer_append(&pair->ends[to].arrivals, datagram.data, datagram.size);
}

static void send_datagram(struct network *network, const struct address *, struct bytes datagram) {
    struct pair_end *self = end_of(network);
    assert(datagram.size <= LARGEST_DATAGRAM);
    self->sent_count++;
    buffer_assign(&self->last_sent, datagram);
    pair_deliver(self->pair, self == &self->pair->ends[HOST_SIDE] ? GUEST_SIDE : HOST_SIDE,
                 datagram);
}

static bool receive_datagram(struct network *network, struct address *from,
                             struct buffer *datagram) {
    struct pair_end *self = end_of(network);
    struct bytes rest = buffer_bytes(&self->arrivals);
    size_t size = 0;
    if (self->taken == rest.size) {
        self->taken = self->arrivals.size = 0;
        return false;
    }
    bytes_take(&rest, nullptr, self->taken);
    bytes_take(&rest, &size, sizeof size);
    self->taken += sizeof size + size;
    *from = (struct address){};
    buffer_free(datagram); /* so that it ends where the sanitizer watches */
    buffer_assign(datagram, fuzz_bytes(&rest, size));
    return true;
}

static double seconds(struct network *network) {
    return end_of(network)->pair->now;
}

static const char *route(struct network *, const struct address *) {
    return "paired";
}

void pair_open(struct pair *pair) {
    static randombytes_implementation repeatable = {.buf = fill_at_random};
    random_state = 0;
    randombytes_set_implementation(&repeatable);
    *pair = (struct pair){.now = 1};
    for (size_t side = 0; side < SIDES; side++) {
        pair->ends[side] =
            (struct pair_end){{send_datagram, receive_datagram, seconds, .route = route,
                               .host_address_count = side == GUEST_SIDE},
                              .pair = pair};
    }
}

void pair_close(struct pair *pair) {
    for (size_t side = 0; side < SIDES; side++) {
        buffer_free(&pair->ends[side].arrivals);
        buffer_free(&pair->ends[side].last_sent);
    }
}

void ignore_report(void *, struct peer *, struct wire *) {
}

void pair_connect(struct pair *pair, struct peers peers[SIDES]) {
    for (size_t side = 0; side < SIDES; side++) {
        peers_open(&peers[side], &pair->ends[side].network, &pair_code);
    }
    while (peers[HOST_SIDE].list[0].stage != CONNECTED) {
        pair->now += 0.125;
        for (size_t side = 0; side < SIDES; side++) {
            peers_receive(&peers[side], ignore_report, nullptr);
            peers_maintain(&peers[side]);
        }
    }
}
