#include "accessory.h"

#include "wiring.h"

static const lc_four_player without_power = {.due = LC_NEVER};

static bool is_plugged(const lc_cable *cable, int end) {
    return lc_lines_at(cable->plugged_pins, end);
}

static bool has_live_console(const lc_cable *cable, int end) {
    return is_plugged(cable, end) && cable->ends[end].kind != LC_PORT_OFF;
}

static uint32_t pins_pulled_low(const lc_cable *cable, int end, unsigned high_lines) {
    return LC_PINS(end, ~high_lines & LC_ALL_LINES) & cable->plugged_pins;
}

static void follow_adapter(lc_cable *cable) {
    const lc_four_player *adapter = &cable->accessory.four_player;
    cable->accessory_due = adapter->due;
    cable->accessory_pins = 0;
    for (int end = 0; end < cable->end_count; end++) {
        cable->accessory_pins |= pins_pulled_low(cable, end, lc_four_player_lines(adapter, end));
    }
}

static void power_adapter(lc_cable *cable) {
    lc_four_player *adapter = &cable->accessory.four_player;
    if (!has_live_console(cable, 0)) {
        *adapter = without_power;
    } else if (adapter->due == LC_NEVER) {
        lc_four_player_init(adapter, cable->now);
    }
    follow_adapter(cable);
}

static void sense_printer(lc_cable *cable) {
    lc_printer *printer = &cable->accessory.printer;
    lc_printer_sense(printer, cable->now,
                     is_plugged(cable, 0) ? lc_cable_levels(cable, 0) : LC_ALL_LINES);
    cable->accessory_pins = pins_pulled_low(cable, 0, printer->out);
}

void lc_accessory_init(lc_cable *cable) {
    cable->accessory_due = LC_NEVER;
    if (cable->wiring == LC_FOUR_PLAYER) {
        cable->accessory.four_player = without_power;
    } else if (cable->wiring == LC_PRINTER) {
        lc_printer_init(&cable->accessory.printer);
    }
}

/* Only the adapter has events of its own. It reads zeros from a socket that nothing drives. */
void lc_accessory_tick(lc_cable *cable) {
    unsigned high_sockets = 0;
    for (int end = 0; end < cable->end_count; end++) {
        bool is_high = has_live_console(cable, end) && (lc_cable_levels(cable, end) & LC_SO);
        high_sockets |= (unsigned)is_high << end;
    }
    lc_four_player_tick(&cable->accessory.four_player, high_sockets);
    follow_adapter(cable);
}

void lc_accessory_sense(lc_cable *cable) {
    if (cable->wiring == LC_FOUR_PLAYER) {
        power_adapter(cable);
    } else {
        sense_printer(cable);
    }
}
