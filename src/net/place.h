/* A place on the network as people write it: HOST:PORT, [IPV6]:PORT, or either half. */
#ifndef NET_PLACE_H
#define NET_PLACE_H

#include "base/failure.h"

#include <netdb.h>

/* The result goes to freeaddrinfo(), unless it is null. */
struct addrinfo *place_resolve(const char *place, const char *usual_port, struct addrinfo hints,
                               struct failure *failure);

#endif
