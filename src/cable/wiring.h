/* Which pins each cable joins. A set of pins holds one byte of lc_line bits per end. */
#ifndef CABLE_WIRING_H
#define CABLE_WIRING_H

#include "linkcable/cable.h"

#define LC_PINS(end, lines) ((uint32_t)(lines) << (8 * (end)))
#define LC_PINS_OF_ALL(lines) (0x01010101U * (uint32_t)(lines))

static inline uint8_t lc_lines_at(uint32_t pins, int end) {
    return (uint8_t)(pins >> (8 * end));
}

/* The pins that the cable itself ties to ground. */
static inline uint32_t lc_grounded_pins(const lc_cable *cable) {
    int parent = cable->trouble.is_reversed && cable->end_count ? cable->end_count - 1 : 0;
    uint32_t small_plug = cable->wiring == LC_CHAIN ? LC_PINS(parent, LC_SI) : 0;
    return (small_plug | cable->trouble.shorted_pins) & cable->plugged_pins;
}

/* `pins` and every pin that a wire joins to one of them. */
static inline uint32_t lc_joined_pins(const lc_cable *cable, uint32_t pins) {
    static const uint32_t wires[][7] = {
        [LC_UNWIRED] = {0},
        [LC_CROSSED] = {LC_PINS(0, LC_SC) | LC_PINS(1, LC_SC),
                        LC_PINS(0, LC_SO) | LC_PINS(1, LC_SI),
                        LC_PINS(1, LC_SO) | LC_PINS(0, LC_SI)},
        [LC_CHAIN] = {LC_PINS_OF_ALL(LC_SC), LC_PINS_OF_ALL(LC_SD), LC_PINS_OF_ALL(LC_READY),
                      LC_PINS(0, LC_SO) | LC_PINS(1, LC_SI), LC_PINS(1, LC_SO) | LC_PINS(2, LC_SI),
                      LC_PINS(2, LC_SO) | LC_PINS(3, LC_SI)},
        [LC_NULL_MODEM] = {LC_PINS(0, LC_NGP_TXD) | LC_PINS(1, LC_NGP_RXD),
                           LC_PINS(1, LC_NGP_TXD) | LC_PINS(0, LC_NGP_RXD),
                           LC_PINS(0, LC_NGP_RTS) | LC_PINS(1, LC_NGP_CTS),
                           LC_PINS(1, LC_NGP_RTS) | LC_PINS(0, LC_NGP_CTS)},
        [LC_FOUR_PLAYER] = {0},
        [LC_PRINTER] = {0},
    };
    static const uint32_t reversed_chain[7] = {LC_PINS_OF_ALL(LC_SC),
                                               LC_PINS_OF_ALL(LC_SD),
                                               LC_PINS_OF_ALL(LC_READY),
                                               LC_PINS(1, LC_SO) | LC_PINS(0, LC_SI),
                                               LC_PINS(2, LC_SO) | LC_PINS(1, LC_SI),
                                               LC_PINS(3, LC_SO) | LC_PINS(2, LC_SI)};
    const uint32_t *wire = cable->trouble.is_reversed ? reversed_chain : wires[cable->wiring];
    uint32_t on_cable = pins & cable->plugged_pins;
    uint32_t joined = 0;
    for (; *wire; wire++) {
        joined |= *wire & on_cable ? *wire : 0;
    }
    return pins | (joined & cable->plugged_pins);
}

#endif
