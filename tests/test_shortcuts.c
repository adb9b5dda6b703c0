/* A shortcut must leave what the long way leaves: libmgba's own code, or the cable edge by edge.
 * Each test runs a twin that takes none. */
#include "console/gb/gb.h"
#include "console/gba/gba_memory.h"
#include "linkcable/save.h"
#include "rig/parts.h"
#include "support/random_gb.h"
#include "support/session.h"

#define PRESSES " --press 9:1:a:3,14:2:a+left:4"

static void (*end_gb_batch)(struct mTiming *timing, void *audio, uint32_t late);

/* With the samples made already, our handler has only to pass them on. */
static void sample_gb_by_library(struct mTiming *timing, void *audio, uint32_t late) {
    GBAudioRun(audio, mTimingCurrentTime(timing), 0); /* samples, and then runs no channel */
    end_gb_batch(timing, audio, late);
}

static void sample_gba_by_library(struct mTiming *timing, void *context, uint32_t late) {
    struct GBAAudio *audio = context;
    int last = (2 << GBARegisterSOUNDBIASGetResolution(audio->soundbias)) - 1;
    GBAAudioSample(audio, (int32_t)((uint32_t)mTimingCurrentTime(timing) - late));
    memset(audio->chA.samples, audio->chA.samples[last], sizeof audio->chA.samples);
    memset(audio->chB.samples, audio->chB.samples[last], sizeof audio->chB.samples);
    mTimingSchedule(timing, &audio->sampleEvent, GBA_SOUND_BATCH_TICKS - (int32_t)late);
}

static struct console_progress run_gb_plainly(struct console *console) {
    struct gb_console *self = gb_of(console);
    struct gb_machine *machine = &self->machine;
    machine->renderer.d.drawRange = self->draw_part_of_line;
    machine->board.timer.event.callback = self->count_divider;
    self->end_video_mode[2] = nullptr; /* so it is not recognised and replaced */
    if (machine->board.audio.sampleEvent.callback != sample_gb_by_library) {
        end_gb_batch = machine->board.audio.sampleEvent.callback;
        machine->board.audio.sampleEvent.callback = sample_gb_by_library;
    }
    while (gb_now(self) < console->limit) {
        gb_run_due_events(self);
        if (machine->cpu.halted || machine->board.cpuBlocked) {
            gb_idle(self, console->limit);
        } else {
            SM83Tick(&machine->cpu);
        }
    }
    return (struct console_progress){gb_now(self), gb_now(self)};
}

static struct console_progress run_gba_plainly(struct console *console) {
    struct gba_console *self = gba_of(console);
    self->polling.rest = INT_MAX;
    self->machine.board.audio.sampleEvent.callback = sample_gba_by_library;
    return gba_run(console);
}

static void check_against_twin(const char *rig, int frames) {
    struct session *quick = session_open("%s" PRESSES, rig);
    struct session *plain = session_open("%s" PRESSES, rig);
    struct console_type type = *rig_type(plain->rig);
    type.run = rig_type(plain->rig) == &game_boy ? run_gb_plainly : run_gba_plainly;
    plain->rig->type = &type;
    for (int frame = 0; frame < frames; frame++) {
        session_run(quick, 1, OUTPUT_PICTURE);
        session_run(plain, 1, OUTPUT_PICTURE);
        assert_int_equal(rig_hash(quick->rig), rig_hash(plain->rig));
        size_t size = (size_t)type.width * (size_t)type.height * sizeof(uint32_t);
        assert_true(memcmp(rig_picture(quick->rig, 0), rig_picture(plain->rig, 0), size) == 0);
    }
    session_close(quick);
    session_close(plain);
}

TEST(random_game_boy_programs_run_draw_and_sound_as_in_the_library) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        write_random_gb_rom("1.gb", 2 * seed);
        write_random_gb_rom("2.gb", 2 * seed + 1);
        check_against_twin(seed % 2 ? "1.gb 2.gb --model cgb" : "1.gb 2.gb --model dmg,cgb", 60);
    }
    check_against_twin("chaos.gb", 60);
}

TEST(skipping_an_advances_loops_changes_nothing) {
    copy_rom("waiter.gba", "1.gba", 1);
    copy_rom("waiter.gba", "2.gba", 2);
    check_against_twin("1.gba 2.gba", 60);
    check_against_twin("2.gba 1.gba waiter.gba --fault 20:noise:2,25:noise-off", 40);
}

/* Returns what the instruction would get back. */
static uint32_t access_memory(struct ARMCore *cpu, const struct ARMMemory *bus, uint64_t seed,
                              int *cycles) {
    static const uint32_t areas[] = {BASE_WORKING_RAM, BASE_WORKING_IRAM - 32,
                                     BASE_WORKING_IRAM + SIZE_WORKING_IRAM - 32, BASE_CART0 + 256};
    unsigned kind = random_below(&seed, 8);
    uint32_t address = areas[random_below(&seed, kind < 4 ? 4 : 3)] + random_below(&seed, 64);
    int32_t value = (int32_t)random_below(&seed, UINT32_MAX);
    int registers = value & (int)random_below(&seed, UINT16_MAX + 1);
    enum LSMDirection direction = random_below(&seed, 4);
    switch (kind) {
    case 0:
        return bus->load32(cpu, address, cycles);
    case 1:
        return bus->load16(cpu, address, cycles);
    case 2:
        return bus->load8(cpu, address, cycles);
    case 3:
        return bus->loadMultiple(cpu, address, registers, direction, cycles);
    case 4:
        return bus->storeMultiple(cpu, address, registers, direction, cycles);
    case 5:
        bus->store32(cpu, address, value, cycles);
        return 0;
    case 6:
        bus->store16(cpu, address, (int16_t)value, cycles);
        return 0;
    default:
        bus->store8(cpu, address, (int8_t)value, cycles);
        return 0;
    }
}

static void set_up_fetching(struct gba_machine *machine, uint64_t seed) {
    uint32_t pc = random_below(&seed, 4) ? BASE_CART0 + 64 : BASE_WORKING_IRAM;
    GBAAdjustWaitstates(&machine->board, (uint16_t)random_below(&seed, 0x8000));
    machine->cpu.memory.setActiveRegion(&machine->cpu, pc);
    machine->cpu.gprs[ARM_PC] = (int32_t)pc;
    machine->board.memory.lastPrefetchedPc = pc - 4 + 2 * random_below(&seed, 12);
}

TEST(an_advances_memory_answers_as_the_librarys_does) {
    static const struct ARMMemory library = {
        .load32 = GBALoad32,
        .load16 = GBALoad16,
        .load8 = GBALoad8,
        .store32 = GBAStore32,
        .store16 = GBAStore16,
        .store8 = GBAStore8,
        .loadMultiple = GBALoadMultiple,
        .storeMultiple = GBAStoreMultiple,
    };
    struct session *quick = session_open("waiter.gba --players 1");
    struct session *plain = session_open("waiter.gba --players 1");
    struct gba_machine *ours = &gba_of(quick->rig->seats[0].console)->machine;
    struct gba_machine *theirs = &gba_of(plain->rig->seats[0].console)->machine;
    uint64_t seed = 1;
    for (int i = 0; i < 100000; i++) {
        int cycles[2] = {};
        uint64_t choices = random_below(&seed, UINT32_MAX);
        set_up_fetching(ours, ~choices);
        set_up_fetching(theirs, ~choices);
        assert_int_equal(access_memory(&ours->cpu, &ours->cpu.memory, choices, &cycles[0]),
                         access_memory(&theirs->cpu, &library, choices, &cycles[1]));
        assert_int_equal(cycles[0], cycles[1]);
        assert_int_equal(ours->board.memory.lastPrefetchedPc,
                         theirs->board.memory.lastPrefetchedPc);
        assert_memory_equal(ours->cpu.gprs, theirs->cpu.gprs, sizeof ours->cpu.gprs);
    }
    assert_int_equal(session_close(quick), session_close(plain));
}

/* Registers that point into each memory, or lie at the edges of arithmetic. */
static void set_up_thumb(struct gba_machine *machine, uint64_t seed, uint32_t opcode) {
    static const uint32_t bases[] = {BASE_WORKING_RAM,
                                     BASE_WORKING_IRAM + 0x7F80,
                                     BASE_CART0 + 0x100,
                                     BASE_VRAM,
                                     0,
                                     0,
                                     INT32_MAX - 1U,
                                     UINT32_MAX - 2};
    struct ARMCore *cpu = &machine->cpu;
    cpu->executionMode = MODE_THUMB;
    cpu->cpsr.t = MODE_THUMB;
    set_up_fetching(machine, seed);
    for (int i = 0; i < ARM_PC; i++) {
        uint32_t base = bases[random_below(&seed, COUNT_OF(bases))];
        cpu->gprs[i] = (int32_t)(base + random_below(&seed, 4U << 2 * random_below(&seed, 4)));
    }
    cpu->cpsr.flags = (uint8_t)random_below(&seed, 256);
    cpu->prefetch[0] = opcode;
    cpu->cycles = 0;
    cpu->nextEvent = 1;
}

TEST(every_thumb_instruction_does_what_the_librarys_does) {
    struct session *quick = session_open("waiter.gba --players 1");
    struct session *plain = session_open("waiter.gba --players 1");
    struct gba_machine *ours = &gba_of(quick->rig->seats[0].console)->machine;
    struct gba_machine *theirs = &gba_of(plain->rig->seats[0].console)->machine;
    uint64_t seed = 1;
    for (uint32_t i = 0; i < 4 << 16; i++) {
        uint32_t opcode = (i & 0xFF00) == 0xDF00 ? 0 : i & UINT16_MAX; /* no BIOS calls */
        uint64_t choices = random_below(&seed, UINT32_MAX);
        set_up_thumb(ours, choices, opcode);
        set_up_thumb(theirs, choices, opcode);
        gba_run_thumb(&ours->cpu);
        ARMRunLoop(&theirs->cpu);
        assert_true(memcmp(&ours->cpu, &theirs->cpu, offsetof(struct ARMCore, memory)) == 0);
        assert_int_equal(ours->board.memory.lastPrefetchedPc,
                         theirs->board.memory.lastPrefetchedPc);
    }
    assert_int_equal(session_close(quick), session_close(plain));
}

static void ignore_event(void *, const lc_event *) {
}

static void use_cable_at_random(lc_cable *cable, uint64_t seed, const lc_observer *observer) {
    static const unsigned data[] = {LC_GBA_SIOMULTI0, LC_GBA_SIOMULTI1, LC_GBA_SIOMLT_SEND};
    int end = (int)random_below(&seed, 2);
    uint16_t value = (uint16_t)random_below(&seed, UINT16_MAX);
    uint16_t control = (uint16_t)(random_below(&seed, 0x2000) | (value % 8 ? 0x80 : 0));
    bool is_gb = cable->ends[end].kind == LC_PORT_GB;
    lc_cable_write(cable, end, is_gb ? LC_GB_SB : data[value % 3], value, observer);
    lc_cable_write(cable, end, is_gb ? (unsigned)LC_GB_SC : LC_GBA_SIOCNT, control, observer);
    lc_cable_advance(cable, cable->now + random_below(&seed, 8U << value % 11), observer);
}

TEST(a_burst_of_bits_leaves_the_cable_as_single_edges_do) {
    static const lc_observer observer = {ignore_event, nullptr}; /* it must hear every edge */
    static const lc_port_config ports[] = {{LC_PORT_GB, {.cgb_mode = true}}, {.kind = LC_PORT_GBA}};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(ports); i++) {
        lc_cable quick;
        lc_cable_init(&quick, LC_CROSSED, 2);
        for (int end = 0; end < 2; end++) {
            lc_cable_power_on(&quick, end, &ports[i], nullptr);
            lc_cable_write(&quick, end, LC_GBA_RCNT, 0, nullptr);
        }
        lc_cable plain = quick;
        for (int step = 0; step < 20000; step++) {
            uint8_t saved[2][LC_CABLE_SAVE_SIZE];
            uint64_t choices = random_below(&seed, UINT32_MAX);
            use_cable_at_random(&quick, choices, nullptr);
            use_cable_at_random(&plain, choices, &observer);
            size_t size = lc_cable_save(&quick, saved[0], sizeof saved[0]);
            assert_int_equal(size, lc_cable_save(&plain, saved[1], sizeof saved[1]));
            assert_memory_equal(saved[0], saved[1], size);
            assert_int_equal(quick.next_event, plain.next_event);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_game_boy_programs_run_draw_and_sound_as_in_the_library),
        cmocka_unit_test(skipping_an_advances_loops_changes_nothing),
        cmocka_unit_test(an_advances_memory_answers_as_the_librarys_does),
        cmocka_unit_test(every_thumb_instruction_does_what_the_librarys_does),
        cmocka_unit_test(a_burst_of_bits_leaves_the_cable_as_single_edges_do),
    };
    return cmocka_run_group_tests(tests, enter_scratch_folder, leave_scratch_folder);
}
