/* Loads and the stack. */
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
