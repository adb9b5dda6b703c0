/* A network over UDP, on IPv4 and IPv6 at once. A place is HOST:PORT, [IPV6]:PORT, or either half.
 */
#ifndef NET_UDP_H
#define NET_UDP_H

#include "base/failure.h"
#include "net/network.h"

#define DEFAULT_PORT "7845"

struct udp {
    struct network network;
    int socket;
    int family;
};

/* Close it even after a failure. With no place, a host listens everywhere. */
bool udp_listen(struct udp *udp, const char *place, struct failure *failure);
bool udp_reach(struct udp *udp, const char *place, struct failure *failure);
void udp_close(struct udp *udp);

/* Where others on this machine's network can reach a listener. It goes to free(). */
char *udp_describe(const struct udp *udp);

/* True if a datagram came before the network's clock reached `until`. */
bool udp_wait(struct udp *udp, double until);

#endif
