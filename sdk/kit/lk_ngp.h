/* The Neo Geo Pocket's eleven COM calls (lk_ngp_com.asm), on which its pipe (lk_ngp_pipe.c) runs.
 *
 * The BIOS owns the port, its two interrupts and two rings of 64 bytes. Fill the interrupt vectors
 * before lk_com_init(), and never touch 6FE4 or 6FE8 after it. Every call leaves the interrupt mask
 * as it was, so the game enables interrupts itself, and V-blank survives lk_com_rts_off(). */
#ifndef LK_NGP_H
#define LK_NGP_H

#include "lk_config.h"

#define LK_COM_BUF_OK 0x00
#define LK_COM_BUF_EMPTY 0x01
#define LK_COM_BUF_OVER 0xFF

/* In a status word. Reading the receiver's clears its errors. */
#define LK_COM_COUNT 0x00FF
#define LK_COM_RING_OVERFLOW 0x0100
#define LK_COM_FRAMING_ERROR 0x0200
#define LK_COM_PARITY_ERROR 0x0400
#define LK_COM_OVERRUN_ERROR 0x0800
#define lk_com_rx_ok(status) (!((status) & 0x0F00))

void lk_com_init(void);
void lk_com_send_start(void);
void lk_com_recv_start(void);
lk_u8 lk_com_create_data(lk_u8 byte); /* LK_COM_BUF_OK or LK_COM_BUF_OVER */
lk_u8 lk_com_get_data(lk_u8 *byte);   /* LK_COM_BUF_OK, or LK_COM_BUF_EMPTY and no byte */
/* Put these round anything that keeps the game from reading for more than a frame. */
void lk_com_rts_off(void);
void lk_com_rts_on(void);
lk_u16 lk_com_send_status(void);
lk_u16 lk_com_recv_status(void);
/* Both return how many of the bytes were not moved. */
lk_u8 lk_com_send_block(const lk_u8 *bytes, lk_u8 count);
lk_u8 lk_com_get_block(lk_u8 *bytes, lk_u8 count);

/* Cable detect. It is the peer's RTS: 1 once the peer has opened its port, unless it is busy. */
lk_u8 lk_com_has_peer(void);

#ifdef LK_COM_ALIASES
#define COM_BUF_OK LK_COM_BUF_OK
#define COM_BUF_EMPTY LK_COM_BUF_EMPTY
#define COM_BUF_OVER LK_COM_BUF_OVER
#define com_init lk_com_init
#define com_send_start lk_com_send_start
#define com_recv_start lk_com_recv_start
#define com_create_data lk_com_create_data
#define com_get_data lk_com_get_data
#define com_rts_off lk_com_rts_off
#define com_rts_on lk_com_rts_on
#define com_send_status lk_com_send_status
#define com_recv_status lk_com_recv_status
#define com_send_block lk_com_send_block
#define com_get_block lk_com_get_block
#define com_rx_ok lk_com_rx_ok
#endif

#endif
