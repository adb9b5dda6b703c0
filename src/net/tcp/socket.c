#include "net/tcp/socket.h"

#include "base/clock.h"
#include "net/place.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

constexpr double SECONDS_BETWEEN_TRIES = 0.1;
constexpr double SECONDS_FOR_A_TRY = 3.0;

enum { SOCKET_FLAGS = SOCK_NONBLOCK | SOCK_CLOEXEC };

/* Others call it 127.0.0.1, so of a name's addresses that family goes first. */
static bool listen_at(struct tcp_socket *self, const char *place, struct failure *failure) {
    const struct addrinfo *chosen = self->addresses;
    for (const struct addrinfo *one = chosen; one; one = one->ai_next) {
        chosen = one->ai_family == AF_INET && chosen->ai_family != AF_INET ? one : chosen;
    }
    self->listener = socket(chosen->ai_family, SOCK_STREAM | SOCKET_FLAGS, 0);
    setsockopt(self->listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    return (self->listener >= 0 && bind(self->listener, chosen->ai_addr, chosen->ai_addrlen) == 0 &&
            listen(self->listener, 1) == 0) ||
           JOB_FAILED(failure, "%s: cannot listen there (%s); choose another place", place,
                      strerror(errno));
}

bool tcp_socket_open(struct tcp_socket *self, const char *place, const char *usual_port,
                     bool listens, struct failure *failure) {
    *self = (struct tcp_socket){.listener = -1, .descriptor = -1};
    self->addresses =
        place_resolve(place, usual_port, (struct addrinfo){.ai_socktype = SOCK_STREAM}, failure);
    return self->addresses && (!listens || listen_at(self, place, failure));
}

void tcp_socket_hang_up(struct tcp_socket *self) {
    if (self->descriptor >= 0) {
        /* Unread bytes would make the close a reset, and the peer could lose our last ones. */
        recv(self->descriptor, nullptr, INT32_MAX, MSG_TRUNC);
        close(self->descriptor);
    }
    self->descriptor = -1;
    self->is_connected = false;
    self->unsent.size = 0;
}

void tcp_socket_close(struct tcp_socket *self) {
    tcp_socket_hang_up(self);
    if (self->listener >= 0) {
        close(self->listener);
    }
    if (self->addresses) {
        freeaddrinfo(self->addresses);
    }
}

char *tcp_socket_describe(const struct tcp_socket *self) {
    struct sockaddr_storage address;
    socklen_t length = sizeof address;
    char host[NI_MAXHOST] = "";
    char port[NI_MAXSERV] = "";
    getsockname(self->listener, (struct sockaddr *)&address, &length);
    getnameinfo((struct sockaddr *)&address, length, host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    return format_text(strchr(host, ':') ? "[%s]:%s" : "%s:%s", host, port);
}

/* A repeated connect() tells how the first one is getting on. */
static bool try_to_connect(struct tcp_socket *self) {
    double now = clock_seconds();
    if (self->descriptor < 0 && now >= self->next_try) {
        const struct addrinfo *last = self->next_address;
        self->next_address = last && last->ai_next ? last->ai_next : self->addresses;
        self->descriptor = socket(self->next_address->ai_family, SOCK_STREAM | SOCKET_FLAGS, 0);
        self->next_try = now + SECONDS_FOR_A_TRY;
    } else if (self->descriptor < 0) {
        return false;
    }
    if (self->descriptor >= 0 && connect(self->descriptor, self->next_address->ai_addr,
                                         self->next_address->ai_addrlen) == 0) {
        return true;
    }
    if ((errno != EINPROGRESS && errno != EALREADY) || now > self->next_try) {
        tcp_socket_hang_up(self);
        self->next_try = self->next_address->ai_next ? now : now + SECONDS_BETWEEN_TRIES;
    }
    return false;
}

bool tcp_socket_seek_peer(struct tcp_socket *self) {
    if (self->is_connected) {
        return false;
    }
    if (self->listener >= 0) {
        self->descriptor = accept4(self->listener, nullptr, nullptr, SOCKET_FLAGS);
    }
    self->is_connected = self->listener >= 0 ? self->descriptor >= 0 : try_to_connect(self);
    if (self->is_connected) {
        setsockopt(self->descriptor, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        self->received.size = 0;
    }
    return self->is_connected;
}

void tcp_queue_drop(struct tcp_queue *queue, size_t size) {
    queue->size -= size;
    memmove(queue->bytes, queue->bytes + size, queue->size);
}

/* If the peer has gone, what it sent is still to be read, and that is where it shows. */
static void flush(struct tcp_socket *self) {
    if (self->is_connected && self->unsent.size > 0) {
        ssize_t sent = send(self->descriptor, self->unsent.bytes, self->unsent.size, MSG_NOSIGNAL);
        tcp_queue_drop(&self->unsent, sent >= 0         ? (size_t)sent
                                      : errno == EAGAIN ? 0
                                                        : self->unsent.size);
    }
}

bool tcp_socket_send(struct tcp_socket *self, const void *bytes, size_t size) {
    if (!self->is_connected || size > TCP_BUFFER_SIZE - self->unsent.size) {
        return false;
    }
    memcpy(self->unsent.bytes + self->unsent.size, bytes, size);
    self->unsent.size += size;
    flush(self);
    return true;
}

bool tcp_socket_wait(struct tcp_socket *self, double deadline) {
    struct tcp_queue *queue = &self->received;
    flush(self);
    if (!self->is_connected || queue->size == TCP_BUFFER_SIZE) {
        return false;
    }
    double seconds = deadline - clock_seconds();
    if (seconds > 0) {
        struct timespec patience = clock_timespec(seconds);
        ppoll(&(struct pollfd){self->descriptor, POLLIN, 0}, 1, &patience, nullptr);
    }
    ssize_t size =
        recv(self->descriptor, queue->bytes + queue->size, TCP_BUFFER_SIZE - queue->size, 0);
    if (size == 0 || (size < 0 && errno != EAGAIN)) {
        tcp_socket_hang_up(self);
    }
    queue->size += size > 0 ? (size_t)size : 0;
    return size > 0;
}
