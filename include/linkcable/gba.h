/* The Game Boy Advance's serial port, in multiplayer, normal and general-purpose modes.
 *
 * A multiplayer transfer between two units:
 *
 *   SC         ‾‾\___________________________________/‾‾   the parent is the unit whose SI is low
 *   SD         ‾‾\_< 16 bits >‾‾\_< 16 bits >‾‾‾‾‾‾‾‾‾‾‾   start bit, LSB first, stop bit
 *   parent SO  ‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾\____________________/‾‾   the next unit's SI: its turn to send
 *                |    18 bits   |    18 bits   | 512 |     the timeout; none after a fourth word
 *
 * A write takes effect on the lines one tick later. UART and JOY Bus modes hold their
 * registers and idle levels but move no data.
 *
 * Not measured on hardware: the gap between two units' words (none here), and when a child
 * ends a transfer (here by its own timeout, which is when the parent raises SC). */
#ifndef LINKCABLE_GBA_H
#define LINKCABLE_GBA_H

#include "port.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One tick is one CPU cycle. */
#define LC_GBA_TICKS_PER_SECOND 16777216

/* Each register's offset from 04000000. All are 16 bits wide. */
enum lc_gba_register {
    LC_GBA_SIOMULTI0 = 0x120, /* also the low half of SIODATA32 */
    LC_GBA_SIOMULTI1 = 0x122, /* also its high half */
    LC_GBA_SIOMULTI2 = 0x124,
    LC_GBA_SIOMULTI3 = 0x126,
    LC_GBA_SIOCNT = 0x128,
    LC_GBA_SIOMLT_SEND = 0x12A, /* also SIODATA8 */
    LC_GBA_RCNT = 0x134
};

enum lc_gba_siocnt_bits {
    LC_GBA_SIOCNT_SI = 0x0004,
    LC_GBA_SIOCNT_BUSY = 0x0080,
    LC_GBA_SIOCNT_MODE = 0x3000,
    LC_GBA_SIOCNT_IRQ = 0x4000,
    /* Multiplayer mode */
    LC_GBA_SIOCNT_MULTIPLAYER = 0x2000,
    LC_GBA_SIOCNT_BAUD = 0x0003,
    LC_GBA_SIOCNT_SD = 0x0008,
    LC_GBA_SIOCNT_ID = 0x0030,
    LC_GBA_SIOCNT_ID_SHIFT = 4,
    LC_GBA_SIOCNT_ERROR = 0x0040,
    /* Normal mode */
    LC_GBA_SIOCNT_INTERNAL_CLOCK = 0x0001,
    LC_GBA_SIOCNT_2MHZ = 0x0002,
    LC_GBA_SIOCNT_IDLE_SO = 0x0008,
    LC_GBA_SIOCNT_32_BIT = 0x1000,
    /* UART mode */
    LC_GBA_SIOCNT_UART = 0x3000,
    LC_GBA_SIOCNT_RECEIVE_EMPTY = 0x0020
};

/* RCNT's low four bits are the lines SC, SD, SI and SO, in the order of lc_line. */
enum lc_gba_rcnt_bits {
    LC_GBA_RCNT_LINES = 0x000F,
    LC_GBA_RCNT_OUTPUT_SHIFT = 4,
    LC_GBA_RCNT_SI_IRQ = 0x0100,
    LC_GBA_RCNT_JOY_BUS = 0x4000,
    LC_GBA_RCNT_GENERAL_PURPOSE = 0x8000
};

/* A multiplayer transfer as one unit sees it. All zero between transfers. */
typedef struct lc_gba_multiplayer {
    lc_time word_start;
    uint32_t outgoing; /* start bit, word and stop bit, first bit lowest */
    uint32_t incoming;
    uint16_t bit_ticks;
    uint8_t phase;
    uint8_t words_done;
    uint8_t next_bit; /* the bit of the present word at which the port is next due */
    uint8_t bits_sampled;
    bool has_sent;
} lc_gba_multiplayer;

typedef struct lc_gba_port {
    lc_port port;
    lc_gba_multiplayer multiplayer;
    uint16_t siomulti[4];
    uint16_t siomlt_send;
    uint16_t siocnt; /* the bits that software wrote */
    uint16_t status; /* SIOCNT's id and error bits */
    uint16_t rcnt;
    uint8_t bits_shifted; /* normal mode */
} lc_gba_port;

void lc_gba_init(lc_gba_port *gba);
uint16_t lc_gba_read(const lc_gba_port *gba, unsigned reg);
void lc_gba_write(lc_gba_port *gba, lc_time now, unsigned reg, uint16_t value);
void lc_gba_tick(lc_gba_port *gba);
void lc_gba_sense(lc_gba_port *gba, lc_time now, uint8_t levels);

#ifdef __cplusplus
}
#endif
#endif
