/* Puts frames on TXD. It wakes only where the line changes, and for the stop bit. */
#include "ngp_uart.h"

static bool may_start(const lc_ngp_port *ngp) {
    bool held = (ngp->sc0mod & LC_NGP_SC0MOD_CTSE) && (ngp->port.in & LC_NGP_CTS);
    return ngp->transmitter.buffer_full && !held;
}

static void load_frame(lc_ngp_port *ngp) {
    lc_ngp_format format = lc_ngp_format_of(ngp);
    unsigned body = ngp->transmitter.buffer | (ngp->sc0mod & LC_NGP_SC0MOD_TB8 ? 0x100U : 0);
    body &= (1U << format.data_bits) - 1;
    if (format.body_bits > format.data_bits) {
        body |= lc_ngp_parity_bit(ngp, body) << format.data_bits;
    }
    ngp->transmitter.bits = (uint16_t)((body | 1U << format.body_bits) << 1);
    ngp->transmitter.buffer_full = false;
}

uint64_t lc_ngp_transmitter_due(const lc_ngp_port *ngp) {
    return ngp->transmitter.bits || may_start(ngp) ? ngp->transmitter.next_edge : NO_PULSE;
}

/* From the start bit to the interrupt. */
unsigned lc_ngp_transmitter_pulses(const lc_ngp_port *ngp) {
    return (1 + lc_ngp_format_of(ngp).body_bits) * PULSES_PER_BIT;
}

/* When the stop bit will begin, if nothing changes. */
uint64_t lc_ngp_transmitter_end(const lc_ngp_port *ngp) {
    uint64_t end = ngp->transmitter.next_edge;
    if (!ngp->transmitter.bits) {
        return may_start(ngp) ? end + lc_ngp_transmitter_pulses(ngp) : NO_PULSE;
    }
    for (unsigned bits = ngp->transmitter.bits; bits > 1; bits >>= 1) {
        end += PULSES_PER_BIT;
    }
    return end;
}

void lc_ngp_transmitter_act(lc_ngp_port *ngp) {
    lc_ngp_transmitter *self = &ngp->transmitter;
    if (!self->bits) {
        load_frame(ngp);
    }
    unsigned level = self->bits & 1;
    lc_drive(&ngp->port, LC_NGP_TXD, level);
    do {
        self->bits >>= 1;
        self->next_edge += PULSES_PER_BIT;
    } while (self->bits > 1 && (self->bits & 1) == level);
    if (!self->bits) {
        ngp->port.sent++;
        ngp->port.signals |= LC_COMPLETED | LC_INTERRUPTED | LC_TRANSMITTER_INTERRUPTED;
    }
}

/* An idle transmitter has let the bit boundaries up to `pulse` go by. */
void lc_ngp_transmitter_wait(lc_ngp_port *ngp, uint64_t pulse) {
    if (ngp->transmitter.next_edge <= pulse) {
        ngp->transmitter.next_edge = pulse - pulse % PULSES_PER_BIT + PULSES_PER_BIT;
    }
}
