/* Loads, the stack, and the block instructions. */
#include "console/ngp/cpu/step.h"

OPERATION(ld) {
    set_target(step, source(step));
}

OPERATION_WITH(lda, FROM_MEMORY) {
    set_target(step, step.address);
}

OPERATION_WITH(ld_from_absolute, TO_MEMORY) {
    set_target(step, read_memory(step, step.instruction->immediate, step.size));
}

OPERATION_WITH(ld_to_absolute, FROM_MEMORY) {
    write_memory(step, step.instruction->immediate, step.size, source(step));
}

OPERATION_WITH(ex, TO_MEMORY) {
    uint32_t value = target(step);
    set_target(step, source(step));
    set_register(step.cpu, step.instruction->source, step.size, value);
}

OPERATION_WITH(push, FROM_MEMORY) {
    push(step, step.size, source(step));
}

OPERATION_WITH(pop, TO_MEMORY) {
    set_target(step, pop(step, step.size));
}

REGISTER_OPERATION(link) {
    push(step, 4, target(step));
    set_target(step, get_register(step.cpu, FILE_XSP, 4));
    move_register(step.cpu, FILE_XSP, 4, step.instruction->immediate);
}

REGISTER_OPERATION(unlk) {
    set_register(step.cpu, FILE_XSP, 4, target(step));
    set_target(step, pop(step, 4));
}

/* Bits of a block instruction's opcode. */
enum { REPEATS = 1, GOES_DOWN = 2, MOVE_STATES = 7, SEARCH_STATES = 6 };

INLINE uint32_t next_element(struct step step, unsigned pointer) {
    return move_register(step.cpu, pointer, 4,
                         step.instruction->opcode & GOES_DOWN ? -step.size : step.size);
}

INLINE bool count_element(struct step step) {
    bool more = move_register(step.cpu, in_bank(step.cpu, BANK_XBC), 2, UINT16_MAX) != 1;
    set_flags(step, FLAG_V, flag_if(more, FLAG_V));
    return more;
}

INLINE bool move_element(struct step step) {
    /* The prefix names XIY, or else XHL is meant. The target's pointer is the one before. */
    unsigned from =
        step.instruction->source == FILE_XIX + 4 ? FILE_XIX + 4 : in_bank(step.cpu, BANK_XHL);
    uint32_t value = read_memory(step, next_element(step, from), step.size);
    write_memory(step, next_element(step, from - 4), step.size, value);
    set_flags(step, FLAG_H | FLAG_N, 0);
    return count_element(step);
}

INLINE bool search_element(struct step step) {
    uint32_t wanted = get_register(step.cpu, in_bank(step.cpu, BANK_XWA), step.size);
    uint32_t value = read_memory(step, next_element(step, step.instruction->source), step.size);
    difference(step, wanted, value, 0, ALL_FLAGS & ~FLAG_C);
    return count_element(step) && value != wanted;
}

/* Each element is a step of its own, so an interrupt can come between two. There is time between
 * them for the queue to fill, and for a held write to end. */
INLINE void repeat(struct step step, bool (*do_element)(struct step), unsigned states) {
    struct cpu *cpu = step.cpu;
    struct pace *pace = step.pace;
    if (!(step.instruction->opcode & REPEATS)) {
        do_element(step);
        return;
    }
    for (;;) {
        bool more = do_element(step);
        pace->prefetched = LONGEST_LEAD;
        if (!more) {
            return;
        }
        if (pace->time >= cpu->deadline) {
            cpu->state.repeating = (uint16_t)step.instruction->bytes;
            pace->pc -= step.instruction->length;
            return;
        }
        pace->began = pace->time;
        spend(step, states * CLOCKS_PER_STATE);
    }
}

REGISTER_OPERATION(block_move) {
    repeat(step, move_element, MOVE_STATES);
}

REGISTER_OPERATION(block_search) {
    repeat(step, search_element, SEARCH_STATES);
}
