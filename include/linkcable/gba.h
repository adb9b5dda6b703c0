/* The Game Boy Advance's serial port, in all of its modes.
 *
 * A multiplayer transfer between two units:
 *
 *   SC         ‾‾\___________________________________/‾‾   the parent is the unit whose SI is low
 *   SD         ‾‾\_< 16 bits >‾‾\_< 16 bits >‾‾‾‾‾‾‾‾‾‾‾   start bit, LSB first, stop bit
 *   parent SO  ‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾‾\____________________/‾‾   the next unit's SI: its turn to send
 *                |    18 bits   |    18 bits   | 512 |     the timeout; none after a fourth word
 *
 * A write takes effect on the lines one tick later, and a transfer starts two ticks after its
 * write. The JOY Bus needs a GameCube to drive it, so its registers read as with nothing attached.
 *
 * Not measured on hardware: the gap between two units' words (none here); when a child ends a
 * transfer (here by its own timeout, which is when the parent raises SC); and when the UART
 * interrupts (here for each frame received, and when the last byte in hand has been sent). */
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
    LC_GBA_SIOMLT_SEND = 0x12A,
    LC_GBA_SIODATA8 = LC_GBA_SIOMLT_SEND,
    LC_GBA_RCNT = 0x134,
    LC_GBA_JOYCNT = 0x140,
    LC_GBA_JOY_RECV_L = 0x150,
    LC_GBA_JOY_RECV_H = 0x152,
    LC_GBA_JOY_TRANS_L = 0x154,
    LC_GBA_JOY_TRANS_H = 0x156,
    LC_GBA_JOYSTAT = 0x158,
    /* To write one byte, add this to its offset, odd or even. */
    LC_GBA_BYTE = 0x1000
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
    /* UART mode, which shares BAUD and ERROR */
    LC_GBA_SIOCNT_UART = 0x3000,
    LC_GBA_SIOCNT_CTS = 0x0004,
    LC_GBA_SIOCNT_ODD_PARITY = 0x0008,
    LC_GBA_SIOCNT_SEND_FULL = 0x0010,
    LC_GBA_SIOCNT_RECEIVE_EMPTY = 0x0020,
    LC_GBA_SIOCNT_8_BIT = 0x0080,
    LC_GBA_SIOCNT_FIFO = 0x0100,
    LC_GBA_SIOCNT_PARITY = 0x0200,
    LC_GBA_SIOCNT_SEND_ENABLE = 0x0400,
    LC_GBA_SIOCNT_RECEIVE_ENABLE = 0x0800
};

enum lc_gba_joy_bits {
    LC_GBA_JOYCNT_IRQ = 0x0040,
    LC_GBA_JOYSTAT_SEND = 0x0008,
    LC_GBA_JOYSTAT_GENERAL_PURPOSE = 0x0030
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

#define LC_GBA_FIFO_SIZE 4

typedef struct lc_gba_fifo {
    uint32_t bytes; /* the oldest lowest */
    uint8_t count;
} lc_gba_fifo;

/* A UART frame on its way out or in. All zero between frames. */
typedef struct lc_gba_frame {
    lc_time due;
    uint16_t format; /* SIOCNT as the frame began */
    uint16_t bits;   /* the start bit lowest */
    uint8_t next_bit;
    bool is_under_way;
} lc_gba_frame;

/* All zero in the other modes. */
typedef struct lc_gba_uart {
    lc_gba_frame outgoing;
    lc_gba_frame incoming;
    lc_gba_fifo to_send;
    lc_gba_fifo received;
    bool error;
} lc_gba_uart;

typedef struct lc_gba_port {
    lc_port port;
    lc_gba_multiplayer multiplayer;
    uint16_t siomulti[4];
    uint16_t siomlt_send;
    uint16_t siocnt; /* the bits that software wrote */
    uint16_t status; /* SIOCNT's id and error bits */
    uint16_t rcnt;
    uint8_t bits_shifted; /* normal mode */
    uint8_t joycnt;
    uint8_t joystat;
    lc_gba_uart uart;
} lc_gba_port;

void lc_gba_init(lc_gba_port *gba);
/* A CPU's read is both of these: in UART mode it takes a byte, or clears the error bit. */
uint16_t lc_gba_read(const lc_gba_port *gba, unsigned reg);
void lc_gba_after_read(lc_gba_port *gba, lc_time now, unsigned reg);
void lc_gba_write(lc_gba_port *gba, lc_time now, unsigned reg, uint16_t value);
void lc_gba_tick(lc_gba_port *gba);
void lc_gba_sense(lc_gba_port *gba, lc_time now, uint8_t levels);

#ifdef __cplusplus
}
#endif
#endif
