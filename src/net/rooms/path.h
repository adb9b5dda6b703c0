/* One way between a guest and the host, which libnice finds by trying every pair of addresses. */
#ifndef NET_ROOMS_PATH_H
#define NET_ROOMS_PATH_H

#include "net/network.h"

#include <nice/agent.h>

struct path_setup {
    GMainContext *context;
    const char *server; /* in numbers */
    bool is_host;
    bool uses_upnp;
    GQueue *arrivals; /* of GBytes: a path's number, and then its datagram */
};

/* All zero while not in use. */
struct path {
    NiceAgent *agent;
    const struct path_setup *setup;
    uint64_t number;
    unsigned stream;
    bool has_gathered;
    char *theirs; /* the other side's description */
    bool is_trying;
    double began_at;
    double heard_at;
    double told_at;
};

void path_open(struct path *self, const struct path_setup *setup, uint64_t number);
void path_close(struct path *self);

/* Our description, or null while our addresses are not all known. It goes to g_free(). */
char *path_describe(struct path *self);
/* Starts trying once it has both descriptions. */
void path_try(struct path *self);

bool path_is_open(const struct path *self);
const char *path_kind(const struct path *self);
void path_send(const struct path *self, struct bytes datagram);

#endif
