/* The Neo Geo Pocket port's registers, and the clock that drives its two directions. */
#include "ngp_uart.h"

enum {
    SC0CR_ERRORS = LC_NGP_SC0CR_FERR | LC_NGP_SC0CR_PERR | LC_NGP_SC0CR_OERR,
    SC0CR_READ_ONLY = SC0CR_ERRORS | LC_NGP_SC0CR_RB8,
    BR0CR_DIVISOR = 0x0F,
    BR0CR_TAP = 0x30,
    BR0CR_READS_AS_ONE = 0x40,
    SLOWEST_GEAR = 4,
    PERCENT = 100,
    PHI1_CLOCKS = 2,
    PHI_T0_CLOCKS = 4
};

/* Each tap of the prescaler is four times slower than the last, and a divisor of 0 means 16. */
static uint32_t baud_rate_clocks(uint8_t br0cr) {
    uint32_t divisor = br0cr & BR0CR_DIVISOR ? br0cr & BR0CR_DIVISOR : 16;
    return PHI_T0_CLOCKS * divisor << 2 * ((br0cr & BR0CR_TAP) >> 4);
}

static uint32_t true_period(const lc_ngp_port *ngp) {
    const lc_ngp_clock *clock = &ngp->clock;
    if (!(ngp->sc0mod & LC_NGP_SC0MOD_SM)) {
        return 0;
    }
    switch (ngp->sc0mod & LC_NGP_SC0MOD_SC) {
    case LC_NGP_SC0MOD_SC_TO2:
        return (uint32_t)clock->to2 * LC_NGP_TO2_TICKS;
    case LC_NGP_SC0MOD_SC_BAUD_RATE:
        return clock->prescaler_runs ? baud_rate_clocks(ngp->br0cr) << clock->gear : 0;
    case LC_NGP_SC0MOD_SC_PHI1:
        return (uint32_t)PHI1_CLOCKS << clock->gear;
    default:
        return 0;
    }
}

static uint32_t clock_period(const lc_ngp_port *ngp) {
    uint32_t period = true_period(ngp);
    return period + (period * ngp->clock.slowdown + PERCENT - 1) / PERCENT;
}

static uint64_t pulses_at(const lc_ngp_clock *clock, lc_time time) {
    return clock->pulses + (clock->period ? (time - clock->since) / clock->period : 0);
}

static lc_time time_of(const lc_ngp_clock *clock, uint64_t pulse) {
    return pulse == NO_PULSE || !clock->period
               ? LC_NEVER
               : clock->since + (pulse - clock->pulses) * clock->period;
}

static uint64_t catch_up(lc_ngp_port *ngp, lc_time now) {
    uint64_t pulse = pulses_at(&ngp->clock, now);
    lc_ngp_receiver_sample(ngp, pulse);
    if (lc_ngp_transmitter_due(ngp) <= pulse) {
        lc_ngp_transmitter_act(ngp);
    }
    lc_ngp_transmitter_wait(ngp, pulse);
    return pulse;
}

static void schedule(lc_ngp_port *ngp) {
    uint64_t pulse = lc_earlier(lc_ngp_transmitter_due(ngp), lc_ngp_receiver_due(ngp));
    ngp->port.due = time_of(&ngp->clock, pulse);
}

void lc_ngp_init(lc_ngp_port *ngp, lc_time now) {
    *ngp = (lc_ngp_port){
        .port = {.due = LC_NEVER, .out = LC_ALL_LINES, .in = LC_ALL_LINES},
        .clock.since = now,
    };
}

uint8_t lc_ngp_peek(const lc_ngp_port *ngp, unsigned reg) {
    switch (reg) {
    case LC_NGP_SC0BUF:
        return ngp->receiver.buffer;
    case LC_NGP_SC0CR:
        return ngp->sc0cr;
    case LC_NGP_SC0MOD:
        return ngp->sc0mod;
    case LC_NGP_BR0CR:
        return ngp->br0cr | BR0CR_READS_AS_ONE;
    case LC_NGP_DETECT:
        return ngp->port.in & LC_NGP_CTS ? LC_NGP_DETECT_NO_PEER : 0;
    case LC_NGP_RTS_LATCH:
        return ngp->port.out & LC_NGP_RTS ? LC_NGP_RTS_OFF : 0;
    default:
        return UINT8_MAX;
    }
}

uint8_t lc_ngp_read(lc_ngp_port *ngp, unsigned reg) {
    uint8_t value = lc_ngp_peek(ngp, reg);
    if (reg == LC_NGP_SC0BUF) {
        ngp->receiver.buffer_full = false;
    } else if (reg == LC_NGP_SC0CR) {
        ngp->sc0cr &= (uint8_t)~SC0CR_ERRORS;
    }
    return value;
}

static void set_register(lc_ngp_port *ngp, unsigned reg, uint16_t value) {
    switch (reg) {
    case LC_NGP_SLOWDOWN:
        ngp->clock.slowdown = (uint8_t)value;
        break;
    case LC_NGP_TRUN:
        ngp->clock.prescaler_runs = value & LC_NGP_TRUN_PRRUN;
        break;
    case LC_NGP_TO2:
        ngp->clock.to2 = value;
        break;
    case LC_NGP_GEAR:
        ngp->clock.gear = (uint8_t)(value < SLOWEST_GEAR ? value : SLOWEST_GEAR);
        break;
    case LC_NGP_SC0BUF:
        ngp->transmitter.buffer = (uint8_t)value;
        ngp->transmitter.buffer_full = true;
        break;
    case LC_NGP_SC0CR:
        ngp->sc0cr = (uint8_t)((ngp->sc0cr & SC0CR_READ_ONLY) | (value & ~SC0CR_READ_ONLY));
        break;
    case LC_NGP_SC0MOD:
        ngp->sc0mod = (uint8_t)value;
        ngp->receiver.busy &= (value & LC_NGP_SC0MOD_RXE) != 0;
        break;
    case LC_NGP_BR0CR:
        ngp->br0cr = value & (BR0CR_TAP | BR0CR_DIVISOR);
        break;
    case LC_NGP_RTS_LATCH:
        lc_drive(&ngp->port, LC_NGP_RTS, value & LC_NGP_RTS_OFF);
        break;
    default:
        break;
    }
}

void lc_ngp_write(lc_ngp_port *ngp, lc_time now, unsigned reg, uint16_t value) {
    uint64_t pulse = catch_up(ngp, now);
    set_register(ngp, reg, value);
    if (clock_period(ngp) != ngp->clock.period) {
        ngp->clock.since = now;
        ngp->clock.pulses = pulse;
        ngp->clock.period = clock_period(ngp);
    }
    schedule(ngp);
}

void lc_ngp_tick(lc_ngp_port *ngp) {
    catch_up(ngp, ngp->port.due);
    schedule(ngp);
}

/* A pulse that comes with a change sees the lines as they were before it. */
void lc_ngp_sense(lc_ngp_port *ngp, lc_time now, uint8_t levels) {
    if ((levels ^ ngp->port.in) & (LC_NGP_RXD | LC_NGP_CTS)) {
        uint64_t pulse = catch_up(ngp, now);
        if (ngp->port.in & ~levels & LC_NGP_RXD) {
            lc_ngp_receiver_hear_fall(ngp, pulse);
        }
        ngp->port.in = levels;
        schedule(ngp);
    }
    ngp->port.in = levels;
}

unsigned lc_ngp_bits_done(const lc_ngp_port *ngp, lc_time now) {
    uint64_t pulse = pulses_at(&ngp->clock, now);
    if (ngp->transmitter.bits) {
        uint64_t start = lc_ngp_transmitter_end(ngp) - lc_ngp_transmitter_pulses(ngp);
        return (unsigned)((pulse - lc_earlier(start, pulse)) / PULSES_PER_BIT);
    }
    return ngp->receiver.busy ? (unsigned)((pulse + 1 - ngp->receiver.start) / PULSES_PER_BIT) : 0;
}

lc_outlook lc_ngp_outlook(const lc_ngp_port *ngp) {
    uint64_t pulse = lc_earlier(lc_ngp_transmitter_end(ngp), lc_ngp_receiver_due(ngp));
    lc_outlook outlook = {.by_itself = time_of(&ngp->clock, pulse)};
    if (!ngp->clock.period) {
        return outlook;
    }
    outlook.lines = ngp->sc0mod & LC_NGP_SC0MOD_RXE ? LC_NGP_RXD : 0;
    uint64_t pulses = lc_ngp_receiver_pulses(ngp);
    if (ngp->transmitter.buffer_full && lc_ngp_transmitter_end(ngp) == NO_PULSE) {
        outlook.lines |= LC_NGP_CTS;
        pulses = lc_earlier(pulses, lc_ngp_transmitter_pulses(ngp));
    }
    outlook.delay = (uint32_t)pulses * ngp->clock.period;
    return outlook;
}

static void keep_clock(lc_store *store, lc_ngp_clock *clock) {
    LC_KEEP(store, clock->since);
    LC_KEEP_UP_TO(store, clock->pulses, clock->since);
    LC_KEEP(store, clock->period);
    LC_KEEP(store, clock->to2);
    LC_KEEP_UP_TO(store, clock->gear, SLOWEST_GEAR);
    LC_KEEP(store, clock->slowdown);
    LC_KEEP(store, clock->prescaler_runs);
}

void lc_keep_ngp(lc_store *store, lc_ngp_port *ngp) {
    enum { LONGEST_FRAME = 11, VOTES_PER_BIT = 3 };
    lc_keep_port(store, &ngp->port);
    keep_clock(store, &ngp->clock);
    LC_KEEP_UP_TO(store, ngp->transmitter.next_edge, UINT64_MAX >> 24);
    LC_KEEP_UP_TO(store, ngp->transmitter.bits, (1 << LONGEST_FRAME) - 1);
    LC_KEEP(store, ngp->transmitter.buffer);
    LC_KEEP(store, ngp->transmitter.buffer_full);
    LC_KEEP_UP_TO(store, ngp->receiver.start, UINT64_MAX >> 24);
    LC_KEEP(store, ngp->receiver.bits);
    LC_KEEP_UP_TO(store, ngp->receiver.samples, (uint64_t)LONGEST_FRAME * VOTES_PER_BIT);
    LC_KEEP(store, ngp->receiver.high_votes);
    LC_KEEP(store, ngp->receiver.buffer);
    LC_KEEP(store, ngp->receiver.buffer_full);
    LC_KEEP(store, ngp->receiver.busy);
    LC_KEEP(store, ngp->sc0cr);
    LC_KEEP(store, ngp->sc0mod);
    LC_KEEP(store, ngp->br0cr);
    lc_ngp_port scheduled = *ngp;
    schedule(&scheduled);
    lc_require(store,
               ngp->clock.period == clock_period(ngp) && ngp->port.due == scheduled.port.due);
}
