/* Runs the library's events, each at the quarter of a machine cycle where it falls.
 *
 * Most only move the screen, the divider or the sound along. The CPU cannot notice those until it
 * reads a register, so it may run ahead of them, and they catch up as they do during a halt. */
#include "console/gb/gb.h"

enum {
    TICKS_PER_DOT = 2,
    LINE_TICKS = TICKS_PER_DOT * GB_VIDEO_HORIZONTAL_LENGTH,
    /* Each object on a line, and each pixel of fine scroll, moves time from mode 0 to mode 3. */
    DOTS_PER_OBJECT = 6,
    FINE_SCROLL = 7,
    SHORTEST_MODE_0 =
        GB_VIDEO_MODE_0_LENGTH_BASE - GB_VIDEO_MAX_LINE_OBJ * DOTS_PER_OBJECT - FINE_SCROLL,
    DOTS_BEFORE_DRAWING = 5,
    DIVIDER_STEPS_PER_DIV = 16,
    /* A batch that a change of speed or rate has upset may count this many times at once. */
    MOST_COUNTS_IN_A_BATCH = 3
};

enum video_mode { MODE_HBLANK, MODE_VBLANK, MODE_SEARCH, MODE_DRAW };

static struct gb_console *gb_of_timing(struct mTiming *timing) {
    return CONTAINER_OF(timing, struct gb_console, machine.board.timing);
}

/* Without a way out of the loop, the compiler looks at several objects at once. */
static int objects_on_line(const struct GBVideo *video, GBRegisterLCDC lcdc) {
    uint32_t objects[GB_VIDEO_MAX_OBJ];
    memcpy(objects, video->oam.raw, sizeof objects);
    unsigned height = gb_object_height(lcdc);
    int count = 0;
    for (int i = 0; i < GB_VIDEO_MAX_OBJ; i++) {
        count += (unsigned)video->ly + GB_OBJECT_Y_OFFSET - (objects[i] & UINT8_MAX) < height;
    }
    return count < GB_VIDEO_MAX_LINE_OBJ ? count : GB_VIDEO_MAX_LINE_OBJ;
}

/* Stands in for the library's handler, whose search costs more than the rest of a line. */
static void end_search(struct mTiming *timing, void *context, uint32_t late) {
    struct GBVideo *video = context;
    uint8_t *io = video->p->memory.io;
    int scroll = io[GB_REG_SCX] & FINE_SCROLL;
    video->objMax = objects_on_line(video, io[GB_REG_LCDC]);
    video->x = -scroll;
    video->dotClock = (int32_t)(timing->masterCycles - late +
                                (uint32_t)(TICKS_PER_DOT * (DOTS_BEFORE_DRAWING + scroll)));
    video->mode = MODE_DRAW;
    video->stat |= MODE_DRAW;
    io[GB_REG_STAT] = video->stat;
    video->modeEvent.callback = gb_of_timing(timing)->end_video_mode[MODE_DRAW];
    int dots = GB_VIDEO_MODE_3_LENGTH_BASE + video->objMax * DOTS_PER_OBJECT + scroll;
    mTimingSchedule(timing, &video->modeEvent, TICKS_PER_DOT * dots - (int32_t)late);
}

/* The library counts a batch step by step, though only the last step can carry anywhere. */
static void end_divider_batch(struct mTiming *timing, void *context, uint32_t late) {
    struct GBTimer *timer = context;
    bool is_fast = timer->p->doubleSpeed;
    uint32_t period = timer->timaPeriod && timer->timaPeriod < DIVIDER_STEPS_PER_DIV
                          ? timer->timaPeriod
                          : DIVIDER_STEPS_PER_DIV;
    int32_t quiet_steps = (int32_t)(~timer->internalDiv & (period - 1));
    int32_t step_ticks = is_fast ? GB_DMG_DIV_PERIOD : 2 * GB_DMG_DIV_PERIOD;
    if (timer->nextDiv >= (quiet_steps + 1) * step_ticks) {
        timer->internalDiv += (uint32_t)quiet_steps;
        timer->nextDiv -= quiet_steps * step_ticks;
    }
    gb_of_timing(timing)->count_divider(timing, timer, late);
}

static void run_events(struct SM83Core *cpu) {
    struct gb_console *self = gb_of_cpu(cpu);
    struct gb_machine *machine = &self->machine;
    struct mTimingEvent *video = &machine->board.video.modeEvent;
    video->callback =
        video->callback == self->end_video_mode[MODE_SEARCH] ? end_search : video->callback;
    int32_t elapsed = cpu->cycles;
    machine->cycles_epoch += (lc_time)elapsed;
    cpu->cycles = 0;
    cpu->nextEvent = INT_MAX;
    cpu->nextEvent = mTimingTick(&machine->board.timing, elapsed);
}

void gb_take_over_events(struct gb_console *self) {
    self->machine.cpu.irqh.processEvents = run_events;
    self->count_divider = self->machine.board.timer.event.callback;
    self->machine.board.timer.event.callback = end_divider_batch;
}

void gb_run_due_events(struct gb_console *self) {
    if (self->machine.cpu.cycles >= self->machine.cpu.nextEvent) {
        run_events(&self->machine.cpu);
    }
}

/* Timer and frame events read executionState to learn which quarter they fell in. */
static void idle_through_event(struct SM83Core *cpu) {
    enum SM83ExecutionState next_state = cpu->executionState;
    for (int quarter = 0; quarter < GB_QUARTERS - 1; quarter++) {
        cpu->cycles += cpu->tMultiplier;
        if (cpu->cycles >= cpu->nextEvent) {
            cpu->executionState = (enum SM83ExecutionState)quarter;
            run_events(cpu);
        }
    }
    cpu->cycles += cpu->tMultiplier;
    cpu->executionState = next_state;
}

void gb_idle(struct gb_console *self, lc_time limit) {
    struct SM83Core *cpu = &self->machine.cpu;
    lc_time part_cycle = (lc_time)(GB_QUARTERS * cpu->tMultiplier - 1);
    lc_time to_event = (lc_time)(cpu->nextEvent - cpu->cycles) & ~part_cycle;
    lc_time to_limit = (limit - gb_now(self) + part_cycle) & ~part_cycle;
    if (to_event == 0) {
        idle_through_event(cpu);
    } else {
        cpu->cycles += (int32_t)(to_event < to_limit ? to_event : to_limit);
    }
}

void gb_catch_up(struct gb_console *self, lc_time time) {
    while (gb_now(self) < time) {
        gb_run_due_events(self);
        gb_idle(self, time);
    }
}

static lc_time time_of(const struct gb_console *self, const struct mTimingEvent *event) {
    int32_t after_epoch = (int32_t)(event->when - self->machine.board.timing.masterCycles);
    return self->machine.cycles_epoch + (lc_time)(after_epoch > 0 ? after_epoch : 0);
}

lc_time gb_mode_lasts_until(const struct gb_console *self) {
    const struct GB *board = &self->machine.board;
    bool is_on = GBRegisterLCDCIsEnable(board->memory.io[GB_REG_LCDC]);
    return is_on ? time_of(self, &board->video.modeEvent) : LC_NEVER;
}

lc_time gb_line_lasts_until(const struct gb_console *self) {
    static const lc_time dots_after[GB_VIDEO_MODES] = {
        [MODE_SEARCH] = GB_VIDEO_HORIZONTAL_LENGTH - GB_VIDEO_MODE_2_LENGTH,
        [MODE_DRAW] = SHORTEST_MODE_0,
    };
    unsigned mode = (unsigned)self->machine.board.video.mode % GB_VIDEO_MODES;
    lc_time end = gb_mode_lasts_until(self);
    return end == LC_NEVER ? end : end + TICKS_PER_DOT * dots_after[mode];
}

static lc_time next_disturbance_by_screen(const struct gb_console *self) {
    const struct GBMemory *memory = &self->machine.board.memory;
    const struct GBVideo *video = &self->machine.board.video;
    GBRegisterSTAT sources = memory->ie >> GB_IRQ_LCDSTAT & 1 ? video->stat : 0;
    if (memory->isHdma || GBRegisterSTATIsHblankIRQ(sources) ||
        video->ly >= GB_VIDEO_VERTICAL_PIXELS || gb_mode_lasts_until(self) == LC_NEVER) {
        return time_of(self, &video->modeEvent);
    }
    int line = GB_VIDEO_VERTICAL_PIXELS;
    int lyc = memory->io[GB_REG_LYC];
    if (GBRegisterSTATIsOAMIRQ(sources)) {
        line = video->ly + 1;
    } else if (GBRegisterSTATIsLYCIRQ(sources) && lyc > video->ly && lyc < line) {
        line = lyc;
    }
    return gb_line_lasts_until(self) + (lc_time)(line - video->ly - 1) * LINE_TICKS;
}

static lc_time next_disturbance_by_timer(const struct gb_console *self) {
    const struct GB *board = &self->machine.board;
    int counts = UINT8_MAX + 1 - MOST_COUNTS_IN_A_BATCH - board->memory.io[GB_REG_TIMA];
    lc_time period =
        (lc_time)board->timer.timaPeriod * GB_DMG_DIV_PERIOD * (board->doubleSpeed ? 1 : 2);
    return period ? time_of(self, &board->timer.event) + period * (lc_time)(counts > 0 ? counts : 0)
                  : LC_NEVER;
}

lc_time gb_next_disturbance(const struct gb_console *self) {
    const struct GB *board = &self->machine.board;
    lc_time earliest = LC_NEVER;
    for (const struct mTimingEvent *event = board->timing.root; event; event = event->next) {
        if (event == &board->video.modeEvent) {
            earliest = gb_earlier(earliest, next_disturbance_by_screen(self));
        } else if (event == &board->timer.event) {
            earliest = gb_earlier(earliest, next_disturbance_by_timer(self));
        } else if (event != &board->audio.sampleEvent) {
            earliest = gb_earlier(earliest, time_of(self, event));
        }
    }
    return earliest;
}
