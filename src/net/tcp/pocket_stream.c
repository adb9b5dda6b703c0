/* The Neo Geo Pocket's cable as its bytes and nothing else. The stream has no rate and no format,
 * so our port copies the console's. */
#include "net/tcp/tcp_cable.h"

enum { LOOKS_PER_SECOND = 1000 };

static void act(struct outside_end *end, lc_time now, unsigned signals) {
    struct tcp_socket *socket = &CONTAINER_OF(end, struct tcp_cable, end)->socket;
    const lc_ngp_transmitter *ours = &rig_cable(end->rig)->ends[end->number].as.ngp.transmitter;
    if (signals & LC_RECEIVER_INTERRUPTED) {
        tcp_socket_send(socket, &(uint8_t){(uint8_t)outside_end_read(end, LC_NGP_SC0BUF)}, 1);
    }
    if (!signals) {
        tcp_socket_wait(socket, 0);
        end->wake_at = now + LC_NGP_TICKS_PER_SECOND / LOOKS_PER_SECOND;
    }
    /* A byte that waited in our port for the console's RTS could outlast its sender. */
    bool may_send = !(outside_end_read(end, LC_NGP_DETECT) & LC_NGP_DETECT_NO_PEER);
    if (socket->received.size > 0 && may_send && !ours->buffer_full && !ours->bits) {
        outside_end_write(end, LC_NGP_SC0BUF, socket->received.bytes[0]);
        tcp_queue_drop(&socket->received, 1);
    }
    uint16_t rts = socket->unsent.size > TCP_BUFFER_SIZE / 2 ? LC_NGP_RTS_OFF : 0;
    if (outside_end_read(end, LC_NGP_RTS_LATCH) != rts) {
        outside_end_write(end, LC_NGP_RTS_LATCH, rts);
    }
}

static void hear_write(struct outside_end *end, lc_time now, unsigned reg, uint16_t value) {
    if (reg == LC_NGP_SC0MOD) {
        outside_end_write(end, reg, value | LC_NGP_SC0MOD_RXE | LC_NGP_SC0MOD_CTSE);
    } else if (reg == LC_NGP_RTS_LATCH) {
        end->wake_at = now + 1;
    } else if (reg != LC_NGP_SC0BUF) {
        outside_end_write(end, reg, value);
    }
}

const struct tcp_protocol pocket_protocol = {"7788", sizeof(struct tcp_cable), act,
                                             .hear_write = hear_write};
