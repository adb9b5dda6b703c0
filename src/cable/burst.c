#include "burst.h"
#include "wiring.h"

enum { DATA_BITS = 32 };

static bool is_sound_and_at_rest(const lc_cable *cable) {
    const uint32_t both_ends = LC_PINS(0, LC_ALL_LINES) | LC_PINS(1, LC_ALL_LINES);
    return cable->end_count == 2 && cable->plugged_pins == both_ends &&
           !(cable->glitched_pins | cable->trouble.shorted_pins | cable->trouble.holding_ends) &&
           cable->settle_at == LC_NEVER;
}

static lc_shifter shifter_of(const lc_end *end) {
    if (end->kind == LC_PORT_GB) {
        return lc_gb_shifter(&end->as.gb);
    }
    return end->kind == LC_PORT_GBA ? lc_gba_shifter(&end->as.gba) : (lc_shifter){0};
}

static void shift_many(lc_end *end, lc_shifter own, lc_shifter other, unsigned rises) {
    uint32_t incoming = other.data >> (DATA_BITS - rises);
    uint32_t data = own.data >> (DATA_BITS - own.width) << rises | incoming;
    if (end->kind == LC_PORT_GB) {
        lc_gb_shift_many(&end->as.gb, data, rises);
    } else {
        lc_gba_shift_many(&end->as.gba, data, rises);
    }
    lc_drive(&end->as.port, LC_SO, own.data << rises >> (DATA_BITS - 1));
}

/* SC is low at both ends, and each SI shows the other's SO. No port heeds any of it now. */
static void show_fall(lc_cable *cable) {
    uint32_t low = cable->low_pins & ~LC_PINS_OF_ALL(LC_SO | LC_SI);
    for (int end = 0; end < 2; end++) {
        bool is_high = cable->ends[end].as.port.out & LC_SO;
        low |= LC_PINS(end, LC_SC) | (is_high ? 0 : LC_PINS(end, LC_SO) | LC_PINS(!end, LC_SI));
    }
    cable->low_pins = low;
    for (int end = 0; end < 2; end++) {
        cable->ends[end].as.port.in = lc_lines_at(~low, end) & LC_ALL_LINES;
    }
}

void lc_burst(lc_cable *cable, lc_time time) {
    lc_time other_event = lc_earlier(cable->noise_at, cable->trouble.due);
    if (!is_sound_and_at_rest(cable) || other_event <= time) {
        return;
    }
    int first = cable->ends[0].as.port.due != cable->next_event;
    lc_end *master = &cable->ends[first];
    lc_end *slave = &cable->ends[!first];
    lc_shifter clocking = shifter_of(master);
    lc_shifter clocked = shifter_of(slave);
    if (!clocking.half_period || !clocked.width || clocked.half_period) {
        return;
    }
    lc_time period = 2 * (lc_time)clocking.half_period;
    unsigned rises = (unsigned)lc_earlier(clocking.rises_left, clocked.rises_left) - 1;
    if (time - cable->next_event < rises * period) {
        rises = (unsigned)((time - cable->next_event) / period);
    }
    if (rises > 0) {
        shift_many(master, clocking, clocked, rises);
        shift_many(slave, clocked, clocking, rises);
        lc_drive(&master->as.port, LC_SC, false);
        show_fall(cable);
        master->as.port.due += rises * period + clocking.half_period;
        cable->next_event = lc_earlier(master->as.port.due, other_event);
    }
}
