/* The Game Boy Advance: libmgba's machine, under our own loop and with our port. */
#ifndef CONSOLE_GBA_GBA_H
#define CONSOLE_GBA_GBA_H

#include "console/gba/polling.h"
#include "console/mgba/outputs.h"
#include "console/save_image.h"

#include <mgba/internal/arm/arm.h>
#include <mgba/internal/gba/gba.h>
#include <mgba/internal/gba/io.h>
#include <mgba/internal/gba/renderers/video-software.h>

enum {
    GBA_GPIO_SIZE = 6, /* the cartridge's GPIO registers, which live in the ROM's bytes */
    GBA_SOUND_BATCH_TICKS = 1024
};

/* With the memories that lie outside it, this is all that a rollback restores. */
struct gba_machine {
    struct ARMCore cpu;
    struct GBA board;
    struct GBAVideoSoftwareRenderer renderer;
    lc_time cycles_epoch; /* when cpu.cycles was zero */
    int64_t start_date;   /* what the cartridge's clock source read at time zero */
    bool save_chip_is_a_guess;
};

struct gba_console {
    struct console console;
    struct gba_machine machine;
    bool in_events;
    bool clock_was_read;
    struct mgba_outputs outputs;
    struct mRTCSource clock;
    struct GBASIODriver no_driver;
    struct mCPUComponent *no_components[CPU_COMPONENT_MAX]; /* BKPT looks here unasked */
    struct save_image save;
    uint8_t *save_memory;
    size_t save_capacity; /* the most that this cartridge's chip can turn out to hold */
    uint8_t *rom;         /* null if the library made a copy of its own */
    uint32_t bios[SIZE_BIOS / sizeof(uint32_t)];

    struct regions volatile_state; /* what a power cycle loses */
    uint8_t *power_on_state;

    /* Parts of the library that it does not export. */
    void (*start_hblank)(struct mTiming *timing, void *video, uint32_t late);
    void (*start_hdraw)(struct mTiming *timing, void *video, uint32_t late);
    void (*run_dma)(struct mTiming *timing, void *board, uint32_t late);
    const uint32_t *unmapped_code;

    struct polling polling;
};

static inline struct gba_console *gba_of(struct console *console) {
    return CONTAINER_OF(console, struct gba_console, console);
}

static inline struct gba_console *gba_of_cpu(struct ARMCore *cpu) {
    return CONTAINER_OF(cpu, struct gba_console, machine.cpu);
}

static inline lc_time gba_now(const struct gba_console *self) {
    return self->machine.cycles_epoch + (lc_time)self->machine.cpu.cycles;
}

/* gba_rom.c */
bool gba_recognises(struct bytes rom);
bool gba_is_multiboot_image(struct bytes rom);
bool gba_check_size(const struct named_bytes *rom, struct failure *failure);

/* gba_run.c */
void gba_take_over_loop(struct gba_console *self);
struct console_progress gba_run(struct console *console);
void gba_interrupt(struct console *console, lc_time time, unsigned signals);
uint16_t gba_read_port(struct gba_console *self, unsigned reg);
void gba_write_port(struct gba_console *self, unsigned reg, uint16_t value);

/* gba_thumb.c. Runs until cpu->nextEvent, which a change of instruction set brings forward. */
void gba_run_thumb(struct ARMCore *cpu);

/* gba_bus.c */
void gba_take_over_bus(struct gba_console *self);
bool gba_is_port_register(uint32_t address);

/* gba_polling.c */
void gba_look_for_loop(struct gba_console *self);
/* Takes one step, or returns true having skipped some that begin before `event`. */
bool gba_skip_loop(struct gba_console *self, lc_time event);
void gba_note_load(struct gba_console *self, uint32_t address, uint32_t size);
void gba_note_store(struct gba_console *self, uint32_t address, uint32_t size);

/* gba_sound.c */
void gba_take_over_sound(struct gba_console *self);

/* gba_inspect.c */
void gba_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count);
bool gba_poke(struct console *console, uint32_t address, uint8_t value);
uint32_t gba_instruction_address(struct console *console);
void gba_print(struct gba_console *self, uint16_t flags);

/* gba_bios.c */
void gba_take_over_bios_calls(struct ARMCore *cpu);

/* gba_multiboot.c */
void gba_extend_bios(struct gba_console *self);
void gba_listen_for_program(struct gba_console *self);
void gba_start_image(struct gba_console *self, struct bytes image);
void gba_call_multiboot(struct ARMCore *cpu);

/* gba_battery.c */
bool gba_load_battery(struct gba_console *self, const struct console_setup *setup,
                      struct failure *failure);
void gba_settle_save_chip(struct gba_console *self, uint32_t address, uint8_t value);
struct battery gba_battery(struct console *console);

/* gba_clock.c */
void gba_load_clock(struct gba_console *self, const struct clock_setup *clock);
void gba_correct_clock_reading(struct gba_console *self);
struct GBASavedataRTCBuffer gba_clock_footer(const struct gba_console *self);

/* gba_state.c */
void gba_visit(struct console *console, struct visitor *visitor);

#endif
