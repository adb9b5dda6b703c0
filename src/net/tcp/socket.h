/* One TCP connection at a time, which is listened for or tried until it comes. Only
 * tcp_socket_wait() ever waits. */
#ifndef NET_TCP_SOCKET_H
#define NET_TCP_SOCKET_H

#include "base/failure.h"
#include "base/memory.h"

#include <netdb.h>

enum { TCP_BUFFER_SIZE = 4096 };

struct tcp_queue {
    uint8_t bytes[TCP_BUFFER_SIZE];
    size_t size;
};

struct tcp_socket {
    int listener;   /* or -1, if it is the one that connects */
    int descriptor; /* or -1 */
    bool is_connected;
    struct addrinfo *addresses;
    const struct addrinfo *next_address;
    double next_try;
    struct tcp_queue received; /* it outlasts the connection */
    struct tcp_queue unsent;
};

/* With no host in `place`, both mean this machine's loopback. Close it even after a failure. */
bool tcp_socket_open(struct tcp_socket *self, const char *place, const char *usual_port,
                     bool listens, struct failure *failure);
void tcp_socket_close(struct tcp_socket *self);
/* Where it listens. Goes to free(). */
char *tcp_socket_describe(const struct tcp_socket *self);

/* True if a connection has just been made. */
bool tcp_socket_seek_peer(struct tcp_socket *self);
void tcp_socket_hang_up(struct tcp_socket *self);

/* Sends what it can, and receives what there is or what comes before the deadline. False if nothing
 * came. */
bool tcp_socket_wait(struct tcp_socket *self, double deadline);
/* All or nothing. False if the peer has left too much unread. */
bool tcp_socket_send(struct tcp_socket *self, const void *bytes, size_t size);
void tcp_queue_drop(struct tcp_queue *queue, size_t size);

#endif
