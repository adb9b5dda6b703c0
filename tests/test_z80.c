#include "console/ngp/z80/z80.h"
#include "support/check.h"

#include <string.h>

#define CODE(...) ((struct bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

enum {
    RAM_SIZE = 0x1000,
    RAM_END = 0x4000,
    STACK = 0x0F00,
    DOCUMENTED_FLAGS = 0xFF & ~(Z80_X | Z80_Y)
};

/* Above the RAM and on every port is one latch. Writing it also acknowledges /INT. */
struct machine {
    struct z80_bus bus;
    struct z80 z80;
    uint8_t ram[RAM_SIZE];
    uint8_t latch;
    bool output_ends_run;
    uint16_t output_address;
    uint64_t output_digest; /* of every output and its time */
};

static uint8_t read_latch(struct z80_bus *bus, uint16_t) {
    return CONTAINER_OF(bus, struct machine, bus)->latch;
}

static void write_latch(struct z80_bus *bus, uint16_t address, uint8_t value) {
    struct machine *machine = CONTAINER_OF(bus, struct machine, bus);
    machine->latch = value;
    machine->output_address = address;
    machine->output_digest = machine->output_digest * 31 + machine->z80.clock + address + value;
    machine->z80.irq = false;
    if (machine->output_ends_run) {
        bus->until = machine->z80.clock;
    }
}

/* Returns the address after the code. */
static size_t place(struct machine *machine, size_t address, struct bytes code) {
    memcpy(&machine->ram[address], code.data, code.size);
    return address + code.size;
}

static struct machine loaded_with(struct bytes code) {
    struct machine machine = {};
    z80_reset(&machine.z80);
    machine.z80.af = 0;
    machine.z80.sp = STACK;
    place(&machine, 0, code);
    return machine;
}

static void run_on_undisturbed(struct machine *machine, uint64_t until) {
    machine->bus.until = until;
    z80_run(&machine->z80, &machine->bus);
}

static void run_until(struct machine *machine, uint64_t until) {
    machine->bus = (struct z80_bus){machine->ram,       RAM_SIZE - 1,         RAM_END,
                                    .read = read_latch, .write = write_latch, .in = read_latch,
                                    .out = write_latch};
    run_on_undisturbed(machine, until);
}

/* Returns the T-states that they took. */
static uint64_t take_steps(struct machine *machine, int count) {
    uint64_t start = machine->z80.clock;
    for (int i = 0; i < count; i++) {
        run_until(machine, machine->z80.clock + 1);
    }
    return machine->z80.clock - start;
}

static struct machine after_running(struct bytes code) {
    struct machine machine = loaded_with(code);
    while (machine.z80.pc < code.size) {
        take_steps(&machine, 1);
    }
    return machine;
}

static unsigned top_of_stack(const struct machine *machine) {
    return machine->ram[machine->z80.sp] + 256U * machine->ram[machine->z80.sp + 1];
}

static void check_a_and_flags(struct bytes code, unsigned a, unsigned flags) {
    struct z80 z80 = after_running(code).z80;
    assert_int_equal(z80.a, a);
    assert_int_equal(z80.f & DOCUMENTED_FLAGS, flags);
}

TEST(arithmetic_sets_the_flags_in_the_manual) {
    enum { S = Z80_SIGN, Z = Z80_ZERO, H = Z80_HALF_CARRY, P = Z80_PARITY, N = Z80_SUBTRACT };
    enum { C = Z80_CARRY };
    check_a_and_flags(CODE(0x3E, 0x7F, 0xC6, 0x01), 0x80, S | H | P);                /* ADD */
    check_a_and_flags(CODE(0x37, 0xCE, 0xFF), 0x00, Z | H | C);                      /* SCF; ADC */
    check_a_and_flags(CODE(0x3E, 0x80, 0xD6, 0x01), 0x7F, H | P | N);                /* SUB */
    check_a_and_flags(CODE(0x3E, 0x01, 0xFE, 0x02), 0x01, S | H | N | C);            /* CP */
    check_a_and_flags(CODE(0x3E, 0xC3, 0xE6, 0x7B), 0x43, H);                        /* AND */
    check_a_and_flags(CODE(0x3E, 0x96, 0xEE, 0x5D), 0xCB, S);                        /* XOR */
    check_a_and_flags(CODE(0x37, 0x3D), 0xFF, S | H | N | C);                        /* SCF; DEC */
    check_a_and_flags(CODE(0x3E, 0x15, 0xC6, 0x27, 0x27), 0x42, H | P);              /* ADD; DAA */
    check_a_and_flags(CODE(0x3E, 0x80, 0xED, 0x44), 0x80, S | P | N | C);            /* NEG */
    check_a_and_flags(CODE(0x3E, 0x88, 0x07), 0x11, C);                              /* RLCA */
    check_a_and_flags(CODE(0x3E, 0xB8, 0xCB, 0x2F), 0xDC, S);                        /* SRA */
    check_a_and_flags(CODE(0x21, 0, 0x80, 0x37, 0xED, 0x52, 0x7C), 0x7F, H | P | N); /* SBC HL */
}

TEST(instructions_take_the_times_in_the_manual) {
    const struct {
        struct bytes code;
        unsigned t_states;
    } cases[] = {
        {CODE(0x00), 4},                    /* NOP */
        {CODE(0x34), 11},                   /* INC (HL) */
        {CODE(0x09), 11},                   /* ADD HL,BC */
        {CODE(0x20, 0x10), 12},             /* JR NZ, taken */
        {CODE(0x28, 0x10), 7},              /* JR Z, not taken */
        {CODE(0x10, 0x10), 13},             /* DJNZ, taken */
        {CODE(0xCD, 0x10, 0x00), 17},       /* CALL */
        {CODE(0xC0), 11},                   /* RET NZ, taken */
        {CODE(0xE3), 19},                   /* EX (SP),HL */
        {CODE(0xD3, 0x00), 11},             /* OUT (n),A */
        {CODE(0xCB, 0x46), 12},             /* BIT 0,(HL) */
        {CODE(0xED, 0x6F), 18},             /* RLD */
        {CODE(0xED, 0xB0), 21},             /* LDIR, repeating */
        {CODE(0xDD, 0x36, 0x01, 0x02), 19}, /* LD (IX+d),n */
        {CODE(0xFD, 0xCB, 0x01, 0xC6), 23}, /* SET 0,(IY+d) */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct machine machine = loaded_with(cases[i].code);
        assert_int_equal(take_steps(&machine, 1), cases[i].t_states);
    }
}

TEST(ldir_copies_through_a_mirror_of_the_ram) {
    /* LD DE,3800; LD BC,3; LDIR */
    struct machine machine = after_running(CODE(0x11, 0x00, 0x38, 0x01, 3, 0, 0xED, 0xB0));
    assert_memory_equal(&machine.ram[0x800], "\x11\x00\x38\x00", 4);
    assert_int_equal(machine.z80.clock, 10 + 10 + 21 + 21 + 16);
}

TEST(a_prefix_changes_h_and_l_except_beside_a_displacement) {
    /* LD IX,0801; LD (IX-1),55; LD H,(IX-1); LD A,IXH; SET 1,(IX-1),B */
    struct machine machine =
        after_running(CODE(0xDD, 0x21, 0x01, 0x08, 0xDD, 0x36, 0xFF, 0x55, 0xDD, 0x66, 0xFF, 0xDD,
                           0x7C, 0xDD, 0xCB, 0xFF, 0xC8));
    assert_int_equal(machine.z80.h, 0x55);
    assert_int_equal(machine.z80.a, 0x08);
    assert_int_equal(machine.z80.b, 0x57);
    assert_int_equal(machine.ram[0x800], 0x57);
}

TEST(an_output_can_end_the_run) {
    struct machine machine = loaded_with(CODE(0x3E, 0x12, 0xD3, 0x34)); /* LD A,12; OUT (34),A */
    machine.output_ends_run = true;
    run_until(&machine, 1000);
    assert_int_equal(machine.output_address, 0x1234);
    assert_int_equal(machine.z80.clock, 7 + 11);
}

TEST(each_interrupt_mode_finds_its_handler) {
    static const struct {
        uint8_t opcode;
        unsigned handler, t_states;
    } modes[] = {{0x46, 0x38, 13}, {0x56, 0x38, 13}, {0x5E, 0x0123, 19}};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        struct machine machine = after_running(CODE(0xED, modes[i].opcode, 0xFB, 0x00));
        machine.z80.i = 0x02;
        place(&machine, 0x02FF, CODE(0x23, 0x01));
        machine.z80.irq = true;
        assert_int_equal(take_steps(&machine, 1), modes[i].t_states);
        assert_int_equal(machine.z80.pc, modes[i].handler);
        assert_int_equal(top_of_stack(&machine), 4);
        assert_false(machine.z80.iff1 || machine.z80.iff2);
    }
}

TEST(an_interrupt_waits_for_the_instruction_after_ei) {
    struct machine machine = loaded_with(CODE(0xFB, 0xFB, 0x3C, 0x3C)); /* EI; EI; INC A; INC A */
    machine.z80.irq = true;
    run_until(&machine, 4 + 4 + 4 + 13);
    assert_int_equal(machine.z80.pc, 0x38);
    assert_int_equal(machine.z80.a, 1);
}

TEST(an_interrupt_just_after_ld_a_i_clears_the_parity_flag) {
    struct machine machine = after_running(CODE(0xFB, 0xED, 0x57));
    assert_true(machine.z80.f & Z80_PARITY);
    machine.z80.irq = true;
    take_steps(&machine, 1);
    assert_false(machine.z80.f & Z80_PARITY);
}

TEST(halt_refreshes_until_an_interrupt_and_returns_past_itself) {
    struct machine machine = loaded_with(CODE(0xFB, 0x76));
    run_until(&machine, 1001);
    assert_int_equal(machine.z80.clock, 1004);
    assert_int_equal(machine.z80.r, 1004 / 4 % 128);
    machine.z80.irq = true;
    take_steps(&machine, 1);
    assert_false(machine.z80.halted);
    assert_int_equal(top_of_stack(&machine), 2);
}

TEST(an_nmi_comes_first_and_retn_lets_the_other_in_after_one_instruction) {
    struct machine machine = after_running(CODE(0xFB, 0x00));
    place(&machine, 0x66, CODE(0xED, 0x45));
    machine.z80.nmi = machine.z80.irq = true;
    assert_int_equal(take_steps(&machine, 1), 11);
    assert_int_equal(machine.z80.pc, 0x66);
    assert_true(!machine.z80.nmi && !machine.z80.iff1 && machine.z80.iff2);
    take_steps(&machine, 3);
    assert_int_equal(machine.z80.pc, 0x38);
    assert_int_equal(top_of_stack(&machine), 3);
}

TEST(endless_prefixes_end_on_time_and_let_no_interrupt_in) {
    struct machine machine = loaded_with(CODE(0xFD));
    memset(&machine.ram[1], 0xDD, RAM_SIZE - 1);
    machine.latch = 0xDD;
    take_steps(&machine, 1);
    machine.z80.nmi = true;
    run_until(&machine, 400000);
    assert_int_equal(machine.z80.clock, 400000);
    assert_true(machine.z80.nmi);
}

/* Round by round, this would take days. */
TEST(an_idle_loop_is_skipped_even_with_an_inner_loop_a_call_and_ei) {
    enum { ROUND = 4 + 7 + (4 + 12) + (4 + 7) + 17 + 13 + 10 + 4 + 12, REFRESHES = 11 };
    const uint64_t rounds = ((uint64_t)1 << 44) + 3;
    /* DI; LD B,2; DEC B; JR NZ,-3; CALL 000C; EI; JR 0; LD A,(8000); RET */
    struct machine machine = loaded_with(CODE(0xF3, 0x06, 2, 0x05, 0x20, 0xFD, 0xCD, 0x0C, 0x00,
                                              0xFB, 0x18, 0xF4, 0x3A, 0x00, 0x80, 0xC9));
    run_until(&machine, rounds * ROUND);
    assert_int_equal(machine.z80.clock, rounds * ROUND);
    assert_int_equal(machine.z80.pc, 0);
    assert_int_equal(machine.z80.r, rounds * REFRESHES % 128);
}

TEST(an_nmi_that_leaves_no_trace_is_not_counted_into_an_idle_loop) {
    enum { ROUND = 4 + 4 + 12, NMI = 11 + 14 };
    /* The NMI waits for the jump, and pushes a 0 where there already is one. */
    struct machine machine = loaded_with(CODE(0xDD, 0xFD, 0x18, 0xFC));
    place(&machine, 0x66, CODE(0xED, 0x45)); /* RETN */
    take_steps(&machine, 1);
    machine.z80.nmi = true;
    run_until(&machine, NMI + 100 * ROUND);
    assert_int_equal(machine.z80.clock, NMI + 100 * ROUND);
    assert_int_equal(machine.z80.r, (3 + 100 * 3) % 128);
}

struct snapshot {
    struct visitor visitor;
    uint8_t data[sizeof(struct z80)];
    size_t size;
};

static void copy_field(struct visitor *visitor, const char *, void *data, size_t size) {
    struct snapshot *snapshot = CONTAINER_OF(visitor, struct snapshot, visitor);
    uint8_t *stored = &snapshot->data[snapshot->size];
    memcpy(visitor->loading ? data : stored, visitor->loading ? stored : data, size);
    snapshot->size += size;
}

static struct snapshot snapshot_of(struct z80 *z80) {
    struct snapshot snapshot = {.visitor.visit = copy_field};
    z80_visit(z80, &snapshot.visitor);
    return snapshot;
}

static void restore(struct z80 *z80, struct snapshot snapshot) {
    snapshot.visitor.loading = true;
    snapshot.size = 0;
    *z80 = (struct z80){};
    z80_visit(z80, &snapshot.visitor);
}

static void fill_randomly(uint8_t *data, size_t size, uint64_t *seed) {
    for (size_t i = 0; i < size; i++) {
        data[i] = (uint8_t)random_below(seed, 256);
    }
}

/* One copy is disturbed only by events. The other is at each step, and is saved and loaded too. */
static void check_cuts_do_not_matter(struct machine whole, uint64_t *seed) {
    struct machine stepped = whole;
    for (int event = 0; event < 12; event++) {
        uint64_t until = whole.z80.clock + random_below(seed, 2000);
        run_until(&whole, whole.z80.clock);
        while (whole.z80.clock < until) {
            uint64_t cut = whole.z80.clock + 1 + random_below(seed, 2U << event);
            run_on_undisturbed(&whole, cut < until ? cut : until);
        }
        while (stepped.z80.clock < until) {
            take_steps(&stepped, 1);
        }
        struct snapshot expected = snapshot_of(&stepped.z80);
        struct snapshot found = snapshot_of(&whole.z80);
        assert_memory_equal(found.data, expected.data, expected.size);
        assert_true(memcmp(whole.ram, stepped.ram, RAM_SIZE) == 0);
        assert_int_equal(whole.output_digest, stepped.output_digest);

        restore(&stepped.z80, expected);
        whole.z80.irq = stepped.z80.irq = random_below(seed, 3) == 0;
        whole.z80.nmi = stepped.z80.nmi = random_below(seed, 10) == 0;
        whole.latch = stepped.latch = (uint8_t)random_below(seed, 2);
    }
}

TEST(random_code_from_any_loaded_state_runs_the_same_whole_and_in_steps) {
    uint64_t seed = 1;
    for (int i = 0; i < 500; i++) {
        struct machine machine = {};
        struct snapshot noise = snapshot_of(&machine.z80);
        fill_randomly(noise.data, noise.size, &seed);
        fill_randomly(machine.ram, RAM_SIZE, &seed);
        restore(&machine.z80, noise);
        machine.z80.clock /= 2;
        machine.z80.pc %= RAM_END;
        check_cuts_do_not_matter(machine, &seed);
    }
}

/* Some of these keep a loop idle, and others only seem to. */
static size_t place_loop_piece(struct machine *machine, size_t address, uint64_t *seed) {
    const struct bytes pieces[] = {
        CODE(0x3A, 0x00, 0x08, 0xB7),       /* LD A,(0800); OR A */
        CODE(0xDB, 0x00, 0xB7, 0x28, 0xFB), /* IN A,(0); OR A; JR Z,back */
        CODE(0x32, 0x01, 0x08),             /* LD (0801),A */
        CODE(0x32, 0x00, 0x80),             /* LD (8000),A */
        CODE(0xD3, 0x00),                   /* OUT (0),A */
        CODE(0x21, 0x02, 0x08, 0x34, 0xAF), /* LD HL,0802; INC (HL); XOR A */
        CODE(0xED, 0x5F, 0xE6, 0x40),       /* LD A,R; AND 40 */
        CODE(0xED, 0x4F),                   /* LD R,A */
        CODE(0xED, 0x57),                   /* LD A,I */
        CODE(0x06, 0x03, 0x05, 0x20, 0xFD), /* LD B,3; DEC B; JR NZ,back */
        CODE(0xC5, 0xD1),                   /* PUSH BC; POP DE */
        CODE(0xFD, 0xDD, 0x23),             /* INC IX */
        CODE(0xD9, 0x13, 0xD9),             /* EXX; INC DE; EXX */
        CODE(0x3F),                         /* CCF */
        CODE(0xF3),                         /* DI */
        CODE(0xFB),                         /* EI */
    };
    return place(machine, address, pieces[random_below(seed, COUNT_OF(pieces))]);
}

TEST(idle_loops_run_the_same_whole_and_in_steps) {
    enum { LOOP = 0x100 };
    const struct bytes jump_to_loop = CODE(0xC3, LOOP % 256, LOOP / 256);
    uint64_t seed = 2;
    for (int i = 0; i < 1500; i++) {
        struct machine machine = loaded_with(jump_to_loop);
        /* The handler acknowledges only if the latch is set: IN A,(0); OR A; JR Z; OUT; EI; RET */
        place(&machine, 0x38, CODE(0xDB, 0x00, 0xB7, 0x28, 0x02, 0xD3, 0x00, 0xFB, 0xC9));
        place(&machine, 0x66, CODE(0xED, 0x45)); /* RETN */
        size_t end = LOOP;
        for (uint32_t pieces = random_below(&seed, 5); pieces > 0; pieces--) {
            end = place_loop_piece(&machine, end, &seed);
        }
        place(&machine, end, jump_to_loop);
        check_cuts_do_not_matter(machine, &seed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arithmetic_sets_the_flags_in_the_manual),
        cmocka_unit_test(instructions_take_the_times_in_the_manual),
        cmocka_unit_test(ldir_copies_through_a_mirror_of_the_ram),
        cmocka_unit_test(a_prefix_changes_h_and_l_except_beside_a_displacement),
        cmocka_unit_test(an_output_can_end_the_run),
        cmocka_unit_test(each_interrupt_mode_finds_its_handler),
        cmocka_unit_test(an_interrupt_waits_for_the_instruction_after_ei),
        cmocka_unit_test(an_interrupt_just_after_ld_a_i_clears_the_parity_flag),
        cmocka_unit_test(halt_refreshes_until_an_interrupt_and_returns_past_itself),
        cmocka_unit_test(an_nmi_comes_first_and_retn_lets_the_other_in_after_one_instruction),
        cmocka_unit_test(endless_prefixes_end_on_time_and_let_no_interrupt_in),
        cmocka_unit_test(an_idle_loop_is_skipped_even_with_an_inner_loop_a_call_and_ei),
        cmocka_unit_test(an_nmi_that_leaves_no_trace_is_not_counted_into_an_idle_loop),
        cmocka_unit_test(random_code_from_any_loaded_state_runs_the_same_whole_and_in_steps),
        cmocka_unit_test(idle_loops_run_the_same_whole_and_in_steps),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
