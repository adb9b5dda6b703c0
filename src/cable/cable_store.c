/* A whole cable's fields, and what must hold between them for it to go on. */
#include "ports.h"
#include "wiring.h"

static void keep_end(lc_store *store, lc_cable *cable, int number) {
    lc_end *end = &cable->ends[number];
    LC_KEEP_UP_TO(store, end->kind, LC_PORT_NGP);
    lc_keep_time(store, &end->interrupt_at);
    LC_KEEP(store, end->interrupt_signals);
    if (end->kind == LC_PORT_GB) {
        lc_keep_gb(store, &end->as.gb);
    } else if (end->kind == LC_PORT_GBA) {
        lc_keep_gba(store, &end->as.gba);
        lc_require(store, end->as.gba.multiplayer.word_start <= cable->now);
    } else if (end->kind == LC_PORT_NGP) {
        lc_keep_ngp(store, &end->as.ngp);
        lc_require(store, end->as.ngp.clock.since <= cable->now);
    } else {
        lc_keep_port(store, &end->as.port);
        lc_require(store, end->as.port.due == LC_NEVER && end->as.port.out == LC_ALL_LINES);
    }
    lc_require(store, end->as.port.signals == 0);
    lc_require(store,
               end->kind == LC_PORT_OFF || end->as.port.in == lc_cable_levels(cable, number));
}

static void keep_pins(lc_store *store, const lc_cable *cable, uint32_t *pins) {
    lc_keep(store, pins, sizeof *pins, UINT32_MAX);
    uint32_t all = LC_PINS_OF_ALL(LC_ALL_LINES);
    lc_require(store,
               !(*pins & ~(cable->end_count ? all >> 8 * (LC_MAX_ENDS - cable->end_count) : 0)));
}

static void keep_noise(lc_store *store, lc_cable *cable) {
    lc_keep_time(store, &cable->noise_at);
    LC_KEEP(store, cable->noise.seed);
    LC_KEEP(store, cable->noise.longest_gap);
    LC_KEEP(store, cable->noise.longest_glitch);
    keep_pins(store, cable, &cable->noisy_pins);
    keep_pins(store, cable, &cable->glitched_pins);
    lc_require(store, cable->noise_at == LC_NEVER || (cable->noisy_pins & LC_PINS_OF_ALL(LC_SC)));
}

void lc_keep_cable(lc_store *store, lc_cable *cable) {
    LC_KEEP_UP_TO(store, cable->wiring, LC_PRINTER);
    LC_KEEP_UP_TO(store, cable->end_count, LC_MAX_ENDS);
    LC_KEEP_UP_TO(store, cable->now, LC_LATEST_TIME);
    lc_keep_time(store, &cable->settle_at);
    keep_pins(store, cable, &cable->plugged_pins);
    keep_pins(store, cable, &cable->accessory_pins);
    keep_pins(store, cable, &cable->low_pins);
    keep_pins(store, cable, &cable->trouble.shorted_pins);
    keep_noise(store, cable);
    lc_keep_trouble(store, cable);
    for (int end = 0; end < cable->end_count; end++) {
        keep_end(store, cable, end);
    }
    if (cable->wiring == LC_FOUR_PLAYER) {
        lc_keep_four_player(store, &cable->accessory.four_player);
    } else if (cable->wiring == LC_PRINTER) {
        lc_keep_printer(store, &cable->accessory.printer);
    }
    if (store->in && !store->has_failed) {
        bool has_adapter = cable->wiring == LC_FOUR_PLAYER;
        cable->accessory_due = has_adapter ? cable->accessory.four_player.due : LC_NEVER;
        lc_require(store, lc_cable_can_go_on(cable));
    }
}
