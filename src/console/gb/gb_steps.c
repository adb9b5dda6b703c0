/* Names the steps of multi-cycle instructions, so that a console can be hashed and stored in the
 * middle of one. A step's name is the first way to reach it on a bare CPU: the opcode, the byte
 * after it, whether the flags are set, and the machine cycles run. */
#include "console/gb/gb.h"

#include <assert.h>

enum { PREFIX_CB = 0xCB, INTERRUPT = 0x100, ALL_FLAGS = 0xF0 };

struct bare_cpu {
    struct SM83Core cpu;
    uint8_t program[2];
};

static uint8_t read_program(struct SM83Core *cpu, uint16_t address) {
    return CONTAINER_OF(cpu, struct bare_cpu, cpu)->program[address != 0];
}

static void ignore(struct SM83Core *) {
}

static void ignore_jump(struct SM83Core *, uint16_t) {
}

static void ignore_store(struct SM83Core *, uint16_t, int8_t) {
}

static void ignore_enable(struct SM83Core *, bool) {
}

static uint16_t any_vector(struct SM83Core *) {
    return 0;
}

static bool is_between_instructions(const struct SM83Core *cpu) {
    return cpu->executionState == SM83_CORE_FETCH || cpu->executionState == SM83_CORE_HALT_BUG;
}

static uint32_t name_of(const struct gb_steps *steps, SM83Instruction code) {
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->list[i].code == code) {
            return steps->list[i].name;
        }
    }
    return 0;
}

static void follow(struct gb_steps *steps, unsigned opcode, unsigned operand, bool flags_set) {
    struct bare_cpu bare = {.program = {(uint8_t)opcode, (uint8_t)operand}};
    struct SM83Core *cpu = &bare.cpu;
    cpu->f.packed = flags_set ? ALL_FLAGS : 0;
    cpu->nextEvent = INT_MAX;
    cpu->executionState = SM83_CORE_FETCH;
    cpu->irqPending = opcode == INTERRUPT;
    cpu->memory = (struct SM83Memory){.cpuLoad8 = read_program,
                                      .load8 = read_program,
                                      .store8 = ignore_store,
                                      .setActiveRegion = ignore_jump};
    cpu->irqh = (struct SM83InterruptHandler){.setInterrupts = ignore_enable,
                                              .irqVector = any_vector,
                                              .halt = ignore,
                                              .stop = ignore,
                                              .hitIllegal = ignore};
    SM83Tick(cpu);
    for (unsigned cycles = 1; !is_between_instructions(cpu); cycles++) {
        if (!name_of(steps, cpu->instruction)) {
            assert(steps->count < COUNT_OF(steps->list));
            steps->list[steps->count].code = cpu->instruction;
            steps->list[steps->count++].name =
                opcode << 16 | operand << 8 | (unsigned)flags_set << 4 | cycles;
        }
        SM83Tick(cpu);
    }
}

void gb_find_steps(struct gb_steps *steps) {
    for (unsigned opcode = 0; opcode <= INTERRUPT; opcode++) {
        follow(steps, opcode, 0, false);
        follow(steps, opcode, 0, true);
    }
    for (unsigned operand = 1; operand <= UINT8_MAX; operand++) {
        follow(steps, PREFIX_CB, operand, false);
    }
}

void gb_visit_step(struct visitor *visitor, const struct gb_steps *steps, struct SM83Core *cpu) {
    uint32_t name = is_between_instructions(cpu) ? 0 : name_of(steps, cpu->instruction);
    VISIT(visitor, "instruction", name);
    if (is_between_instructions(cpu)) {
        return;
    }
    for (size_t i = 0; i < steps->count; i++) {
        if (steps->list[i].name == name) {
            cpu->instruction = steps->list[i].code;
            return;
        }
    }
    visitor->refused = true;
}
