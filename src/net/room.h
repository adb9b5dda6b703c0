/* A network through home routers. Friends meet at a room server, and then talk directly or, where
 * their routers forbid that, through the server's relay.
 *
 * The room's name and the key for what is said there both come of the code, which the server never
 * sees. Once the peers have a path, they need the meeting place only to find a new one. */
#ifndef NET_ROOM_H
#define NET_ROOM_H

#include "net/channel.h"
#include "net/network.h"

struct room_setup {
    const char *server;
    const struct key *code;
    bool is_host;
    bool uses_upnp;
};

/* Waits a few seconds for the server. */
struct network *room_open(const struct room_setup *setup, struct failure *failure);

#endif
