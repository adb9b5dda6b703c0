/* What every link port has in common: its pins, its next event and what it has to tell.
 *
 * A port is a caller-owned struct without pointers, so a snapshot is a copy. It can be used
 * alone, or as one end of an lc_cable (cable.h), which makes these calls for you:
 *
 *   - when `due` arrives, call the port's _tick();
 *   - when a line changes level, call its _sense();
 *   - after any call, put `out` on the wires, act on `signals` and clear them. */
#ifndef LINKCABLE_PORT_H
#define LINKCABLE_PORT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Ticks since the timeline began, at one fixed rate per console family (see gb.h and its like). */
typedef uint64_t lc_time;
#define LC_NEVER UINT64_MAX

/* A port's lines, as bits of a mask. A set bit is a high level. Every line is pulled up, and
 * whoever drives it low wins. The Neo Geo Pocket has its own names for them. */
enum lc_line {
    LC_SC = 1 << 0, /* clock; SCK on the Game Boy */
    LC_SD = 1 << 1, /* shared data; not used by the Game Boy */
    LC_SI = 1 << 2, /* serial in */
    LC_SO = 1 << 3, /* serial out */
    /* Not a conductor: the "every unit is in multiplayer mode" half of the Advance's SD. */
    LC_READY = 1 << 4,
    LC_ALL_LINES = 0x1F
};

enum lc_signal {
    LC_COMPLETED = 1 << 0,   /* a transfer has ended */
    LC_INTERRUPTED = 1 << 1, /* the port requests a serial interrupt */
    /* Which, on a port that has two. */
    LC_RECEIVER_INTERRUPTED = 1 << 2,
    LC_TRANSMITTER_INTERRUPTED = 1 << 3
};

typedef struct lc_port {
    lc_time due;       /* the port's next event of its own, or LC_NEVER */
    uint64_t sent;     /* completed bytes, or words on the Advance */
    uint64_t received; /* likewise; an Advance does not count its own word coming back */
    uint8_t out;       /* lines that the port leaves high */
    uint8_t in;        /* the levels that it last sensed */
    uint8_t signals;   /* lc_signal bits, set by the port and cleared by its owner */
} lc_port;

#ifdef __cplusplus
}
#endif
#endif
