/* The Neo Geo Pocket's link port: serial channel 0 of its CPU, and two pins of the system chip.
 *
 *   CTS  ‾‾‾\______/‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾     CTS lets a frame begin, and never stops one.
 *   TXD  ‾‾‾‾‾\____< b0 > ... < b7 >/‾‾‾‾‾‾‾
 *             start                 |   INTRX0, in the middle of the stop bit
 *                                   INTTX0, as the stop bit begins
 *
 * Both directions run on SIOCLK, at 16 pulses a bit. The transmitter's bits keep to a grid that
 * never stops. The receiver counts from each start bit, and takes the majority of pulses 7 to 9.
 *
 * Not modelled: the synchronous "I/O interface" mode, in which nothing moves here.
 * Not measured on hardware: a read of the RTS pin, which gives our own latch here. */
#ifndef LINKCABLE_NGP_H
#define LINKCABLE_NGP_H

#include "port.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One tick is one CPU clock in the fastest gear. */
#define LC_NGP_TICKS_PER_SECOND 6144000

enum lc_ngp_line { LC_NGP_RTS = LC_SC, LC_NGP_CTS = LC_SD, LC_NGP_RXD = LC_SI, LC_NGP_TXD = LC_SO };

/* Each register's address. The first four are write only: the port must hear of their changes. */
enum lc_ngp_register {
    LC_NGP_SLOWDOWN = 0x100, /* no register, but a fault: bits last so many percent longer */
    LC_NGP_TRUN = 0x20,      /* for PRRUN, without which the baud rate generator stands still */
    LC_NGP_TO2 = 0x26,       /* the time between timer 2's matches in LC_NGP_TO2_TICKS, or 0 */
    LC_NGP_GEAR = 0x80,      /* the CPU's clock is halved this many times, up to 4 */
    LC_NGP_SC0BUF = 0x50, /* two registers: writes go to the transmitter, reads to the receiver */
    LC_NGP_SC0CR = 0x51,
    LC_NGP_SC0MOD = 0x52,
    LC_NGP_BR0CR = 0x53,
    LC_NGP_DETECT = 0xB1, /* read only, and only LC_NGP_DETECT_NO_PEER */
    LC_NGP_RTS_LATCH = 0xB2
};

enum lc_ngp_bits {
    LC_NGP_TRUN_PRRUN = 0x80,
    LC_NGP_TO2_TICKS = 128,

    LC_NGP_SC0CR_FERR = 0x04, /* a read of SC0CR clears these three */
    LC_NGP_SC0CR_PERR = 0x08,
    LC_NGP_SC0CR_OERR = 0x10,
    LC_NGP_SC0CR_PE = 0x20,
    LC_NGP_SC0CR_EVEN = 0x40,
    LC_NGP_SC0CR_RB8 = 0x80,

    LC_NGP_SC0MOD_SC = 0x03, /* where SIOCLK comes from */
    LC_NGP_SC0MOD_SC_TO2 = 0x00,
    LC_NGP_SC0MOD_SC_BAUD_RATE = 0x01,
    LC_NGP_SC0MOD_SC_PHI1 = 0x02,
    LC_NGP_SC0MOD_SM = 0x0C,
    LC_NGP_SC0MOD_SM_7_BITS = 0x04,
    LC_NGP_SC0MOD_SM_8_BITS = 0x08,
    LC_NGP_SC0MOD_SM_9_BITS = 0x0C,
    LC_NGP_SC0MOD_WU = 0x10,
    LC_NGP_SC0MOD_RXE = 0x20,
    LC_NGP_SC0MOD_CTSE = 0x40,
    LC_NGP_SC0MOD_TB8 = 0x80,

    LC_NGP_DETECT_NO_PEER = 0x04, /* the CTS pin, and so the peer's RTS */
    LC_NGP_RTS_OFF = 0x01
};

/* SIOCLK. Both directions count time in its pulses, so its rate may change at any moment. */
typedef struct lc_ngp_clock {
    lc_time since; /* when it had given `pulses` */
    uint64_t pulses;
    uint32_t period; /* 0 while it stands still */
    uint16_t to2;
    uint8_t gear;
    uint8_t slowdown;
    bool prescaler_runs;
} lc_ngp_clock;

typedef struct lc_ngp_transmitter {
    uint64_t next_edge; /* the pulse at which `bits` go on; if idle, the earliest for a start bit */
    uint16_t bits;      /* the rest of the frame, stop bit included; 0 if idle */
    uint8_t buffer;
    bool buffer_full;
} lc_ngp_transmitter;

typedef struct lc_ngp_receiver {
    uint64_t start; /* the first pulse of the start bit */
    uint16_t bits;  /* those decided so far, start bit lowest */
    uint8_t samples;
    uint8_t high_votes;
    uint8_t buffer;
    bool buffer_full;
    bool busy;
} lc_ngp_receiver;

typedef struct lc_ngp_port {
    lc_port port;
    lc_ngp_clock clock;
    lc_ngp_transmitter transmitter;
    lc_ngp_receiver receiver;
    uint8_t sc0cr;
    uint8_t sc0mod;
    uint8_t br0cr;
} lc_ngp_port;

void lc_ngp_init(lc_ngp_port *ngp, lc_time now);
/* A peek is a read without its side effects. Reading SC0BUF also withdraws INTRX0, which is left
 * to the owner of the interrupt controller. */
uint8_t lc_ngp_peek(const lc_ngp_port *ngp, unsigned reg);
uint8_t lc_ngp_read(lc_ngp_port *ngp, unsigned reg);
void lc_ngp_write(lc_ngp_port *ngp, lc_time now, unsigned reg, uint16_t value);
void lc_ngp_tick(lc_ngp_port *ngp);
void lc_ngp_sense(lc_ngp_port *ngp, lc_time now, uint8_t levels);

#ifdef __cplusplus
}
#endif
#endif
