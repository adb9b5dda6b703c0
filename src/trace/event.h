/* What happens on a cable, in an author's terms. A tap makes these, and a trace file holds them. */
#ifndef TRACE_EVENT_H
#define TRACE_EVENT_H

#include "rig/setup.h"

enum trace_kind {
    TRACE_LINES,     /* value: the end's levels, as lc_line bits */
    TRACE_READ,      /* reg, value, pc */
    TRACE_WRITE,     /* likewise */
    TRACE_REPEATS,   /* value: reads left out, as they found what the last one had */
    TRACE_SEND,      /* sent: it begins to go out */
    TRACE_TRANSFER,  /* sent, received or both; or a multiplayer round */
    TRACE_INTERRUPT, /* value: which, as lc_signal bits, on a port that has two */
    TRACE_UNARMED,   /* value: clock pulses that came while a Game Boy was not armed */
    TRACE_HELD,      /* value: ticks for which CTS kept a byte waiting */
    TRACE_END,
    TRACE_KINDS
};

enum { NOTHING = -1 };

struct trace_event {
    lc_time time;
    enum trace_kind kind;
    int end;
    unsigned reg;
    uint64_t value;
    int64_t pc; /* these three may be NOTHING */
    int64_t sent;
    int64_t received;
    int bits;
    bool has_error;
    bool has_overrun;
    /* With an Advance's sends and transfers. */
    bool is_advance;
    bool is_round;
    int id;
    uint16_t rcnt;
    uint16_t siocnt;
    uint16_t words[4];
};

struct trace_header {
    const struct console_type *console;
    int ends;
};

struct trace_sink {
    void (*hear)(struct trace_sink *sink, const struct trace_event *event);
};

/* A port's registers. The list ends with one that has no name. */
struct port_register {
    const char *name;
    unsigned number;
};

const struct port_register *port_registers(lc_port_kind kind);
/* "gb", "gba" or "ngp" */
const char *console_code(const struct console_type *console);
lc_port_kind console_port(const struct console_type *console);

#endif
