/* A network over UDP, on IPv4 and IPv6 at once. */
#ifndef NET_UDP_H
#define NET_UDP_H

#include "base/failure.h"
#include "net/network.h"

/* With no place, a host listens everywhere. */
struct network *udp_listen(const char *place, struct failure *failure);
struct network *udp_reach(const char *place, struct failure *failure);

/* Where others on this machine's network can reach a listener. It goes to free(). */
char *udp_describe(struct network *network);

#endif
