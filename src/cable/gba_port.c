#include "burst.h"
#include "gba_modes.h"

enum mode { NORMAL, MULTIPLAYER, UART, GENERAL_PURPOSE, JOY_BUS };

enum { SIOCNT_WRITABLE = 0x7F8F, RCNT_WRITABLE = 0xC1FF };

static enum mode mode_of(const lc_gba_port *gba) {
    if (gba->rcnt & LC_GBA_RCNT_GENERAL_PURPOSE) {
        return gba->rcnt & LC_GBA_RCNT_JOY_BUS ? JOY_BUS : GENERAL_PURPOSE;
    }
    switch (gba->siocnt & LC_GBA_SIOCNT_MODE) {
    case LC_GBA_SIOCNT_MULTIPLAYER:
        return MULTIPLAYER;
    case LC_GBA_SIOCNT_UART:
        return UART;
    default:
        return NORMAL;
    }
}

static uint8_t idle_levels(const lc_gba_port *gba) {
    const unsigned not_ready = LC_ALL_LINES & ~LC_READY;
    unsigned outputs = (gba->rcnt >> LC_GBA_RCNT_OUTPUT_SHIFT) & LC_GBA_RCNT_LINES;
    switch (mode_of(gba)) {
    case MULTIPLAYER:
        return LC_ALL_LINES;
    case NORMAL:
        return (uint8_t)(not_ready & ~(unsigned)LC_SD);
    case GENERAL_PURPOSE:
        return (uint8_t)(not_ready & (gba->rcnt | ~outputs));
    case JOY_BUS:
        return (uint8_t)(not_ready & ~(unsigned)(LC_SC | LC_SD));
    default:
        return (uint8_t)not_ready;
    }
}

/* Leaving a mode drops its transfer, without an interrupt. */
static void enter_mode(lc_gba_port *gba) {
    gba->multiplayer = (lc_gba_multiplayer){0};
    gba->uart = (lc_gba_uart){0};
    gba->bits_shifted = 0;
    gba->port.due = LC_NEVER;
    gba->port.out = idle_levels(gba);
}

static void write_control(lc_gba_port *gba, lc_time now, uint16_t siocnt, uint16_t rcnt) {
    enum mode old_mode = mode_of(gba);
    uint16_t old_siocnt = gba->siocnt;
    gba->siocnt = siocnt & SIOCNT_WRITABLE;
    gba->rcnt = rcnt & RCNT_WRITABLE;
    enum mode mode = mode_of(gba);
    if (mode != old_mode || mode == GENERAL_PURPOSE) {
        enter_mode(gba);
    }
    if (mode == MULTIPLAYER) {
        lc_gba_multiplayer_control(gba, now);
    } else if (mode == NORMAL) {
        lc_gba_normal_control(gba, now);
    } else if (mode == UART) {
        lc_gba_uart_control(gba, now, old_siocnt);
    }
}

/* SIOCNT's own mode bits decide its layout, even while RCNT overrides the mode. */
static uint16_t read_siocnt(const lc_gba_port *gba) {
    unsigned layout = gba->siocnt & LC_GBA_SIOCNT_MODE;
    if (layout == LC_GBA_SIOCNT_UART) {
        return gba->siocnt | lc_gba_uart_status(gba);
    }
    unsigned value = gba->siocnt & ~(unsigned)LC_GBA_SIOCNT_SI;
    if (gba->port.in & LC_SI) {
        value |= LC_GBA_SIOCNT_SI;
    }
    if (layout == LC_GBA_SIOCNT_MULTIPLAYER) {
        bool all_ready = (gba->port.in & LC_SD) && (gba->port.in & LC_READY);
        value &= ~(unsigned)LC_GBA_SIOCNT_SD;
        value |= gba->status | (all_ready ? LC_GBA_SIOCNT_SD : 0U);
    }
    return (uint16_t)value;
}

/* Only the two layouts that use these registers show them. */
static uint16_t read_siomulti(const lc_gba_port *gba, unsigned reg) {
    unsigned layout = gba->siocnt & LC_GBA_SIOCNT_MODE;
    bool is_shown = layout == LC_GBA_SIOCNT_32_BIT || layout == LC_GBA_SIOCNT_MULTIPLAYER;
    return is_shown ? gba->siomulti[(reg - LC_GBA_SIOMULTI0) / 2] : 0;
}

static bool listens_to_si(const lc_gba_port *gba) {
    return mode_of(gba) == GENERAL_PURPOSE && (gba->rcnt & LC_GBA_RCNT_SI_IRQ);
}

void lc_gba_init(lc_gba_port *gba) {
    *gba = (lc_gba_port){.port.in = LC_ALL_LINES, .rcnt = LC_GBA_RCNT_GENERAL_PURPOSE};
    enter_mode(gba);
}

uint16_t lc_gba_read(const lc_gba_port *gba, unsigned reg) {
    switch (reg) {
    case LC_GBA_SIOMULTI0:
    case LC_GBA_SIOMULTI1:
    case LC_GBA_SIOMULTI2:
    case LC_GBA_SIOMULTI3:
        return read_siomulti(gba, reg);
    case LC_GBA_SIOCNT:
        return read_siocnt(gba);
    case LC_GBA_SIOMLT_SEND:
        return mode_of(gba) == UART ? (uint8_t)gba->uart.received.bytes : gba->siomlt_send;
    case LC_GBA_RCNT:
        return (uint16_t)((gba->rcnt & ~LC_GBA_RCNT_LINES) | (gba->port.in & LC_GBA_RCNT_LINES));
    case LC_GBA_JOYCNT:
        return gba->joycnt;
    case LC_GBA_JOYSTAT:
        return gba->joystat;
    default:
        return 0;
    }
}

void lc_gba_after_read(lc_gba_port *gba, lc_time now, unsigned reg) {
    if (mode_of(gba) == UART) {
        lc_gba_uart_after_read(gba, now, reg);
    }
}

/* A write of one byte, or of both. */
struct write {
    uint16_t value;
    uint16_t mask;
};

static uint16_t merged(uint16_t old, struct write write) {
    return (uint16_t)((old & ~write.mask) | write.value);
}

static void write_register(lc_gba_port *gba, lc_time now, unsigned reg, struct write write) {
    switch (reg) {
    case LC_GBA_SIOMULTI0:
    case LC_GBA_SIOMULTI1:
        if ((gba->siocnt & LC_GBA_SIOCNT_MODE) == LC_GBA_SIOCNT_32_BIT) {
            uint16_t *half = &gba->siomulti[(reg - LC_GBA_SIOMULTI0) / 2];
            *half = merged(*half, write);
        }
        break;
    case LC_GBA_SIOCNT:
        write_control(gba, now, merged(gba->siocnt, write), gba->rcnt);
        break;
    case LC_GBA_SIOMLT_SEND:
        gba->siomlt_send = merged(gba->siomlt_send, write);
        if (mode_of(gba) == UART && (write.mask & UINT8_MAX)) {
            lc_gba_uart_send(gba, now, (uint8_t)write.value);
        }
        break;
    case LC_GBA_RCNT:
        write_control(gba, now, gba->siocnt, merged(gba->rcnt, write));
        break;
    case LC_GBA_JOYCNT:
        gba->joycnt = merged(gba->joycnt, write) & LC_GBA_JOYCNT_IRQ;
        break;
    case LC_GBA_JOY_TRANS_L:
    case LC_GBA_JOY_TRANS_H:
        gba->joystat |= LC_GBA_JOYSTAT_SEND;
        break;
    case LC_GBA_JOYSTAT:
        gba->joystat = (gba->joystat & LC_GBA_JOYSTAT_SEND) |
                       (merged(gba->joystat, write) & LC_GBA_JOYSTAT_GENERAL_PURPOSE);
        break;
    default:
        break;
    }
}

void lc_gba_write(lc_gba_port *gba, lc_time now, unsigned reg, uint16_t value) {
    unsigned shift = 8 * (reg & 1);
    uint16_t mask = (uint16_t)(reg & LC_GBA_BYTE ? UINT8_MAX << shift : UINT16_MAX);
    write_register(gba, now, reg & ~(LC_GBA_BYTE | 1U),
                   (struct write){(uint16_t)(value << shift & mask), mask});
}

void lc_gba_tick(lc_gba_port *gba) {
    enum mode mode = mode_of(gba);
    if (mode == MULTIPLAYER) {
        lc_gba_multiplayer_tick(gba);
    } else if (mode == UART) {
        lc_gba_uart_tick(gba);
    } else {
        lc_gba_normal_tick(gba);
    }
}

void lc_gba_sense(lc_gba_port *gba, lc_time now, uint8_t levels) {
    enum mode mode = mode_of(gba);
    if (mode == MULTIPLAYER) {
        lc_gba_multiplayer_sense(gba, now, levels);
    } else if (mode == NORMAL) {
        lc_gba_normal_sense(gba, levels);
    } else if (mode == UART) {
        lc_gba_uart_sense(gba, now, levels);
    } else if (listens_to_si(gba) && (gba->port.in & ~levels & LC_SI)) {
        gba->port.signals |= LC_INTERRUPTED;
    }
    gba->port.in = levels;
}

unsigned lc_gba_bits_done(const lc_gba_port *gba, lc_time now) {
    switch (mode_of(gba)) {
    case MULTIPLAYER:
        return lc_gba_multiplayer_bits_done(&gba->multiplayer, now);
    case UART:
        return lc_gba_uart_bits_done(&gba->uart);
    default:
        return gba->bits_shifted;
    }
}

lc_shifter lc_gba_shifter(const lc_gba_port *gba) {
    return mode_of(gba) == NORMAL ? lc_gba_normal_shifter(gba) : (lc_shifter){0};
}

lc_outlook lc_gba_outlook(const lc_gba_port *gba) {
    enum mode mode = mode_of(gba);
    bool interrupts_on_completion = gba->siocnt & LC_GBA_SIOCNT_IRQ;
    if (mode == MULTIPLAYER && interrupts_on_completion) {
        return lc_gba_multiplayer_outlook(gba);
    }
    if (mode == NORMAL && interrupts_on_completion) {
        return lc_gba_normal_outlook(gba);
    }
    if (mode == UART && interrupts_on_completion) {
        return lc_gba_uart_outlook(gba);
    }
    return (lc_outlook){.by_itself = LC_NEVER, .lines = listens_to_si(gba) ? LC_SI : 0, .rises = 1};
}

void lc_keep_gba(lc_store *store, lc_gba_port *gba) {
    lc_keep_port(store, &gba->port);
    for (int i = 0; i < 4; i++) {
        LC_KEEP(store, gba->siomulti[i]);
    }
    LC_KEEP(store, gba->siomlt_send);
    LC_KEEP(store, gba->siocnt);
    LC_KEEP(store, gba->status);
    LC_KEEP(store, gba->rcnt);
    LC_KEEP(store, gba->joycnt);
    LC_KEEP(store, gba->joystat);
    enum mode mode = mode_of(gba);
    if (mode == MULTIPLAYER) {
        lc_gba_multiplayer_keep(store, gba);
    } else if (mode == UART) {
        lc_gba_uart_keep(store, gba);
    } else if (mode == NORMAL) {
        lc_gba_normal_keep(store, gba);
    } else {
        lc_require(store, gba->port.due == LC_NEVER);
    }
}
