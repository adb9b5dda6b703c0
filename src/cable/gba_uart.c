/* UART mode: frames go out on SO and come in on SI. SD low says that there is room to receive, and
 * with the CTS bit a frame starts only while SC is low. A frame keeps the format that it began
 * with. */
#include "gba_modes.h"

static bool has(const lc_gba_port *gba, unsigned bit) {
    return gba->siocnt & bit;
}

static bool is_full(const lc_gba_port *gba, const lc_gba_fifo *fifo) {
    return fifo->count >= (has(gba, LC_GBA_SIOCNT_FIFO) ? LC_GBA_FIFO_SIZE : 1);
}

static void push(lc_gba_fifo *fifo, uint8_t byte) {
    fifo->bytes |= (uint32_t)byte << (8 * fifo->count++);
}

static uint8_t pop(lc_gba_fifo *fifo) {
    uint8_t byte = (uint8_t)fifo->bytes;
    fifo->bytes >>= 8;
    fifo->count--;
    return byte;
}

static unsigned data_bits(uint16_t format) {
    return format & LC_GBA_SIOCNT_8_BIT ? 8 : 7;
}

/* Bits are numbered from the start bit. */
static unsigned stop_bit(uint16_t format) {
    return 1 + data_bits(format) + ((format & LC_GBA_SIOCNT_PARITY) != 0);
}

static uint16_t frame_of(uint16_t format, unsigned byte) {
    unsigned data = byte & ((1U << data_bits(format)) - 1);
    bool parity = format & LC_GBA_SIOCNT_ODD_PARITY;
    for (unsigned rest = data; rest; rest &= rest - 1) {
        parity = !parity;
    }
    /* Without parity, the stop bit takes the parity bit's place. */
    return (uint16_t)(data << 1 | (unsigned)parity << (1 + data_bits(format)) |
                      1U << stop_bit(format));
}

static void complete(lc_gba_port *gba, bool interrupts) {
    gba->port.signals |= LC_COMPLETED;
    if (interrupts && has(gba, LC_GBA_SIOCNT_IRQ)) {
        gba->port.signals |= LC_INTERRUPTED;
    }
}

static bool may_send(const lc_gba_port *gba, uint8_t levels) {
    return gba->uart.to_send.count > 0 && has(gba, LC_GBA_SIOCNT_SEND_ENABLE) &&
           !(has(gba, LC_GBA_SIOCNT_CTS) && (levels & LC_SC));
}

static void begin_frame(const lc_gba_port *gba, lc_gba_frame *frame, lc_time due) {
    *frame = (lc_gba_frame){.due = due, .format = gba->siocnt, .is_under_way = true};
}

static void begin_sending(lc_gba_port *gba, lc_time start) {
    begin_frame(gba, &gba->uart.outgoing, start);
    gba->uart.outgoing.bits = frame_of(gba->siocnt, pop(&gba->uart.to_send));
}

static void send_bit(lc_gba_port *gba) {
    lc_gba_frame *frame = &gba->uart.outgoing;
    if (frame->next_bit > stop_bit(frame->format)) {
        gba->port.sent++;
        complete(gba, gba->uart.to_send.count == 0);
        if (!may_send(gba, gba->port.in)) {
            *frame = (lc_gba_frame){0};
            return;
        }
        begin_sending(gba, frame->due);
    }
    lc_drive(&gba->port, LC_SO, (frame->bits >> frame->next_bit++) & 1);
    frame->due += lc_gba_bit_ticks(frame->format);
}

static void deliver(lc_gba_port *gba, const lc_gba_frame *frame) {
    uint8_t byte = (uint8_t)((frame->bits >> 1) & ((1U << data_bits(frame->format)) - 1));
    bool overruns = is_full(gba, &gba->uart.received);
    gba->uart.error |= overruns || frame->bits != frame_of(frame->format, byte);
    if (!overruns) {
        push(&gba->uart.received, byte);
    }
    gba->port.received++;
    complete(gba, true);
}

/* At the middle of each bit. A start bit that is high by then was a glitch. */
static void receive_bit(lc_gba_port *gba) {
    lc_gba_frame *frame = &gba->uart.incoming;
    unsigned bit = frame->next_bit++;
    frame->bits |= (uint16_t)((unsigned)((gba->port.in & LC_SI) != 0) << bit);
    frame->due += lc_gba_bit_ticks(frame->format);
    if (bit == stop_bit(frame->format)) {
        deliver(gba, frame);
    }
    if (bit == stop_bit(frame->format) || (frame->bits & 1)) {
        *frame = (lc_gba_frame){0};
    }
}

static lc_time due_of(const lc_gba_frame *frame) {
    return frame->is_under_way ? frame->due : LC_NEVER;
}

/* Follows every change. */
static void update(lc_gba_port *gba, lc_time now, uint8_t levels) {
    if (!gba->uart.outgoing.is_under_way && may_send(gba, levels)) {
        begin_sending(gba, now + LC_GBA_START_TICKS);
    }
    bool has_room = has(gba, LC_GBA_SIOCNT_RECEIVE_ENABLE) && !is_full(gba, &gba->uart.received);
    lc_drive(&gba->port, LC_SD, !has_room);
    gba->port.due = lc_earlier(due_of(&gba->uart.outgoing), due_of(&gba->uart.incoming));
}

void lc_gba_uart_control(lc_gba_port *gba, lc_time now, uint16_t old_siocnt) {
    if (old_siocnt & ~gba->siocnt & LC_GBA_SIOCNT_FIFO) {
        gba->uart.to_send = (lc_gba_fifo){0};
        gba->uart.received = (lc_gba_fifo){0};
    }
    if (!has(gba, LC_GBA_SIOCNT_RECEIVE_ENABLE)) {
        gba->uart.incoming = (lc_gba_frame){0};
    }
    update(gba, now, gba->port.in);
}

void lc_gba_uart_send(lc_gba_port *gba, lc_time now, uint8_t byte) {
    if (!is_full(gba, &gba->uart.to_send)) {
        push(&gba->uart.to_send, byte);
    }
    update(gba, now, gba->port.in);
}

void lc_gba_uart_after_read(lc_gba_port *gba, lc_time now, unsigned reg) {
    if (reg == LC_GBA_SIOCNT) {
        gba->uart.error = false;
    } else if (reg == LC_GBA_SIODATA8 && gba->uart.received.count > 0) {
        pop(&gba->uart.received);
        update(gba, now, gba->port.in);
    }
}

uint16_t lc_gba_uart_status(const lc_gba_port *gba) {
    return (uint16_t)((is_full(gba, &gba->uart.to_send) ? LC_GBA_SIOCNT_SEND_FULL : 0) |
                      (gba->uart.received.count == 0 ? LC_GBA_SIOCNT_RECEIVE_EMPTY : 0) |
                      (gba->uart.error ? LC_GBA_SIOCNT_ERROR : 0));
}

void lc_gba_uart_tick(lc_gba_port *gba) {
    lc_time now = gba->port.due;
    if (due_of(&gba->uart.outgoing) == now) {
        send_bit(gba);
    }
    if (due_of(&gba->uart.incoming) == now) {
        receive_bit(gba);
    }
    update(gba, now, gba->port.in);
}

void lc_gba_uart_sense(lc_gba_port *gba, lc_time now, uint8_t levels) {
    if ((gba->port.in & ~levels & LC_SI) && has(gba, LC_GBA_SIOCNT_RECEIVE_ENABLE) &&
        !gba->uart.incoming.is_under_way) {
        begin_frame(gba, &gba->uart.incoming, now + lc_gba_bit_ticks(gba->siocnt) / 2);
    }
    update(gba, now, levels);
}

/* When the frame will have had its turn at `bit`. */
static lc_time due_at(const lc_gba_frame *frame, unsigned bit) {
    return lc_after(due_of(frame),
                    (lc_time)(bit - frame->next_bit) * lc_gba_bit_ticks(frame->format));
}

unsigned lc_gba_uart_bits_done(const lc_gba_uart *uart) {
    const lc_gba_frame *frame = uart->outgoing.is_under_way ? &uart->outgoing : &uart->incoming;
    return frame->next_bit ? frame->next_bit - 1U : 0;
}

lc_outlook lc_gba_uart_outlook(const lc_gba_port *gba) {
    const lc_gba_uart *uart = &gba->uart;
    uint32_t bit_ticks = lc_gba_bit_ticks(gba->siocnt);
    uint32_t until_stop_bit = stop_bit(gba->siocnt) * bit_ticks + bit_ticks / 2;
    lc_time sent = due_at(&uart->outgoing, stop_bit(uart->outgoing.format) + 1);
    lc_time received = due_at(&uart->incoming, stop_bit(uart->incoming.format));
    /* This port's next edge may wake a peer, which could answer at once. */
    lc_time answered = lc_after(gba->port.due, until_stop_bit);
    return (lc_outlook){
        .by_itself = lc_earlier(lc_earlier(sent, received), answered),
        .lines = (uint8_t)((has(gba, LC_GBA_SIOCNT_RECEIVE_ENABLE) ? LC_SI : 0) |
                           (uart->to_send.count > 0 ? LC_SC : 0)),
        .rises = 1,
        .delay = until_stop_bit,
    };
}

static void keep_frame(lc_store *store, lc_gba_frame *frame, unsigned bits_beyond_the_stop_bit) {
    lc_keep_time(store, &frame->due);
    LC_KEEP(store, frame->format);
    LC_KEEP(store, frame->bits);
    LC_KEEP_UP_TO(store, frame->next_bit, stop_bit(frame->format) + bits_beyond_the_stop_bit);
    LC_KEEP(store, frame->is_under_way);
}

static void keep_fifo(lc_store *store, lc_gba_fifo *fifo) {
    LC_KEEP(store, fifo->bytes);
    LC_KEEP_UP_TO(store, fifo->count, LC_GBA_FIFO_SIZE);
}

void lc_gba_uart_keep(lc_store *store, lc_gba_port *gba) {
    lc_gba_uart *uart = &gba->uart;
    keep_frame(store, &uart->outgoing, 1);
    keep_frame(store, &uart->incoming, 0);
    keep_fifo(store, &uart->to_send);
    keep_fifo(store, &uart->received);
    LC_KEEP(store, uart->error);
    lc_require(store,
               gba->port.due == lc_earlier(due_of(&uart->outgoing), due_of(&uart->incoming)));
}
