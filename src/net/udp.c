#include "net/udp.h"

#include "base/clock.h"

#include <errno.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    union socket_address address = {0};
    socklen_t length = sizeof address;
    ssize_t size = recvfrom(udp_of(network)->socket, room, sizeof room, 0, &address.any, &length);
    *from = address.opaque;
    buffer_assign(datagram, (struct bytes){room, size > 0 ? (size_t)size : 0});
    return size >= 0;
}

static double udp_seconds(struct network *network) {
    (void)network;
    return clock_seconds();
}

/* One IPv6 socket serves both versions, on a machine that has IPv6 at all. */
static bool open_socket(struct udp *udp, struct failure *failure) {
    const int type = SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC;
    *udp = (struct udp){{.send = udp_send, .receive = udp_receive, .seconds = udp_seconds},
                        socket(AF_INET6, type, 0),
                        AF_INET6};
    if (udp->socket >= 0) {
        setsockopt(udp->socket, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int));
    } else {
        udp->socket = socket(udp->family = AF_INET, type, 0);
    }
    return udp->socket >= 0 || JOB_FAILED(failure, "cannot use the network (%s)", strerror(errno));
}

/* Cuts the text, and returns the host's part. */
static char *split_place(char *text, const char **port) {
    char *bracket = text[0] == '[' ? strchr(text, ']') : NULL;
    char *colon = strchr(bracket ? bracket : text, ':');
    *port = DEFAULT_PORT;
    if (colon && colon == strrchr(text, ':')) {
        *colon = '\0';
        *port = colon + 1;
    } else if (*text && strspn(text, "0123456789") == strlen(text)) {
        *port = text;
        return text + strlen(text);
    }
    if (bracket) {
        *bracket = '\0';
    }
    return text + (bracket != NULL);
}

static struct addrinfo *resolve(const struct udp *udp, const char *place, int flags,
                                struct failure *failure) {
    char *text = format_text("%s", place);
    const char *port = NULL;
    const char *host = split_place(text, &port);
    const struct addrinfo hints = {.ai_flags = flags | AI_V4MAPPED | AI_ALL | AI_NUMERICSERV,
                                   .ai_family = udp->family,
                                   .ai_socktype = SOCK_DGRAM};
    struct addrinfo *found = NULL;
    char *end = NULL;
    if (strtoul(port, &end, 10) > UINT16_MAX || *end || end == port) {
        failure_set(failure, EXIT_BAD_INPUT,
                    "%s: the port must be up to 65535; the form is HOST:PORT", place);
    } else {
        int error = getaddrinfo(*host ? host : NULL, port, &hints, &found);
        failure_set(failure, EXIT_JOB_FAILED, "%s: cannot be found (%s); check the address", place,
                    gai_strerror(error));
    }
    free(text);
    return found;
}

bool udp_listen(struct udp *udp, const char *place, struct failure *failure) {
    place = place ? place : ":" DEFAULT_PORT;
    struct addrinfo *found =
        open_socket(udp, failure) ? resolve(udp, place, AI_PASSIVE, failure) : NULL;
    if (!found) {
        return false;
    }
    bool listens =
        bind(udp->socket, found->ai_addr, found->ai_addrlen) == 0 ||
        JOB_FAILED(failure, "%s: cannot listen there (%s); choose another place with --listen",
                   place, strerror(errno));
    freeaddrinfo(found);
    return listens;
}

bool udp_reach(struct udp *udp, const char *place, struct failure *failure) {
    struct addrinfo *found = open_socket(udp, failure) ? resolve(udp, place, 0, failure) : NULL;
    struct network *network = &udp->network;
    for (const struct addrinfo *one = found;
         one && network->host_address_count < MOST_HOST_ADDRESSES; one = one->ai_next) {
        memcpy(&network->host_addresses[network->host_address_count++], one->ai_addr,
               one->ai_addrlen);
    }
    if (found) {
        freeaddrinfo(found);
    }
    return network->host_address_count > 0;
}

void udp_close(struct udp *udp) {
    if (udp->family && udp->socket >= 0) {
        close(udp->socket);
    }
}

static void name_first_interface(char host[NI_MAXHOST]) {
    struct ifaddrs *interfaces = NULL;
    getifaddrs(&interfaces);
    const struct ifaddrs *chosen = NULL;
    for (const struct ifaddrs *one = interfaces; one; one = one->ifa_next) {
        bool is_usable =
            one->ifa_addr && one->ifa_addr->sa_family == AF_INET && (one->ifa_flags & IFF_RUNNING);
        chosen = is_usable && (!chosen || (chosen->ifa_flags & IFF_LOOPBACK)) ? one : chosen;
    }
    if (chosen) {
        getnameinfo(chosen->ifa_addr, sizeof(struct sockaddr_in), host, NI_MAXHOST, NULL, 0,
                    NI_NUMERICHOST);
    }
    freeifaddrs(interfaces);
}

char *udp_describe(const struct udp *udp) {
    static const char mapped[] = "::ffff:";
    union socket_address address = {0};
    socklen_t length = sizeof address;
    char numeric[NI_MAXHOST + sizeof mapped] = "";
    char port[NI_MAXSERV] = "";
    getsockname(udp->socket, &address.any, &length);
    getnameinfo(&address.any, length, numeric, NI_MAXHOST, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    char *host = numeric + (strncmp(numeric, mapped, strlen(mapped)) == 0 ? strlen(mapped) : 0);
    if (strcmp(host, "::") == 0 || strcmp(host, "0.0.0.0") == 0) {
        name_first_interface(host);
    }
    return format_text(strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

bool udp_wait(struct udp *udp, double until) {
    double left = until - clock_seconds();
    struct timespec span = clock_timespec(left);
    return left > 0 && ppoll(&(struct pollfd){udp->socket, POLLIN, 0}, 1, &span, NULL) > 0;
}
