/* Moves the ports and the wires between them through time, one edge after another. */
#include "accessory.h"
#include "burst.h"
#include "noise.h"
#include "ports.h"
#include "trouble.h"
#include "wiring.h"

static void report(const lc_cable *cable, const lc_observer *observer, lc_event_kind kind, int end,
                   unsigned subject, unsigned value) {
    if (observer) {
        observer->notify(observer->context, &(lc_event){cable->now, kind, end, subject, value});
    }
}

static void interrupt(lc_cable *cable, int end, unsigned which, const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    self->interrupt_at = lc_earlier(self->interrupt_at, cable->now);
    self->interrupt_signals |= (uint8_t)which;
    report(cable, observer, LC_EVENT_INTERRUPT, end, which, 0);
}

static void pass_on_signals(lc_cable *cable, int end, const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    unsigned signals = self->as.port.signals;
    self->as.port.signals = 0;
    if (signals & LC_COMPLETED) {
        report(cable, observer, LC_EVENT_COMPLETED, end, 0, 0);
    }
    if ((signals & LC_INTERRUPTED) && !lc_trouble_delays_interrupt(cable, end)) {
        interrupt(cable, end, signals & (LC_RECEIVER_INTERRUPTED | LC_TRANSMITTER_INTERRUPTED),
                  observer);
    }
}

static inline void collect_signals(lc_cable *cable, int end, const lc_observer *observer) {
    if (cable->ends[end].as.port.signals) {
        pass_on_signals(cable, end, observer);
    }
}

static void tick_trouble(lc_cable *cable, const lc_observer *observer) {
    unsigned interrupted = lc_trouble_tick(cable);
    for (int end = 0; end < cable->end_count; end++) {
        if (interrupted >> end & 1) {
            interrupt(cable, end, 0, observer);
        }
    }
}

static void tick(lc_cable *cable, int end, const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    if (self->kind == LC_PORT_GB) {
        lc_gb_tick(&self->as.gb);
    } else if (self->kind == LC_PORT_GBA) {
        lc_gba_tick(&self->as.gba);
    } else {
        lc_ngp_tick(&self->as.ngp);
    }
    collect_signals(cable, end, observer);
}

static void sense(lc_cable *cable, int end, const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    if (self->kind == LC_PORT_GB) {
        lc_gb_sense(&self->as.gb, lc_cable_levels(cable, end));
    } else if (self->kind == LC_PORT_GBA) {
        lc_gba_sense(&self->as.gba, cable->now, lc_cable_levels(cable, end));
    } else if (self->kind == LC_PORT_NGP) {
        lc_ngp_sense(&self->as.ngp, cable->now, lc_cable_levels(cable, end));
    }
    collect_signals(cable, end, observer);
}

static uint32_t driven_low_pins(const lc_cable *cable) {
    uint32_t pins = lc_grounded_pins(cable) | cable->accessory_pins;
    for (int end = 0; end < cable->end_count; end++) {
        pins |= LC_PINS(end, ~cable->ends[end].as.port.out & LC_ALL_LINES);
    }
    return pins;
}

static void find_next_event(lc_cable *cable) {
    cable->next_event = lc_earlier(lc_earlier(cable->settle_at, cable->noise_at),
                                   lc_earlier(cable->accessory_due, cable->trouble.due));
    for (int end = 0; end < cable->end_count; end++) {
        cable->next_event = lc_earlier(cable->next_event, cable->ends[end].as.port.due);
    }
}

/* Puts the ports' outputs on the wires, and goes on while any port answers with a new one. */
static void settle(lc_cable *cable, const lc_observer *observer) {
    uint32_t driven = driven_low_pins(cable);
    uint32_t settled = 0;
    do {
        settled = driven;
        uint32_t low = lc_joined_pins(cable, driven) ^ (cable->glitched_pins & cable->plugged_pins);
        if (cable->trouble.holding_ends) {
            low = lc_trouble_filter(cable, low);
        }
        uint32_t changed = low ^ cable->low_pins;
        cable->low_pins = low;
        for (int end = 0; end < cable->end_count; end++) {
            if (lc_lines_at(changed, end)) {
                report(cable, observer, LC_EVENT_LINES, end, lc_lines_at(changed, end),
                       lc_cable_levels(cable, end));
                sense(cable, end, observer);
            }
        }
        if (lc_has_accessory(cable)) {
            lc_accessory_sense(cable);
        }
        driven = driven_low_pins(cable);
    } while (driven != settled);
    cable->settle_at = LC_NEVER;
    find_next_event(cable);
}

bool lc_cable_can_go_on(lc_cable *cable) {
    find_next_event(cable);
    if (cable->next_event <= cable->now) {
        return false;
    }
    lc_cable settled = *cable;
    settle(&settled, 0);
    return cable->settle_at == LC_NEVER
               ? settled.low_pins == cable->low_pins && settled.next_event == cable->next_event
               : cable->settle_at == cable->now + 1;
}

/* The counts belong to the end, and outlast a power cycle. */
static void replace_port(lc_cable *cable, int end, const lc_end *fresh,
                         const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    lc_port old = self->as.port;
    *self = *fresh;
    self->interrupt_at = LC_NEVER;
    self->as.port.in = lc_cable_levels(cable, end);
    self->as.port.sent = old.sent;
    self->as.port.received = old.received;
    settle(cable, observer);
}

static const lc_end switched_off = {
    .as.port = {.due = LC_NEVER, .out = LC_ALL_LINES},
    .interrupt_at = LC_NEVER,
    .kind = LC_PORT_OFF,
};

void lc_cable_init(lc_cable *cable, lc_wiring wiring, int end_count) {
    *cable = (lc_cable){
        .noise_at = LC_NEVER,
        .wiring = (uint8_t)wiring,
        .end_count = (uint8_t)end_count,
    };
    for (int end = 0; end < end_count; end++) {
        cable->ends[end] = switched_off;
        cable->plugged_pins |= wiring == LC_UNWIRED ? 0 : LC_PINS(end, LC_ALL_LINES);
    }
    lc_trouble_init(&cable->trouble);
    lc_accessory_init(cable);
    settle(cable, 0);
}

void lc_cable_advance(lc_cable *cable, lc_time time, const lc_observer *observer) {
    while (cable->next_event <= time) {
        if (cable->wiring == LC_CROSSED && !observer && !(cable->low_pins & LC_PINS(0, LC_SC))) {
            lc_burst(cable, time);
            if (cable->next_event > time) {
                break;
            }
        }
        cable->now = cable->next_event;
        /* Everything due goes first, so that no port sees a tick half done. */
        for (int end = 0; end < cable->end_count; end++) {
            if (cable->ends[end].as.port.due == cable->now) {
                tick(cable, end, observer);
            }
        }
        if (cable->accessory_due == cable->now) {
            lc_accessory_tick(cable);
        }
        if (cable->noise_at == cable->now) {
            lc_noise_tick(cable);
        }
        if (cable->trouble.due == cable->now) {
            tick_trouble(cable, observer);
        }
        settle(cable, observer);
    }
    cable->now = time;
}

lc_time lc_cable_take_interrupt(lc_cable *cable, int end) {
    lc_time time = cable->ends[end].interrupt_at;
    cable->ends[end].interrupt_at = LC_NEVER;
    cable->ends[end].interrupt_signals = 0;
    return time;
}

uint16_t lc_cable_peek(const lc_cable *cable, int end, unsigned reg) {
    const lc_end *self = &cable->ends[end];
    switch (self->kind) {
    case LC_PORT_GB:
        return lc_gb_read(&self->as.gb, reg);
    case LC_PORT_GBA:
        return lc_gba_read(&self->as.gba, reg);
    case LC_PORT_NGP:
        return lc_ngp_peek(&self->as.ngp, reg);
    default:
        return 0;
    }
}

uint16_t lc_cable_read(lc_cable *cable, int end, unsigned reg, const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    uint16_t value = self->kind == LC_PORT_NGP ? lc_ngp_read(&self->as.ngp, reg)
                                               : lc_cable_peek(cable, end, reg);
    if (self->kind == LC_PORT_GBA) {
        uint8_t old_out = self->as.port.out;
        lc_gba_after_read(&self->as.gba, cable->now, reg);
        if (self->as.port.out != old_out) {
            cable->settle_at = cable->now + 1;
            find_next_event(cable);
        }
    }
    report(cable, observer, LC_EVENT_READ, end, reg, value);
    return value;
}

void lc_cable_write(lc_cable *cable, int end, unsigned reg, uint16_t value,
                    const lc_observer *observer) {
    lc_end *self = &cable->ends[end];
    uint8_t old_out = self->as.port.out;
    report(cable, observer, LC_EVENT_WRITE, end, reg, value);
    if (self->kind == LC_PORT_GB) {
        lc_gb_write(&self->as.gb, cable->now, reg, (uint8_t)value);
    } else if (self->kind == LC_PORT_GBA) {
        lc_gba_write(&self->as.gba, cable->now, reg, value);
    } else if (self->kind == LC_PORT_NGP) {
        lc_ngp_write(&self->as.ngp, cable->now, reg, value);
    }
    collect_signals(cable, end, observer);
    if (self->as.port.out != old_out) {
        cable->settle_at = cable->now + 1;
    }
    find_next_event(cable);
}

uint8_t lc_cable_levels(const lc_cable *cable, int end) {
    return lc_lines_at(~cable->low_pins, end) & LC_ALL_LINES;
}

unsigned lc_cable_bits_done(const lc_cable *cable, int end) {
    const lc_end *self = &cable->ends[end];
    switch (self->kind) {
    case LC_PORT_GB:
        return self->as.gb.bits_shifted;
    case LC_PORT_GBA:
        return lc_gba_bits_done(&self->as.gba, cable->now);
    case LC_PORT_NGP:
        return lc_ngp_bits_done(&self->as.ngp, cable->now);
    default:
        return 0;
    }
}

void lc_cable_power_on(lc_cable *cable, int end, const lc_port_config *config,
                       const lc_observer *observer) {
    lc_end fresh = switched_off;
    fresh.kind = (uint8_t)config->kind;
    if (config->kind == LC_PORT_GB) {
        lc_gb_init(&fresh.as.gb, cable->now, &config->gb);
    } else if (config->kind == LC_PORT_GBA) {
        lc_gba_init(&fresh.as.gba);
    } else if (config->kind == LC_PORT_NGP) {
        lc_ngp_init(&fresh.as.ngp, cable->now);
        fresh.as.ngp.clock.slowdown = cable->trouble.ends[end].slowdown;
    }
    replace_port(cable, end, &fresh, observer);
}

void lc_cable_power_off(lc_cable *cable, int end, const lc_observer *observer) {
    replace_port(cable, end, &switched_off, observer);
}

static void slow_down(lc_cable *cable, int end, uint32_t percent) {
    uint8_t slowdown = (uint8_t)lc_earlier(percent, UINT8_MAX);
    cable->trouble.ends[end].slowdown = slowdown;
    if (cable->ends[end].kind == LC_PORT_NGP) {
        lc_cable_write(cable, end, LC_NGP_SLOWDOWN, slowdown, 0);
    }
}

/* A plug that is out stays out. */
static void mend(lc_cable *cable, int end, uint32_t pins) {
    cable->plugged_pins |= cable->plugged_pins & pins ? pins : 0;
    cable->trouble.shorted_pins &= ~pins;
    cable->trouble.is_reversed = false;
    lc_noise_stop(cable, end);
    lc_trouble_mend(cable, end);
    slow_down(cable, end, 0);
}

void lc_cable_fault(lc_cable *cable, const lc_fault *fault, const lc_observer *observer) {
    uint32_t pins = cable->wiring == LC_UNWIRED ? 0 : LC_PINS(fault->end, LC_ALL_LINES);
    uint32_t named_pins = pins & LC_PINS(fault->end, fault->lines);
    switch (fault->kind) {
    case LC_UNPLUG:
        if (fault->amount) {
            uint32_t inputs = lc_joined_pins(cable, pins) & LC_PINS_OF_ALL(LC_SI);
            lc_trouble_linger(cable, inputs, fault->amount);
        }
        cable->plugged_pins &= ~pins;
        cable->accessory_pins &= ~pins;
        break;
    case LC_PLUG:
        cable->plugged_pins |= pins;
        break;
    case LC_NOISE_ON:
        lc_noise_start(cable, fault->end, &fault->noise);
        break;
    case LC_NOISE_OFF:
        lc_noise_stop(cable, fault->end);
        break;
    case LC_MEND:
        mend(cable, fault->end, pins);
        break;
    case LC_CUT:
        cable->plugged_pins &= ~named_pins;
        cable->accessory_pins &= ~named_pins;
        break;
    case LC_SHORT:
        cable->trouble.shorted_pins |= named_pins;
        break;
    case LC_REVERSE:
        cable->trouble.is_reversed = cable->wiring == LC_CHAIN;
        break;
    case LC_WRONG_RATE:
        slow_down(cable, fault->end, fault->amount);
        break;
    default:
        lc_trouble_start(cable, fault);
        break;
    }
    settle(cable, observer);
}
