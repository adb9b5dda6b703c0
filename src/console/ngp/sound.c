#include "console/ngp/ngp.h"

enum {
    Z80_PSG = 0x4000,
    Z80_MAILBOX = 0x8000,
    Z80_REQUEST = 0xC000,
    SWITCHED_ON = 0x55,
    DAC_MIDDLE = 0x80,
    DAC_STEP = 96
};

static struct ngp *owner_of(struct z80_bus *bus) {
    return CONTAINER_OF(bus, struct ngp, z80_bus);
}

bool z80_runs(const struct ngp *ngp) {
    return ngp->state.io[Z80_SWITCH] == SWITCHED_ON;
}

static lc_time z80_time(const struct ngp *ngp) {
    return ngp->state.sound.z80.clock * Z80_CLOCK_TICKS;
}

static uint64_t z80_clock_at(lc_time time) {
    return (time + Z80_CLOCK_TICKS - 1) / Z80_CLOCK_TICKS;
}

static lc_time delivery_after(lc_time time) {
    return (time / LINE_TICKS + 1) * LINE_TICKS;
}

static void write_psg(struct ngp *ngp, lc_time time, unsigned address, uint8_t value) {
    psg_catch_up(&ngp->state.sound.psg, &ngp->synthesizer, time);
    psg_write(&ngp->state.sound.psg, address & 1 ? LEFT : RIGHT, value);
}

static uint8_t z80_read(struct z80_bus *bus, uint16_t address) {
    return (address & Z80_REQUEST) == Z80_MAILBOX ? owner_of(bus)->state.io[MAILBOX] : 0xFF;
}

static void z80_write(struct z80_bus *bus, uint16_t address, uint8_t value) {
    struct ngp *ngp = owner_of(bus);
    if (address < Z80_MAILBOX) {
        write_psg(ngp, z80_time(ngp), address, value);
    } else if (address < Z80_REQUEST) {
        ngp->state.io[MAILBOX] = value;
    } else {
        lc_time *due = &ngp->state.sound.request_due;
        *due = earlier(*due, delivery_after(z80_time(ngp)));
        bus->until = 0;
    }
}

static uint8_t z80_in(struct z80_bus *, uint16_t) {
    return 0xFF;
}

static void z80_out(struct z80_bus *bus, uint16_t, uint8_t) {
    owner_of(bus)->state.sound.z80.irq = false;
}

void sound_create(struct ngp *ngp) {
    synthesizer_create(&ngp->synthesizer);
    ngp->z80_bus = (struct z80_bus){
        .ram = ngp->state.sound.shared_ram,
        .ram_mask = SHARED_RAM_SIZE - 1,
        .ram_end = Z80_PSG,
        .read = z80_read,
        .write = z80_write,
        .in = z80_in,
        .out = z80_out,
    };
}

void sound_reset(struct ngp *ngp, lc_time time) {
    ngp->state.sound.request_due = LC_NEVER;
    ngp->state.io[DAC_LEFT] = ngp->state.io[DAC_RIGHT] = DAC_MIDDLE;
    psg_reset(&ngp->state.sound.psg, time);
}

static bool z80_is_busy(const struct ngp *ngp) {
    return z80_runs(ngp) && !z80_is_idle(&ngp->z80_bus);
}

static void run_z80(struct ngp *ngp, lc_time time) {
    if (z80_runs(ngp) && z80_time(ngp) < time) {
        ngp->z80_bus.until = z80_clock_at(time);
        z80_run(&ngp->state.sound.z80, &ngp->z80_bus);
    }
}

void sound_run_ahead(struct ngp *ngp, lc_time time) {
    if (z80_is_busy(ngp)) {
        run_z80(ngp, time);
    }
}

void sound_catch_up(struct ngp *ngp, lc_time time) {
    struct sound *self = &ngp->state.sound;
    for (;;) {
        lc_time stop = earlier(time, self->request_due);
        if (z80_is_busy(ngp) && z80_time(ngp) < stop) {
            run_z80(ngp, stop);
        } else if (self->request_due <= time) {
            self->request_due = LC_NEVER;
            interrupt_request(&ngp->state.interrupts, INT5);
        } else {
            return;
        }
    }
}

/* Without the main CPU, only a timer can rouse an idle Z80. */
lc_time sound_next_request(const struct ngp *ngp) {
    const struct ngp_state *state = &ngp->state;
    bool can_be_roused = z80_runs(ngp) && !state->sound.z80.irq;
    lc_time active_from = z80_is_busy(ngp) ? z80_time(ngp)
                          : can_be_roused  ? state->timers.due
                                           : LC_NEVER;
    return earlier(state->sound.request_due,
                   active_from == LC_NEVER ? LC_NEVER : delivery_after(active_from));
}

/* Comes before any change that the Z80 could notice. */
static void rouse_z80(struct ngp *ngp, lc_time time) {
    run_z80(ngp, time);
    z80_disturb(&ngp->z80_bus);
}

void sound_interrupt_z80(struct ngp *ngp, lc_time time) {
    struct z80 *z80 = &ngp->state.sound.z80;
    sound_catch_up(ngp, time);
    if (z80->irq != z80_runs(ngp)) {
        rouse_z80(ngp, time);
        z80->irq = z80_runs(ngp);
    }
}

void sound_write_ram(struct ngp *ngp, lc_time time, unsigned offset, uint8_t value) {
    uint8_t *cell = &ngp->state.sound.shared_ram[offset];
    if (*cell == value) {
        return;
    }
    if (z80_is_idle(&ngp->z80_bus)) {
        cpu_yield(&ngp->cpu); /* for sound_next_request() changes */
    }
    rouse_z80(ngp, time);
    *cell = value;
}

void sound_write_dac(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value) {
    ngp->state.io[reg] = value;
    synthesizer_set_level(&ngp->synthesizer, time, DAC_VOICE, reg == DAC_LEFT ? LEFT : RIGHT,
                          (value - DAC_MIDDLE) * DAC_STEP);
}

/* The DACs are told again, for they may have changed while no sound was wanted. */
void sound_flush(struct ngp *ngp, lc_time time) {
    run_z80(ngp, time);
    psg_catch_up(&ngp->state.sound.psg, &ngp->synthesizer, time);
    sound_write_dac(ngp, time, DAC_LEFT, ngp->state.io[DAC_LEFT]);
    sound_write_dac(ngp, time, DAC_RIGHT, ngp->state.io[DAC_RIGHT]);
}

void sound_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value) {
    struct sound *self = &ngp->state.sound;
    if (reg >= Z80_SWITCH) {
        rouse_z80(ngp, time);
    }
    if (reg == SOUND_SWITCH) {
        psg_catch_up(&self->psg, &ngp->synthesizer, time);
        self->psg.muted = value != SWITCHED_ON;
    } else if (reg == Z80_SWITCH && !z80_runs(ngp)) {
        z80_reset(&self->z80);
        self->z80.clock = z80_clock_at(time);
    } else if (reg == Z80_NMI) {
        self->z80.nmi = z80_runs(ngp);
    } else if ((reg == PSG_RIGHT || reg == PSG_LEFT) && !z80_runs(ngp)) {
        write_psg(ngp, time, reg, value);
    }
    ngp->state.io[reg] = value;
}

void sound_visit(struct sound *self, struct visitor *visitor) {
    z80_visit(&self->z80, visitor);
    psg_visit(&self->psg, visitor);
    VISIT(visitor, "z80 request", self->request_due);
    VISIT(visitor, "shared ram", self->shared_ram);
}
