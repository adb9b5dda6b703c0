/* Everything in a Game Boy that can affect its future. The renderer cannot, and is rebuilt. */
#include "console/gb/gb.h"

#define F(member) FIELD_OF(struct gb_machine, member)
static const struct field machine_fields[] = {
    F(cycles_epoch),
    F(serial_deaf_until),
    F(start_date),
    F(keys),
};
#undef F

#define F(member) FIELD_OF(struct SM83Core, member)
static const struct field cpu_fields[] = {
    F(af),
    F(bc),
    F(de),
    F(hl),
    F(sp),
    F(pc),
    F(index),
    F(tMultiplier),
    F(cycles),
    F(nextEvent),
    F(executionState),
    F(halted),
    F(bus),
    F(condition),
    F(irqPending),
    F(memory.activeMask),
    F(memory.activeRegionEnd),
};
#undef F

#define F(member) FIELD_OF(struct GB, member)
static const struct field board_fields[] = {
    F(model),         F(cpuBlocked),       F(doubleSpeed), F(timer.internalDiv),
    F(timer.nextDiv), F(timer.timaPeriod),
};
#undef F

/* mbcState has padding, but the library clears the whole union and never assigns to it. */
#define F(member) FIELD_OF(struct GBMemory, member)
static const struct field memory_fields[] = {
    F(mbcState),
    F(currentBank),
    F(currentBank0),
    F(currentBank1),
    F(currentSramBank1),
    F(cartBusPc),
    F(cartBus),
    F(wramCurrentBank),
    F(sramAccess),
    F(sramCurrentBank),
    F(io),
    F(ime),
    F(ie),
    F(hram),
    F(dmaSource),
    F(dmaDest),
    F(dmaRemaining),
    F(hdmaSource),
    F(hdmaDest),
    F(hdmaRemaining),
    F(isHdma),
    F(rtcAccess),
    F(activeRtcReg),
    F(rtcLatched),
    F(rtcRegs),
};
#undef F

#define F(member) FIELD_OF(struct GBVideo, member)
static const struct field video_fields[] = {
    F(x),          F(ly),      F(stat),     F(mode),         F(dotClock), F(vramCurrentBank),
    F(oam),        F(objMax),  F(bcpIndex), F(bcpIncrement), F(ocpIndex), F(ocpIncrement),
    F(dmgPalette), F(palette),
};
#undef F

static void visit_cartridge_pointers(struct gb_console *self, struct visitor *visitor) {
    /* What the CPU fetches while DMA has the bus, where the library has a constant of its own. */
    static const uint8_t open_bus = UINT8_MAX;
    struct GBMemory *memory = &self->machine.board.memory;
    struct SM83Memory *bus = &self->machine.cpu.memory;
    const struct bytes chips[] = {{memory->rom, memory->romSize},
                                  {memory->sram, self->machine.board.sramSize}};
    const size_t count = COUNT_OF(chips);
    memory->romBase = visit_pointer(visitor, "romBase", memory->romBase, chips, count);
    memory->romBank = visit_pointer(visitor, "romBank", memory->romBank, chips, count);
    memory->romBank1 = visit_pointer(visitor, "romBank1", memory->romBank1, chips, count);
    memory->sramBank = visit_pointer(visitor, "sramBank", memory->sramBank, chips, count);
    memory->sramBank1 = visit_pointer(visitor, "sramBank1", memory->sramBank1, chips, count);

    const uint8_t *code = visit_pointer(visitor, "activeRegion", bus->activeRegion, chips, count);
    bus->activeRegion = code ? code : &open_bus;
    bool runs_from_cartridge = bus->cpuLoad8 != GBLoad8;
    VISIT(visitor, "runs_from_cartridge", runs_from_cartridge);
    bus->cpuLoad8 = runs_from_cartridge ? self->fetch_from_cartridge : GBLoad8;
}

static void visit_events(struct GB *board, struct visitor *visitor) {
    const struct named_event events[] = {
        {"ei", &board->eiPending},
        {"video mode", &board->video.modeEvent},
        {"video frame", &board->video.frameEvent},
        {"sample", &board->audio.sampleEvent},
        {"divider", &board->timer.event},
        {"timer interrupt", &board->timer.irq},
        {"dma", &board->memory.dmaEvent},
        {"hdma", &board->memory.hdmaEvent},
    };
    mgba_visit_events(visitor, &board->timing, events, COUNT_OF(events));
}

static void rebuild_renderer(struct GB *board) {
    static const uint8_t registers[] = {GB_REG_LCDC, GB_REG_SCY, GB_REG_SCX, GB_REG_WY, GB_REG_WX};
    struct GBVideoRenderer *renderer = board->video.renderer;
    renderer->init(renderer, board->model, false);
    for (size_t i = 0; i < COUNT_OF(registers); i++) {
        renderer->writeVideoRegister(renderer, registers[i], board->memory.io[registers[i]]);
    }
    for (int i = 0; i < (int)COUNT_OF(board->video.palette); i++) {
        renderer->writePalette(renderer, i, board->video.palette[i]);
    }
}

void gb_visit(struct console *console, struct visitor *visitor) {
    struct gb_console *self = gb_of(console);
    struct GB *board = &self->machine.board;
    VISIT_FIELDS(visitor, "game boy", &self->machine, machine_fields);
    VISIT_FIELDS(visitor, "cpu", &self->machine.cpu, cpu_fields);
    gb_visit_step(visitor, &self->steps, &self->machine.cpu);
    VISIT_FIELDS(visitor, "board", board, board_fields);
    VISIT_FIELDS(visitor, "memory", &board->memory, memory_fields);
    mgba_visit_time(visitor, "rtcLastLatch", &board->memory.rtcLastLatch);
    visit_cartridge_pointers(self, visitor);
    VISIT_FIELDS(visitor, "video", &board->video, video_fields);
    mgba_visit_psg(visitor, &board->audio);
    visit_events(board, visitor);
    visitor->visit(visitor, "wram", board->memory.wram, GB_SIZE_WORKING_RAM);
    visitor->visit(visitor, "vram", board->video.vram, GB_SIZE_VRAM);
    visitor->visit(visitor, "sram", board->memory.sram, board->sramSize);
    if (visitor->loading) {
        GBMemorySwitchWramBank(&board->memory, board->memory.wramCurrentBank);
        GBVideoSwitchBank(&board->video, (uint8_t)board->video.vramCurrentBank);
        board->video.modeEvent.callback =
            self->end_video_mode[(unsigned)board->video.mode % GB_VIDEO_MODES];
        rebuild_renderer(board);
    }
}
