/* What the parts of the Neo Geo Pocket's port share. */
#ifndef CABLE_NGP_UART_H
#define CABLE_NGP_UART_H

#include "ports.h"

enum { PULSES_PER_BIT = 16 };

#define NO_PULSE UINT64_MAX

/* The bits between the start bit and the stop bit. */
typedef struct lc_ngp_format {
    unsigned data_bits;
    unsigned body_bits; /* with any parity bit */
} lc_ngp_format;

static inline lc_ngp_format lc_ngp_format_of(const lc_ngp_port *ngp) {
    unsigned mode = ngp->sc0mod & LC_NGP_SC0MOD_SM;
    if (mode == LC_NGP_SC0MOD_SM_9_BITS) {
        return (lc_ngp_format){9, 9};
    }
    unsigned data_bits = mode == LC_NGP_SC0MOD_SM_7_BITS ? 7 : 8;
    return (lc_ngp_format){data_bits, data_bits + ((ngp->sc0cr & LC_NGP_SC0CR_PE) != 0)};
}

static inline unsigned lc_ngp_parity_bit(const lc_ngp_port *ngp, unsigned data) {
    unsigned parity = !(ngp->sc0cr & LC_NGP_SC0CR_EVEN);
    for (; data; data >>= 1) {
        parity ^= data & 1;
    }
    return parity;
}

/* ngp_transmitter.c and ngp_receiver.c. Times are pulses of SIOCLK, and each side tells the one
 * at which it must next act, or NO_PULSE. */
uint64_t lc_ngp_transmitter_due(const lc_ngp_port *ngp);
unsigned lc_ngp_transmitter_pulses(const lc_ngp_port *ngp);
uint64_t lc_ngp_transmitter_end(const lc_ngp_port *ngp);
void lc_ngp_transmitter_act(lc_ngp_port *ngp);
void lc_ngp_transmitter_wait(lc_ngp_port *ngp, uint64_t pulse);

uint64_t lc_ngp_receiver_due(const lc_ngp_port *ngp);
unsigned lc_ngp_receiver_pulses(const lc_ngp_port *ngp);
void lc_ngp_receiver_sample(lc_ngp_port *ngp, uint64_t last_pulse);
void lc_ngp_receiver_hear_fall(lc_ngp_port *ngp, uint64_t last_pulse);

#endif
