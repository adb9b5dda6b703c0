/* Jumps, calls and conditions. Loops are watched here, where they come round. */
#include "console/ngp/cpu/step.h"

/* States that a conditional instruction takes beyond its least, if it is taken. */
enum { JUMP_STATES = 3, DJNZ_STATES = 2, CALL_STATES = 8, RETURN_STATES = 8 };

/* A busy loop is compared with itself only now and then. */
enum { TURNS_AFTER_A_DIFFERENCE = 8 };

/* Truth tables, with a bit for each of the 16 combinations of these four flags. */
enum { IF_C = 0xAAAA, IF_V = 0xCCCC, IF_Z = 0xF0F0, IF_S = 0xFF00, IF_LESS = IF_S ^ IF_V };

/* The upper eight conditions are the opposites of the lower. */
INLINE bool condition_holds(struct step step) {
    static const uint16_t tables[] = {0,    IF_LESS, IF_LESS | IF_Z, IF_C | IF_Z,
                                      IF_V, IF_S,    IF_Z,           IF_C};
    unsigned combination = (flags(step) & (FLAG_S | FLAG_Z)) >> 4 | (flags(step) & FLAG_V) >> 1 |
                           (flags(step) & FLAG_C);
    unsigned condition = step.instruction->opcode;
    return ((unsigned)tables[condition & 7] >> combination ^ condition >> 3) & 1;
}

/* A turn that changed no memory has its registers noted, and the next is compared with it. */
static void watch_quiet_loop(struct cpu *cpu) {
    struct loop_watch *loop = &cpu->loop;
    if (--loop->patience == 0) {
        memcpy(loop->file, cpu->state.file, sizeof loop->file);
        loop->turn_began = cpu->state.time;
        loop->prefetched = cpu->state.prefetched;
    } else if (loop->patience < 0) {
        loop->patience = TURNS_AFTER_A_DIFFERENCE;
        if (loop->prefetched == cpu->state.prefetched &&
            memcmp(loop->file, cpu->state.file, sizeof loop->file) == 0) {
            loop->period = cpu->state.time - loop->turn_began;
            cpu_yield(cpu);
        }
    }
}

INLINE void branch(struct cpu *cpu, uint32_t address) {
    struct loop_watch *loop = &cpu->loop;
    bool goes_back = (address & ADDRESS_MASK) < cpu->state.pc;
    jump(cpu, address);
    if (!goes_back) {
        return;
    }
    if (loop->pc == cpu->state.pc && !loop->changes && cpu->state.time < loop->steady_until) {
        watch_quiet_loop(cpu);
    } else {
        loop->pc = cpu->state.pc;
        loop->changes = 0;
        loop->steady_until = LC_NEVER;
        loop->patience = 1;
    }
}

INLINE uint32_t relative_address(struct step step) {
    return step.cpu->state.pc + step.instruction->immediate;
}

INLINE void call(struct cpu *cpu, uint32_t address) {
    push(cpu, 4, cpu->state.pc);
    jump(cpu, address);
}

REGISTER_OPERATION(nop) {
    (void)step;
}

REGISTER_OPERATION(jp) {
    branch(step.cpu, step.instruction->immediate);
}

OPERATION_WITH(jp_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step.cpu, JUMP_STATES);
        branch(step.cpu, step.address);
    }
}

REGISTER_OPERATION(jr_if) {
    if (condition_holds(step)) {
        spend_states(step.cpu, JUMP_STATES);
        branch(step.cpu, relative_address(step));
    }
}

REGISTER_OPERATION(djnz) {
    if (move_register(step.cpu, step.instruction->target, step.size, UINT32_MAX) != 1) {
        spend_states(step.cpu, DJNZ_STATES);
        jump(step.cpu, relative_address(step));
    }
}

REGISTER_OPERATION(call) {
    call(step.cpu, step.instruction->immediate);
}

OPERATION_WITH(call_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step.cpu, CALL_STATES);
        call(step.cpu, step.address);
    }
}

REGISTER_OPERATION(calr) {
    call(step.cpu, relative_address(step));
}

/* RETD is the same, with bytes to drop from the stack. */
REGISTER_OPERATION(ret) {
    jump(step.cpu, pop(step.cpu, 4));
    move_register(step.cpu, FILE_XSP, 4, step.instruction->immediate);
}

OPERATION_WITH(ret_if, TO_MEMORY) {
    if (condition_holds(step)) {
        spend_states(step.cpu, RETURN_STATES);
        jump(step.cpu, pop(step.cpu, 4));
    }
}

REGISTER_OPERATION(scc) {
    set_target(step, condition_holds(step));
}
