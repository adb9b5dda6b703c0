#include "kit/hosted_pocket.h"

#include "lk_lockstep.h"
#include "lk_ngp.h"
#include "lk_pipe.h"

#include <string.h>

enum { RING_SIZE = 64, SC0MOD_AFTER_INIT = 0x49, BR0CR_19200 = 0x05 };

struct ring {
    uint8_t bytes[RING_SIZE];
    int count;
};

static struct pocket_wire wire;
static struct ring outgoing;
static struct ring incoming;
static bool is_sending;

static bool push(struct ring *ring, uint8_t byte) {
    if (ring->count == RING_SIZE) {
        return false;
    }
    ring->bytes[ring->count++] = byte;
    return true;
}

static uint8_t pop(struct ring *ring) {
    uint8_t byte = ring->bytes[0];
    memmove(ring->bytes, ring->bytes + 1, (size_t)--ring->count);
    return byte;
}

static void put(unsigned reg, uint8_t value) {
    wire.write(wire.context, reg, value);
}

static void on_sent(void) {
    is_sending = outgoing.count > 0;
    if (is_sending) {
        put(LC_NGP_SC0BUF, pop(&outgoing));
    }
}

void lk_com_rts_on(void) {
    put(LC_NGP_RTS_LATCH, incoming.count >= RING_SIZE - 1 ? LC_NGP_RTS_OFF : 0);
}

static void on_received(uint8_t byte) {
    push(&incoming, byte);
    lk_com_rts_on();
}

void lk_com_init(void) {
    outgoing.count = incoming.count = 0;
    is_sending = false;
    put(LC_NGP_SC0MOD, SC0MOD_AFTER_INIT);
    put(LC_NGP_BR0CR, BR0CR_19200);
    put(LC_NGP_TRUN, LC_NGP_TRUN_PRRUN);
}

void lk_com_recv_start(void) {
    put(LC_NGP_SC0MOD, SC0MOD_AFTER_INIT | LC_NGP_SC0MOD_RXE);
    lk_com_rts_on();
}

void lk_com_send_start(void) {
    if (!is_sending) {
        on_sent();
    }
}

lk_u8 lk_com_send_block(const lk_u8 *bytes, lk_u8 count) {
    while (count && push(&outgoing, *bytes++)) {
        count--;
    }
    return count;
}

lk_u8 lk_com_get_data(lk_u8 *byte) {
    if (incoming.count == 0) {
        return LK_COM_BUF_EMPTY;
    }
    *byte = pop(&incoming);
    lk_com_rts_on();
    return LK_COM_BUF_OK;
}

lk_u8 lk_com_has_peer(void) {
    return !(wire.read(wire.context, LC_NGP_DETECT) & LC_NGP_DETECT_NO_PEER);
}

static void power_on(const struct pocket_wire *new_wire) {
    wire = *new_wire;
    lk_session = (struct lk_session){};
    lk_lockstep = (struct lk_lockstep){};
    lk_pipe.chance = 0;
}

const struct hosted_pocket THIS_POCKET = {power_on, exercise, on_received, on_sent};
