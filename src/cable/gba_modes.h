/* The Advance port's transfer modes. gba_port.c owns the registers and picks the mode. */
#ifndef CABLE_GBA_MODES_H
#define CABLE_GBA_MODES_H

#include "ports.h"

/* From the write that starts a transfer to its first bit. */
enum { LC_GBA_START_TICKS = 2 };
/* A multiplayer word, with its start and stop bits. */
enum { LC_GBA_WORD_BITS = 18 };

/* Each _control() follows a write that set SIOCNT or entered the mode. Each _sense() runs while
 * `port.in` still holds the old levels. */

void lc_gba_multiplayer_control(lc_gba_port *gba, lc_time now);
void lc_gba_multiplayer_tick(lc_gba_port *gba);
void lc_gba_multiplayer_sense(lc_gba_port *gba, lc_time now, uint8_t levels);
void lc_gba_multiplayer_keep(lc_store *store, lc_gba_port *gba);
lc_outlook lc_gba_multiplayer_outlook(const lc_gba_port *gba);
unsigned lc_gba_multiplayer_bits_done(const lc_gba_multiplayer *transfer, lc_time now);

void lc_gba_normal_control(lc_gba_port *gba, lc_time now);
void lc_gba_normal_tick(lc_gba_port *gba);
void lc_gba_normal_sense(lc_gba_port *gba, uint8_t levels);
void lc_gba_normal_keep(lc_store *store, lc_gba_port *gba);
lc_outlook lc_gba_normal_outlook(const lc_gba_port *gba);

void lc_gba_uart_control(lc_gba_port *gba, lc_time now, uint16_t old_siocnt);
void lc_gba_uart_send(lc_gba_port *gba, lc_time now, uint8_t byte);
void lc_gba_uart_after_read(lc_gba_port *gba, lc_time now, unsigned reg);
uint16_t lc_gba_uart_status(const lc_gba_port *gba);
void lc_gba_uart_tick(lc_gba_port *gba);
void lc_gba_uart_sense(lc_gba_port *gba, lc_time now, uint8_t levels);
void lc_gba_uart_keep(lc_store *store, lc_gba_port *gba);
lc_outlook lc_gba_uart_outlook(const lc_gba_port *gba);
unsigned lc_gba_uart_bits_done(const lc_gba_uart *uart);

static inline uint16_t lc_gba_bit_ticks(uint16_t siocnt) {
    static const uint16_t ticks_by_baud[] = {1748, 437, 291, 146};
    return ticks_by_baud[siocnt & LC_GBA_SIOCNT_BAUD];
}

static inline void lc_gba_complete(lc_gba_port *gba) {
    gba->siocnt &= (uint16_t)~LC_GBA_SIOCNT_BUSY;
    gba->port.due = LC_NEVER;
    gba->port.signals |= LC_COMPLETED;
    if (gba->siocnt & LC_GBA_SIOCNT_IRQ) {
        gba->port.signals |= LC_INTERRUPTED;
    }
}

#endif
