/* Builds an Advance from libmgba's parts and presents it as a console. */
#include "console/gba/gba.h"

#include <mgba-util/vfs.h>
#include <mgba/internal/gba/overrides.h>

enum { LIBRARY_READS_UP_TO = 0x200 }; /* however small the ROM */

/* Each console needs a copy, since the cartridge's GPIO registers are written into it. */
static void insert_cartridge(struct gba_console *self, struct bytes rom) {
    struct GBA *board = &self->machine.board;
    self->rom = allocate_zeroed(rom.size + LIBRARY_READS_UP_TO);
    memcpy(self->rom, rom.data, rom.size);
    GBALoadROM(board, VFileFromMemory(self->rom, rom.size));
    if (!board->isPristine) {
        free(self->rom);
        self->rom = nullptr;
    }
    GBAOverrideApplyDefaults(board, nullptr);
    /* Both of these would use the link port or memory behind our back. */
    board->memory.hw.devices &= ~(uint32_t)(HW_GB_PLAYER_DETECTION | HW_EREADER);
}

/* The GPIO registers get a place all the same, so that nothing else need ask. */
static void leave_slot_empty(struct gba_console *self) {
    struct GBAMemory *memory = &self->machine.board.memory;
    self->rom = allocate_zeroed(GBA_GPIO_SIZE);
    GBAHardwareInit(&memory->hw, (uint16_t *)self->rom);
    memory->savedata.type = SAVEDATA_FORCE_NONE;
}

/* A multiboot image is in the slot too, as on a flash cartridge, and so can keep a save. */
static void boot(struct gba_console *self, const struct console_setup *setup) {
    gba_extend_bios(self);
    if (setup->without_cartridge) {
        leave_slot_empty(self);
    } else {
        insert_cartridge(self, setup->rom.bytes);
    }
    ARMReset(&self->machine.cpu);
    GBASkipBIOS(&self->machine.board);
    if (setup->without_cartridge) {
        gba_listen_for_program(self);
    } else if (gba_is_multiboot_image(setup->rom.bytes)) {
        gba_start_image(self, setup->rom.bytes);
    }
}

static bool build_machine(struct gba_console *self, const struct console_setup *setup,
                          struct failure *failure) {
    struct gba_machine *machine = &self->machine;
    struct GBA *board = &machine->board;
    GBACreate(board);
    ARMSetComponents(&machine->cpu, &board->d, CPU_COMPONENT_MAX, self->no_components);
    ARMInit(&machine->cpu);
    if (!mgba_layout_matches(board->irqEvent.context == board && board->hardCrash, failure)) {
        return false;
    }
    board->stream = &self->outputs.stream;
    board->idleOptimization = IDLE_LOOP_IGNORE; /* removing idle loops changes results */
    board->allowOpposingDirections = false;
    board->hardCrash = false;
    GBAVideoSoftwareRendererCreate(&machine->renderer);
    machine->renderer.outputBuffer = self->outputs.canvas;
    machine->renderer.outputBufferStride = GBA_VIDEO_HORIZONTAL_PIXELS;
    GBAVideoAssociateRenderer(&board->video, &machine->renderer.d);

    boot(self, setup);
    gba_take_over_sound(self);
    gba_take_over_loop(self);
    gba_take_over_bus(self);
    gba_take_over_bios_calls(&machine->cpu);
    return true;
}

static void remember_power_on_state(struct gba_console *self) {
    struct GBA *board = &self->machine.board;
    regions_add(&self->volatile_state, &self->machine, sizeof self->machine);
    regions_add(&self->volatile_state, board->memory.wram, SIZE_WORKING_RAM);
    regions_add(&self->volatile_state, board->memory.iwram, SIZE_WORKING_IRAM);
    regions_add(&self->volatile_state, board->video.vram, SIZE_VRAM);
    regions_add(&self->volatile_state, board->memory.hw.gpioBase, GBA_GPIO_SIZE);
    self->power_on_state = allocate_zeroed(self->volatile_state.total_size);
    regions_copy_out(&self->volatile_state, self->power_on_state);

    self->console.state = self->volatile_state;
    regions_add(&self->console.state, self->save_memory, self->save_capacity);
}

/* Provokes the machine into showing the addresses that a stored state needs, and undoes it. */
static void find_private_parts(struct gba_console *self) {
    struct GBA *board = &self->machine.board;
    self->start_hblank = board->video.event.callback;
    mTimingTick(&board->timing, mTimingUntil(&board->timing, &board->video.event));
    self->start_hdraw = board->video.event.callback;
    board->cpu->memory.setActiveRegion(board->cpu, BASE_IO);
    self->unmapped_code = board->cpu->memory.activeRegion;
    regions_copy_back(&self->volatile_state, self->power_on_state);
}

static void destroy(struct console *console) {
    struct gba_console *self = gba_of(console);
    struct GBA *board = &self->machine.board;
    if (board->memory.bios == self->bios) {                /* it was built */
        board->memory.savedata.type = SAVEDATA_FORCE_NONE; /* the memory is ours */
        GBADestroy(board);
    }
    mgba_outputs_free(&self->outputs);
    save_image_free(&self->save);
    free(self->save_memory);
    free(self->power_on_state);
    free(self->rom);
    free(self);
}

static struct console *create(const struct console_setup *setup, struct failure *failure) {
    if (!mgba_start(failure) || !gba_check_size(&setup->rom, failure)) {
        return nullptr;
    }
    struct gba_console *self = allocate_zeroed(sizeof *self);
    mgba_outputs_init(&self->outputs, &game_boy_advance);
    if (!build_machine(self, setup, failure) ||
        (!setup->without_cartridge && !gba_load_battery(self, setup, failure))) {
        destroy(&self->console);
        return nullptr;
    }
    self->console.port.kind = LC_PORT_GBA;
    self->console.picture = self->outputs.picture;
    remember_power_on_state(self);
    find_private_parts(self);
    return &self->console;
}

/* The renderer skips a line that it believes to be on the canvas already. */
static void forget_drawn_lines(struct console *console) {
    struct GBAVideoSoftwareRenderer *renderer = &gba_of(console)->machine.renderer;
    memset(renderer->scanlineDirty, UINT8_MAX, sizeof renderer->scanlineDirty);
}

static void power_on(struct console *console, lc_time time) {
    struct gba_console *self = gba_of(console);
    struct gba_machine *machine = &self->machine;
    struct GBAMemory *memory = &machine->board.memory;
    enum SavedataType chip = memory->savedata.type;
    int chip_was_written = memory->savedata.dirty;
    bool chip_is_a_guess = machine->save_chip_is_a_guess;
    struct GBARTC clock = memory->hw.rtc;
    int64_t start_date = machine->start_date;

    regions_copy_back(&self->volatile_state, self->power_on_state);
    machine->cycles_epoch = time;
    memory->savedata.type = chip;
    memory->savedata.dirty = chip_was_written;
    machine->save_chip_is_a_guess = chip_is_a_guess;
    memory->hw.rtc.control = clock.control;
    memory->hw.rtc.offset = clock.offset;
    machine->start_date = start_date;
}

static void set_input(struct console *console, unsigned buttons, unsigned outputs) {
    struct gba_console *self = gba_of(console);
    struct GBA *board = &self->machine.board;
    uint16_t keys = (uint16_t)(buttons & ~(unsigned)BUTTON_OPTION);
    board->video.frameskipCounter = mgba_outputs_want(&self->outputs, outputs);
    polling_stop(&self->polling); /* anything may have happened between two frames */
    if (board->keysActive != keys) {
        board->keysActive = keys;
        GBATestKeypadIRQ(board);
    }
}

static void take_sound(struct console *console, struct stereo_sample *samples, size_t count) {
    mgba_outputs_take_sound(&gba_of(console)->outputs, samples, count);
}

const struct console_type game_boy_advance = {
    .name = "Game Boy Advance",
    .ticks_per_second = LC_GBA_TICKS_PER_SECOND,
    .ticks_per_frame = VIDEO_TOTAL_LENGTH,
    .ticks_per_clock = 1,
    .width = GBA_VIDEO_HORIZONTAL_PIXELS,
    .height = GBA_VIDEO_VERTICAL_PIXELS,
    .last_address = UINT32_MAX,
    .own_cable = LC_CHAIN,
    .starts_without_cartridge = true,
    .save_extensions = {"sav", "srm"},
    .recognises = gba_recognises,
    .create = create,
    .destroy = destroy,
    .power_on = power_on,
    .set_input = set_input,
    .run = gba_run,
    .interrupt = gba_interrupt,
    .take_sound = take_sound,
    .peek = gba_peek,
    .poke = gba_poke,
    .instruction_address = gba_instruction_address,
    .battery = gba_battery,
    .visit = gba_visit,
    .rolled_back = forget_drawn_lines,
};
