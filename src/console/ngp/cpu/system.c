/* The status register, interrupts and micro-DMA. */
#include "console/ngp/cpu/step.h"

enum {
    SR_ALWAYS_SET = 0x8800, /* SYSM and MAX: the 900/H has no other mode */
    SR_IFF_SHIFT = 12,
    SR_RFP_SHIFT = 8,
    HIGHEST_LEVEL = 7,
    UNDEFINED_OPCODE_VECTOR = 2,
    INTERRUPT_STATES = 18
};

/* Another mask may let an interrupt in, and another bank changes what instructions mean. */
static void set_mode(struct cpu *cpu, unsigned iff, unsigned bank) {
    iff &= HIGHEST_LEVEL;
    bank %= BANKS;
    if (iff < cpu->state.iff || bank != cpu->state.bank) {
        cpu_yield(cpu);
    }
    cpu->loop.changes |= iff ^ cpu->state.iff;
    cpu->state.iff = (uint8_t)iff;
    cpu->state.bank = (uint8_t)bank;
}

static void push_status(struct cpu *cpu) {
    const struct cpu_state *state = &cpu->state;
    unsigned mode = (unsigned)state->iff << SR_IFF_SHIFT | (unsigned)state->bank << SR_RFP_SHIFT;
    push(cpu, 2, SR_ALWAYS_SET | mode | (state->file[FILE_F] & ALL_FLAGS));
}

static void pop_status(struct cpu *cpu) {
    uint32_t sr = pop(cpu, 2);
    cpu->state.file[FILE_F] = sr & ALL_FLAGS;
    set_mode(cpu, sr >> SR_IFF_SHIFT, sr >> SR_RFP_SHIFT);
}

static void enter_handler(struct cpu *cpu, unsigned vector) {
    uint32_t address = read_memory(cpu, VECTORS + 4 * vector, 4);
    push(cpu, 4, cpu->state.pc);
    push_status(cpu);
    move_register(cpu, FILE_INTNEST, 2, 1);
    jump(cpu, address);
}

void cpu_interrupt(struct cpu *cpu, unsigned vector, unsigned level) {
    cpu->step_began = cpu->state.time;
    cpu->state.halted = false;
    cpu->state.repeating = 0;
    spend_states(cpu, INTERRUPT_STATES);
    enter_handler(cpu, vector);
    cpu->state.iff = (uint8_t)(level < HIGHEST_LEVEL ? level + 1 : HIGHEST_LEVEL);
}

bool cpu_transfer(struct cpu *cpu, unsigned channel) {
    enum { TARGET_UP, TARGET_DOWN, SOURCE_UP, SOURCE_DOWN, FIXED, COUNTER };
    enum { COUNT_STATES = 5, TRANSFER_STATES = 8, LONG_TRANSFER_STATES = 12 };
    unsigned dmam = get_register(cpu, FILE_DMAM + 4 * channel, 1);
    unsigned mode = dmam >> 2 & 7;
    unsigned size = dmam & 2 ? 4 : (dmam & 1) + 1;
    unsigned dmas = FILE_DMAS + 4 * channel;
    unsigned dmad = FILE_DMAD + 4 * channel;
    cpu->step_began = cpu->state.time;
    if (mode >= COUNTER) {
        cpu_spend(cpu, COUNT_STATES * CLOCKS_PER_STATE);
        move_register(cpu, dmas, 4, 1);
    } else {
        spend_states(cpu, size == 4 ? LONG_TRANSFER_STATES : TRANSFER_STATES);
        uint32_t value = read_memory(cpu, get_register(cpu, dmas, 4), size);
        write_memory(cpu, get_register(cpu, dmad, 4), size, value);
    }
    if (cpu->state.prefetched > MOST_PREFETCHED) {
        cpu->state.prefetched = MOST_PREFETCHED;
    }
    if (mode < FIXED) {
        bool down = mode == TARGET_DOWN || mode == SOURCE_DOWN;
        move_register(cpu, mode < SOURCE_UP ? dmad : dmas, 4, down ? -size : size);
    }
    return move_register(cpu, FILE_DMAC + 4 * channel, 2, UINT16_MAX) == 1;
}

REGISTER_OPERATION(halt) {
    step.cpu->state.halted = true;
    cpu_yield(step.cpu);
}

/* DI is EI 7, and takes a state more. */
REGISTER_OPERATION(ei) {
    set_mode(step.cpu, step.instruction->immediate, step.cpu->state.bank);
    spend_states(step.cpu, step.cpu->state.iff == HIGHEST_LEVEL);
}

REGISTER_OPERATION(ldf) {
    set_mode(step.cpu, step.cpu->state.iff, step.instruction->immediate);
}

REGISTER_OPERATION(incf) {
    set_mode(step.cpu, step.cpu->state.iff, step.cpu->state.bank + 1U);
}

REGISTER_OPERATION(decf) {
    set_mode(step.cpu, step.cpu->state.iff, step.cpu->state.bank - 1U);
}

REGISTER_OPERATION(push_sr) {
    push_status(step.cpu);
}

REGISTER_OPERATION(pop_sr) {
    pop_status(step.cpu);
}

REGISTER_OPERATION(swi) {
    enter_handler(step.cpu, step.instruction->immediate);
}

REGISTER_OPERATION(reti) {
    pop_status(step.cpu);
    jump(step.cpu, pop(step.cpu, 4));
    move_register(step.cpu, FILE_INTNEST, 2, UINT16_MAX);
}

REGISTER_OPERATION(undefined) {
    bus_undefined_opcode(step.cpu, (step.cpu->state.pc - step.instruction->length) & ADDRESS_MASK);
    enter_handler(step.cpu, UNDEFINED_OPCODE_VECTOR);
}
