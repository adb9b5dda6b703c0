/* The kit's session and lockstep, as on an Advance, over a pipe that brings anything. A step is one
 * call by the game, or bytes on one line, as they are or as a frame with a right check. */
#include "fuzz/fuzz.h"
#include "lk_lockstep.h"
#include "lk_pipe.h"

enum kind { BYTES, FRAME, UPDATES, SEAT, FORCE_ROLE, RESTART, KINDS };

volatile struct lk_pipe lk_pipe;
static struct bytes arrivals[LK_LINES];
static lk_u8 last_hello[LK_HELLO_SIZE];
static bool uses_lockstep;

void lk_pipe_open(void) {
    lk_pipe.seat = LK_NO_SEAT;
    lk_pipe.chance = 0;
}

lk_u8 lk_pipe_write(const lk_u8 *bytes, lk_u8 count) {
    assert(count <= LK_LONGEST_FRAME && bytes[count - 1] == lk_frame_check(bytes, count));
    if (bytes[LK_FRAME_TYPE] == LK_HELLO) {
        memcpy(last_hello, &bytes[LK_FRAME_BODY], sizeof last_hello);
    }
    return 1;
}

lk_u8 lk_pipe_read(lk_u8 line, lk_u8 *bytes, lk_u8 room) {
    struct bytes taken = fuzz_bytes(&arrivals[line], room);
    lk_copy(bytes, taken.data, (lk_u8)taken.size);
    return (lk_u8)taken.size;
}

static void update(lk_u8 pad) {
    if (uses_lockstep) {
        lk_u8 status = lk_lockstep_update(pad, 0);
        assert((status != LK_START && status != LK_STEP) ||
               (lk_lockstep.player < lk_lockstep.players && lk_lockstep.players <= LK_MAX_PLAYERS));
        return;
    }
    lk_update(pad);
    for (const struct lk_packet *packet = nullptr; (packet = lk_receive());) {
        assert(packet->player < lk_session.players && lk_session.players <= LK_MAX_PLAYERS);
        lk_send(packet->payload);
    }
}

/* A driver brings nothing on the line of its own seat. */
static void hear(unsigned line, struct bytes bytes) {
    line = lk_pipe.seat == LK_NO_SEAT ? 0 : (lk_pipe.seat + 1 + line % (LK_LINES - 1)) % LK_LINES;
    arrivals[line] = bytes;
    update(0);
    arrivals[line] = (struct bytes){};
}

static void hear_frame(unsigned line, struct bytes bytes) {
    lk_u8 frame[LK_LONGEST_FRAME] = {LK_MAGIC};
    bytes = fuzz_bytes(&bytes, sizeof frame - 2);
    lk_u8 size = (lk_u8)(bytes.size < 2 ? LK_FRAME_OVERHEAD : bytes.size + 2);
    lk_copy(&frame[LK_FRAME_TYPE], bytes.data, (lk_u8)bytes.size);
    frame[size - 1] = lk_frame_check(frame, size);
    hear(line, (struct bytes){frame, size});
}

static void take_step(enum kind kind, unsigned number, struct bytes bytes) {
    if (kind == BYTES || kind == FRAME) {
        (kind == BYTES ? hear : hear_frame)(number, bytes);
    } else if (kind == SEAT) {
        lk_pipe.seat = number % LK_LINES;
    } else if (kind == FORCE_ROLE) {
        lk_force_role(number % 2);
    } else if (kind == RESTART && uses_lockstep) {
        lk_lockstep_restart();
    }
    for (unsigned i = 0; kind == UPDATES && i <= 4 * number; i++) {
        update((lk_u8)bytes.size);
    }
}

static void try_input(struct bytes input) {
    static const lk_u8 settings[LK_MAX_SETTINGS] = {1, 2, 3};
    lk_u8 choice = (lk_u8)fuzz_number(&input, 1);
    uses_lockstep = choice % 2;
    if (uses_lockstep) {
        lk_lockstep_open(settings, choice / 2 % (LK_MAX_SETTINGS + 1), 0);
    } else {
        lk_open(1 + choice / 2 % LK_MAX_PAYLOAD, 0);
    }
    for (struct fuzz_step step; fuzz_take_step(&input, &step);) {
        take_step(step.kind % KINDS, step.kind / KINDS, step.bytes);
    }
    lk_close();
}

/* Each seed makes the session ready, by echoing the token of its seat, and then sends data. */
static void add_seed(uint8_t choice, uint8_t seat) {
    struct buffer seed = {};
    buffer_append(&seed, &choice, 1);
    fuzz_put_step(&seed, (uint8_t)(SEAT + KINDS * seat), (struct bytes){});
    fuzz_put_step(&seed, UPDATES, (struct bytes){});
    try_input(buffer_bytes(&seed));
    const lk_u8 *ours = last_hello;
    lk_u8 hello[] = {LK_HELLO,
                     0,
                     LK_VERSION,
                     ours[LK_HELLO_PAYLOAD_SIZE],
                     0xFF,
                     0xE2,
                     0,
                     ours[LK_HELLO_TOKEN_HIGH],
                     ours[LK_HELLO_TOKEN_LOW]};
    fuzz_put_step(&seed, FRAME, BYTES_OF(hello));
    for (lk_u8 i = 0; i < 4; i++) {
        lk_u8 data[LK_LONGEST_FRAME] = {LK_DATA, i, i};
        fuzz_put_step(&seed, FRAME, (struct bytes){data, 2U + ours[LK_HELLO_PAYLOAD_SIZE]});
    }
    try_input(buffer_bytes(&seed));
    assert(lk_session.meetings == 1);
    fuzz_add_seed(buffer_bytes(&seed));
    buffer_free(&seed);
}

static void set_up(void) {
    add_seed(0, 0);
    add_seed(1, 0);
    add_seed(7, 2);
}

const struct fuzz_target fuzz_target = {set_up, try_input, .short_run = 20000};
