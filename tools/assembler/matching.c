#include "matching.h"

enum { LARGEST_QUICK_VALUE = 7 };

struct cpu_register low_half(struct cpu_register double_register) {
    return (struct cpu_register){GENERAL, double_register.size == LONG ? WORD : BYTE,
                                 double_register.code};
}

static bool is_register(const struct operand *operand, enum register_kind kind, enum size size) {
    return operand->kind == REGISTER_OPERAND && operand->base.kind == kind &&
           operand->base.size == size;
}

static bool is_accumulator(const struct operand *operand, enum size size) {
    return is_register(operand, GENERAL, size) && operand->base.code == CODE_OF_A;
}

static bool is_double(const struct operand *operand, enum size size) {
    return is_register(operand, GENERAL, size == BYTE ? WORD : LONG);
}

static bool is_memory(const struct operand *operand) {
    return operand->kind == MEMORY_OPERAND && operand->mode != POST_DECREMENT;
}

static bool is_address(const struct operand *operand) {
    if (operand->kind == REGISTER_OPERAND) {
        return is_register(operand, GENERAL, LONG);
    }
    return operand->kind != NO_OPERAND && operand->kind != CONDITION_OPERAND &&
           operand->mode != POST_DECREMENT;
}

static bool is_absolute(const struct operand *operand, unsigned width) {
    return is_address(operand) && operand->mode == ABSOLUTE &&
           (operand->forced_bytes ? operand->forced_bytes == width
                                  : absolute_width(operand) <= width);
}

static bool is_block_pointer(const struct operand *operand, enum addressing_mode mode) {
    return operand->kind == MEMORY_OPERAND && operand->mode == mode && !operand->forced_bytes &&
           short_code(operand->base) != NO_SHORT_CODE;
}

static bool is_copy_pair(const struct operand *target, const struct operand *source) {
    return is_block_pointer(target, source->mode) &&
           (target->base.code == CODE_OF_XDE || target->base.code == CODE_OF_XIX) &&
           short_code(source->base) == short_code(target->base) + 1;
}

static bool fits(const struct instruction *instruction, size_t position) {
    const struct operand *operand = &instruction->operands[position];
    enum size size = instruction->size;
    switch (instruction->form->shapes[position]) {
    case NOTHING:
        return operand->kind == NO_OPERAND;
    case ONLY_A:
        return is_accumulator(operand, BYTE);
    case ONLY_F:
        return is_register(operand, FLAGS, BYTE);
    case ONLY_OTHER_F:
        return is_register(operand, OTHER_FLAGS, BYTE);
    case ONLY_SR:
        return is_register(operand, STATUS, WORD);
    case ACCUMULATOR:
        return is_accumulator(operand, size);
    case ANY_REGISTER:
        return is_register(operand, GENERAL, size);
    case MAIN_REGISTER:
        return is_register(operand, GENERAL, size) && short_code(operand->base) != NO_SHORT_CODE;
    case ANY_DOUBLE:
        return is_double(operand, size);
    case MAIN_DOUBLE:
        return is_double(operand, size) && short_code(low_half(operand->base)) != NO_SHORT_CODE;
    case CONTROL_REGISTER:
        return is_register(operand, CONTROL, size);
    case CONDITION:
        return operand->kind == CONDITION_OPERAND;
    case ALWAYS:
        return operand->kind == CONDITION_OPERAND && operand->number == CODE_OF_T;
    case SOURCE:
    case DESTINATION:
        return is_memory(operand);
    case ADDRESS:
        return is_address(operand);
    case COPY_TARGET:
        return is_copy_pair(&instruction->operands[0], &instruction->operands[1]);
    case RISING_POINTER:
        return is_block_pointer(operand, POST_INCREMENT);
    case FALLING_POINTER:
        return is_block_pointer(operand, POST_DECREMENT);
    case DIRECT_8:
    case PADDED_DIRECT:
        return is_memory(operand) && is_absolute(operand, 1);
    case DIRECT_16:
        return is_memory(operand) && is_absolute(operand, 2);
    case TARGET_16:
        return is_absolute(operand, 2);
    case TARGET_24:
        return is_absolute(operand, 3);
    case QUICK_VALUE:
        return operand->kind == VALUE_OPERAND && (uint64_t)operand->number <= LARGEST_QUICK_VALUE;
    default:
        return operand->kind == VALUE_OPERAND;
    }
}

bool operands_fit_form(const struct instruction *instruction) {
    return fits(instruction, 0) && fits(instruction, 1);
}
