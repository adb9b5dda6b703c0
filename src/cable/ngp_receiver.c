/* Takes frames from RXD. The line is steady between two calls, so the samples that have fallen due
 * are taken together, and the receiver wakes by itself only at the end of a frame. */
#include "ngp_uart.h"

enum { VOTES_PER_BIT = 3, FIRST_VOTE = 7, LAST_VOTE = FIRST_VOTE + VOTES_PER_BIT - 1 };

/* Bits are numbered from the start bit. A ninth bit delivers the frame before the stop bit does. */
static unsigned delivering_bit(lc_ngp_format format) {
    return format.body_bits == 9 ? 9 : format.body_bits + 1;
}

static unsigned bits_decided(const lc_ngp_receiver *self) {
    return self->samples / VOTES_PER_BIT;
}

static uint64_t pulse_of_vote(const lc_ngp_receiver *self, uint64_t bit, unsigned vote) {
    return self->start + bit * PULSES_PER_BIT + vote;
}

static void deliver(lc_ngp_port *ngp, lc_ngp_format format) {
    lc_ngp_receiver *self = &ngp->receiver;
    unsigned body = self->bits >> 1;
    unsigned data = body & ((1U << format.data_bits) - 1);
    bool ninth_bit = body >> 8 & 1;
    if (format.data_bits == 9 && (ngp->sc0mod & LC_NGP_SC0MOD_WU) && !ninth_bit) {
        return;
    }
    ngp->port.received++;
    ngp->port.signals |= LC_COMPLETED | LC_INTERRUPTED | LC_RECEIVER_INTERRUPTED;
    if (self->buffer_full) {
        ngp->sc0cr |= LC_NGP_SC0CR_OERR;
        return;
    }
    if (format.body_bits > format.data_bits &&
        (body >> format.data_bits & 1) != lc_ngp_parity_bit(ngp, data)) {
        ngp->sc0cr |= LC_NGP_SC0CR_PERR;
    }
    /* With 8 bits and no parity RB8 gets the stop bit, so it reads 1 once a byte has come. */
    ngp->sc0cr = (uint8_t)((ngp->sc0cr & ~LC_NGP_SC0CR_RB8) | (ninth_bit ? LC_NGP_SC0CR_RB8 : 0));
    self->buffer = (uint8_t)(body & ((1U << format.body_bits) - 1));
    self->buffer_full = true;
}

static void decide_bit(lc_ngp_port *ngp, unsigned bit, bool high) {
    lc_ngp_receiver *self = &ngp->receiver;
    lc_ngp_format format = lc_ngp_format_of(ngp);
    self->bits |= (uint16_t)((unsigned)high << bit);
    if (bit == delivering_bit(format)) {
        deliver(ngp, format);
    }
    bool is_stop_bit = bit > format.body_bits;
    if (is_stop_bit && !high) {
        ngp->sc0cr |= LC_NGP_SC0CR_FERR;
    }
    self->busy = bit == 0 ? !high : !is_stop_bit;
}

uint64_t lc_ngp_receiver_due(const lc_ngp_port *ngp) {
    const lc_ngp_receiver *self = &ngp->receiver;
    unsigned bit = delivering_bit(lc_ngp_format_of(ngp));
    bit = bit > bits_decided(self) ? bit : bits_decided(self);
    return self->busy ? pulse_of_vote(self, bit, LAST_VOTE) : NO_PULSE;
}

/* From the first pulse of a start bit to the interrupt. */
unsigned lc_ngp_receiver_pulses(const lc_ngp_port *ngp) {
    return delivering_bit(lc_ngp_format_of(ngp)) * PULSES_PER_BIT + LAST_VOTE;
}

void lc_ngp_receiver_sample(lc_ngp_port *ngp, uint64_t last_pulse) {
    lc_ngp_receiver *self = &ngp->receiver;
    while (self->busy) {
        unsigned bit = bits_decided(self);
        unsigned votes_left = VOTES_PER_BIT - self->samples % VOTES_PER_BIT;
        uint64_t next_vote = pulse_of_vote(self, bit, LAST_VOTE + 1 - votes_left);
        if (next_vote > last_pulse) {
            return;
        }
        unsigned votes = (unsigned)lc_earlier(votes_left, last_pulse + 1 - next_vote);
        self->samples += (uint8_t)votes;
        self->high_votes = (uint8_t)(self->high_votes + (ngp->port.in & LC_NGP_RXD ? votes : 0));
        if (votes == votes_left) {
            decide_bit(ngp, bit, self->high_votes > VOTES_PER_BIT / 2);
            self->high_votes = 0;
        }
    }
}

void lc_ngp_receiver_hear_fall(lc_ngp_port *ngp, uint64_t last_pulse) {
    lc_ngp_receiver *self = &ngp->receiver;
    if (!self->busy && (ngp->sc0mod & LC_NGP_SC0MOD_RXE)) {
        self->start = last_pulse + 1;
        self->bits = 0;
        self->samples = 0;
        self->high_votes = 0;
        self->busy = true;
    }
}
