/* The Game Boy's serial port: SB (FF01) and SC (FF02).
 *
 *   SCK  ‾‾\__/‾‾\__/‾‾ ... \__/‾‾    SOUT changes as SCK falls; SB shifts as it rises.
 *   SOUT --< b7 >< b6 > ... < b0 >    The eighth rise clears SC bit 7 and interrupts.
 *
 * The internal clock is a flip-flop that toggles when bit 7 of the divider falls (bit 2 on the
 * fast clock), so the port keeps a copy of the divider and must hear of DIV writes and speed
 * switches. An external clock may come at any pace.
 *
 * Not measured on hardware: what a master reads from a peer that is not armed. Here SOUT holds
 * the last bit sent, and is low after power-on, as the DMG's circuit suggests. */
#ifndef LINKCABLE_GB_H
#define LINKCABLE_GB_H

#include "port.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One tick is one CPU clock at double speed, and half of one at normal speed. */
#define LC_GB_TICKS_PER_SECOND 8388608

/* The low byte of each register's address. */
enum lc_gb_register {
    LC_GB_SB = 0x01,
    LC_GB_SC = 0x02,
    LC_GB_DIV = 0x04, /* write only: any value resets the divider */
    LC_GB_KEY1 = 0x4D /* write only: tell the port after a speed switch */
};

enum lc_gb_bits {
    LC_GB_SC_INTERNAL_CLOCK = 0x01,
    LC_GB_SC_FAST_CLOCK = 0x02,
    LC_GB_SC_START = 0x80,
    LC_GB_KEY1_DOUBLE_SPEED = 0x80
};

typedef struct lc_gb_config {
    bool cgb_mode;    /* false on a DMG, and on a CGB that runs a DMG cartridge */
    uint16_t divider; /* the 16-bit divider at power-on; DIV is its high byte */
} lc_gb_config;

typedef struct lc_gb_port {
    lc_port port;
    lc_time divider_time; /* when the divider read `divider` */
    uint16_t divider;
    uint8_t sb;
    uint8_t sc;
    uint8_t bits_shifted;
    bool internal_clock_low;
    bool double_speed;
    bool cgb_mode;
} lc_gb_port;

void lc_gb_init(lc_gb_port *gb, lc_time now, const lc_gb_config *config);
uint8_t lc_gb_read(const lc_gb_port *gb, unsigned reg);
void lc_gb_write(lc_gb_port *gb, lc_time now, unsigned reg, uint8_t value);
void lc_gb_tick(lc_gb_port *gb);
void lc_gb_sense(lc_gb_port *gb, uint8_t levels);

#ifdef __cplusplus
}
#endif
#endif
