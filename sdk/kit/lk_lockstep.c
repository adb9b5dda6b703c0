/* A packet is:   kind and number | checksum | three inputs | CRC-16
 *
 * A console at step n knows its own inputs up to n + 2, and nobody can be further back than n - 3.
 * So it sends the newer three of those six, and while it waits, the older three by turns. That
 * replaces any lost step without a request or an acknowledgement.
 *
 * Before step 0, guests send JOIN and the host sends the terms, in chunks. The CRC of a step starts
 * from that of the terms, so a good step shows that its sender has the same. */
#include "lk_lockstep.h"

#define KIND_MASK 0xE0
#define NUMBER_MASK 0x1F /* a chunk's number, or the low bits of a step's */
#define JOIN 0x00
#define TERMS 0x20
#define NEWER_INPUTS 0x40
#define OLDER_INPUTS 0x60
#define DESYNCED 0x80

#define HEADER_AT 0
#define CHUNK_AT 1
#define CHECKSUM_AT 1
#define INPUTS_AT 2
#define CRC_AT (LK_LOCKSTEP_PAYLOAD - 2)
#define CHUNK_SIZE (CRC_AT - CHUNK_AT)

#define WINDOW (LK_DELAY + 1)
#define CHECKSUM_IS_KNOWN 0x80
#define SLOT(step) ((lk_u8)((lk_u8)(step) & (LK_STEPS_KEPT - 1)))
#define HISTORY(player, slot) (lk_lockstep.history[(lk_u8)((player) * LK_STEPS_KEPT + (slot))])
#define GATHERING_KEY 0xFFFFU
/* So many bad packets in a row are not noise: the cable now leads to another match. */
#define MOST_STRANGE_PACKETS 60

struct lk_lockstep lk_lockstep;

static lk_u8 packet[LK_LOCKSTEP_PAYLOAD]; /* the one being heard or spoken */
static lk_u8 crc_high;
static lk_u8 crc_low;

/* CRC-16/CCITT, a byte at a time and with no table. */
static void add_to_crc(lk_u8 count, const lk_u8 *bytes) {
    do {
        lk_u8 x = crc_high ^ *bytes++;
        x ^= (lk_u8)(x >> 4);
        crc_high = (lk_u8)((lk_u8)(x << 4) ^ (lk_u8)(x >> 3) ^ crc_low);
        crc_low = (lk_u8)((lk_u8)(x << 5) ^ x);
    } while (--count);
}

static lk_u16 key_of_terms(void) {
    crc_high = lk_lockstep.players;
    crc_low = 0;
    add_to_crc(lk_lockstep.terms_size, lk_lockstep.terms);
    return (lk_u16)(((lk_u16)crc_high << 8) | crc_low);
}

/* It also covers what is not sent: the sender, the terms and the whole of the step's number. */
static void compute_crc(lk_u8 player, lk_u16 step) {
    lk_u16 start = packet[HEADER_AT] < NEWER_INPUTS ? GATHERING_KEY : lk_lockstep.key ^ step;
    crc_low = (lk_u8)start;
    crc_high = (lk_u8)((lk_u8)(start >> 8) ^ (lk_u8)(player << 6));
    add_to_crc(CRC_AT, packet);
}

static lk_u8 chunk_count(void) {
    return (lk_u8)((lk_u8)(lk_lockstep.terms_size + CHUNK_SIZE - 1) / (lk_u8)CHUNK_SIZE);
}

static lk_u8 chunk_size(lk_u8 chunk) {
    lk_u8 left = (lk_u8)(lk_lockstep.terms_size - chunk * CHUNK_SIZE);
    return left < CHUNK_SIZE ? left : CHUNK_SIZE;
}

/* Nobody presses anything in the first three steps, so nothing is lost if terms change. */
static void adopt_terms(void) {
    lk_u8 step;
    lk_lockstep.key = key_of_terms();
    lk_clear(lk_lockstep.known, sizeof lk_lockstep.known);
    for (step = 0; step < WINDOW; step++) {
        HISTORY(lk_lockstep.player, step) = 0;
        lk_lockstep.known[step] = (lk_u8)(1 << lk_lockstep.player);
    }
}

void lk_lockstep_restart(void) {
    lk_lockstep.players = 0;
    lk_lockstep.has_started = 0;
    lk_lockstep.is_desynced = 0;
    lk_lockstep.has_read_pad = 1;
}

static void gather(void) {
    lk_lockstep.has_ended |= lk_lockstep.has_started;
    lk_lockstep_restart();
    lk_lockstep.player = lk_session.player;
    lk_lockstep.players = lk_session.players;
    lk_lockstep.everyone = (lk_u8)((1 << lk_session.players) - 1);
    lk_lockstep.step = 0;
    lk_lockstep.resend_is_due = 0;
    lk_lockstep.strange_packets = 0;
    lk_lockstep.known[0] = 0;
    lk_lockstep.missing_chunks = (lk_u8)((1 << chunk_count()) - 1);
    if (lk_lockstep.player == LK_HOST) {
        lk_u8 last = lk_lockstep.terms[0];
        lk_u8 number = (lk_u8)(lk_session.chance >> 8);
        lk_lockstep.terms[0] = number == last ? (lk_u8)(last + 1) : number;
        lk_copy(lk_lockstep.terms + 1, lk_lockstep.own_settings,
                (lk_u8)(lk_lockstep.terms_size - 1));
        lk_lockstep.missing_chunks = 0;
        adopt_terms();
    }
}

static void hear_terms(void) {
    lk_u8 chunk = packet[HEADER_AT] & NUMBER_MASK;
    if (chunk < chunk_count() && lk_lockstep.player != LK_HOST) {
        lk_u8 was_missing = lk_lockstep.missing_chunks;
        lk_copy(lk_lockstep.terms + (lk_u8)(chunk * CHUNK_SIZE), packet + CHUNK_AT,
                chunk_size(chunk));
        lk_lockstep.missing_chunks &= (lk_u8) ~(1 << chunk);
        if (!lk_lockstep.missing_chunks && (was_missing || lk_lockstep.key != key_of_terms())) {
            adopt_terms();
        }
    }
}

/* The first checksum for a step is kept, and all that follow are held to it. */
static void note_checksum(lk_u8 slot, lk_u8 checksum) {
    if (!(lk_lockstep.known[slot] & CHECKSUM_IS_KNOWN)) {
        lk_lockstep.known[slot] |= CHECKSUM_IS_KNOWN;
        lk_lockstep.checksums[slot] = checksum;
    } else if (lk_lockstep.checksums[slot] != checksum) {
        lk_lockstep.is_desynced = 1;
    }
}

static void hear_inputs(lk_u8 player, lk_u8 first_slot) {
    static lk_u8 slot;
    static lk_u8 at;
    static lk_u8 bit;
    bit = (lk_u8)(1 << player);
    slot = first_slot;
    for (at = INPUTS_AT; at != CRC_AT; at += LK_INPUT_SIZE) {
        if (!(lk_lockstep.known[slot] & bit)) {
            lk_lockstep.known[slot] |= bit;
#if LK_INPUT_SIZE == 1
            HISTORY(player, slot) = packet[at];
#else
            HISTORY(player, slot) = (lk_input)(packet[at] | ((lk_input)packet[at + 1] << 8));
#endif
        }
        slot = SLOT(slot + 1);
    }
}

static void hear(lk_u8 player) {
    lk_u8 kind = packet[HEADER_AT] & KIND_MASK;
    /* The sender is within three steps of us, so five bits tell which step it means. */
    lk_u8 lead = (lk_u8)(packet[HEADER_AT] - (lk_u8)lk_lockstep.step + WINDOW) & NUMBER_MASK;
    lk_u16 step = (lk_u16)(lk_lockstep.step + lead - WINDOW);
    compute_crc(player, step);
    if (packet[CRC_AT] != crc_high || packet[CRC_AT + 1] != crc_low) {
        if (lk_lockstep.has_started && ++lk_lockstep.strange_packets == MOST_STRANGE_PACKETS) {
            gather();
        }
        return;
    }
    lk_lockstep.strange_packets = 0;
    if (kind < NEWER_INPUTS) {
        /* Packets keep their order, so one who gathers after sending a step has restarted. */
        if (lk_lockstep.has_started || (lk_lockstep.known[0] & (1 << player))) {
            gather();
        }
        if (kind == TERMS) {
            hear_terms();
        }
    } else if (lk_lockstep.missing_chunks || lead > 2 * WINDOW) {
        return;
    } else if (kind == DESYNCED) {
        lk_lockstep.is_desynced = 1;
    } else {
        note_checksum(SLOT(step), packet[CHECKSUM_AT]);
        hear_inputs(player, kind == OLDER_INPUTS ? SLOT(step - WINDOW) : SLOT(step));
    }
}

static void put_inputs(lk_u8 slot) {
    lk_u8 *next = packet + INPUTS_AT;
    lk_u8 left = WINDOW;
    do {
        lk_input input = HISTORY(lk_lockstep.player, slot);
        *next++ = (lk_u8)input;
#if LK_INPUT_SIZE == 2
        *next++ = (lk_u8)(input >> 8);
#endif
        slot = SLOT(slot + 1);
    } while (--left);
}

static lk_u8 has_all_inputs(void) {
    return (lk_u8)(lk_lockstep.known[SLOT(lk_lockstep.step)] & ~CHECKSUM_IS_KNOWN) ==
           lk_lockstep.everyone;
}

static void speak(void) {
    lk_u8 step = (lk_u8)lk_lockstep.step;
    if (lk_lockstep.missing_chunks) {
        packet[HEADER_AT] = JOIN;
    } else if (!lk_lockstep.has_started && lk_lockstep.player == LK_HOST) {
        lk_u8 chunk = lk_lockstep.next_chunk;
        packet[HEADER_AT] = TERMS | chunk;
        lk_copy(packet + CHUNK_AT, lk_lockstep.terms + (lk_u8)(chunk * CHUNK_SIZE),
                chunk_size(chunk));
    } else {
        lk_u8 kind = lk_lockstep.resend_is_due ? OLDER_INPUTS : NEWER_INPUTS;
        packet[HEADER_AT] =
            (lk_u8)((lk_lockstep.is_desynced ? DESYNCED : kind) | (step & NUMBER_MASK));
        packet[CHECKSUM_AT] = lk_lockstep.has_started ? lk_lockstep.checksums[SLOT(step)] : 0;
        put_inputs(kind == OLDER_INPUTS ? SLOT(step - WINDOW) : SLOT(step));
    }
    compute_crc(lk_lockstep.player, lk_lockstep.step);
    packet[CRC_AT] = crc_high;
    packet[CRC_AT + 1] = crc_low;
    if (!lk_send(packet)) {
        return;
    }
    if (lk_lockstep.has_started) {
        lk_lockstep.resend_is_due ^= 1;
    } else if (++lk_lockstep.next_chunk == chunk_count()) {
        lk_lockstep.next_chunk = 0;
    }
}

static void read_pad(lk_input pad, lk_u8 checksum) {
    lk_u8 slot = SLOT((lk_u8)lk_lockstep.step + LK_DELAY);
    HISTORY(lk_lockstep.player, slot) = pad;
    lk_lockstep.known[slot] |= (lk_u8)(1 << lk_lockstep.player);
    lk_lockstep.has_read_pad = 1;
    note_checksum(SLOT(lk_lockstep.step), checksum);
}

static lk_u8 take_step(void) {
    lk_u8 slot = SLOT(lk_lockstep.step);
    lk_u8 player;
    for (player = 0; player < LK_MAX_PLAYERS; player++) {
        lk_lockstep.inputs[player] = player < lk_lockstep.players ? HISTORY(player, slot) : 0;
    }
    lk_lockstep.known[SLOT(slot + LK_STEPS_KEPT / 2)] = 0;
    lk_lockstep.step++;
    lk_lockstep.has_read_pad = 0;
    lk_lockstep.resend_is_due = 0;
    if (lk_lockstep.has_started) {
        return LK_STEP;
    }
    lk_lockstep.has_started = 1;
    return LK_START;
}

static lk_u8 is_short_handed(void) {
    return lk_lockstep.has_started && lk_session.players < lk_lockstep.players;
}

/* Why no step can be taken. */
static lk_u8 hindrance(void) {
    if (lk_lockstep.has_ended) {
        lk_lockstep.has_ended = 0;
        return LK_RESTARTED;
    }
    if (!lk_lockstep.has_started) {
        return lk_session.state == LK_MISMATCH ? LK_INCOMPATIBLE : LK_GATHERING;
    }
    if (lk_lockstep.is_desynced) {
        return LK_DESYNC;
    }
    if (is_short_handed() || (lk_session.state != LK_READY && lk_session.state != LK_SEARCHING)) {
        return LK_CABLE_LOST;
    }
    return LK_WAIT;
}

lk_u8 lk_lockstep_open(const void *settings, lk_u8 size, lk_u16 seed) {
    if (size > LK_MAX_SETTINGS || !lk_open(LK_LOCKSTEP_PAYLOAD, seed)) {
        return 0;
    }
    lk_clear(&lk_lockstep, sizeof lk_lockstep);
    lk_lockstep_restart();
    lk_lockstep.settings = lk_lockstep.terms + 1;
    lk_lockstep.own_settings = (const lk_u8 *)settings;
    lk_lockstep.terms_size = (lk_u8)(1 + size);
    return 1;
}

static lk_u8 is_with_its_party(void) {
    return lk_session.state == LK_READY && lk_session.players == lk_lockstep.players &&
           lk_session.player == lk_lockstep.player;
}

/* It speaks before it listens. On a Game Boy, listening takes a third of a frame, and that would
 * be added to the delay. */
lk_u8 lk_lockstep_update(lk_input pad, lk_u8 checksum) {
    const struct lk_packet *received;
    if (!lk_lockstep.has_read_pad) {
        read_pad(pad, checksum);
    }
    /* A Game Boy's cable has no room for both a step and a HELLO. */
    if (is_with_its_party() && !lk_session.burst) {
        speak();
    }
    if (lk_update((lk_u8)pad) != LK_READY) {
        return hindrance();
    }
    if (!is_with_its_party() && !is_short_handed()) {
        gather();
    }
    while ((received = lk_receive()) != 0) {
        lk_copy(packet, received->payload, LK_LOCKSTEP_PAYLOAD);
        hear(received->player);
    }
    if (lk_lockstep.has_ended || lk_lockstep.is_desynced || is_short_handed() ||
        !has_all_inputs()) {
        return hindrance();
    }
    return take_step();
}
