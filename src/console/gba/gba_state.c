/* Everything in an Advance that can affect its future. The renderer cannot, and is rebuilt. */
#include "console/gba/gba.h"

enum {
    SAMPLE_BATCH_CYCLES = 0x400,
    LONGEST_STEP = 1 << 27, /* a BIOS call can take seconds */
    LONGEST_DMA = 1 << 22   /* for which another may have been waiting */
};

#define F(member) FIELD_OF(struct gba_machine, member)
static const struct field machine_fields[] = {
    F(cycles_epoch),
    F(start_date),
    F(save_chip_is_a_guess),
};
#undef F

#define F(member) FIELD_OF(struct ARMCore, member)
#define R(member, least, most) FIELD_WITHIN(struct ARMCore, member, least, most)
static const struct field cpu_fields[] = {
    F(gprs),
    F(cpsr),
    F(spsr),
    R(cycles, 0, LONGEST_STEP),
    F(halted),
    F(bankedRegisters),
    F(bankedSPSRs),
    F(shifterOperand),
    F(shifterCarryOut),
    F(prefetch),
    R(executionMode, MODE_ARM, MODE_THUMB),
    F(privilegeMode),
    F(memory.activeMask),
    R(memory.activeSeqCycles32, 0, UINT8_MAX),
    R(memory.activeSeqCycles16, 0, UINT8_MAX),
    R(memory.activeNonseqCycles32, 0, UINT8_MAX),
    R(memory.activeNonseqCycles16, 0, UINT8_MAX),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBA, member)
#define R(member, least, most) FIELD_WITHIN(struct GBA, member, least, most)
static const struct field board_fields[] = {
    F(bus),
    F(keysActive),
    F(keysLast),
    F(cpuBlocked),
    F(dmaPC),
    F(biosStall),
    F(debug),
    F(sio.mode),
    F(sio.rcnt),
    F(sio.siocnt),
    R(video.vcount, 0, VIDEO_VERTICAL_TOTAL_PIXELS - 1),
    R(video.shouldStall, 0, 1),
    F(video.palette),
    F(video.oam),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAMemory, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAMemory, member, least, most)
static const struct field memory_fields[] = {
    F(io),
    F(waitstatesSeq32),
    F(waitstatesSeq16),
    F(waitstatesNonseq32),
    F(waitstatesNonseq16),
    R(activeRegion, -1, UINT8_MAX),
    F(prefetch),
    F(lastPrefetchedPc),
    F(biosPrefetch),
    R(activeDMA, -1, 3),
    F(dmaTransferRegister),
    F(vfame.sramMode),
    F(vfame.romMode),
    F(vfame.writeSequence),
    F(vfame.acceptingModeChange),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBADMA, member)
#define R(member, least, most) FIELD_WITHIN(struct GBADMA, member, least, most)
static const struct field dma_fields[] = {
    F(reg),
    F(source),
    F(dest),
    R(count, 0, 0x10000),
    F(nextSource),
    F(nextDest),
    R(nextCount, 0, 0x10000),
    F(when),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBATimer, member)
static const struct field timer_fields[] = {F(reload), F(lastEvent), F(flags)};
#undef F

#define F(member) FIELD_OF(struct GBASavedata, member)
#define R(member, least, most) FIELD_WITHIN(struct GBASavedata, member, least, most)
static const struct field save_chip_fields[] = {
    R(type, SAVEDATA_FORCE_NONE, SAVEDATA_SRAM512),
    F(command),
    F(readBitsRemaining),
    F(readAddress),
    F(writeAddress),
    F(settling),
    F(dirty),
    F(flashState),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBACartridgeHardware, member)
#define R(member, least, most) FIELD_WITHIN(struct GBACartridgeHardware, member, least, most)
static const struct field gpio_fields[] = {
    F(readWrite),
    F(pinState),
    F(direction),
    R(rtc.bytesRemaining, INT32_MIN, 7),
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
#undef R

#define F(member) FIELD_OF(struct GBAAudioFIFO, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAAudioFIFO, member, least, most)
static const struct field fifo_fields[] = {
    F(fifo),
    R(fifoWrite, 0, GBA_AUDIO_FIFO_SIZE - 1),
    R(fifoRead, 0, GBA_AUDIO_FIFO_SIZE - 1),
    F(internalSample),
    F(internalRemaining),
    R(dmaSource, 0, 3),
    F(samples),
};
#undef F
#undef R

#define F(member) FIELD_OF(struct GBAAudio, member)
#define R(member, least, most) FIELD_WITHIN(struct GBAAudio, member, least, most)
static const struct field audio_fields[] = {
    R(volume, 0, 3),   F(volumeChA),
    F(volumeChB),      F(chARight),
    F(chALeft),        F(chATimer),
    F(chBRight),       F(chBLeft),
    F(chBTimer),       F(enable),
    F(soundbias),      R(sampleInterval, 0x40, 0x200),
    F(lastSample),     R(sampleIndex, 0, GBA_MAX_SAMPLES),
    F(currentSamples),
};
#undef F
#undef R

/* The library fetches from anywhere within the mask. A cartridge's is a power of two. */
static bool code_makes_sense(const struct gba_machine *machine, const uint32_t *code,
                             const struct bytes memories[], size_t count) {
    uint32_t mask = machine->cpu.memory.activeMask;
    if (code && code == machine->board.memory.rom) {
        return mask <= machine->board.memory.romMask;
    }
    return code ? lies_within(code, (mask | 3) + (size_t)1, memories, count) : mask == 0;
}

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
    visitor->refused |=
        visitor->loading && !code_makes_sense(&self->machine, code, memories, COUNT_OF(memories));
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
    mgba_visit_events(visitor, &board->timing, events, COUNT_OF(events), LONGEST_DMA);
}

static void rebuild_after_load(struct gba_console *self) {
    struct GBA *board = &self->machine.board;
    bool in_hblank = GBARegisterDISPSTATIsInHblank(board->memory.io[REG_DISPSTAT / 2]);
    board->video.event.callback = in_hblank ? self->start_hdraw : self->start_hblank;
    bool in_normal_mode = board->sio.mode == SIO_NORMAL_8 || board->sio.mode == SIO_NORMAL_32;
    board->sio.activeDriver = in_normal_mode ? &self->no_driver : nullptr;
    GBAVideoAssociateRenderer(&board->video, &self->machine.renderer.d);
}

static bool save_chip_makes_sense(const struct gba_console *self) {
    const struct GBASavedata *chip = &self->machine.board.memory.savedata;
    const struct bytes memory = {self->save_memory, self->save_capacity};
    bool may_grow = chip->type == SAVEDATA_FLASH512 || self->machine.save_chip_is_a_guess;
    if (chip->type == SAVEDATA_FORCE_NONE || !self->save_memory) {
        return chip->type == SAVEDATA_FORCE_NONE && !self->save_memory && !may_grow;
    }
    return self->save_capacity >= (may_grow ? SIZE_CART_FLASH1M : GBASavedataSize(chip)) &&
           (chip->currentBank == self->save_memory ||
            lies_within(chip->currentBank, SIZE_CART_FLASH512, &memory, 1));
}

/* The library trusts all of these. */
static bool makes_sense(const struct gba_console *self) {
    const struct GBA *board = &self->machine.board;
    const struct GBAMemory *memory = &board->memory;
    bool waits_are_sound = true;
    for (size_t i = 0; i < COUNT_OF(memory->waitstatesSeq32); i++) {
        waits_are_sound &= !((memory->waitstatesSeq32[i] | memory->waitstatesSeq16[i] |
                              memory->waitstatesNonseq32[i] | memory->waitstatesNonseq16[i]) &
                             0xE0);
    }
    return waits_are_sound && save_chip_makes_sense(self) &&
           board->audio.sampleInterval ==
               0x200 >> GBARegisterSOUNDBIASGetResolution(board->audio.soundbias) &&
           mTimingIsScheduled(&board->timing, &board->video.event) &&
           mTimingIsScheduled(&board->timing, &board->audio.sampleEvent) &&
           mTimingUntil(&board->timing, &board->audio.sampleEvent) <= SAMPLE_BATCH_CYCLES &&
           (memory->activeDMA >= 0 || !mTimingIsScheduled(&board->timing, &memory->dmaEvent)) &&
           (self->console.limit == LC_NEVER || self->console.limit == gba_now(self));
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
    visitor->refused = visitor->refused || (visitor->loading && !makes_sense(self));
    if (visitor->loading && !visitor->refused) {
        rebuild_after_load(self);
    }
}
