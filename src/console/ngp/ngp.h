/* The Neo Geo Pocket and its Color model, less the link port.
 *
 *                +-- work RAM, BIOS, flash
 *   TLCS-900/H --+-- K2GE ---- H-int ---> timers ---- TO3 ---> Z80 --> T6W28 --+--> sound
 *        ^       +-- shared RAM, mailbox <--------------------/      DACs -----+
 *        +-- interrupts, micro-DMA <-- K2GE, timers, Z80, ADC, clock, watchdog, link port
 *
 * Only the main CPU runs all the time. Every other block is brought up to date when the CPU touches
 * it, or when it has said that it could interrupt. Each block's header tells how. */
#ifndef CONSOLE_NGP_NGP_H
#define CONSOLE_NGP_NGP_H

#include "console/console.h"
#include "console/ngp/adc.h"
#include "console/ngp/bios.h"
#include "console/ngp/cpu/cpu.h"
#include "console/ngp/flash.h"
#include "console/ngp/interrupts.h"
#include "console/ngp/render.h"
#include "console/ngp/rtc.h"
#include "console/ngp/sound.h"
#include "console/ngp/timers.h"
#include "console/ngp/video.h"
#include "console/ngp/watchdog.h"

enum { IO_SIZE = 0x100 };

/* With the CPU's own, all that a rollback must put back. */
struct ngp_state {
    uint8_t work_ram[WORK_RAM_SIZE];
    uint8_t io[IO_SIZE]; /* each register as it was last written */
    struct interrupts interrupts;
    struct timers timers;
    struct adc adc;
    struct watchdog watchdog;
    struct video video;
    struct sound sound;
    struct bios bios;
    struct mishaps mishaps;
    uint8_t buttons;
    /* These two outlast a power cycle. */
    struct rtc rtc;
    struct flash flash;
};

struct ngp {
    struct console console;
    struct cpu cpu;
    struct ngp_state state;
    bool is_monochrome;
    lc_time frame_end; /* of the rig's frame: then every block is brought up to date */
    struct bios_images bios_images;
    struct cartridge cartridge;
    struct renderer renderer;
    struct z80_bus z80_bus;
    struct synthesizer synthesizer;
};

static inline struct ngp *ngp_of(struct console *console) {
    return CONTAINER_OF(console, struct ngp, console);
}

static inline lc_time earlier(lc_time a, lc_time b) {
    return a < b ? a : b;
}

/* A bool from a file must be looked at as a byte. */
static inline bool is_boolean(const bool *value) {
    return *(const uint8_t *)value <= 1;
}

/* bus.c */
void bus_map(struct ngp *ngp);
void ngp_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count);
bool ngp_poke(struct console *console, uint32_t address, uint8_t value);

/* io.c. Accesses happen at the start of the CPU's step. */
void io_reset(struct ngp *ngp);
uint8_t io_peek(struct ngp *ngp, unsigned reg);
uint8_t io_read(struct ngp *ngp, unsigned reg);
void io_write(struct ngp *ngp, unsigned reg, uint8_t value);

/* state.c */
void ngp_visit(struct console *console, struct visitor *visitor);

/* run.c */
void ngp_catch_up(struct ngp *ngp, lc_time time);
void ngp_settle(struct console *console);
struct console_progress ngp_run(struct console *console);

#endif
