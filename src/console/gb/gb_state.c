/* Everything in a Game Boy that can affect its future. The renderer cannot, and is rebuilt. */
#include "console/gb/gb.h"

enum { LONGEST_STEP = 1 << 12 }; /* in ticks, and generous */

#define F(member) FIELD_OF(struct gb_machine, member)
static const struct field machine_fields[] = {
    F(cycles_epoch),
    F(serial_deaf_until),
    F(start_date),
    F(keys),
};
#undef F

#define F(member) FIELD_OF(struct SM83Core, member)
#define R(member, least, most) FIELD_WITHIN(struct SM83Core, member, least, most)
static const struct field cpu_fields[] = {
    F(af),
    F(bc),
    F(de),
    F(hl),
    F(sp),
    F(pc),
    F(index),
    R(tMultiplier, 1, 2),
    R(cycles, 0, LONGEST_STEP),
    R(nextEvent, -LONGEST_STEP, INT32_MAX),
    F(executionState),
    F(halted),
    F(bus),
    F(condition),
    F(irqPending),
    F(memory.activeMask),
    F(memory.activeRegionEnd),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GB, member)
#define R(member, least, most) FIELD_WITHIN(struct GB, member, least, most)
static const struct field board_fields[] = {
    F(model),
    F(cpuBlocked),
    R(doubleSpeed, 0, 1),
    F(timer.internalDiv),
    R(timer.nextDiv, -LONGEST_STEP, LONGEST_STEP),
    R(timer.timaPeriod, 0, 1024),
};
#undef F
#undef R

/* mbcState has padding, but the library clears the whole union and never assigns to it. */
#define F(member) FIELD_OF(struct GBMemory, member)
#define R(member, least, most) FIELD_WITHIN(struct GBMemory, member, least, most)
static const struct field memory_fields[] = {
    F(mbcState),
    F(currentBank),
    F(currentBank0),
    F(currentBank1),
    F(currentSramBank1),
    F(cartBusPc),
    F(cartBus),
    R(wramCurrentBank, 0, 7),
    F(sramAccess),
    R(sramCurrentBank, 0, UINT8_MAX),
    F(io),
    F(ime),
    F(ie),
    F(hram),
    F(dmaSource),
    F(dmaDest),
    R(dmaRemaining, 0, GB_SIZE_OAM),
    F(hdmaSource),
    F(hdmaDest),
    R(hdmaRemaining, 0, 0x800),
    F(isHdma),
    F(rtcAccess),
    R(activeRtcReg, 0, 4),
    F(rtcLatched),
    F(rtcRegs),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBVideo, member)
#define R(member, least, most) FIELD_WITHIN(struct GBVideo, member, least, most)
static const struct field video_fields[] = {
    R(x, -LONGEST_STEP, LONGEST_STEP),
    R(ly, 0, GB_VIDEO_VERTICAL_TOTAL_PIXELS + 1),
    F(stat),
    R(mode, 0, GB_VIDEO_MODES - 1),
    F(dotClock),
    F(vramCurrentBank),
    F(oam),
    R(objMax, 0, GB_VIDEO_MAX_LINE_OBJ),
    R(bcpIndex, 0, 0x3F),
    F(bcpIncrement),
    R(ocpIndex, 0, 0x3F),
    F(ocpIncrement),
    F(dmgPalette),
    F(palette),
};
#undef F
#undef R

/* A memory that is smaller than a bank is handled apart, from its start. */
static bool is_bank(const uint8_t *bank, size_t size, struct bytes memory) {
    return bank == memory.data || lies_within(bank, size, &memory, 1);
}

static bool banks_make_sense(const struct GB *board) {
    const struct GBMemory *memory = &board->memory;
    const struct bytes rom = {memory->rom, memory->romSize};
    const struct bytes ram = {memory->sram, board->sramSize};
    if (memory->mbcType != GB_MBC6) {
        return is_bank(memory->romBase, GB_SIZE_CART_BANK0, rom) &&
               is_bank(memory->romBank, GB_SIZE_CART_BANK0, rom) &&
               is_bank(memory->sramBank, GB_SIZE_EXTERNAL_RAM, ram);
    }
    const struct bytes chips[] = {rom, ram};
    return is_bank(memory->romBase, GB_SIZE_CART_BANK0, rom) &&
           lies_within(memory->romBank, GB_SIZE_CART_HALFBANK, chips, 2) &&
           lies_within(memory->romBank1, GB_SIZE_CART_HALFBANK, chips, 2) &&
           is_bank(memory->sramBank, GB_SIZE_EXTERNAL_RAM_HALFBANK, ram) &&
           is_bank(memory->sramBank1, GB_SIZE_EXTERNAL_RAM_HALFBANK, ram);
}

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
    uint8_t runs_from_cartridge = bus->cpuLoad8 != GBLoad8;
    VISIT(visitor, "runs_from_cartridge", runs_from_cartridge);
    visitor->refused |= visitor->loading &&
                        (!banks_make_sense(&self->machine.board) ||
                         (runs_from_cartridge && bus->activeMask > 0 && bus->activeRegionEnd > 0 &&
                          !lies_within(code, bus->activeMask + 1U, chips, count)));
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
    mgba_visit_events(visitor, &board->timing, events, COUNT_OF(events), LONGEST_STEP);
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

/* The library trusts all of these. */
static bool makes_sense(const struct gb_console *self, enum GBModel model) {
    const struct GB *board = &self->machine.board;
    const struct GBMemory *memory = &board->memory;
    return board->model == model && self->machine.cpu.tMultiplier == (board->doubleSpeed ? 1 : 2) &&
           memory->dmaDest + memory->dmaRemaining <= GB_SIZE_OAM &&
           (board->video.mode < 2 || board->video.ly < GB_VIDEO_VERTICAL_PIXELS) &&
           (memory->dmaRemaining > 0 || !mTimingIsScheduled(&board->timing, &memory->dmaEvent)) &&
           (memory->hdmaRemaining > 0 || !mTimingIsScheduled(&board->timing, &memory->hdmaEvent)) &&
           mTimingIsScheduled(&board->timing, &board->timer.event) &&
           (self->console.limit == LC_NEVER || self->console.limit == gb_now(self));
}

void gb_visit(struct console *console, struct visitor *visitor) {
    struct gb_console *self = gb_of(console);
    struct GB *board = &self->machine.board;
    enum GBModel model = board->model;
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
    visitor->refused = visitor->refused || (visitor->loading && !makes_sense(self, model));
    if (visitor->loading && !visitor->refused) {
        GBMemorySwitchWramBank(&board->memory, board->memory.wramCurrentBank);
        GBVideoSwitchBank(&board->video, (uint8_t)board->video.vramCurrentBank);
        board->video.modeEvent.callback =
            self->end_video_mode[(unsigned)board->video.mode % GB_VIDEO_MODES];
        rebuild_renderer(board);
    }
}
