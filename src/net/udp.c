#include "net/udp.h"

#include "net/place.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_PORT "7845"

struct udp {
    struct network network;
    int socket;
    int family;
};

union socket_address {
    struct address opaque;
    struct sockaddr any;
    struct sockaddr_in6 six;
};

static struct udp *udp_of(struct network *network) {
    return CONTAINER_OF(network, struct udp, network);
}

/* A send that fails is one more lost datagram: the route may be back in a moment. */
static void udp_send(struct network *network, const struct address *to, struct bytes datagram) {
    union socket_address address = {*to};
    sendto(udp_of(network)->socket, datagram.data, datagram.size, 0, &address.any,
           sizeof address.six);
}

static bool udp_receive(struct network *network, struct address *from, struct buffer *datagram) {
    uint8_t room[LARGEST_DATAGRAM];
    union socket_address address = {};
    socklen_t length = sizeof address;
    ssize_t size = recvfrom(udp_of(network)->socket, room, sizeof room, 0, &address.any, &length);
    *from = address.opaque;
    buffer_assign(datagram, (struct bytes){room, size > 0 ? (size_t)size : 0});
    return size >= 0;
}

static bool udp_wait(struct network *network, double until) {
    double left = until - clock_seconds();
    struct timespec span = clock_timespec(left);
    return left > 0 &&
           ppoll(&(struct pollfd){udp_of(network)->socket, POLLIN, 0}, 1, &span, nullptr) > 0;
}

static const char *udp_route(struct network *, const struct address *) {
    return "direct";
}

static void udp_close(struct network *network) {
    close(udp_of(network)->socket);
    free(udp_of(network));
}

/* One IPv6 socket serves both versions, on a machine that has IPv6 at all. */
static struct udp *open_socket(struct failure *failure) {
    const int type = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    struct udp udp = {
        {udp_send, udp_receive, network_real_seconds, udp_wait, udp_route, .close = udp_close},
        socket(AF_INET6, type, 0),
        AF_INET6};
    if (udp.socket >= 0) {
        setsockopt(udp.socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){}, sizeof(int));
    } else {
        udp.socket = socket(udp.family = AF_INET, type, 0);
    }
    if (udp.socket < 0) {
        failure_set(failure, EXIT_JOB_FAILED, "cannot use the network (%s)", strerror(errno));
        return nullptr;
    }
    return memcpy(allocate_zeroed(sizeof udp), &udp, sizeof udp);
}

static struct network *finish_opening(struct udp *udp, struct addrinfo *found, bool is_open) {
    if (found) {
        freeaddrinfo(found);
    }
    if (udp && !is_open) {
        udp_close(&udp->network);
    }
    return is_open ? &udp->network : nullptr;
}

static struct addrinfo *resolve(const struct udp *udp, const char *place, int flags,
                                struct failure *failure) {
    struct addrinfo hints = {.ai_flags = flags | AI_V4MAPPED | AI_ALL,
                             .ai_family = udp->family,
                             .ai_socktype = SOCK_DGRAM};
    return place_resolve(place, DEFAULT_PORT, hints, failure);
}

struct network *udp_listen(const char *place, struct failure *failure) {
    struct udp *udp = open_socket(failure);
    place = place ? place : ":" DEFAULT_PORT;
    struct addrinfo *found = udp ? resolve(udp, place, AI_PASSIVE, failure) : nullptr;
    bool listens =
        found &&
        (bind(udp->socket, found->ai_addr, found->ai_addrlen) == 0 ||
         JOB_FAILED(failure, "%s: cannot listen there (%s); choose another place with --listen",
                    place, strerror(errno)));
    return finish_opening(udp, found, listens);
}

struct network *udp_reach(const char *place, struct failure *failure) {
    struct udp *udp = open_socket(failure);
    struct addrinfo *found = udp ? resolve(udp, place, 0, failure) : nullptr;
    for (const struct addrinfo *one = found;
         one && udp->network.host_address_count < MOST_HOST_ADDRESSES; one = one->ai_next) {
        memcpy(&udp->network.host_addresses[udp->network.host_address_count++], one->ai_addr,
               one->ai_addrlen);
    }
    return finish_opening(udp, found, found);
}

static void name_first_interface(char host[NI_MAXHOST]) {
    struct ifaddrs *interfaces = nullptr;
    getifaddrs(&interfaces);
    const struct ifaddrs *chosen = nullptr;
    for (const struct ifaddrs *one = interfaces; one; one = one->ifa_next) {
        bool is_usable =
            one->ifa_addr && one->ifa_addr->sa_family == AF_INET && (one->ifa_flags & IFF_RUNNING);
        chosen = is_usable && (!chosen || (chosen->ifa_flags & IFF_LOOPBACK)) ? one : chosen;
    }
    if (chosen) {
        getnameinfo(chosen->ifa_addr, sizeof(struct sockaddr_in), host, NI_MAXHOST, nullptr, 0,
                    NI_NUMERICHOST);
    }
    freeifaddrs(interfaces);
}

char *udp_describe(struct network *network) {
    static const char mapped[] = "::ffff:";
    union socket_address address = {};
    socklen_t length = sizeof address;
    char numeric[NI_MAXHOST + sizeof mapped] = "";
    char port[NI_MAXSERV] = "";
    getsockname(udp_of(network)->socket, &address.any, &length);
    getnameinfo(&address.any, length, numeric, NI_MAXHOST, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    char *host = numeric + (strncmp(numeric, mapped, strlen(mapped)) == 0 ? strlen(mapped) : 0);
    if (strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0) {
        name_first_interface(host);
    }
    return format_text(strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}
