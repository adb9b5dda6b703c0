/* A payload is a time stamp, the last stamp heard plus the time since, the stream's receipt, and
 * then its kind and the rest. */
#include "net/peers.h"

#include <string.h>

constexpr double SECONDS_BETWEEN_CALLS = 0.25;
constexpr double LONGEST_SILENCE = 0.1;
constexpr double ASSUMED_PING = 0.2;
constexpr double RESEND_MARGIN = 0.05;
constexpr double PING_SMOOTHING = 0.05;

enum kind { NOTHING_MORE, PIECE, REPORT };

enum {
    STAMPS = (1 << 14) - 1,       /* milliseconds, from 1 */
    MOST_DATAGRAMS_AT_ONCE = 512, /* so that a flood cannot stop the game */
    MOST_PIECES_AT_ONCE = 16
};

void peers_open(struct peers *peers, struct network *network, const struct key *code) {
    *peers = (struct peers){.network = network, .code = *code};
    if (!peers_is_host(peers)) {
        struct peer *host = &peers->list[0];
        channel_begin(&host->channel);
        host->stage = CALLING;
        host->heard_at = peers_seconds(peers);
        host->sent_at = host->heard_at - SECONDS_BETWEEN_CALLS;
    }
}

void peer_forget(struct peer *peer) {
    stream_free(&peer->stream);
    *peer = (struct peer){};
}

void peers_close(struct peers *peers) {
    for (size_t i = 0; i < MOST_PEERS; i++) {
        peer_forget(&peers->list[i]);
    }
    buffer_free(&peers->datagram);
    buffer_free(&peers->payload);
}

static uint32_t stamp_after(uint32_t stamp, double seconds) {
    return (uint32_t)((stamp + (uint64_t)(seconds * 1000) + STAMPS - 1) % STAMPS) + 1;
}

static void send_packet(struct peers *peers, struct peer *to, enum kind kind, struct bytes rest) {
    struct buffer packet = {};
    to->sent_at = peers_seconds(peers);
    wire_put(&packet, stamp_after(0, to->sent_at));
    wire_put(&packet,
             to->their_stamp ? stamp_after(to->their_stamp, to->sent_at - to->heard_at) : 0);
    stream_put_receipt(&to->stream, &packet);
    wire_put(&packet, kind);
    buffer_append(&packet, rest.data, rest.size);
    channel_seal(&to->channel, buffer_bytes(&packet), &packet);
    peers->network->send(peers->network, &to->address, buffer_bytes(&packet));
    buffer_free(&packet);
}

void peers_report(struct peers *peers, struct peer *to, struct bytes report) {
    send_packet(peers, to, REPORT, report);
}

static void greet(struct peers *peers, const struct greeting *greeting, const struct address *to) {
    struct buffer datagram = {};
    greeting_seal(&peers->code, greeting, &datagram);
    peers->network->send(peers->network, to, buffer_bytes(&datagram));
    buffer_free(&datagram);
}

static bool is_repeat(struct peers *peers, uint64_t mark) {
    for (size_t i = 0; i < GREETINGS_REMEMBERED; i++) {
        if (peers->greetings[i] == mark) {
            return true;
        }
    }
    peers->greetings[peers->greeting_count++ % GREETINGS_REMEMBERED] = mark;
    return false;
}

/* Its own place, or else that of whoever has been silent longest without ever connecting. */
static struct peer *place_for(struct peers *peers, const struct key *guest_key) {
    struct peer *place = nullptr;
    for (struct peer *peer = peers->list; peer < &peers->list[MOST_PEERS]; peer++) {
        if (peer->stage != NO_PEER && memcmp(&peer->guest_key, guest_key, KEY_SIZE) == 0) {
            return peer;
        }
        place =
            peer->stage != CONNECTED && (!place || peer->heard_at < place->heard_at) ? peer : place;
    }
    if (place) {
        peer_forget(place);
        channel_begin(&place->channel);
        place->guest_key = *guest_key;
        place->stage =
            channel_agree(&place->channel, &peers->code, guest_key, true) ? GREETED : NO_PEER;
    }
    return place;
}

static void hear_greeting(struct peers *peers, const struct greeting *greeting,
                          const struct address *from) {
    struct peer *peer =
        peers_is_host(peers) ? place_for(peers, &greeting->guest_key) : &peers->list[0];
    if (peer && peer->stage == GREETED) {
        peer->heard_at = peers_seconds(peers);
        greet(peers,
              &(struct greeting){true, PROTOCOL_VERSION, greeting->guest_key,
                                 peer->channel.public_key},
              from);
    } else if (peer && peer->stage == CALLING &&
               memcmp(&greeting->guest_key, &peer->channel.public_key, KEY_SIZE) == 0) {
        if (greeting->version != PROTOCOL_VERSION) {
            peers->other_version = greeting->version;
        } else if (channel_agree(&peer->channel, &peers->code, &greeting->host_key, false)) {
            peer->stage = CONNECTED;
            peer->address = *from;
            peer->heard_at = peers_seconds(peers);
        }
    }
}

static void note_newest(struct peers *peers, struct peer *peer, uint32_t stamp, uint32_t echo) {
    peer->heard_at = peers_seconds(peers);
    peer->their_stamp = stamp;
    uint32_t trip = (stamp_after(0, peer->heard_at) + STAMPS - echo) % STAMPS;
    if (echo && trip < STAMPS / 4) {
        double seconds = (trip + 0.5) / 1000;
        peer->ping += (peer->ping > 0 ? PING_SMOOTHING : 1) * (seconds - peer->ping);
    }
}

static bool hear_packet(struct peers *peers, struct peer *peer, const struct address *from,
                        report_handler *handle, void *context) {
    enum opened opened =
        peer->stage < GREETED
            ? NOT_OPENED
            : channel_open(&peer->channel, buffer_bytes(&peers->datagram), &peers->payload);
    if (opened == NOT_OPENED) {
        return false;
    }
    struct wire packet = {.rest = buffer_bytes(&peers->payload)};
    uint32_t stamp = (uint32_t)wire_get(&packet, STAMPS);
    uint32_t echo = (uint32_t)wire_get(&packet, STAMPS);
    if (opened == OPENED_NEWEST) {
        peer->stage = CONNECTED;
        peer->address = *from;
        note_newest(peers, peer, stamp, echo);
    }
    stream_get_receipt(&peer->stream, &packet);
    enum kind kind = (enum kind)wire_get(&packet, REPORT);
    if (kind == PIECE) {
        stream_get_piece(&peer->stream, &packet);
    } else if (kind == REPORT) {
        handle(context, peer, &packet);
    }
    return true;
}

void peers_receive(struct peers *peers, report_handler *handle, void *context) {
    struct address from;
    for (int i = 0; i < MOST_DATAGRAMS_AT_ONCE &&
                    peers->network->receive(peers->network, &from, &peers->datagram);
         i++) {
        size_t peer = 0;
        while (peer < MOST_PEERS &&
               !hear_packet(peers, &peers->list[peer], &from, handle, context)) {
            peer++;
        }
        struct greeting greeting;
        uint64_t mark = 0;
        if (peer == MOST_PEERS &&
            greeting_open(&peers->code, buffer_bytes(&peers->datagram), &greeting, &mark) &&
            greeting.is_from_host != peers_is_host(peers) && !is_repeat(peers, mark)) {
            hear_greeting(peers, &greeting, &from);
        }
    }
}

static void keep_up(struct peers *peers, struct peer *peer, double now) {
    double overdue = now - 1.5 * (peer->ping > 0 ? peer->ping : ASSUMED_PING) - RESEND_MARGIN;
    struct buffer piece = {};
    for (int i = 0;
         i < MOST_PIECES_AT_ONCE && stream_put_piece(&peer->stream, now, overdue, &piece); i++) {
        send_packet(peers, peer, PIECE, buffer_bytes(&piece));
        piece.size = 0;
    }
    buffer_free(&piece);
    if (peer->stream.owes_receipt || now - peer->sent_at > LONGEST_SILENCE) {
        send_packet(peers, peer, NOTHING_MORE, (struct bytes){});
    }
}

void peers_maintain(struct peers *peers) {
    double now = peers_seconds(peers);
    for (struct peer *peer = peers->list; peer < &peers->list[MOST_PEERS]; peer++) {
        if (peer->stage == CONNECTED) {
            keep_up(peers, peer, now);
        } else if (peer->stage == CALLING && now - peer->sent_at >= SECONDS_BETWEEN_CALLS) {
            peer->sent_at = now;
            for (size_t i = 0; i < peers->network->host_address_count; i++) {
                greet(peers,
                      &(struct greeting){.version = PROTOCOL_VERSION,
                                         .guest_key = peer->channel.public_key},
                      &peers->network->host_addresses[i]);
            }
        }
    }
}
