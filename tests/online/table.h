/* Whole online players in one process, on a seeded network with a clock of its own. The first is
 * the host. */
#ifndef TESTS_ONLINE_TABLE_H
#define TESTS_ONLINE_TABLE_H

#include "runner/online.h"
#include "support/session.h"

enum { MOST_PLAYERS = 6, MOST_IN_FLIGHT = 2048 };

/* Seconds, and chances in a hundred. */
struct weather {
    double one_way;
    double jitter;
    unsigned loss;
    unsigned doubles;
};

struct player {
    struct network network;
    struct table *table;
    struct session *session;
    struct online *online;
    uint8_t address;
    bool is_frozen; /* as if killed */
    double due;
    double clock_rate;
    double cut_off_until;
    struct rig_input input;
    uint64_t bytes_sent;
    uint64_t datagrams_received;
};

struct table {
    struct weather weather;
    uint64_t seed;
    double now;
    struct player players[MOST_PLAYERS];
    int count;
    struct flight {
        double arrives_at;
        uint8_t from;
        uint8_t to;
        struct buffer datagram;
    } flights[MOST_IN_FLIGHT];
    size_t in_flight;
    /* If set, it sees each datagram as it is sent. */
    void (*eavesdrop)(struct table *table, struct flight *flight);
};

struct table *table_open(struct weather weather, uint64_t seed);
/* Takes the arguments of `linkcable host` or `join`, less the invite. */
[[gnu::format(printf, 2, 3)]] struct player *table_add(struct table *table, const char *format,
                                                       ...);
void table_send(struct table *table, uint8_t from, uint8_t to, struct bytes datagram);

void table_run_for(struct table *table, double seconds);
/* Waits for everyone to be seated, or turned away, and starts. */
void table_start(struct table *table);
void table_run_to_the_end(struct table *table);

static inline const struct online_status *status_of(const struct player *player) {
    return online_status(player->online);
}

struct rig *rig_of(const struct player *player);
/* Writes the player's save. Returns the last state hash. */
uint64_t player_close(struct player *player);
void table_close(struct table *table);

#endif
