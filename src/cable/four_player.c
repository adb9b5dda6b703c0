#include "ports.h"

enum phase { PING, STARTING, TRANSMISSION, RESTARTING, PHASES };

/* What comes in during each byte of a ping. */
enum ping_answer { SIZE, ACK_1, ACK_2, RATE, PING_BYTES };

enum {
    HALF_PERIOD_TICKS = 67,
    EDGES_PER_BYTE = 16,
    REQUESTS_NEEDED = 3,
    PLAYER_1 = 1 << 0,
    /* In microseconds. RATE's high nibble counts steps of the gap, and its low one of the period.
     */
    PING_GAP = 1420,
    SHORTEST_GAP = 887,
    GAP_STEP = 106,
    SHORTEST_PERIOD = 17000,
    PERIOD_STEP = 1000,
    SHORTEST_PAUSE = 360
};

static lc_time ticks_of(unsigned microseconds) {
    return (lc_time)microseconds * LC_GB_TICKS_PER_SECOND / 1000000;
}

static bool has_ping_timing(const lc_four_player *adapter) {
    return adapter->phase == PING || adapter->phase == STARTING;
}

static unsigned packet_bytes(const lc_four_player *adapter) {
    return has_ping_timing(adapter) ? PING_BYTES : LC_FOUR_PLAYER_SOCKETS * (unsigned)adapter->size;
}

static uint8_t byte_for(const lc_four_player *adapter, int socket) {
    switch (adapter->phase) {
    case PING:
        return (uint8_t)(adapter->bytes_done == 0 ? LC_FOUR_PLAYER_PING
                                                  : adapter->present_sockets << 4 | (socket + 1));
    case STARTING:
        return LC_FOUR_PLAYER_STARTING;
    case TRANSMISSION:
        return adapter->packet[adapter->bytes_done];
    default:
        return LC_FOUR_PLAYER_RESTART;
    }
}

static uint8_t sockets_that_sent(const lc_four_player *adapter, uint8_t byte) {
    unsigned sockets = 0;
    for (int socket = 0; socket < LC_FOUR_PLAYER_SOCKETS; socket++) {
        sockets |= (unsigned)(adapter->shifters[socket] == byte) << socket;
    }
    return (uint8_t)sockets;
}

static void count_requests(lc_four_player *adapter, uint8_t request) {
    for (int socket = 0; socket < LC_FOUR_PLAYER_SOCKETS; socket++) {
        uint8_t *count = &adapter->requests[socket];
        *count = adapter->shifters[socket] == request ? *count + 1 : 0;
        adapter->phase_ends |= *count == REQUESTS_NEEDED;
    }
}

/* A player that asks to start stays present, though it does not acknowledge. */
static void take_ping_answers(lc_four_player *adapter) {
    uint8_t acknowledging = sockets_that_sent(adapter, LC_FOUR_PLAYER_ACK);
    uint8_t answering = acknowledging | sockets_that_sent(adapter, LC_FOUR_PLAYER_START);
    uint8_t setting = adapter->acknowledging_sockets & PLAYER_1 ? adapter->shifters[0] : 0;
    switch (adapter->bytes_done) {
    case ACK_1:
        adapter->acknowledging_sockets = acknowledging;
        adapter->present_sockets &= answering;
        break;
    case ACK_2:
        adapter->acknowledging_sockets &= acknowledging;
        adapter->present_sockets &= answering;
        adapter->present_sockets |= adapter->acknowledging_sockets;
        break;
    case RATE:
        adapter->rate = setting ? setting : adapter->rate;
        break;
    default:
        adapter->size = setting && setting <= LC_FOUR_PLAYER_LARGEST_SIZE ? setting : adapter->size;
        break;
    }
    count_requests(adapter, LC_FOUR_PLAYER_START);
}

static void take_data(lc_four_player *adapter) {
    if (adapter->bytes_done >= 1 && adapter->bytes_done <= adapter->size) {
        for (int socket = 0; socket < LC_FOUR_PLAYER_SOCKETS; socket++) {
            int place = socket * adapter->size + adapter->bytes_done - 1;
            adapter->next_packet[place] = adapter->shifters[socket];
        }
    }
    count_requests(adapter, LC_FOUR_PLAYER_RESTART);
}

static void end_packet(lc_four_player *adapter) {
    lc_time period = ticks_of(SHORTEST_PERIOD + PERIOD_STEP * (adapter->rate & 0x0FU));
    lc_time earliest = adapter->due + ticks_of(SHORTEST_PAUSE);
    adapter->due =
        adapter->packet_start + period > earliest ? adapter->packet_start + period : earliest;
    adapter->packet_start = adapter->due;
    adapter->bytes_done = 0;
    for (unsigned i = 0; i < sizeof adapter->packet; i++) {
        adapter->packet[i] = adapter->next_packet[i];
    }
    if (adapter->phase_ends || adapter->phase == STARTING || adapter->phase == RESTARTING) {
        *adapter = (lc_four_player){
            .due = adapter->due,
            .packet_start = adapter->packet_start,
            .low_sockets = adapter->low_sockets,
            .phase = (uint8_t)((adapter->phase + 1) % PHASES),
            .rate = adapter->rate,
            .size = adapter->size,
        };
    }
}

static void end_byte(lc_four_player *adapter) {
    if (adapter->phase == PING) {
        take_ping_answers(adapter);
    } else if (adapter->phase == TRANSMISSION) {
        take_data(adapter);
    }
    adapter->edges_done = 0;
    adapter->due += ticks_of(
        has_ping_timing(adapter) ? PING_GAP : SHORTEST_GAP + GAP_STEP * (adapter->rate / 16U));
    if (++adapter->bytes_done >= packet_bytes(adapter)) {
        end_packet(adapter);
    }
}

static void put_out_bits(lc_four_player *adapter) {
    adapter->low_sockets = 0;
    for (int socket = 0; socket < LC_FOUR_PLAYER_SOCKETS; socket++) {
        if (adapter->edges_done == 0) {
            adapter->shifters[socket] = byte_for(adapter, socket);
        }
        adapter->low_sockets |= (uint8_t)(!(adapter->shifters[socket] >> 7) << socket);
    }
}

static void shift_in_bits(lc_four_player *adapter, unsigned high_sockets) {
    for (int socket = 0; socket < LC_FOUR_PLAYER_SOCKETS; socket++) {
        uint8_t *shifter = &adapter->shifters[socket];
        *shifter = (uint8_t)((unsigned)*shifter << 1 | ((high_sockets >> socket) & 1));
    }
}

static bool clock_is_low(const lc_four_player *adapter) {
    return adapter->edges_done & 1;
}

void lc_four_player_init(lc_four_player *adapter, lc_time now) {
    lc_time first_ping = now + ticks_of(SHORTEST_PERIOD);
    *adapter = (lc_four_player){.due = first_ping, .packet_start = first_ping, .size = 1};
}

void lc_four_player_tick(lc_four_player *adapter, unsigned high_sockets) {
    if (clock_is_low(adapter)) {
        shift_in_bits(adapter, high_sockets);
    } else {
        put_out_bits(adapter);
    }
    adapter->due += HALF_PERIOD_TICKS;
    if (++adapter->edges_done == EDGES_PER_BYTE) {
        end_byte(adapter);
    }
}

uint8_t lc_four_player_lines(const lc_four_player *adapter, int socket) {
    unsigned low =
        (clock_is_low(adapter) ? LC_SC : 0U) | ((adapter->low_sockets >> socket) & 1 ? LC_SI : 0U);
    return (uint8_t)(LC_ALL_LINES & ~low);
}

/* Exact within a byte, and early beyond it. */
lc_time lc_four_player_earliest_rise(const lc_four_player *adapter, unsigned rises) {
    unsigned edges = 2 * rises - clock_is_low(adapter);
    return lc_after(adapter->due, (lc_time)(edges - 1) * HALF_PERIOD_TICKS);
}

void lc_keep_four_player(lc_store *store, lc_four_player *adapter) {
    lc_keep_time(store, &adapter->due);
    LC_KEEP_UP_TO(store, adapter->packet_start, adapter->due);
    lc_keep_bytes(store, adapter->packet, sizeof adapter->packet);
    lc_keep_bytes(store, adapter->next_packet, sizeof adapter->next_packet);
    lc_keep_bytes(store, adapter->shifters, sizeof adapter->shifters);
    lc_keep_bytes(store, adapter->requests, sizeof adapter->requests);
    LC_KEEP(store, adapter->low_sockets);
    LC_KEEP(store, adapter->acknowledging_sockets);
    LC_KEEP(store, adapter->present_sockets);
    LC_KEEP_UP_TO(store, adapter->phase, PHASES - 1);
    LC_KEEP(store, adapter->rate);
    LC_KEEP_UP_TO(store, adapter->size, LC_FOUR_PLAYER_LARGEST_SIZE);
    LC_KEEP_UP_TO(store, adapter->bytes_done, sizeof adapter->packet - 1);
    LC_KEEP_UP_TO(store, adapter->edges_done, EDGES_PER_BYTE - 1);
    LC_KEEP(store, adapter->phase_ends);
}
