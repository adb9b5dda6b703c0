#include "rig/parts.h"

#define F(member) FIELD_OF(lc_cable, member)
static const struct field cable_fields[] = {
    F(now),
    F(next_event),
    F(settle_at),
    F(noise_at),
    F(accessory_due),
    F(noise.seed),
    F(noise.longest_gap),
    F(noise.longest_glitch),
    F(trouble.due),
    F(trouble.seed),
    F(trouble.shorted_pins),
    F(trouble.holding_ends),
    F(trouble.is_reversed),
    F(accessory_pins),
    F(plugged_pins),
    F(noisy_pins),
    F(glitched_pins),
    F(low_pins),
};
#undef F

#define F(member) FIELD_OF(lc_end_trouble, member)
static const struct field trouble_fields[] = {
    F(due),  F(interrupt_due), F(lateness),  F(longest_lag),
    F(step), F(held_low),      F(held_high), F(slowdown),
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
    F(clock.slowdown),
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

#define F(member) FIELD_OF(lc_four_player, member)
static const struct field four_player_fields[] = {
    F(due),
    F(packet_start),
    F(packet),
    F(next_packet),
    F(shifters),
    F(requests),
    F(low_sockets),
    F(acknowledging_sockets),
    F(present_sockets),
    F(phase),
    F(rate),
    F(size),
    F(bytes_done),
    F(edges_done),
    F(phase_ends),
};
#undef F

#define F(member) FIELD_OF(lc_printer, member)
static const struct field printer_fields[] = {
    F(last_edge),
    F(processed_at),
    F(busy_until),
    F(print_count),
    F(print.rows),
    F(print.sheets),
    F(print.feeds_before),
    F(print.feeds_after),
    F(print.palette),
    F(incoming),
    F(filled),
    F(outgoing),
    F(bits_shifted),
    F(status),
    F(reply),
    F(in),
    F(out),
    F(picture_is_whole),
    F(buffer),
};
#undef F

#define F(member) FIELD_OF(lc_printer_packet, member)
static const struct field printer_packet_fields[] = {
    F(bytes_done), F(length), F(sum),         F(stated_sum),    F(unpacked),   F(command),
    F(arguments),  F(run),    F(run_repeats), F(is_compressed), F(is_ignored), F(overflows),
};
#undef F

/* Both accessories refuse a state that would lead them outside their buffers. */
static void visit_four_player(struct visitor *visitor, lc_four_player *adapter) {
    VISIT_FIELDS(visitor, "four-player adapter", adapter, four_player_fields);
    visitor->refused |= adapter->size > LC_FOUR_PLAYER_LARGEST_SIZE ||
                        adapter->bytes_done >= sizeof adapter->packet;
}

static void visit_printer(struct visitor *visitor, lc_printer *printer) {
    VISIT_FIELDS(visitor, "printer", printer, printer_fields);
    VISIT_FIELDS(visitor, "printer packet", &printer->packet, printer_packet_fields);
    visitor->refused |= printer->filled + printer->packet.unpacked > LC_PRINTER_BUFFER_SIZE;
}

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
        VISIT_FIELDS(visitor, "trouble", &cable->trouble.ends[i], trouble_fields);
        if (end->kind == LC_PORT_GB) {
            VISIT_FIELDS(visitor, "game boy port", &end->as.gb, gb_fields);
        } else if (end->kind == LC_PORT_GBA) {
            visit_gba_port(visitor, &end->as.gba);
        } else if (end->kind == LC_PORT_NGP) {
            VISIT(visitor, "interrupt_signals", end->interrupt_signals);
            VISIT_FIELDS(visitor, "pocket port", &end->as.ngp, ngp_fields);
        }
    }
    if (cable->wiring == LC_FOUR_PLAYER) {
        visit_four_player(visitor, &cable->accessory.four_player);
    } else if (cable->wiring == LC_PRINTER) {
        visit_printer(visitor, &cable->accessory.printer);
    }
}
