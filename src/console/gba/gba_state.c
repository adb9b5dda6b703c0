/* Everything in an Advance that can affect its future. The renderer cannot, and is rebuilt. */
#include "console/gba/gba.h"

#define F(member) FIELD_OF(struct gba_machine, member)
static const struct field machine_fields[] = {
    F(cycles_epoch),
    F(start_date),
    F(save_chip_is_a_guess),
};
#undef F

#define F(member) FIELD_OF(struct ARMCore, member)
static const struct field cpu_fields[] = {
    F(gprs),
    F(cpsr),
    F(spsr),
    F(cycles),
    F(halted),
    F(bankedRegisters),
    F(bankedSPSRs),
    F(shifterOperand),
    F(shifterCarryOut),
    F(prefetch),
    F(executionMode),
    F(privilegeMode),
    F(memory.activeMask),
    F(memory.activeSeqCycles32),
    F(memory.activeSeqCycles16),
    F(memory.activeNonseqCycles32),
    F(memory.activeNonseqCycles16),
};
#undef F

#define F(member) FIELD_OF(struct GBA, member)
static const struct field board_fields[] = {
    F(bus),           F(keysActive), F(keysLast),     F(cpuBlocked),
    F(dmaPC),         F(biosStall),  F(debug),        F(sio.mode),
    F(sio.rcnt),      F(sio.siocnt), F(video.vcount), F(video.shouldStall),
    F(video.palette), F(video.oam),
};
#undef F

#define F(member) FIELD_OF(struct GBAMemory, member)
static const struct field memory_fields[] = {
    F(io),
    F(waitstatesSeq32),
    F(waitstatesSeq16),
    F(waitstatesNonseq32),
    F(waitstatesNonseq16),
    F(activeRegion),
    F(prefetch),
    F(lastPrefetchedPc),
    F(biosPrefetch),
    F(activeDMA),
    F(dmaTransferRegister),
    F(vfame.sramMode),
    F(vfame.romMode),
    F(vfame.writeSequence),
    F(vfame.acceptingModeChange),
};
#undef F

#define F(member) FIELD_OF(struct GBADMA, member)
static const struct field dma_fields[] = {
    F(reg), F(source), F(dest), F(count), F(nextSource), F(nextDest), F(nextCount), F(when),
};
#undef F

#define F(member) FIELD_OF(struct GBATimer, member)
static const struct field timer_fields[] = {F(reload), F(lastEvent), F(flags)};
#undef F

#define F(member) FIELD_OF(struct GBASavedata, member)
static const struct field save_chip_fields[] = {
    F(type),     F(command), F(readBitsRemaining), F(readAddress), F(writeAddress),
    F(settling), F(dirty),   F(flashState),
};
#undef F

#define F(member) FIELD_OF(struct GBACartridgeHardware, member)
static const struct field gpio_fields[] = {
    F(readWrite),
    F(pinState),
    F(direction),
    F(rtc.bytesRemaining),
    F(rtc.transferStep),
    F(rtc.bitsRead),
    F(rtc.bits),
    F(rtc.commandActive),
    F(rtc.command),
    F(rtc.control),
    F(rtc.time),
    F(gyroSample),
    F(gyroEdge),
    F(lightSample),
    F(lightEdge),
    F(tiltX),
    F(tiltY),
    F(tiltState),
};
#undef F

#define F(member) FIELD_OF(struct GBAAudioFIFO, member)
static const struct field fifo_fields[] = {
    F(fifo),      F(fifoWrite), F(fifoRead), F(internalSample), F(internalRemaining),
    F(dmaSource), F(samples),
};
#undef F

#define F(member) FIELD_OF(struct GBAAudio, member)
static const struct field audio_fields[] = {
    F(volume),    F(volumeChA),      F(volumeChB),  F(chARight),    F(chALeft),
    F(chATimer),  F(chBRight),       F(chBLeft),    F(chBTimer),    F(enable),
    F(soundbias), F(sampleInterval), F(lastSample), F(sampleIndex), F(currentSamples),
};
#undef F

static void visit_code_pointer(struct gba_console *self, struct visitor *visitor) {
    struct GBA *board = &self->machine.board;
    struct ARMMemory *bus = &self->machine.cpu.memory;
    const struct bytes memories[] = {
        {(uint8_t *)board->memory.bios, SIZE_BIOS},
        {(uint8_t *)board->memory.wram, SIZE_WORKING_RAM},
        {(uint8_t *)board->memory.iwram, SIZE_WORKING_IRAM},
        {(uint8_t *)board->video.palette, SIZE_PALETTE_RAM},
        {(uint8_t *)board->video.vram, SIZE_VRAM},
        {(uint8_t *)board->video.oam.raw, SIZE_OAM},
        {(uint8_t *)board->memory.rom, board->memory.romSize},
    };
    const uint32_t *code =
        visit_pointer(visitor, "activeRegion", bus->activeRegion, memories, COUNT_OF(memories));
    bus->activeRegion = code ? code : self->unmapped_code;
}

static void visit_cartridge(struct gba_console *self, struct visitor *visitor) {
    struct GBASavedata *chip = &self->machine.board.memory.savedata;
    struct GBACartridgeHardware *gpio = &self->machine.board.memory.hw;
    const struct bytes save_memory = {self->save_memory, self->save_capacity};
    VISIT_FIELDS(visitor, "save chip", chip, save_chip_fields);
    chip->currentBank = visit_pointer(visitor, "currentBank", chip->currentBank, &save_memory, 1);
    visitor->visit(visitor, "save memory", self->save_memory, self->save_capacity);

    VISIT_FIELDS(visitor, "gpio", gpio, gpio_fields);
    mgba_visit_time(visitor, "rtc.offset", &gpio->rtc.offset);
    uint16_t light_counter = gpio->lightCounter; /* a bit-field */
    VISIT(visitor, "lightCounter", light_counter);
    gpio->lightCounter = light_counter & 0xFFFU;
    visitor->visit(visitor, "gpio registers", gpio->gpioBase, GBA_GPIO_SIZE);
}

static void visit_events(struct GBA *board, struct visitor *visitor) {
    const struct named_event events[] = {
        {"interrupt", &board->irqEvent},
        {"video", &board->video.event},
        {"psg frame", &board->audio.psg.frameEvent},
        {"sample", &board->audio.sampleEvent},
        {"timer 0", &board->timers[0].event},
        {"timer 1", &board->timers[1].event},
        {"timer 2", &board->timers[2].event},
        {"timer 3", &board->timers[3].event},
        {"dma", &board->memory.dmaEvent},
        {"save chip busy", &board->memory.savedata.dust},
    };
    mgba_visit_events(visitor, &board->timing, events, COUNT_OF(events));
}

static void rebuild_after_load(struct gba_console *self) {
    struct GBA *board = &self->machine.board;
    bool in_hblank = GBARegisterDISPSTATIsInHblank(board->memory.io[REG_DISPSTAT / 2]);
    board->video.event.callback = in_hblank ? self->start_hdraw : self->start_hblank;
    bool in_normal_mode = board->sio.mode == SIO_NORMAL_8 || board->sio.mode == SIO_NORMAL_32;
    board->sio.activeDriver = in_normal_mode ? &self->no_driver : NULL;
    GBAVideoAssociateRenderer(&board->video, &self->machine.renderer.d);
}

void gba_visit(struct console *console, struct visitor *visitor) {
    struct gba_console *self = gba_of(console);
    struct GBA *board = &self->machine.board;
    VISIT_FIELDS(visitor, "game boy advance", &self->machine, machine_fields);
    VISIT_FIELDS(visitor, "cpu", &self->machine.cpu, cpu_fields);
    visit_code_pointer(self, visitor);
    VISIT_FIELDS(visitor, "board", board, board_fields);
    VISIT_FIELDS(visitor, "memory", &board->memory, memory_fields);
    for (size_t i = 0; i < COUNT_OF(board->timers); i++) {
        VISIT_FIELDS(visitor, "dma", &board->memory.dma[i], dma_fields);
        VISIT_FIELDS(visitor, "timer", &board->timers[i], timer_fields);
    }
    VISIT_FIELDS(visitor, "audio", &board->audio, audio_fields);
    VISIT_FIELDS(visitor, "fifo a", &board->audio.chA, fifo_fields);
    VISIT_FIELDS(visitor, "fifo b", &board->audio.chB, fifo_fields);
    mgba_visit_psg(visitor, &board->audio.psg);
    visit_cartridge(self, visitor);
    visit_events(board, visitor);
    visitor->visit(visitor, "wram", board->memory.wram, SIZE_WORKING_RAM);
    visitor->visit(visitor, "iwram", board->memory.iwram, SIZE_WORKING_IRAM);
    visitor->visit(visitor, "vram", board->video.vram, SIZE_VRAM);
    if (visitor->loading) {
        rebuild_after_load(self);
    }
}
