#include "burst.h"

enum {
    BITS_PER_BYTE = 8,
    /* CPU clocks between two falls of the tapped divider bit. */
    SLOW_TAP_CLOCKS = 256,
    FAST_TAP_CLOCKS = 8,
    SC_UNUSED_BITS_DMG = 0x7E,
    SC_UNUSED_BITS_CGB = 0x7C,
    /* The least time between two falls of SCK that software can force by writing DIV and SC.
     * Without the fast clock, the tapped bit needs 128 clocks to become 1 again. With it, the
     * limit is the CPU, which takes two machine cycles for each write. */
    SHORTEST_PERIOD_DMG = 256,
    SHORTEST_PERIOD_CGB = 8
};

static bool is_armed(const lc_gb_port *gb) {
    return gb->sc & LC_GB_SC_START;
}

static bool is_clocking(const lc_gb_port *gb) {
    return is_armed(gb) && (gb->sc & LC_GB_SC_INTERNAL_CLOCK);
}

/* The clock as the shift register sees it: held high unless the port is armed. */
static bool shift_clock_is_low(const lc_gb_port *gb) {
    return is_clocking(gb) ? gb->internal_clock_low : is_armed(gb) && !(gb->port.in & LC_SC);
}

static unsigned tap_clocks(const lc_gb_port *gb) {
    return gb->sc & LC_GB_SC_FAST_CLOCK ? FAST_TAP_CLOCKS : SLOW_TAP_CLOCKS;
}

static lc_time clocks_to_ticks(const lc_gb_port *gb, lc_time clocks) {
    return gb->double_speed ? clocks : 2 * clocks;
}

static void update_divider(lc_gb_port *gb, lc_time now) {
    lc_time clocks = (now - gb->divider_time) / clocks_to_ticks(gb, 1);
    gb->divider = (uint16_t)(gb->divider + clocks);
    gb->divider_time += clocks_to_ticks(gb, clocks);
}

static void schedule_next_toggle(lc_gb_port *gb) {
    unsigned clocks = tap_clocks(gb) - (gb->divider & (tap_clocks(gb) - 1));
    gb->port.due = is_clocking(gb) ? gb->divider_time + clocks_to_ticks(gb, clocks) : LC_NEVER;
}

static void set_internal_clock(lc_gb_port *gb, bool low) {
    gb->internal_clock_low = low;
    lc_drive(&gb->port, LC_SC, !low);
}

static void latch_output(lc_gb_port *gb) {
    lc_drive(&gb->port, LC_SO, gb->sb >> (BITS_PER_BYTE - 1));
}

static void shift(lc_gb_port *gb) {
    gb->sb = (uint8_t)(gb->sb << 1 | ((gb->port.in & LC_SI) != 0));
}

static void clock_edge(lc_gb_port *gb, bool falling) {
    if (falling) {
        latch_output(gb);
        return;
    }
    shift(gb);
    if (++gb->bits_shifted == BITS_PER_BYTE) {
        gb->bits_shifted = 0;
        gb->sc &= (uint8_t)~LC_GB_SC_START;
        gb->port.sent++;
        gb->port.received++;
        gb->port.signals |= LC_COMPLETED | LC_INTERRUPTED;
    }
}

static void toggle_internal_clock(lc_gb_port *gb) {
    set_internal_clock(gb, !gb->internal_clock_low);
    clock_edge(gb, gb->internal_clock_low);
}

/* Any write restarts the count and the flip-flop. If that moves the shift clock, the register
 * takes it for an edge, though not for one of the eight. */
static void write_sc(lc_gb_port *gb, uint8_t value) {
    bool was_low = shift_clock_is_low(gb);
    gb->sc = value & (uint8_t)~(gb->cgb_mode ? SC_UNUSED_BITS_CGB : SC_UNUSED_BITS_DMG);
    gb->bits_shifted = 0;
    set_internal_clock(gb, false);
    bool is_low = shift_clock_is_low(gb);
    if (was_low && !is_low) {
        shift(gb);
    } else if (is_low && !was_low) {
        latch_output(gb);
    }
}

static void reset_divider(lc_gb_port *gb, lc_time now) {
    bool tap_falls = gb->divider & (tap_clocks(gb) / 2);
    gb->divider = 0;
    gb->divider_time = now;
    if (tap_falls && is_clocking(gb)) {
        toggle_internal_clock(gb);
    }
}

void lc_gb_init(lc_gb_port *gb, lc_time now, const lc_gb_config *config) {
    *gb = (lc_gb_port){
        .port = {.due = LC_NEVER, .out = LC_ALL_LINES & ~LC_SO, .in = LC_ALL_LINES},
        .divider_time = now,
        .divider = config->divider,
        .cgb_mode = config->cgb_mode,
    };
}

uint8_t lc_gb_read(const lc_gb_port *gb, unsigned reg) {
    if (reg == LC_GB_SC) {
        return gb->sc | (gb->cgb_mode ? SC_UNUSED_BITS_CGB : SC_UNUSED_BITS_DMG);
    }
    return reg == LC_GB_SB ? gb->sb : UINT8_MAX;
}

void lc_gb_write(lc_gb_port *gb, lc_time now, unsigned reg, uint8_t value) {
    update_divider(gb, now);
    switch (reg) {
    case LC_GB_SB:
        gb->sb = value;
        break;
    case LC_GB_SC:
        write_sc(gb, value);
        break;
    case LC_GB_DIV:
        reset_divider(gb, now);
        break;
    case LC_GB_KEY1:
        gb->double_speed = gb->cgb_mode && (value & LC_GB_KEY1_DOUBLE_SPEED);
        gb->divider_time = now;
        break;
    default:
        break;
    }
    schedule_next_toggle(gb);
}

void lc_gb_tick(lc_gb_port *gb) {
    toggle_internal_clock(gb);
    gb->port.due = is_armed(gb) ? gb->port.due + clocks_to_ticks(gb, tap_clocks(gb)) : LC_NEVER;
}

/* An edge samples SIN as it was before the change that brought the edge. */
void lc_gb_sense(lc_gb_port *gb, uint8_t levels) {
    if (((levels ^ gb->port.in) & LC_SC) && is_armed(gb) && !is_clocking(gb)) {
        clock_edge(gb, !(levels & LC_SC));
    }
    gb->port.in = levels;
}

static unsigned rises_left(const lc_gb_port *gb) {
    return BITS_PER_BYTE - (unsigned)gb->bits_shifted;
}

lc_shifter lc_gb_shifter(const lc_gb_port *gb) {
    return (lc_shifter){
        .data = (uint32_t)gb->sb << 24,
        .width = is_armed(gb) ? BITS_PER_BYTE : 0,
        .rises_left = (uint8_t)rises_left(gb),
        .half_period = (uint16_t)(is_clocking(gb) ? clocks_to_ticks(gb, tap_clocks(gb)) : 0),
    };
}

void lc_gb_shift_many(lc_gb_port *gb, uint32_t data, unsigned rises) {
    gb->sb = (uint8_t)data;
    gb->bits_shifted = (uint8_t)(gb->bits_shifted + rises);
    gb->internal_clock_low = is_clocking(gb);
}

static lc_time scheduled_rise(const lc_gb_port *gb, unsigned rises) {
    unsigned toggles = 2 * rises - gb->internal_clock_low;
    return gb->port.due + clocks_to_ticks(gb, (lc_time)(toggles - 1) * tap_clocks(gb));
}

lc_outlook lc_gb_outlook(const lc_gb_port *gb) {
    if (is_clocking(gb)) {
        return (lc_outlook){.by_itself = scheduled_rise(gb, rises_left(gb))};
    }
    return (lc_outlook){
        .by_itself = LC_NEVER,
        .lines = is_armed(gb) ? LC_SC : 0,
        .rises = (uint8_t)rises_left(gb),
    };
}

lc_time lc_gb_earliest_rise(const lc_gb_port *gb, lc_time quiet_until, unsigned rises) {
    if (is_clocking(gb)) {
        /* If its byte ends first, the interrupt may wake its console to start another. */
        unsigned scheduled = rises < rises_left(gb) ? rises : rises_left(gb);
        return lc_earlier(scheduled_rise(gb, scheduled), lc_after(quiet_until, 1));
    }
    lc_time period = gb->cgb_mode ? SHORTEST_PERIOD_CGB : SHORTEST_PERIOD_DMG;
    return lc_after(quiet_until, 1 + (rises - 1) * period);
}

void lc_keep_gb(lc_store *store, lc_gb_port *gb) {
    lc_keep_port(store, &gb->port);
    LC_KEEP(store, gb->divider_time);
    LC_KEEP(store, gb->divider);
    LC_KEEP(store, gb->sb);
    LC_KEEP(store, gb->sc);
    LC_KEEP_UP_TO(store, gb->bits_shifted, BITS_PER_BYTE - 1);
    LC_KEEP(store, gb->internal_clock_low);
    LC_KEEP(store, gb->double_speed);
    LC_KEEP(store, gb->cgb_mode);
    lc_require(store, is_clocking(gb) == (gb->port.due != LC_NEVER));
    lc_require(store, gb->internal_clock_low == !(gb->port.out & LC_SC));
    lc_require(store, is_clocking(gb) || !gb->internal_clock_low);
    lc_require(store, gb->cgb_mode || !(gb->double_speed || (gb->sc & LC_GB_SC_FAST_CLOCK)));
}
