#include "net/tcp/tcp_cable.h"

#include <stdlib.h>

/* What a peer sent just before it left still reaches the console, if that takes it in time. */
enum { FRAMES_FOR_LAST_WORDS = 60 };

struct tcp_cable *tcp_cable_open(const struct console_type *console, const char *place,
                                 bool listens, struct failure *failure) {
    if (console == &game_boy_advance) {
        failure_set(failure, EXIT_BAD_INPUT,
                    "--wire-%s: no protocol carries an Advance's cable; use 'linkcable host'",
                    listens ? "listen" : "connect");
        return nullptr;
    }
    const struct tcp_protocol *protocol = console == &game_boy ? &bgb_protocol : &pocket_protocol;
    struct tcp_cable *self = allocate_zeroed(protocol->size);
    self->protocol = protocol;
    self->end = (struct outside_end){protocol->act, protocol->hear_write, .comes_first = !listens};
    if (!tcp_socket_open(&self->socket, place, protocol->usual_port, listens, failure)) {
        tcp_cable_close(self);
        return nullptr;
    }
    return self;
}

void tcp_cable_close(struct tcp_cable *self) {
    tcp_socket_close(&self->socket);
    free(self);
}

/* A game must see one peer go before the next comes. */
bool tcp_cable_seek_peer(struct tcp_cable *self) {
    if (!self->is_plugged && tcp_socket_seek_peer(&self->socket) && self->protocol->greet) {
        self->protocol->greet(self);
    }
    return self->socket.is_connected;
}

static void rest(struct tcp_cable *self) {
    if (self->protocol->between_frames) {
        self->protocol->between_frames(self, rig_cable(self->end.rig)->now);
    }
}

const char *tcp_cable_begin_frame(struct tcp_cable *self, struct rig_input *input) {
    bool was_plugged = self->is_plugged;
    self->frames_since_it_left = tcp_cable_seek_peer(self) ? 0 : self->frames_since_it_left + 1;
    self->is_plugged =
        self->socket.is_connected || (was_plugged && self->socket.received.size > 0 &&
                                      self->frames_since_it_left < FRAMES_FOR_LAST_WORDS);
    self->socket.received.size = self->is_plugged ? self->socket.received.size : 0;
    uint8_t our_end = (uint8_t)(1 << self->end.number);
    input->faults[FAULT_PLUG] &= (uint8_t)~our_end;
    input->faults[self->is_plugged ? FAULT_PLUG : FAULT_UNPLUG] |= our_end;
    self->end.wake_at = 0;
    rest(self);
    if (self->is_plugged == was_plugged) {
        return nullptr;
    }
    const char *farewell = self->complaint ? self->complaint : "the peer has left the cable";
    self->complaint = nullptr;
    return self->is_plugged ? "a peer is on the cable" : farewell;
}

void tcp_cable_end_frame(struct tcp_cable *self) {
    rest(self);
}
