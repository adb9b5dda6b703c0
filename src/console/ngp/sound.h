/* The sound board: the Z80, the RAM that it shares at 7000, and the registers at A0 to BC.
 *
 *   Z80 0000 shared RAM    4000 T6W28 right, 4001 left    8000 mailbox    C000 interrupt the CPU
 *
 * Timer 3's flip-flop interrupts the Z80, until the Z80 writes to any I/O port.
 *
 * The Z80 runs behind the main CPU, and catches up before either could notice. For that to be
 * cheap, its interrupt of the main CPU arrives at the next multiple of a line's time, which is up
 * to 84 microseconds late. While it is idle it is not run at all. */
#ifndef CONSOLE_NGP_SOUND_H
#define CONSOLE_NGP_SOUND_H

#include "console/ngp/psg.h"
#include "console/ngp/z80/z80.h"

struct ngp;

enum {
    Z80_CLOCK_TICKS = 2,
    SHARED_RAM = 0x7000,
    SHARED_RAM_SIZE = 0x1000,
    PSG_RIGHT = 0xA0,
    PSG_LEFT,
    DAC_LEFT,
    DAC_RIGHT,
    SOUND_SWITCH = 0xB8,
    Z80_SWITCH,
    Z80_NMI,
    MAILBOX = 0xBC
};

struct sound {
    struct z80 z80;
    struct psg psg;
    lc_time request_due; /* when the Z80's interrupt reaches the main CPU, or LC_NEVER */
    uint8_t shared_ram[SHARED_RAM_SIZE];
};

void sound_create(struct ngp *ngp);
void sound_reset(struct ngp *ngp, lc_time time);
void sound_visit(struct sound *self, struct visitor *visitor);
bool z80_runs(const struct ngp *ngp);

/* The timers must have caught up first. */
void sound_catch_up(struct ngp *ngp, lc_time time);
/* The same for the Z80 alone, but it stops once it has asked to interrupt. */
void sound_run_ahead(struct ngp *ngp, lc_time time);
/* The earliest time at which the Z80's interrupt could arrive. */
lc_time sound_next_request(const struct ngp *ngp);
/* Makes all the sound that there is before `time`, and brings even an idle Z80 up to it. */
void sound_flush(struct ngp *ngp, lc_time time);

void sound_interrupt_z80(struct ngp *ngp, lc_time time);
/* The first two need the Z80 to have caught up, and the third does not. */
void sound_write_ram(struct ngp *ngp, lc_time time, unsigned offset, uint8_t value);
void sound_write(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value);
void sound_write_dac(struct ngp *ngp, lc_time time, unsigned reg, uint8_t value);

#endif
