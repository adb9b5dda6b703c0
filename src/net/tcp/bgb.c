/* The Game Boy's cable as BGB's link protocol, version 1.4.
 *
 * A master sends its byte with the time, and stands still until the answer comes. We clock a peer's
 * byte into our console a fixed LEAD after its time, and so keep its gaps. For that we never run
 * more than LEAD beyond the last time that the peer has told us, if it tells any. */
#include "base/clock.h"
#include "net/tcp/tcp_cable.h"

#include <string.h>

/* For all the waits of one frame. After that the peer counts as stalled, and we go on without it.
 */
constexpr double SECONDS_OF_PATIENCE = 1.0;
/* Running on before the first stamps came would add that much to every later delay. */
constexpr double SECONDS_OF_HOPE = 0.25;

enum command { VERSION = 1, MASTERS_BYTE = 104, ANSWER, NOT_ARMED_OR_TIME, STATUS = 108, GOODBYE };

enum {
    RUNNING = 0x01,
    DOUBLE_SPEED = 0x04,
    NOT_ARMED = 1,
    CLOCKING = LC_GB_SC_START | LC_GB_SC_INTERNAL_CLOCK,
    TICKS_PER_STAMP = 4,
    STAMP_MASK = INT32_MAX,
    LEAD = LC_GB_TICKS_PER_SECOND / 500,
    LONGEST_STEP = LC_GB_TICKS_PER_SECOND / 4, /* a peer's clock that moves more has jumped */
    SHORTEST_STALL = LC_GB_TICKS_PER_SECOND
};

struct packet {
    uint8_t command;
    uint8_t value;
    uint8_t control;
    uint8_t unused;
    uint32_t stamp;
};

struct bgb {
    struct tcp_cable cable;
    lc_time now;
    lc_time stamp_offset; /* keeps our stamps going forward when the rig goes back */
    double patience;

    struct conversation {
        bool has_version;
        bool has_stamp;
        bool is_paced;     /* the peer's clock has been seen to move */
        double hope_until; /* until then, we wait for it as if it had */
        bool is_stalled;
        bool has_spoken; /* since it stalled */
        lc_time stalled_at;
        uint32_t last_stamp;
        uint32_t last_told;
        lc_time limit; /* the peer's last time on our clock, and LEAD */
        enum { NO_TASK, BYTE_DUE, CLOCKING_BYTE } task;
        struct packet byte;
    } with;
    lc_time ask_at; /* just before the console's first clock edge; or LC_NEVER */
    bool is_asking;
    uint8_t answer;
};

static struct bgb *bgb_of(struct outside_end *end) {
    return CONTAINER_OF(end, struct bgb, cable.end);
}

static const lc_end *console_of(const struct bgb *self) {
    return &rig_cable(self->cable.end.rig)->ends[0];
}

static bool reaches_console(const struct bgb *self) {
    return console_of(self)->kind == LC_PORT_GB &&
           (rig_cable(self->cable.end.rig)->plugged_pins & LC_SC);
}

static void hang_up(struct bgb *self, const char *complaint) {
    self->cable.complaint = complaint;
    self->cable.socket.received.size = 0;
    tcp_socket_hang_up(&self->cable.socket);
}

static void put(struct bgb *self, struct packet packet) {
    if (!tcp_socket_send(&self->cable.socket, &packet, sizeof packet) &&
        self->cable.socket.is_connected) {
        hang_up(self, "the peer reads nothing, so it is off the cable");
    }
}

static uint32_t our_stamp(const struct bgb *self) {
    return (uint32_t)((self->now + self->stamp_offset) / TICKS_PER_STAMP) & STAMP_MASK;
}

static void tell_time(struct bgb *self) {
    if (self->with.has_version && !self->with.is_stalled &&
        self->with.last_told != our_stamp(self)) {
        self->with.last_told = our_stamp(self);
        put(self, (struct packet){NOT_ARMED_OR_TIME, .stamp = our_stamp(self)});
    }
}

static void turn_down(struct bgb *self) {
    put(self, (struct packet){NOT_ARMED_OR_TIME, .value = NOT_ARMED});
    self->with.task = NO_TASK;
}

/* A clock that lags or jumps says nothing of gaps, so then a byte gets a generous one. */
static void take_stamp(struct bgb *self, uint32_t stamp, bool is_for_byte) {
    struct conversation *with = &self->with;
    lc_time step = (lc_time)((stamp - with->last_stamp) & STAMP_MASK) * TICKS_PER_STAMP;
    bool is_sound = with->has_stamp && step <= LONGEST_STEP;
    with->limit += is_sound ? step : 0;
    if (!is_sound || (is_for_byte && with->limit < self->now)) {
        with->limit = self->now + LEAD;
    } else if (with->limit < self->now) {
        with->limit = self->now;
    }
    with->is_paced = is_sound && (with->is_paced || (step > 0 && !is_for_byte));
    with->has_stamp = true;
    with->last_stamp = stamp;
}

static void take_packet(struct bgb *self, struct packet packet) {
    bool is_refusal = packet.command == NOT_ARMED_OR_TIME && packet.value == NOT_ARMED;
    self->with.has_spoken = true;
    if (!self->with.has_version) {
        self->with.has_version =
            packet.command == VERSION && packet.value == 1 && packet.control == 4;
        if (self->with.has_version) {
            put(self, (struct packet){STATUS, .value = RUNNING});
        } else {
            hang_up(self, "the peer does not speak BGB's protocol 1.4, so it is off the cable");
        }
    } else if (packet.command == MASTERS_BYTE) {
        take_stamp(self, packet.stamp, true);
        self->with.byte = packet;
        self->with.task = BYTE_DUE;
    } else if (packet.command == ANSWER || is_refusal) {
        self->answer = !self->is_asking ? self->answer : is_refusal ? UINT8_MAX : packet.value;
        self->is_asking = false;
    } else if (packet.command == NOT_ARMED_OR_TIME) {
        take_stamp(self, packet.stamp, false);
    } else if (packet.command == GOODBYE) {
        hang_up(self, nullptr);
    }
}

/* Whatever follows a master's byte waits its turn. Two masters turn each other down. */
static void take_packets(struct bgb *self) {
    struct tcp_queue *queue = &self->cable.socket.received;
    for (struct packet packet;;) {
        if (self->is_asking && self->with.task != NO_TASK) {
            turn_down(self);
        }
        if (self->with.task != NO_TASK || queue->size < sizeof packet) {
            return;
        }
        memcpy(&packet, queue->bytes, sizeof packet);
        tcp_queue_drop(queue, sizeof packet);
        take_packet(self, packet);
    }
}

static bool is_paced(const struct bgb *self) {
    return self->with.is_paced || clock_seconds() < self->with.hope_until;
}

static bool must_wait(const struct bgb *self) {
    const struct conversation *with = &self->with;
    bool is_too_far = is_paced(self) && with->task == NO_TASK && self->now >= with->limit;
    return self->cable.socket.is_connected && !with->is_stalled && (self->is_asking || is_too_far);
}

static void listen_to_peer(struct bgb *self) {
    tcp_socket_wait(&self->cable.socket, 0);
    take_packets(self);
    while (must_wait(self)) {
        double start = clock_seconds();
        tell_time(self);
        bool only_hopes = !self->is_asking && !self->with.is_paced;
        tcp_socket_wait(&self->cable.socket,
                        only_hopes ? self->with.hope_until : start + self->patience);
        take_packets(self);
        self->patience -= clock_seconds() - start;
        if (self->patience <= 0) {
            self->with.is_stalled = true;
            self->with.has_spoken = false;
            self->with.stalled_at = self->now;
        }
    }
}

static void arm(struct bgb *self, uint8_t byte, uint8_t control) {
    struct outside_end *end = &self->cable.end;
    outside_end_write(end, LC_GB_SC, 0);
    outside_end_write(end, LC_GB_KEY1, control & DOUBLE_SPEED ? LC_GB_KEY1_DOUBLE_SPEED : 0);
    outside_end_write(end, LC_GB_DIV, 0);
    outside_end_write(end, LC_GB_SB, byte);
    outside_end_write(end, LC_GB_SC, control);
}

static void ask_peer(struct bgb *self) {
    const lc_gb_port *console = &console_of(self)->as.gb;
    self->ask_at = LC_NEVER;
    self->answer = UINT8_MAX;
    self->is_asking = self->with.has_version && !self->with.is_stalled && reaches_console(self);
    if (self->is_asking) {
        uint8_t control = console->sc | (console->double_speed ? DOUBLE_SPEED : 0);
        self->with.last_told = our_stamp(self);
        put(self, (struct packet){MASTERS_BYTE, console->sb, control, .stamp = our_stamp(self)});
        listen_to_peer(self);
    }
    self->is_asking = false;
    arm(self, self->answer, LC_GB_SC_START);
}

static void clock_peers_byte(struct bgb *self) {
    if (reaches_console(self) && (console_of(self)->as.gb.sc & CLOCKING) == LC_GB_SC_START) {
        arm(self, self->with.byte.value, self->with.byte.control | CLOCKING);
        self->with.task = CLOCKING_BYTE;
    } else {
        turn_down(self);
    }
}

static void plan_next_act(struct bgb *self) {
    const struct conversation *with = &self->with;
    bool is_bound = with->task == BYTE_DUE || (with->task == NO_TASK && is_paced(self) &&
                                               !with->is_stalled && with->limit > self->now);
    lc_time next = is_bound ? with->limit : self->now + LEAD;
    self->cable.end.wake_at = next < self->ask_at ? next : self->ask_at;
}

static void act(struct outside_end *end, lc_time now, unsigned signals) {
    struct bgb *self = bgb_of(end);
    self->now = now;
    if (signals && self->with.task == CLOCKING_BYTE) {
        put(self, (struct packet){ANSWER, (uint8_t)outside_end_read(end, LC_GB_SB),
                                  .control = LC_GB_SC_START});
        self->with.task = NO_TASK;
    }
    if (self->ask_at <= now) {
        ask_peer(self);
    }
    listen_to_peer(self);
    if (self->with.task == BYTE_DUE && self->with.limit <= now) {
        clock_peers_byte(self);
        listen_to_peer(self);
    }
    plan_next_act(self);
}

/* A game may write SB just after SC, so its byte is read as late as can be. */
static void hear_write(struct outside_end *end, lc_time now, unsigned reg, uint16_t value) {
    struct bgb *self = bgb_of(end);
    if (reg == LC_GB_SC) {
        self->ask_at =
            (value & CLOCKING) == CLOCKING ? console_of(self)->as.port.due - 1 : LC_NEVER;
    } else if (reg != LC_GB_SB && self->ask_at != LC_NEVER) {
        self->ask_at = now;
    }
    end->wake_at = end->wake_at < self->ask_at ? end->wake_at : self->ask_at;
}

static void greet(struct tcp_cable *cable) {
    struct bgb *self = bgb_of(&cable->end);
    self->with = (struct conversation){.hope_until = clock_seconds() + SECONDS_OF_HOPE,
                                       .last_told = UINT32_MAX};
    put(self, (struct packet){VERSION, 1, .control = 4});
}

static void between_frames(struct tcp_cable *cable, lc_time now) {
    struct bgb *self = bgb_of(&cable->end);
    struct conversation *with = &self->with;
    bool has_jumped = now == 0 || now < self->now || now - self->now > LONGEST_STEP;
    if (has_jumped) {
        self->stamp_offset += self->now - now;
        self->ask_at = LC_NEVER;
        with->limit = with->stalled_at = now;
        with->has_stamp = with->is_paced = false;
        with->task = with->task == NO_TASK ? NO_TASK : BYTE_DUE;
    }
    self->now = now;
    self->patience = SECONDS_OF_PATIENCE;
    with->is_stalled &= !with->has_spoken || now < with->stalled_at + SHORTEST_STALL;
    tell_time(self);
}

const struct tcp_protocol bgb_protocol = {"8765", sizeof(struct bgb), act, hear_write,
                                          greet,  between_frames};
