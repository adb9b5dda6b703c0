/* The host's connections to its guests, or a guest's to the host. A connection is known by its
 * keys, so it follows a peer whose address changes. Nothing that fails to open is ever answered. */
#ifndef NET_PEERS_H
#define NET_PEERS_H

#include "net/channel.h"
#include "net/network.h"
#include "net/stream.h"

enum { MOST_PEERS = 8, GREETINGS_REMEMBERED = 256 };

enum peer_stage {
    NO_PEER,
    CALLING, /* a guest's host, until it answers */
    GREETED, /* a host's guest, until it shows that it has the keys */
    CONNECTED
};

struct peer {
    enum peer_stage stage;
    struct address address;
    struct key guest_key;
    struct channel channel;
    struct stream stream;
    double heard_at;
    double sent_at;
    double ping;          /* seconds, there and back; 0 until it is known */
    uint32_t their_stamp; /* of their newest packet, which came at `heard_at`; or 0 */
};

struct peers {
    struct network *network;
    struct key code;
    struct peer list[MOST_PEERS]; /* a guest has only the first */
    uint8_t other_version;        /* not 0 if the host speaks another */
    uint64_t greetings[GREETINGS_REMEMBERED];
    size_t greeting_count;
    struct buffer datagram;
    struct buffer payload;
};

void peers_open(struct peers *peers, struct network *network, const struct key *code);
void peers_close(struct peers *peers);
void peer_forget(struct peer *peer);

static inline bool peers_is_host(const struct peers *peers) {
    return peers->network->host_address_count == 0;
}

static inline double peers_seconds(const struct peers *peers) {
    return peers->network->seconds(peers->network);
}

/* Takes what has come. A report is a payload that is sent once, and may be lost. */
typedef void report_handler(void *context, struct peer *from, struct wire *report);
void peers_receive(struct peers *peers, report_handler *handle, void *context);
void peers_report(struct peers *peers, struct peer *to, struct bytes report);

/* Sends the greetings, the streams' pieces and receipts, and the signs of life that are due. */
void peers_maintain(struct peers *peers);

#endif
