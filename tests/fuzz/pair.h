/* Two networks that lose nothing, joined to each other, with a clock that moves only when told. */
#ifndef TESTS_FUZZ_PAIR_H
#define TESTS_FUZZ_PAIR_H

#include "net/peers.h"

enum side { HOST_SIDE, GUEST_SIDE, SIDES };

struct pair {
    struct pair_end {
        struct network network;
        struct pair *pair;
        struct buffer arrivals; /* each after its size */
        size_t taken;
        struct buffer last_sent;
        unsigned sent_count;
    } ends[SIDES];
    double now;
};

extern const struct key pair_code;

/* Also restarts libsodium's random numbers, so that an input does the same every time. */
void pair_open(struct pair *pair);
void pair_close(struct pair *pair);
void pair_deliver(struct pair *pair, enum side to, struct bytes datagram);

/* Opens both sides' peers, and takes them through the greetings. */
void pair_connect(struct pair *pair, struct peers peers[SIDES]);
report_handler ignore_report;

#endif
