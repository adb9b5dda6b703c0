#include "encoding.h"

#include "matching.h"
#include "prefixes.h"

static const struct range steps = {1, 8, "the step", "use add or sub"};
static const struct range vectors = {0, 7, "the number of an swi", "choose one of those"};
static const struct range interrupt_levels = {0, 7, "the interrupt level", "choose one of those"};
static const struct range banks = {0, 3, "the register bank", "choose one of those"};
static const struct range shift_counts = {1, 16, "the count", "shift twice to go further"};
static const struct range stack_offsets = {INT16_MIN, INT16_MAX, "the offset",
                                           "add to xsp instead"};
static const struct range short_reach = {INT8_MIN, INT8_MAX, "the distance of a jr", "use jrl"};
static const struct range loop_reach = {INT8_MIN, INT8_MAX, "the distance of a djnz",
                                        "count with sub, and use jrl"};
static const struct range long_reach = {INT16_MIN, INT16_MAX, "the distance", "use jp or call"};
static const struct range bit_numbers[] = {
    [BYTE] = {0, 7, "a byte's bit number", "give the bit's number, not its mask"},
    [WORD] = {0, 15, "a word's bit number", "give the bit's number, not its mask"},
};

static void put_prefix(struct machine_code *code, enum shape shape, const struct operand *operand,
                       enum size size) {
    switch (shape) {
    case ANY_REGISTER:
        put_register_prefix(code, operand->base);
        break;
    case ANY_DOUBLE:
        put_register_prefix(code, low_half(operand->base));
        break;
    case SOURCE:
        put_source_prefix(code, operand, size);
        break;
    case DESTINATION:
    case ADDRESS:
        put_destination_prefix(code, operand, size);
        break;
    case RISING_POINTER:
    case FALLING_POINTER:
        put_block_prefix(code, operand->base, size);
        break;
    case NEARBY_ADDRESS:
        put_relative_prefix(code, operand->number);
        break;
    default:
        break;
    }
}

static int64_t opcode_field(struct machine_code *code, enum shape shape,
                            const struct operand *operand) {
    switch (shape) {
    case MAIN_REGISTER:
        return short_code(operand->base);
    case MAIN_DOUBLE:
        return short_code(low_half(operand->base));
    case CONDITION:
    case QUICK_VALUE:
        return operand->number;
    case STEP:
        return code_check(code, operand->number, &steps) % steps.most;
    case MEMORY_BIT:
        return code_check(code, operand->number, &bit_numbers[BYTE]);
    case VECTOR:
        return code_check(code, operand->number, &vectors);
    default:
        return 0;
    }
}

/* The CPU takes the modulus less the step. The opcode's low bits tell which step that is. */
static void put_modulus(struct machine_code *code, int64_t modulus, unsigned opcode) {
    static const struct range moduli[] = {
        {2, 0x8000, "the modulus", "choose a power of two among those"},
        {4, 0x8000, "the modulus", "choose a power of two among those"},
        {8, 0x8000, "the modulus", "choose a power of two among those"},
    };
    unsigned step_code = opcode % 4;
    modulus = code_check(code, modulus, &moduli[step_code]);
    code->has_uneven_modulus = (modulus & (modulus - 1)) != 0;
    code_put(code, modulus - (1 << step_code), 2);
}

static void put_number(struct machine_code *code, const struct instruction *instruction,
                       size_t position) {
    int64_t number = instruction->operands[position].number;
    enum size size = instruction->size;
    switch (instruction->form->shapes[position]) {
    case IMMEDIATE:
        code_put_within(code, number, size_in_bytes(size), &data_ranges[size]);
        break;
    case CONTROL_REGISTER:
        code_put(code, instruction->operands[position].base.code, 1);
        break;
    case DIRECT_8:
        put_absolute_address(code, number, 1);
        break;
    case DIRECT_16:
    case TARGET_16:
        put_absolute_address(code, number, 2);
        break;
    case TARGET_24:
        put_absolute_address(code, number, 3);
        break;
    case SHORT_BRANCH:
        code_put_distance(code, number, 1, &short_reach);
        break;
    case LOOP_BRANCH:
        code_put_distance(code, number, 1, &loop_reach);
        break;
    case LONG_BRANCH:
        code_put_distance(code, number, 2, &long_reach);
        break;
    case STACK_OFFSET:
        code_put_within(code, number, 2, &stack_offsets);
        break;
    case REGISTER_BIT:
        code_put_within(code, number, 1, &bit_numbers[size]);
        break;
    case SHIFT_COUNT:
        code_put(code, code_check(code, number, &shift_counts) % shift_counts.most, 1);
        break;
    case INTERRUPT_LEVEL:
        code_put_within(code, number, 1, &interrupt_levels);
        break;
    case BANK:
        code_put_within(code, number, 1, &banks);
        break;
    case MODULUS:
        put_modulus(code, number, instruction->form->opcode);
        break;
    case PADDED_DIRECT:
        code_put(code, 0, 1);
        put_absolute_address(code, number, 1);
        code_put(code, 0, 1);
        break;
    case PADDED_BYTE:
        code_put_within(code, number, 1, &data_ranges[BYTE]);
        code_put(code, 0, 1);
        break;
    default:
        break;
    }
}

struct machine_code encode(const struct instruction *instruction, int64_t address) {
    const struct form *form = instruction->form;
    struct machine_code code = {.address = address};
    int64_t opcode = form->opcode;
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        put_prefix(&code, form->shapes[i], &instruction->operands[i], instruction->size);
        opcode += opcode_field(&code, form->shapes[i], &instruction->operands[i]);
    }
    if (opcode > UINT8_MAX) {
        code_put(&code, opcode >> 8, 1);
    }
    code_put(&code, opcode, 1);
    for (size_t i = 0; i < MOST_OPERANDS; i++) {
        put_number(&code, instruction, i);
    }
    return code;
}
