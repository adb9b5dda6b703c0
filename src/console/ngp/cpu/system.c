/* Reset, the status register, interrupts and micro-DMA. */
#include "console/ngp/cpu/step.h"

enum {
    SR_ALWAYS_SET = 0x8800, /* SYSM and MAX: the 900/H has no other mode */
    SR_IFF_SHIFT = 12,
    SR_RFP_SHIFT = 8,
    HIGHEST_LEVEL = 7,
    RESET_XSP = 0x100,
    UNDEFINED_OPCODE_VECTOR = 2,
    INTERRUPT_STATES = 18
};

/* Another mask may let an interrupt in, and another bank changes what instructions mean. */
static void set_mode(struct cpu *cpu, unsigned iff, unsigned bank) {
    iff &= HIGHEST_LEVEL;
    bank %= BANKS;
    if ((iff < cpu->state.iff && cpu->mask_matters) || bank != cpu->state.bank) {
        cpu_yield(cpu);
    }
    cpu->loop.changes |= iff ^ cpu->state.iff;
    cpu->state.iff = (uint8_t)iff;
    cpu->state.bank = (uint8_t)bank;
}

INLINE void push_status(struct step step) {
    const struct cpu_state *state = &step.cpu->state;
    unsigned mode = (unsigned)state->iff << SR_IFF_SHIFT | (unsigned)state->bank << SR_RFP_SHIFT;
    push(step, 2, SR_ALWAYS_SET | mode | (state->file[FILE_F] & ALL_FLAGS));
}

INLINE void pop_status(struct step step) {
    uint32_t sr = pop(step, 2);
    step.cpu->state.file[FILE_F] = sr & ALL_FLAGS;
    set_mode(step.cpu, sr >> SR_IFF_SHIFT, sr >> SR_RFP_SHIFT);
}

INLINE void enter_handler(struct step step, unsigned vector) {
    uint32_t address = read_memory(step, VECTORS + 4 * vector, 4);
    push(step, 4, step.pace->pc);
    push_status(step);
    move_register(step.cpu, FILE_INTNEST, 2, 1);
    jump(step, address);
}

void cpu_reset(struct cpu *cpu, lc_time time) {
    cpu->state = (struct cpu_state){.time = time, .iff = HIGHEST_LEVEL};
    struct pace pace = pace_of(cpu);
    struct step step = {cpu, .pace = &pace};
    set_register(cpu, FILE_XSP, 4, RESET_XSP);
    jump(step, read_memory(step, VECTORS, 4));
    settle(step);
}

void cpu_visit(struct cpu *cpu, struct visitor *visitor) {
#define F(member) FIELD_OF(struct cpu_state, member)
    static const struct field fields[] = {F(time), F(file), F(pc),   F(prefetched), F(repeating),
                                          F(iff),  F(bank), F(gear), F(halted)};
#undef F
    VISIT_FIELDS(visitor, "cpu", &cpu->state, fields);
}

void cpu_interrupt(struct cpu *cpu, unsigned vector, unsigned level) {
    struct pace pace = pace_of(cpu);
    struct step step = {cpu, .pace = &pace};
    cpu->state.halted = false;
    cpu->state.repeating = 0;
    spend_states(step, INTERRUPT_STATES);
    enter_handler(step, vector);
    settle(step);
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
    struct pace pace = pace_of(cpu);
    struct step step = {cpu, .pace = &pace};
    if (mode >= COUNTER) {
        spend(step, COUNT_STATES * CLOCKS_PER_STATE);
        move_register(cpu, dmas, 4, 1);
    } else {
        spend_states(step, size == 4 ? LONG_TRANSFER_STATES : TRANSFER_STATES);
        uint32_t value = read_memory(step, get_register(cpu, dmas, 4), size);
        write_memory(step, get_register(cpu, dmad, 4), size, value);
    }
    pace.prefetched = pace.prefetched < MOST_PREFETCHED ? pace.prefetched : MOST_PREFETCHED;
    settle(step);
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
    spend_states(step, step.cpu->state.iff == HIGHEST_LEVEL);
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
    push_status(step);
}

REGISTER_OPERATION(pop_sr) {
    pop_status(step);
}

REGISTER_OPERATION(swi) {
    enter_handler(step, step.instruction->immediate);
}

REGISTER_OPERATION(reti) {
    pop_status(step);
    jump(step, pop(step, 4));
    move_register(step.cpu, FILE_INTNEST, 2, UINT16_MAX);
}

REGISTER_OPERATION(undefined) {
    bus_undefined_opcode(step.cpu, step.instruction->situation.address);
    enter_handler(step, UNDEFINED_OPCODE_VECTOR);
}
