/* One console's cable on a socket, for talking to other programs. The far end is a port of ours,
 * which does on the wires what the peer's messages say. */
#ifndef NET_TCP_TCP_CABLE_H
#define NET_TCP_TCP_CABLE_H

#include "net/tcp/socket.h"
#include "rig/rig.h"

struct tcp_cable {
    struct outside_end end;
    const struct tcp_protocol *protocol;
    struct tcp_socket socket;
    bool is_plugged;
    unsigned frames_since_it_left;
    const char *complaint; /* why we hung up, until the user is told */
};

struct tcp_protocol {
    const char *usual_port;
    size_t size; /* of a struct that begins with the tcp_cable */
    void (*act)(struct outside_end *end, lc_time now, unsigned signals);
    void (*hear_write)(struct outside_end *end, lc_time now, unsigned reg, uint16_t value);
    /* These two are optional. */
    void (*greet)(struct tcp_cable *cable);
    void (*between_frames)(struct tcp_cable *cable, lc_time now);
};

extern const struct tcp_protocol bgb_protocol;
extern const struct tcp_protocol pocket_protocol;

struct tcp_cable *tcp_cable_open(const struct console_type *console, const char *place,
                                 bool listens, struct failure *failure);
void tcp_cable_close(struct tcp_cable *self);

/* True once there is a peer. */
bool tcp_cable_seek_peer(struct tcp_cable *self);

/* Before and after each frame. The first adds the plug's coming and going to the input, and returns
 * a line for the user when that happens, or null. */
const char *tcp_cable_begin_frame(struct tcp_cable *self, struct rig_input *input);
void tcp_cable_end_frame(struct tcp_cable *self);

#endif
