/* The console as the rig sees it. */
#include "console/ngp/ngp.h"

#include <stdlib.h>
#include <string.h>

enum { HEADER_SIZE = 0x40, ENTRY_POINT = 0x1C, SYSTEM = 0x23, SYSTEM_COLOUR = 0x10 };

/* A console starts nothing that lacks one of these. */
static bool ngp_recognises(struct bytes rom) {
    static const char notices[][ENTRY_POINT + 1] = {"COPYRIGHT BY SNK CORPORATION",
                                                    " LICENSED BY SNK CORPORATION"};
    return rom.size >= HEADER_SIZE && (memcmp(rom.data, notices[0], ENTRY_POINT) == 0 ||
                                       memcmp(rom.data, notices[1], ENTRY_POINT) == 0);
}

static bool check_rom(const struct named_bytes *rom, struct failure *failure) {
    uint32_t entry = 0;
    memcpy(&entry, &rom->bytes.data[ENTRY_POINT], sizeof entry);
    entry &= ADDRESS_MASK;
    if (rom->bytes.size > (size_t)CHIPS * CHIP_SIZE) {
        return BAD_INPUT(failure,
                         "%s: larger than a Neo Geo Pocket ROM can be (4 MiB); check the file",
                         rom->name);
    }
    if (entry - CARTRIDGE >= rom->bytes.size) {
        return BAD_INPUT(failure,
                         "%s: its program starts at %06X, outside the file, which is cut short or "
                         "damaged; get it again",
                         rom->name, entry);
    }
    return true;
}

static void ngp_destroy(struct console *console) {
    struct ngp *ngp = ngp_of(console);
    cpu_destroy(&ngp->cpu);
    cartridge_destroy(&ngp->cartridge);
    buffer_free(&ngp->bios_images.dump);
    free(ngp);
}

static struct console *ngp_create(const struct console_setup *setup, struct failure *failure) {
    if (!check_rom(&setup->rom, failure)) {
        return nullptr;
    }
    struct ngp *ngp = allocate_zeroed(sizeof *ngp);
    struct console *console = &ngp->console;
    cpu_create(&ngp->cpu, ngp->state.work_ram);
    cartridge_create(&ngp->cartridge, setup->rom.bytes);
    sound_create(ngp);
    rtc_create(&ngp->state.rtc, &setup->clock);
    if (!bios_create(&ngp->bios_images, setup, failure) ||
        !flash_file_load(&ngp->cartridge, setup, failure)) {
        ngp_destroy(console);
        return nullptr;
    }
    ngp->is_monochrome = setup->model == MODEL_FROM_ROM
                             ? setup->rom.bytes.data[SYSTEM] < SYSTEM_COLOUR
                             : setup->model == MODEL_NGP;
    console->port.kind = LC_PORT_NGP;
    console->picture = ngp->renderer.pictures[1];
    console->mishaps = &ngp->state.mishaps;
    ngp->renderer.finished = &console->picture;
    regions_add(&console->state, &ngp->cpu.state, sizeof ngp->cpu.state);
    regions_add(&console->state, &ngp->state, sizeof ngp->state);
    return console;
}

static void ngp_power_on(struct console *console, lc_time time) {
    struct ngp *ngp = ngp_of(console);
    rtc_catch_up(ngp, time);
    memset(&ngp->state, 0, offsetof(struct ngp_state, rtc));
    memset(ngp->renderer.pictures, 0, sizeof ngp->renderer.pictures);
    ngp->state.adc.due = LC_NEVER;
    flash_reset(&ngp->state.flash);
    bios_reset(ngp);
    video_reset(ngp, time);
    cpu_reset(&ngp->cpu, time);
    io_reset(ngp);
    interrupts_reset(ngp);
    timers_reset(ngp);
    watchdog_reset(ngp, time);
    sound_reset(ngp, time);
}

/* With one button where the other consoles have two, Start and Select are Option too. */
static uint8_t pad_of(unsigned buttons) {
    static const unsigned bits[] = {BUTTON_UP,
                                    BUTTON_DOWN,
                                    BUTTON_LEFT,
                                    BUTTON_RIGHT,
                                    BUTTON_A,
                                    BUTTON_B,
                                    BUTTON_OPTION | BUTTON_START | BUTTON_SELECT};
    unsigned pad = 0;
    for (unsigned bit = 0; bit < COUNT_OF(bits); bit++) {
        pad |= buttons & bits[bit] ? 1U << bit : 0;
    }
    return (uint8_t)pad;
}

static void ngp_set_input(struct console *console, unsigned buttons, unsigned outputs) {
    struct ngp *ngp = ngp_of(console);
    lc_time time = ngp->cpu.state.time;
    lc_time frame_start = time - time % FRAME_TICKS;
    ngp->state.buttons = pad_of(buttons);
    ngp->frame_end = frame_start + FRAME_TICKS;
    cartridge_settle(&ngp->cartridge, ++ngp->state.flash.frame);
    z80_disturb(&ngp->z80_bus); /* a rollback, a load or a poke may have come between frames */
    render_resume(&ngp->renderer, &ngp->state.video, time, outputs & OUTPUT_PICTURE);
    synthesizer_resume(&ngp->synthesizer, frame_start, outputs & OUTPUT_SOUND);
}

static void ngp_interrupt(struct console *console, lc_time, unsigned signals) {
    ngp_of(console)->state.interrupts.pending |=
        (signals & LC_RECEIVER_INTERRUPTED ? interrupt_bit(INTRX0) : 0) |
        (signals & LC_TRANSMITTER_INTERRUPTED ? interrupt_bit(INTTX0) : 0);
}

static void ngp_take_sound(struct console *console, struct stereo_sample *samples, size_t count) {
    synthesizer_take(&ngp_of(console)->synthesizer, samples, count);
}

static uint32_t ngp_instruction_address(struct console *console) {
    return ngp_of(console)->cpu.step_address;
}

static struct battery ngp_battery(struct console *console) {
    return flash_file_compose(&ngp_of(console)->cartridge);
}

static void ngp_rolled_back(struct console *console) {
    struct ngp *ngp = ngp_of(console);
    cartridge_roll_back(&ngp->cartridge, ngp->state.flash.frame);
}

const struct console_type neo_geo_pocket = {
    .name = "Neo Geo Pocket",
    .ticks_per_second = LC_NGP_TICKS_PER_SECOND,
    .ticks_per_frame = FRAME_TICKS,
    .ticks_per_clock = 1,
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .last_address = ADDRESS_MASK,
    .own_cable = LC_NULL_MODEM,
    .models = 1 << MODEL_NGP | 1 << MODEL_NGPC,
    .takes_bios = true,
    .save_extensions = {"flash", "ngf"},
    .recognises = ngp_recognises,
    .create = ngp_create,
    .destroy = ngp_destroy,
    .power_on = ngp_power_on,
    .set_input = ngp_set_input,
    .run = ngp_run,
    .settle = ngp_settle,
    .interrupt = ngp_interrupt,
    .take_sound = ngp_take_sound,
    .peek = ngp_peek,
    .poke = ngp_poke,
    .instruction_address = ngp_instruction_address,
    .battery = ngp_battery,
    .visit = ngp_visit,
    .rolled_back = ngp_rolled_back,
};
