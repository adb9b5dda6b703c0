/* Normal mode: 8 or 32 bits, highest first, out as SC falls and in as it rises. */
#include "burst.h"
#include "gba_modes.h"

enum { SLOW_HALF_PERIOD = 32, FAST_HALF_PERIOD = 4 };

static bool is_busy(const lc_gba_port *gba) {
    return gba->siocnt & LC_GBA_SIOCNT_BUSY;
}

static bool is_clocking(const lc_gba_port *gba) {
    return is_busy(gba) && (gba->siocnt & LC_GBA_SIOCNT_INTERNAL_CLOCK);
}

static bool is_32_bit(const lc_gba_port *gba) {
    return gba->siocnt & LC_GBA_SIOCNT_32_BIT;
}

static lc_time half_period(const lc_gba_port *gba) {
    return gba->siocnt & LC_GBA_SIOCNT_2MHZ ? FAST_HALF_PERIOD : SLOW_HALF_PERIOD;
}

/* At least one, even if software shortened the transfer under way. */
static unsigned rises_left(const lc_gba_port *gba) {
    unsigned length = is_32_bit(gba) ? 32 : 8;
    return length > gba->bits_shifted ? length - gba->bits_shifted : 1;
}

static void go_idle(lc_gba_port *gba) {
    gba->bits_shifted = 0;
    lc_drive(&gba->port, LC_SO, gba->siocnt & LC_GBA_SIOCNT_IDLE_SO);
}

static void shift(lc_gba_port *gba) {
    unsigned bit = (gba->port.in & LC_SI) != 0;
    if (is_32_bit(gba)) {
        gba->siomulti[1] = (uint16_t)(gba->siomulti[1] << 1 | gba->siomulti[0] >> 15);
        gba->siomulti[0] = (uint16_t)((unsigned)gba->siomulti[0] << 1 | bit);
    } else {
        uint8_t data = (uint8_t)((unsigned)gba->siomlt_send << 1 | bit);
        gba->siomlt_send = (uint16_t)((gba->siomlt_send & ~UINT8_MAX) | data);
    }
}

static void clock_edge(lc_gba_port *gba, bool falling) {
    if (falling) {
        bool top_bit = is_32_bit(gba) ? gba->siomulti[1] >> 15 : (gba->siomlt_send >> 7) & 1;
        lc_drive(&gba->port, LC_SO, top_bit);
        return;
    }
    shift(gba);
    if (rises_left(gba) > 1) {
        gba->bits_shifted++;
        return;
    }
    gba->port.sent++;
    gba->port.received++;
    lc_gba_complete(gba);
    go_idle(gba);
}

void lc_gba_normal_control(lc_gba_port *gba, lc_time now) {
    if (!is_busy(gba)) {
        go_idle(gba);
    }
    if (!is_clocking(gba)) {
        gba->port.due = LC_NEVER;
        lc_drive(&gba->port, LC_SC, true);
    } else if (gba->port.due == LC_NEVER) {
        gba->port.due = now + LC_GBA_START_TICKS + half_period(gba);
    }
}

void lc_gba_normal_tick(lc_gba_port *gba) {
    bool falling = gba->port.out & LC_SC;
    gba->port.due += half_period(gba);
    lc_drive(&gba->port, LC_SC, !falling);
    clock_edge(gba, falling);
}

void lc_gba_normal_sense(lc_gba_port *gba, uint8_t levels) {
    if (((levels ^ gba->port.in) & LC_SC) && is_busy(gba) && !is_clocking(gba)) {
        clock_edge(gba, !(levels & LC_SC));
    }
}

lc_shifter lc_gba_normal_shifter(const lc_gba_port *gba) {
    uint32_t word = (uint32_t)gba->siomulti[1] << 16 | gba->siomulti[0];
    uint8_t width = is_32_bit(gba) ? 32 : 8;
    return (lc_shifter){
        .data = is_32_bit(gba) ? word : (uint32_t)gba->siomlt_send << 24,
        .width = is_busy(gba) ? width : 0,
        .rises_left = (uint8_t)rises_left(gba),
        .half_period = (uint16_t)(is_clocking(gba) ? half_period(gba) : 0),
    };
}

void lc_gba_shift_many(lc_gba_port *gba, uint32_t data, unsigned rises) {
    if (is_32_bit(gba)) {
        gba->siomulti[0] = (uint16_t)data;
        gba->siomulti[1] = (uint16_t)(data >> 16);
    } else {
        gba->siomlt_send = (uint16_t)((gba->siomlt_send & ~UINT8_MAX) | (uint8_t)data);
    }
    gba->bits_shifted = (uint8_t)(gba->bits_shifted + rises);
}

lc_outlook lc_gba_normal_outlook(const lc_gba_port *gba) {
    if (is_clocking(gba)) {
        unsigned edges = 2 * rises_left(gba) - !(gba->port.out & LC_SC);
        return (lc_outlook){.by_itself = gba->port.due + (edges - 1) * half_period(gba)};
    }
    /* However the clock is made, it rises at most once a tick. */
    return (lc_outlook){
        .by_itself = LC_NEVER,
        .lines = is_busy(gba) ? LC_SC : 0,
        .rises = 1,
        .delay = rises_left(gba) - 1,
    };
}

void lc_gba_normal_keep(lc_store *store, lc_gba_port *gba) {
    LC_KEEP_UP_TO(store, gba->bits_shifted, 31);
    lc_require(store, is_clocking(gba) == (gba->port.due != LC_NEVER));
}
