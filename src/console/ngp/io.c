/* The registers at 00 to FF: hands each to its block, and keeps the few that have none. */
#include "console/ngp/ngp.h"

enum {
    GEAR = LC_NGP_GEAR,
    BUTTONS = 0xB0,
    STATUS = LC_NGP_DETECT,
    STATUS_POWER_BUTTON_UP = 0x01,
    STATUS_SUB_BATTERY_GOOD = 0x02,
    NMI_GATE = 0xB3,
    POWER_LATCH = 0xB6
};

static bool is_within(unsigned reg, unsigned first, unsigned last) {
    return reg >= first && reg <= last;
}

static bool is_link_register(unsigned reg) {
    return is_within(reg, LC_NGP_SC0BUF, LC_NGP_BR0CR) || reg == STATUS || reg == LC_NGP_RTS_LATCH;
}

/* As measured on consoles that had just started a game. */
void io_reset(struct ngp *ngp) {
    ngp->state.io[NMI_GATE] = 0x04;
    ngp->state.io[POWER_LATCH] = 0x05;
    ngp->state.io[MAILBOX] = 0xFE;
}

static uint8_t with_other_pins(unsigned reg, uint16_t from_port) {
    return (uint8_t)(from_port |
                     (reg == STATUS ? STATUS_POWER_BUTTON_UP | STATUS_SUB_BATTERY_GOOD : 0));
}

uint8_t io_peek(struct ngp *ngp, unsigned reg) {
    if (is_link_register(reg)) {
        return with_other_pins(reg, ngp->console.link->peek(ngp->console.link, reg));
    }
    if (is_within(reg, INTE0AD, INTETC23)) {
        return interrupts_read(ngp, reg);
    }
    if (is_within(reg, RTC, LAST_RTC_REGISTER)) {
        return ngp->state.rtc.registers[reg - RTC];
    }
    return reg == BUTTONS ? ngp->state.buttons : ngp->state.io[reg];
}

/* The scheduler may move our limit, so the CPU stops after any access to the link port. */
static uint8_t read_link(struct ngp *ngp, unsigned reg) {
    uint16_t value = ngp->console.link->read(ngp->console.link, ngp->cpu.step_began, reg);
    if (reg == LC_NGP_SC0BUF) {
        interrupt_withdraw(&ngp->state.interrupts, INTRX0);
    }
    cpu_yield(&ngp->cpu);
    return with_other_pins(reg, value);
}

static void write_link(struct ngp *ngp, unsigned reg, unsigned value) {
    ngp->console.link->write(ngp->console.link, ngp->cpu.step_began, reg, (uint16_t)value);
}

uint8_t io_read(struct ngp *ngp, unsigned reg) {
    if (reg == BUTTONS) {
        return ngp->state.buttons;
    }
    ngp->cpu.loop.steady_until = 0;
    if (is_link_register(reg)) {
        return read_link(ngp, reg);
    }
    ngp_catch_up(ngp, ngp->cpu.step_began);
    if (is_within(reg, ADREG0, LAST_ADREG)) {
        adc_result_was_read(ngp, reg);
    }
    return io_peek(ngp, reg);
}

/* The link port's clocks come from here, so it hears of any change in them. */
static void write_timers(struct ngp *ngp, unsigned reg, uint8_t value) {
    struct ngp_state *state = &ngp->state;
    uint8_t old_trun = state->io[TRUN];
    uint32_t old_to2 = timers_to2_period(&state->timers);
    timers_write(ngp, ngp->cpu.step_began, reg, value);
    if ((state->io[TRUN] ^ old_trun) & LC_NGP_TRUN_PRRUN) {
        write_link(ngp, LC_NGP_TRUN, state->io[TRUN]);
    }
    if (timers_to2_period(&state->timers) != old_to2) {
        write_link(ngp, LC_NGP_TO2, timers_to2_period(&state->timers) / LC_NGP_TO2_TICKS);
    }
}

static void change_gear(struct ngp *ngp, uint8_t value) {
    uint8_t gear = (uint8_t)earlier(value & 7, SLOWEST_GEAR);
    ngp->state.io[GEAR] = value;
    if (gear != ngp->cpu.state.gear) {
        watchdog_change_gear(ngp, ngp->cpu.step_began, gear);
        ngp->cpu.state.gear = gear;
        write_link(ngp, LC_NGP_GEAR, gear);
    }
}

static void write_caught_up(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value) {
    if (is_within(reg, TRUN, LAST_TIMER_REGISTER)) {
        write_timers(ngp, reg, value);
    } else if (reg == ADMOD) {
        adc_write_mode(ngp, time, value);
    } else if (reg == WDMOD || reg == WDCR) {
        watchdog_write(ngp, time, reg, value);
    } else if (is_within(reg, INTE0AD, DMA3V)) {
        ngp->state.io[reg] = value;
        interrupts_written(ngp, reg);
    } else if (reg == GEAR) {
        change_gear(ngp, value);
    } else if (is_within(reg, RTC, LAST_RTC_REGISTER)) {
        ngp->state.rtc.registers[reg - RTC] = value;
    } else if (is_within(reg, PSG_RIGHT, PSG_LEFT) || is_within(reg, SOUND_SWITCH, MAILBOX)) {
        sound_write(ngp, time, reg, value);
    } else if (!is_within(reg, ADREG0, LAST_ADREG)) {
        ngp->state.io[reg] = value;
    }
}

void io_write(struct ngp *ngp, unsigned reg, uint8_t value) {
    lc_time time = ngp->cpu.step_began;
    /* Only the last clearing matters, so a loop that clears the watchdog can still be idle. */
    if (reg == WDCR && value == WDCR_CLEAR) {
        watchdog_write(ngp, time, reg, value);
        return;
    }
    ngp->cpu.loop.steady_until = 0;
    if (reg == DAC_LEFT || reg == DAC_RIGHT) {
        sound_write_dac(ngp, time, reg, value);
        return;
    }
    if (is_link_register(reg)) {
        write_link(ngp, reg, value);
    } else {
        ngp_catch_up(ngp, time);
        write_caught_up(ngp, time, reg, value);
    }
    cpu_yield(&ngp->cpu);
}
