/* The pipe over the BIOS's rings. */
#include "lk_frame.h"
#include "lk_ngp.h"
#include "lk_pipe.h"

volatile struct lk_pipe lk_pipe;

static lk_u8 has_met_peer;
/* A full ring is known only by its refusal. The rest of that frame waits here, and goes first. */
static lk_u8 unsent[LK_LONGEST_FRAME];
static lk_u8 unsent_count;

/* Lowering RTS lets the peer detect us, while our receiver stays off until we detect it. */
void lk_pipe_open(void) {
    lk_pipe.seat = LK_NO_SEAT;
    has_met_peer = 0;
    unsent_count = 0;
    lk_com_init();
    lk_com_rts_on();
}

static lk_u8 is_connected(void) {
    if (!has_met_peer && lk_com_has_peer()) {
        has_met_peer = 1;
        lk_com_recv_start();
    }
    return has_met_peer;
}

static void send(const lk_u8 *bytes, lk_u8 count) {
    if (count) {
        unsent_count = lk_com_send_block(bytes, count);
        lk_copy(unsent, bytes + (count - unsent_count), unsent_count);
        lk_com_send_start();
    }
}

lk_u8 lk_pipe_write(const lk_u8 *bytes, lk_u8 count) {
    if (!is_connected() || unsent_count) {
        return 0;
    }
    send(bytes, count);
    return 1;
}

/* The BIOS's count of waiting bytes can lag, so this reads until the ring says that it is empty. */
lk_u8 lk_pipe_read(lk_u8 line, lk_u8 *bytes, lk_u8 room) {
    lk_u8 count = 0;
    (void)line;
    if (!is_connected()) {
        return 0;
    }
    send(unsent, unsent_count);
    while (count < room && lk_com_get_data(bytes + count) == LK_COM_BUF_OK) {
        count++;
    }
    return count;
}
