/* A cable: up to four ports, the wires between them, and one timeline.
 *
 *   LC_CROSSED   SC ------- SC        LC_CHAIN   SC --+------+------+------+
 *                SO --\ /-- SO                   SD --+------+------+------+
 *                SI --/ \-- SI                   GND-SI SO--SI SO--SI SO--SI
 *
 *   LC_NULL_MODEM   TXD --\ /-- TXD     RTS --\ /-- RTS
 *                   RXD --/ \-- RXD     CTS --/ \-- CTS
 *
 * LC_FOUR_PLAYER and LC_PRINTER join each Game Boy to an accessory, which the cable holds and
 * runs. It drives and senses the same lines as a console would, so faults and observers reach it.
 *
 * The cable has no clock of its own. Consoles may run far apart, and the result is still that
 * of running them cycle by cycle, as long as the caller keeps three rules:
 *
 *   1. Run a console only while its time is before its lc_cable_horizon().
 *   2. Call lc_cable_advance(t) only once every console has reached t, and then hand out the
 *      interrupts that lc_cable_take_interrupt() reports.
 *   3. Advance to a console's time before it reads or writes a register, and ask for its
 *      horizon again afterwards.
 *
 * A write reaches the wires one tick later, so accesses within one tick may come in any order.
 * The struct holds no pointers: a snapshot is a copy. */
#ifndef LINKCABLE_CABLE_H
#define LINKCABLE_CABLE_H

#include "four_player.h"
#include "gb.h"
#include "gba.h"
#include "ngp.h"
#include "printer.h"

#ifdef __cplusplus
extern "C" {
#endif

#define LC_MAX_ENDS 4

typedef enum lc_wiring {
    LC_UNWIRED,
    LC_CROSSED,     /* the Game Boy's cable, between ends 0 and 1 */
    LC_CHAIN,       /* the Advance's multiplayer cable; end 0 has the small plug */
    LC_NULL_MODEM,  /* the Neo Geo Pocket's cable; between Advances it crosses SC with SD */
    LC_FOUR_PLAYER, /* the Game Boy's adapter, which end 0 powers */
    LC_PRINTER      /* the Game Boy Printer, at end 0 */
} lc_wiring;

typedef enum lc_port_kind { LC_PORT_OFF, LC_PORT_GB, LC_PORT_GBA, LC_PORT_NGP } lc_port_kind;

typedef struct lc_port_config {
    lc_port_kind kind;
    lc_gb_config gb;
} lc_port_config;

/* Each is at one end. Those that last do so until LC_MEND. Amounts are ticks, unless said. */
typedef enum lc_fault_kind {
    LC_UNPLUG, /* an SI that was low takes `amount` to be pulled up, on either side */
    LC_PLUG,
    LC_NOISE_ON,
    LC_NOISE_OFF,
    LC_MEND,
    LC_CUT,             /* `lines` are broken at the plug */
    LC_SHORT,           /* `lines` are tied to ground */
    LC_REVERSE,         /* the chain's small plug is at its last end */
    LC_DROP_CLOCK,      /* the end misses the next whole pulse of SC */
    LC_EXTRA_CLOCK,     /* it sees one more, which lasts `amount` */
    LC_IRREGULAR_CLOCK, /* it sees each edge up to `amount` late, by `noise.seed` */
    LC_BAD_STOP_BIT,    /* the next multiplayer word that it sends has a low one */
    LC_LATE_INTERRUPT,  /* an Advance's interrupts come `amount` after their cause */
    LC_WRONG_RATE       /* a Pocket's bits last `amount` percent longer, up to 255 */
} lc_fault_kind;

/* Noise is a series of glitches, each of which inverts one line at one noisy end. The cable has
 * one source of noise; the last LC_NOISE_ON sets it. */
typedef struct lc_noise {
    uint64_t seed;
    uint32_t longest_gap; /* gaps and glitches last from one tick to these many */
    uint32_t longest_glitch;
} lc_noise;

typedef struct lc_fault {
    lc_fault_kind kind;
    int end;
    lc_noise noise; /* for LC_NOISE_ON */
    uint32_t amount;
    uint8_t lines;
} lc_fault;

typedef enum lc_event_kind {
    LC_EVENT_LINES,     /* value: the end's new levels; subject: the lines that changed */
    LC_EVENT_READ,      /* subject: the register */
    LC_EVENT_WRITE,     /* subject: the register */
    LC_EVENT_COMPLETED, /* the result is in the port's registers */
    LC_EVENT_INTERRUPT  /* subject: which, as lc_signal bits, on a port that has two */
} lc_event_kind;

typedef struct lc_event {
    lc_time time;
    lc_event_kind kind;
    int end;
    unsigned subject;
    unsigned value;
} lc_event;

/* Hears events in time order, and changes nothing. Every call that takes one accepts NULL. */
typedef struct lc_observer {
    void (*notify)(void *context, const lc_event *event);
    void *context;
} lc_observer;

typedef struct lc_end {
    union {
        lc_port port;
        lc_gb_port gb;
        lc_gba_port gba;
        lc_ngp_port ngp;
    } as;
    lc_time interrupt_at;      /* an interrupt not yet taken, or LC_NEVER */
    uint8_t interrupt_signals; /* its lc_signal bits, which tell a port's two apart */
    uint8_t kind;              /* lc_port_kind */
} lc_end;

typedef struct lc_end_trouble {
    lc_time due;
    lc_time interrupt_due; /* a late one that is on its way, or LC_NEVER */
    uint32_t lateness;
    uint32_t longest_lag;
    uint8_t step;
    uint8_t held_low; /* lines, as this end sees them */
    uint8_t held_high;
    uint8_t slowdown;
} lc_end_trouble;

/* The faults that are at work, other than noise and plugs. */
typedef struct lc_trouble {
    lc_end_trouble ends[LC_MAX_ENDS];
    lc_time due; /* the earliest of the ends' */
    uint64_t seed;
    uint32_t shorted_pins;
    uint8_t holding_ends; /* a bit for each that has a `step` */
    bool is_reversed;
} lc_trouble;

/* Fields named for pins hold one byte of lc_line bits per end, end 0 lowest. */
typedef struct lc_cable {
    lc_end ends[LC_MAX_ENDS];
    lc_time now;
    lc_time next_event;
    lc_time settle_at; /* when the last write reaches the wires, or LC_NEVER */
    lc_time noise_at;
    lc_time accessory_due;
    lc_noise noise;
    lc_trouble trouble;
    uint32_t accessory_pins; /* those that it pulls low */
    uint32_t plugged_pins;
    uint32_t noisy_pins;
    uint32_t glitched_pins;
    uint32_t low_pins;
    uint8_t wiring; /* lc_wiring */
    uint8_t end_count;
    union {
        lc_four_player four_player;
        lc_printer printer;
    } accessory; /* as `wiring` says */
} lc_cable;

/* Every end starts plugged in and switched off. */
void lc_cable_init(lc_cable *cable, lc_wiring wiring, int end_count);

/* Moves the wires and ports on to `time`, including the events of that tick. */
void lc_cable_advance(lc_cable *cable, lc_time time, const lc_observer *observer);

/* The earliest time at which the port at `end` could interrupt its console.
 * `quiet_until[i]` promises that, unless its port interrupts it, console i makes no access
 * before that time: its present time will do, or the end of a halt. */
lc_time lc_cable_horizon(const lc_cable *cable, int end, const lc_time quiet_until[]);

/* The time of an interrupt that `end` requested and has not been given, or LC_NEVER. */
lc_time lc_cable_take_interrupt(lc_cable *cable, int end);

/* These act at the cable's present time. A peek is a read without its side effects. */
uint16_t lc_cable_peek(const lc_cable *cable, int end, unsigned reg);
uint16_t lc_cable_read(lc_cable *cable, int end, unsigned reg, const lc_observer *observer);
void lc_cable_write(lc_cable *cable, int end, unsigned reg, uint16_t value,
                    const lc_observer *observer);
uint8_t lc_cable_levels(const lc_cable *cable, int end);

/* So do these, and they can interrupt at once: no console may have run past the present. */
void lc_cable_power_on(lc_cable *cable, int end, const lc_port_config *config,
                       const lc_observer *observer);
void lc_cable_power_off(lc_cable *cable, int end, const lc_observer *observer);
void lc_cable_fault(lc_cable *cable, const lc_fault *fault, const lc_observer *observer);

/* How many whole bits the end has moved in the transfer under way, start bits included. */
unsigned lc_cable_bits_done(const lc_cable *cable, int end);

/* True if the register cannot change before the end's horizon, so that a read may skip rule 3.
 * A console that polls it then need not wait for the others. */
bool lc_cable_is_steady(const lc_cable *cable, int end, unsigned reg);

#ifdef __cplusplus
}
#endif
#endif
