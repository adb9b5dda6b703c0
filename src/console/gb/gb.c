/* Builds a Game Boy from libmgba's parts and presents it as a console. */
#include "console/gb/gb.h"

#include <mgba-util/vfs.h>
#include <mgba/internal/gb/mbc.h>
#include <mgba/internal/gb/overrides.h>

enum {
    CGB_FLAG = 0x143,
    CGB_FLAG_USES_COLOR = 0x80,
    /* The divider as each boot ROM leaves it. */
    DIVIDER_DMG = 0xABCC,
    DIVIDER_CGB = 0x2F0C,
    DIVIDER_CGB_IN_DMG_MODE = 0x260C
};

/* The library leaves these two controllers with a null bank of RAM, which a game can reach. */
static void map_missing_ram(struct GB *board) {
    if (board->memory.mbcType == GB_MBC6) {
        GBMBCSwitchSramHalfBank(board, 1, 0);
    } else if (board->memory.mbcType == GB_HuC3 && board->sramSize == 0) {
        GBResizeSram(board, GB_SIZE_EXTERNAL_RAM);
        GBMBCSwitchSramBank(board, 0);
    }
}

static bool build_machine(struct gb_console *self, const struct console_setup *setup,
                          struct buffer rom, struct failure *failure) {
    struct gb_machine *machine = &self->machine;
    struct GB *board = &machine->board;
    GBCreate(board);
    SM83SetComponents(&machine->cpu, &board->d, 0, nullptr);
    SM83Init(&machine->cpu);
    if (!mgba_layout_matches(board->eiPending.context == board, failure)) {
        return false;
    }
    board->keySource = &machine->keys;
    board->stream = &self->outputs.stream;
    board->video.sgbBorders = false;
    GBVideoSoftwareRendererCreate(&machine->renderer);
    machine->renderer.outputBuffer = self->outputs.canvas;
    machine->renderer.outputBufferStride = GB_VIDEO_HORIZONTAL_PIXELS;
    GBVideoAssociateRenderer(&board->video, &machine->renderer.d);
    gb_attach_clock(self, &setup->clock);

    GBLoadROM(board, VFileFromMemory(rom.data, rom.size));
    GBOverrideApplyDefaults(board);
    board->model = self->is_cgb ? GB_MODEL_CGB : GB_MODEL_DMG;
    SM83Reset(&machine->cpu);
    map_missing_ram(board);
    gb_install_hooks(self);
    gb_take_over_events(self);
    gb_take_over_drawing(self);
    gb_take_over_sound(self);
    return true;
}

/* Runs the screen through a frame to see the handler of each mode. Power-on undoes it. */
static void find_video_handlers(struct gb_console *self) {
    struct GB *board = &self->machine.board;
    for (uint32_t ticks = 0; ticks < game_boy.ticks_per_frame; ticks += GB_VIDEO_MODE_2_LENGTH) {
        mTimingTick(&board->timing, GB_VIDEO_MODE_2_LENGTH);
        self->end_video_mode[board->video.mode] = board->video.modeEvent.callback;
    }
}

static void remember_power_on_state(struct gb_console *self) {
    struct GB *board = &self->machine.board;
    regions_add(&self->volatile_state, &self->machine, sizeof self->machine);
    regions_add(&self->volatile_state, board->memory.wram, GB_SIZE_WORKING_RAM);
    regions_add(&self->volatile_state, board->video.vram, GB_SIZE_VRAM);
    self->power_on_state = allocate_zeroed(self->volatile_state.total_size);
    regions_copy_out(&self->volatile_state, self->power_on_state);

    self->console.state = self->volatile_state;
    regions_add(&self->console.state, board->memory.sram, board->sramSize);
}

static lc_port_config port_for(const struct gb_console *self) {
    bool cgb_mode = self->machine.board.model == GB_MODEL_CGB;
    uint16_t divider = self->is_cgb ? DIVIDER_CGB_IN_DMG_MODE : DIVIDER_DMG;
    return (lc_port_config){LC_PORT_GB, {cgb_mode, cgb_mode ? DIVIDER_CGB : divider}};
}

static void destroy(struct console *console) {
    struct gb_console *self = gb_of(console);
    if (self->machine.board.memory.rom) {
        GBDestroy(&self->machine.board);
    }
    mgba_outputs_free(&self->outputs);
    save_image_free(&self->save);
    free(self->power_on_state);
    free(self->rom);
    free(self);
}

static struct console *create(const struct console_setup *setup, struct failure *failure) {
    struct buffer rom = {};
    if (!mgba_start(failure) || !gb_copy_rom(&setup->rom, &rom, failure)) {
        return nullptr;
    }
    struct gb_console *self = allocate_zeroed(sizeof *self);
    self->rom = rom.data;
    self->is_cgb = setup->model == MODEL_FROM_ROM ? rom.data[CGB_FLAG] & CGB_FLAG_USES_COLOR
                                                  : setup->model == MODEL_CGB;
    mgba_outputs_init(&self->outputs, &game_boy);
    if (!build_machine(self, setup, rom, failure) || !gb_load_battery(self, setup, failure)) {
        destroy(&self->console);
        return nullptr;
    }
    self->console.port = port_for(self);
    self->console.picture = self->outputs.picture;
    self->fetch_from_cartridge = self->machine.cpu.memory.cpuLoad8;
    remember_power_on_state(self);
    find_video_handlers(self);
    regions_copy_back(&self->volatile_state, self->power_on_state);
    gb_find_steps(&self->steps);
    return &self->console;
}

static void power_on(struct console *console, lc_time time) {
    struct gb_console *self = gb_of(console);
    struct gb_clock_footer clock = gb_read_clock(self);
    int64_t start_date = self->machine.start_date;
    regions_copy_back(&self->volatile_state, self->power_on_state);
    self->machine.cycles_epoch = time;
    self->machine.start_date = start_date;
    gb_set_clock(self, clock);
}

static void set_input(struct console *console, unsigned buttons, unsigned outputs) {
    struct gb_console *self = gb_of(console);
    self->machine.board.video.frameskipCounter = mgba_outputs_want(&self->outputs, outputs);
    self->loop = (struct gb_loop){}; /* anything may have happened between two frames */
    self->next_disturbance = 0;
    if (self->machine.keys != (uint8_t)buttons) {
        self->machine.keys = (uint8_t)buttons;
        GBTestKeypadIRQ(&self->machine.board);
    }
}

static void take_sound(struct console *console, struct stereo_sample *samples, size_t count) {
    mgba_outputs_take_sound(&gb_of(console)->outputs, samples, count);
}

const struct console_type game_boy = {
    .name = "Game Boy",
    .ticks_per_second = LC_GB_TICKS_PER_SECOND,
    .ticks_per_frame = 2 * GB_VIDEO_TOTAL_LENGTH,
    .ticks_per_clock = 2,
    .width = GB_VIDEO_HORIZONTAL_PIXELS,
    .height = GB_VIDEO_VERTICAL_PIXELS,
    .last_address = UINT16_MAX,
    .own_cable = LC_CROSSED,
    .models = 1 << MODEL_DMG | 1 << MODEL_CGB,
    .save_extensions = {"sav", "srm"},
    .recognises = gb_recognises,
    .create = create,
    .destroy = destroy,
    .power_on = power_on,
    .set_input = set_input,
    .run = gb_run,
    .interrupt = gb_interrupt,
    .take_sound = take_sound,
    .peek = gb_peek,
    .poke = gb_poke,
    .instruction_address = gb_instruction_address,
    .battery = gb_battery,
    .visit = gb_visit,
};
