/* Fetches instructions, and keeps their time.
 *
 * Decoded instructions are kept in a table by address, and each is checked against the bytes that
 * are there now. So nothing need be told when code changes, or when the console rolls back. */
#include "console/ngp/cpu/step.h"

#include <stdlib.h>

enum {
    DECODED_INSTRUCTIONS = 1 << 14,
    RESET_XSP = 0x100,
    RESET_IFF = 7,
    INTERNAL_SPACE = 0x10000,
    /* A key's top byte: the bank, and these. */
    CONTEXT_SHIFT = 8 * LONGEST_INSTRUCTION,
    CONTEXT_NARROW_BUS = 0x40,
    CONTEXT_NOT_EMPTY = 0x80
};

#define KEY_BYTES ((UINT64_C(1) << CONTEXT_SHIFT) - 1)

void cpu_create(struct cpu *cpu, uint8_t *work_ram) {
    cpu->work_ram = work_ram;
    cpu->decoded = allocate_zeroed(DECODED_INSTRUCTIONS * sizeof *cpu->decoded);
}

void cpu_destroy(struct cpu *cpu) {
    free(cpu->decoded);
}

void cpu_reset(struct cpu *cpu, lc_time time) {
    cpu->state = (struct cpu_state){.time = time, .iff = RESET_IFF};
    cpu->step_began = time;
    set_register(cpu, FILE_XSP, 4, RESET_XSP);
    jump(cpu, read_memory(cpu, VECTORS, 4));
}

static uint64_t context_of(const struct cpu *cpu) {
    bool narrow = cpu->state.pc >= INTERNAL_SPACE && cpu->state.pc < BIOS;
    uint64_t context = CONTEXT_NOT_EMPTY | (narrow ? CONTEXT_NARROW_BUS : 0) | cpu->state.bank;
    return context << CONTEXT_SHIFT;
}

__attribute__((noinline)) static void decode(struct instruction *instruction, uint64_t key) {
    unsigned context = (unsigned)(key >> CONTEXT_SHIFT);
    cpu_decode(instruction, key, context % BANKS, context & CONTEXT_NARROW_BUS);
    instruction->ignored = KEY_BYTES & KEY_BYTES << 8 * instruction->length;
    instruction->key = key | instruction->ignored;
}

INLINE const struct instruction *look_up(struct cpu *cpu, uint64_t bytes, uint64_t context) {
    struct instruction *instruction = &cpu->decoded[cpu->state.pc % DECODED_INSTRUCTIONS];
    uint64_t key = (bytes & KEY_BYTES) | context;
    if (__builtin_expect((key | instruction->ignored) != instruction->key, false)) {
        decode(instruction, key);
    }
    return instruction;
}

INLINE void execute(struct cpu *cpu, const struct instruction *instruction) {
    struct cpu_state *state = &cpu->state;
    int32_t ahead = state->prefetched < LONGEST_LEAD ? state->prefetched : LONGEST_LEAD;
    int32_t wait = instruction->fetch_clocks - instruction->hidden_clocks - ahead;
    int32_t clocks = instruction->clocks + (wait > 0 ? wait : 0);
    state->prefetched = ahead + clocks - instruction->fetch_clocks;
    cpu->step_address = state->pc;
    state->pc += instruction->length;
    cpu->step_began = state->time;
    cpu_spend(cpu, (unsigned)clocks);
    instruction->execute(cpu, instruction);
}

/* The instruction is not fetched again, and its first element took a state more than the rest. */
static void go_on_repeating(struct cpu *cpu) {
    const struct instruction *instruction = look_up(cpu, cpu->state.repeating, context_of(cpu));
    cpu->state.repeating = 0;
    cpu->step_address = cpu->state.pc;
    cpu->state.pc += instruction->length;
    cpu->step_began = cpu->state.time;
    cpu_spend(cpu, instruction->clocks - (unsigned)CLOCKS_PER_STATE);
    instruction->execute(cpu, instruction);
}

static void step_through_bus(struct cpu *cpu) {
    uint64_t bytes = 0;
    cpu->step_began = cpu->state.time;
    for (unsigned i = 0; i < LONGEST_INSTRUCTION; i++) {
        bytes |= (uint64_t)bus_fetch(cpu, (cpu->state.pc + i) & ADDRESS_MASK) << 8 * i;
    }
    execute(cpu, look_up(cpu, bytes, context_of(cpu)));
}

static void run_in_window(struct cpu *cpu) {
    cpu->state.pc &= ADDRESS_MASK;
    struct code_window window = bus_code_window(cpu, cpu->state.pc);
    uint32_t size = window.size < sizeof(uint64_t) ? 0 : window.size - LONGEST_INSTRUCTION;
    uint64_t context = context_of(cpu);
    if (cpu->state.pc - window.start >= size) {
        step_through_bus(cpu);
        return;
    }
    do {
        uint64_t bytes = 0;
        memcpy(&bytes, &window.bytes[cpu->state.pc - window.start], sizeof bytes);
        execute(cpu, look_up(cpu, bytes, context));
    } while (cpu->state.time < cpu->deadline && cpu->state.pc - window.start < size);
}

void cpu_run(struct cpu *cpu, lc_time deadline) {
    cpu->deadline = deadline;
    cpu->loop.steady_until = 0;
    cpu->loop.period = 0;
    if (cpu->state.repeating) {
        go_on_repeating(cpu);
    }
    while (cpu->state.time < cpu->deadline) {
        run_in_window(cpu);
    }
}

void cpu_visit(struct cpu *cpu, struct visitor *visitor) {
#define F(member) FIELD_OF(struct cpu_state, member)
    static const struct field fields[] = {F(time), F(file), F(pc),   F(prefetched), F(repeating),
                                          F(iff),  F(bank), F(gear), F(halted)};
#undef F
    VISIT_FIELDS(visitor, "cpu", &cpu->state, fields);
}
