#include "rig/parts.h"

#define F(member) FIELD_OF(lc_cable, member)
static const struct field cable_fields[] = {
    F(now),
    F(next_event),
    F(settle_at),
    F(noise_at),
    F(noise.seed),
    F(noise.longest_gap),
    F(noise.longest_glitch),
    F(plugged_pins),
    F(noisy_pins),
    F(glitched_pins),
    F(low_pins),
};
#undef F

#define F(member) FIELD_OF(lc_end, member)
static const struct field end_fields[] = {
    F(kind),        F(interrupt_at), F(as.port.due), F(as.port.sent), F(as.port.received),
    F(as.port.out), F(as.port.in),
};
#undef F

#define F(member) FIELD_OF(lc_gb_port, member)
static const struct field gb_fields[] = {
    F(divider_time),       F(divider),      F(sb),       F(sc), F(bits_shifted),
    F(internal_clock_low), F(double_speed), F(cgb_mode),
};
#undef F

#define F(member) FIELD_OF(lc_gba_port, member)
static const struct field gba_fields[] = {
    F(siomulti), F(siomlt_send),  F(siocnt), F(status),
    F(rcnt),     F(bits_shifted), F(joycnt), F(joystat),
};
#undef F

#define F(member) FIELD_OF(lc_gba_multiplayer, member)
static const struct field multiplayer_fields[] = {
    F(word_start), F(outgoing), F(incoming),     F(bit_ticks), F(phase),
    F(words_done), F(next_bit), F(bits_sampled), F(has_sent),
};
#undef F

#define F(member) FIELD_OF(lc_gba_frame, member)
static const struct field frame_fields[] = {F(due), F(format), F(bits), F(next_bit),
                                            F(is_under_way)};
#undef F

#define F(member) FIELD_OF(lc_gba_uart, member)
static const struct field uart_fields[] = {
    F(to_send.bytes), F(to_send.count), F(received.bytes), F(received.count), F(error),
};
#undef F

#define F(member) FIELD_OF(lc_ngp_port, member)
static const struct field ngp_fields[] = {
    F(clock.since),
    F(clock.pulses),
    F(clock.period),
    F(clock.to2),
    F(clock.gear),
    F(clock.prescaler_runs),
    F(transmitter.next_edge),
    F(transmitter.bits),
    F(transmitter.buffer),
    F(transmitter.buffer_full),
    F(receiver.start),
    F(receiver.bits),
    F(receiver.samples),
    F(receiver.high_votes),
    F(receiver.buffer),
    F(receiver.buffer_full),
    F(receiver.busy),
    F(sc0cr),
    F(sc0mod),
    F(br0cr),
};
#undef F

static void visit_gba_port(struct visitor *visitor, lc_gba_port *gba) {
    VISIT_FIELDS(visitor, "advance port", gba, gba_fields);
    VISIT_FIELDS(visitor, "multiplayer", &gba->multiplayer, multiplayer_fields);
    VISIT_FIELDS(visitor, "uart", &gba->uart, uart_fields);
    VISIT_FIELDS(visitor, "outgoing", &gba->uart.outgoing, frame_fields);
    VISIT_FIELDS(visitor, "incoming", &gba->uart.incoming, frame_fields);
}

void visit_cable(struct visitor *visitor, lc_cable *cable) {
    VISIT_FIELDS(visitor, "cable", cable, cable_fields);
    for (int i = 0; i < cable->end_count; i++) {
        lc_end *end = &cable->ends[i];
        VISIT_FIELDS(visitor, "end", end, end_fields);
        if (end->kind == LC_PORT_GB) {
            VISIT_FIELDS(visitor, "game boy port", &end->as.gb, gb_fields);
        } else if (end->kind == LC_PORT_GBA) {
            visit_gba_port(visitor, &end->as.gba);
        } else if (end->kind == LC_PORT_NGP) {
            VISIT(visitor, "interrupt_signals", end->interrupt_signals);
            VISIT_FIELDS(visitor, "pocket port", &end->as.ngp, ngp_fields);
        }
    }
}
