/* Works out sends, transfers and mishaps from each kind of port's state. */
#include "trace/tap.h"

enum { BITS_PER_BYTE = 8 };

/* One event at one end. */
struct moment {
    struct tap *tap;
    struct tapped_end *self;
    const lc_cable *cable;
    const lc_event *event;
    unsigned fallen; /* lines */
    bool has_sent;   /* just now */
    bool has_received;
};

static struct trace_event event_at(const struct moment *at, enum trace_kind kind, int bits) {
    struct trace_event event = tap_event(at->tap, kind, at->event->end);
    event.bits = bits;
    if (at->cable->ends[event.end].kind == LC_PORT_GBA) {
        const lc_gba_port *gba = &at->cable->ends[event.end].as.gba;
        event.is_advance = true;
        event.rcnt = lc_gba_read(gba, LC_GBA_RCNT);
        event.siocnt = lc_gba_read(gba, LC_GBA_SIOCNT);
        event.id = (gba->status & LC_GBA_SIOCNT_ID) >> LC_GBA_SIOCNT_ID_SHIFT;
        event.has_error = event.siocnt & LC_GBA_SIOCNT_ERROR;
        for (size_t i = 0; i < COUNT_OF(event.words); i++) {
            event.words[i] = gba->siomulti[i];
        }
    }
    return event;
}

static void tell_send(const struct moment *at, struct trace_event send, uint32_t value) {
    send.sent = at->self->outgoing = value;
    at->self->is_sending = true;
    tap_tell(at->tap, send);
}

static void tell_transfer(const struct moment *at, struct trace_event transfer, int64_t received) {
    transfer.sent = at->has_sent ? (int64_t)at->self->outgoing : NOTHING;
    transfer.received = at->has_received ? received : NOTHING;
    at->self->is_sending &= !at->has_sent;
    tap_tell(at->tap, transfer);
}

static void tell_missed_pulses(struct tap *tap, int end) {
    struct trace_event event = tap_event(tap, TRACE_UNARMED, end);
    event.value = tap->ends[end].missed_pulses;
    tap->ends[end].missed_pulses = 0;
    if (event.value) {
        tap_tell(tap, event);
    }
}

static void follow_game_boy(const struct moment *at, const lc_gb_port *gb) {
    struct tapped_end *self = at->self;
    const lc_event *event = at->event;
    if (event->kind == LC_EVENT_WRITE && event->subject == LC_GB_SC) {
        self->outgoing = gb->sb;
    } else if (event->kind == LC_EVENT_WRITE && event->subject == LC_GB_SB) {
        unsigned still_to_go = UINT8_MAX >> gb->bits_shifted;
        self->outgoing = (self->outgoing & ~still_to_go) | event->value >> gb->bits_shifted;
    } else if ((at->fallen & LC_SC) && !(gb->sc & LC_GB_SC_START) &&
               ++self->missed_pulses == BITS_PER_BYTE) {
        tell_missed_pulses(at->tap, event->end);
    } else if (at->has_received) {
        for (int end = 0; end < at->cable->end_count; end++) {
            tell_missed_pulses(at->tap, end);
        }
        tell_transfer(at, event_at(at, TRACE_TRANSFER, BITS_PER_BYTE), gb->sb);
    }
}

static void follow_round(const struct moment *at, const lc_gba_port *gba) {
    bool has_ended = at->event->kind == LC_EVENT_COMPLETED && (at->has_sent || at->has_received);
    struct trace_event event = event_at(at, has_ended ? TRACE_TRANSFER : TRACE_SEND, 16);
    event.is_round = true;
    if (has_ended) {
        tell_transfer(at, event, NOTHING);
    } else if (gba->multiplayer.has_sent && !at->self->is_sending) {
        tell_send(at, event, (uint16_t)(gba->multiplayer.outgoing >> 1));
    }
    at->self->is_sending = gba->multiplayer.has_sent;
}

static void follow_normal_mode(const struct moment *at, const lc_gba_port *gba) {
    bool is_long = gba->siocnt & LC_GBA_SIOCNT_32_BIT;
    int bits = is_long ? 32 : BITS_PER_BYTE;
    uint32_t data =
        is_long ? (uint32_t)gba->siomulti[1] << 16 | gba->siomulti[0] : (uint8_t)gba->siomlt_send;
    bool is_busy = gba->siocnt & LC_GBA_SIOCNT_BUSY;
    if (at->has_received) {
        tell_transfer(at, event_at(at, TRACE_TRANSFER, bits), data);
    } else if (is_busy && (at->fallen & LC_SC) && gba->bits_shifted == 0) {
        tell_send(at, event_at(at, TRACE_SEND, bits), data);
    }
}

void tap_tell_hold(struct tap *tap, int end) {
    struct trace_event event = tap_event(tap, TRACE_HELD, end);
    event.value = tap->ends[end].held_for;
    tap->ends[end].held_for = 0;
    if (event.value) {
        tap_tell(tap, event);
    }
}

/* Either console's UART, as far as a trace cares. */
struct uart {
    bool is_held;
    bool is_sending;
    uint8_t outgoing;
    bool is_full;
    uint8_t newest;
    bool has_error;
};

static void follow_uart(const struct moment *at, struct uart uart) {
    struct tapped_end *self = at->self;
    self->held_for += uart.is_held && !at->has_sent ? at->tap->now - self->last_heard : 0;
    if (at->has_sent || at->has_received) {
        struct trace_event event = event_at(at, TRACE_TRANSFER, BITS_PER_BYTE);
        event.has_overrun = at->has_received && self->is_full;
        event.has_error = at->has_received && !event.has_overrun && uart.has_error;
        tell_transfer(at, event, event.has_overrun ? NOTHING : uart.newest);
    } else if ((at->fallen & LC_SO) && uart.is_sending && !self->is_sending) {
        tap_tell_hold(at->tap, at->event->end);
        tell_send(at, event_at(at, TRACE_SEND, BITS_PER_BYTE), uart.outgoing);
    }
    self->is_sending &= uart.is_sending;
    self->is_full = uart.is_full;
}

static struct uart uart_of_advance(const lc_gba_port *gba) {
    const lc_gba_uart *uart = &gba->uart;
    unsigned mask = uart->outgoing.format & LC_GBA_SIOCNT_8_BIT ? UINT8_MAX : INT8_MAX;
    unsigned count = uart->received.count;
    return (struct uart){
        .is_held = uart->to_send.count && !uart->outgoing.is_under_way &&
                   (gba->siocnt & LC_GBA_SIOCNT_CTS) && (gba->port.in & LC_SC),
        .is_sending = uart->outgoing.is_under_way,
        .outgoing = (uint8_t)(uart->outgoing.bits >> 1 & mask),
        .is_full = count >= (gba->siocnt & LC_GBA_SIOCNT_FIFO ? LC_GBA_FIFO_SIZE : 1U),
        .newest = (uint8_t)(count ? uart->received.bytes >> BITS_PER_BYTE * (count - 1) : 0),
        .has_error = uart->error,
    };
}

static struct uart uart_of_pocket(const lc_ngp_port *ngp) {
    return (struct uart){
        .is_held = ngp->transmitter.buffer_full && !ngp->transmitter.bits &&
                   (ngp->sc0mod & LC_NGP_SC0MOD_CTSE) && (ngp->port.in & LC_NGP_CTS),
        .is_sending = ngp->transmitter.bits,
        .outgoing = ngp->transmitter.buffer,
        .is_full = ngp->receiver.buffer_full,
        .newest = ngp->receiver.buffer,
        .has_error = ngp->sc0cr & (LC_NGP_SC0CR_FERR | LC_NGP_SC0CR_PERR),
    };
}

static void follow_advance(const struct moment *at, const lc_gba_port *gba) {
    unsigned mode = gba->siocnt & LC_GBA_SIOCNT_MODE;
    if (gba->rcnt & LC_GBA_RCNT_GENERAL_PURPOSE) {
        at->self->is_sending = false;
    } else if (mode == LC_GBA_SIOCNT_MULTIPLAYER) {
        follow_round(at, gba);
    } else if (mode == LC_GBA_SIOCNT_UART) {
        follow_uart(at, uart_of_advance(gba));
    } else {
        follow_normal_mode(at, gba);
    }
}

void tap_follow_port(struct tap *tap, const lc_event *event) {
    const lc_cable *cable = rig_cable(tap->rig);
    const lc_end *end = &cable->ends[event->end];
    struct tapped_end *self = &tap->ends[event->end];
    struct moment at = {
        tap,
        self,
        cable,
        event,
        .fallen = event->kind == LC_EVENT_LINES ? event->subject & ~event->value : 0,
        .has_sent = end->as.port.sent != self->sent_count,
        .has_received = end->as.port.received != self->received_count,
    };
    if (end->kind == LC_PORT_GB) {
        follow_game_boy(&at, &end->as.gb);
    } else if (end->kind == LC_PORT_GBA) {
        follow_advance(&at, &end->as.gba);
    } else if (end->kind == LC_PORT_NGP) {
        follow_uart(&at, uart_of_pocket(&end->as.ngp));
    }
    self->sent_count = end->as.port.sent;
    self->received_count = end->as.port.received;
    self->last_heard = tap->now;
}
