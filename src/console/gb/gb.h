/* The Game Boy and Game Boy Color: libmgba's machine, under our own loop and with our port. */
#ifndef CONSOLE_GB_GB_H
#define CONSOLE_GB_GB_H

#include "console/mgba/outputs.h"
#include "console/save_image.h"

#include <mgba/internal/gb/gb.h>
#include <mgba/internal/gb/io.h>
#include <mgba/internal/gb/renderers/software.h>
#include <mgba/internal/sm83/sm83.h>

enum {
    GB_QUARTERS = 4, /* of a machine cycle; each lasts cpu->tMultiplier ticks */
    GB_VIDEO_MODES = 4,
    GB_OBJECT_Y_OFFSET = 16,
    GB_SAMPLE_TICKS = 64,
    GB_LD_D_D = 0x52, /* may ask for a print */
    GB_HALT = 0x76
};

/* With the memories that the library allocates, this is all that a rollback restores. */
struct gb_machine {
    struct SM83Core cpu;
    struct GB board;
    struct GBVideoSoftwareRenderer renderer;
    lc_time cycles_epoch;      /* when cpu.cycles was zero */
    lc_time serial_deaf_until; /* the CPU is acknowledging the last serial interrupt */
    int64_t start_date;        /* what the cartridge's clock source read at time zero */
    uint8_t keys;
};

/* The library keeps the rest of a half-run instruction as a code address. These name each. */
struct gb_steps {
    struct {
        SM83Instruction code;
        uint32_t name;
    } list[512];
    size_t count;
};

/* The turn of a loop that began at the last jump back. It is not emulated state. */
struct gb_loop {
    uint64_t state[2]; /* the registers and P1 */
    uint8_t requests;  /* IF */
    lc_time began;
    lc_time steady_until; /* all that the turn has read holds so long; 0 if it changed anything */
    lc_time waits_until;  /* the CPU is known to go round so long, unless the port interrupts */
};

struct gb_console {
    struct console console;
    struct gb_machine machine;
    struct mgba_outputs outputs;
    struct mRTCSource clock;
    struct save_image save;
    bool save_has_byte_per_nibble;
    bool is_cgb;
    uint8_t *rom;
    uint16_t instruction_address; /* right only while the console is watched */
    struct gb_loop loop;
    lc_time sprint_end;
    lc_time next_disturbance; /* as last worked out; 0 if that may no longer hold */

    struct regions volatile_state; /* what a power cycle loses */
    uint8_t *power_on_state;

    /* Parts of the library that it does not export. */
    struct SM83InterruptHandler library_handlers;
    uint8_t (*fetch_from_cartridge)(struct SM83Core *cpu, uint16_t address);
    void (*end_video_mode[GB_VIDEO_MODES])(struct mTiming *timing, void *video, uint32_t late);
    void (*count_divider)(struct mTiming *timing, void *timer, uint32_t late);
    void (*draw_part_of_line)(struct GBVideoRenderer *renderer, int start, int end, int y);
    struct gb_steps steps;
};

static inline struct gb_console *gb_of(struct console *console) {
    return CONTAINER_OF(console, struct gb_console, console);
}

static inline struct gb_console *gb_of_cpu(struct SM83Core *cpu) {
    return CONTAINER_OF(cpu, struct gb_console, machine.cpu);
}

static inline lc_time gb_earlier(lc_time a, lc_time b) {
    return a < b ? a : b;
}

static inline lc_time gb_now(const struct gb_console *self) {
    return self->machine.cycles_epoch + (lc_time)self->machine.cpu.cycles;
}

static inline bool gb_is_serial_register(uint16_t address) {
    return address == (GB_BASE_IO | GB_REG_SB) || address == (GB_BASE_IO | GB_REG_SC);
}

static inline unsigned gb_object_height(GBRegisterLCDC lcdc) {
    return GBRegisterLCDCIsObjSize(lcdc) ? 16 : 8;
}

/* gb_rom.c */
bool gb_recognises(struct bytes rom);
bool gb_copy_rom(const struct named_bytes *rom, struct buffer *copy, struct failure *failure);

/* gb_run.c */
void gb_install_hooks(struct gb_console *self);
struct console_progress gb_run(struct console *console);
void gb_interrupt(struct console *console, lc_time time, unsigned signals);

/* gb_events.c */
void gb_take_over_events(struct gb_console *self);
void gb_run_due_events(struct gb_console *self);
/* With no event due. Passes whole machine cycles, up to the next event or through it. */
void gb_idle(struct gb_console *self, lc_time limit);
void gb_catch_up(struct gb_console *self, lc_time time);
/* Each of these times may be too early, and holds only until a register is written. A disturbance
 * is an event that interrupts or blocks the CPU, or depends on what it is doing. */
lc_time gb_mode_lasts_until(const struct gb_console *self);
lc_time gb_line_lasts_until(const struct gb_console *self);
lc_time gb_next_disturbance(const struct gb_console *self);

/* gb_sprint.c. Between instructions; it may run none. */
void gb_sprint(struct gb_console *self);

/* gb_picture.c and gb_sound.c */
void gb_take_over_drawing(struct gb_console *self);
void gb_take_over_sound(struct gb_console *self);

/* gb_inspect.c */
void gb_peek(struct console *console, uint32_t address, uint8_t *bytes, size_t count);
bool gb_poke(struct console *console, uint32_t address, uint8_t value);
uint32_t gb_instruction_address(struct console *console);
void gb_watch_cycle(struct gb_console *self);

/* gb_battery.c */
struct gb_clock_footer {
    uint8_t data[136];
    size_t size;
};
void gb_attach_clock(struct gb_console *self, const struct clock_setup *clock);
bool gb_load_battery(struct gb_console *self, const struct console_setup *setup,
                     struct failure *failure);
struct battery gb_battery(struct console *console);
struct gb_clock_footer gb_read_clock(struct gb_console *self);
void gb_set_clock(struct gb_console *self, struct gb_clock_footer footer);

/* gb_steps.c */
void gb_find_steps(struct gb_steps *steps);
void gb_visit_step(struct visitor *visitor, const struct gb_steps *steps, struct SM83Core *cpu);

/* gb_state.c */
void gb_visit(struct console *console, struct visitor *visitor);

#endif
