/* The instructions of a sprint. Each returns false, with nothing changed, to leave itself to the
 * library. An opcode's fields are octal: a quadrant, a row and a column. */
#include "console/gb/gb_sprint.h"

enum { FLAG_C = 0x10, FLAG_H = 0x20, FLAG_N = 0x40, FLAG_Z = 0x80 };
enum { AT_HL = 6, ALWAYS = 4 }; /* among the registers, and after the conditions */
enum pair { BC, DE, HL, SP, AF };
enum operation { ADD, ADC, SUB, SBC, AND, XOR, OR, CP };
enum { PREFIX_CB = 0xCB, CB_BIT_QUADRANT = 1, RESTART_SIZE = 8 };

INLINE uint8_t *byte_register(struct SM83Core *cpu, unsigned number) {
    return (uint8_t *[]){
        &cpu->b, &cpu->c, &cpu->d, &cpu->e, &cpu->h, &cpu->l, nullptr, &cpu->a}[number];
}

INLINE uint16_t pair_of(const struct SM83Core *cpu, enum pair pair) {
    return (const uint16_t[]){cpu->bc, cpu->de, cpu->hl, cpu->sp, cpu->af}[pair];
}

INLINE void set_pair(struct SM83Core *cpu, enum pair pair, unsigned value) {
    switch (pair) {
    case BC:
        cpu->bc = (uint16_t)value;
        break;
    case DE:
        cpu->de = (uint16_t)value;
        break;
    case HL:
        cpu->hl = (uint16_t)value;
        break;
    case SP:
        cpu->sp = (uint16_t)value;
        break;
    case AF:
        cpu->af = (uint16_t)(value & ~(FLAG_C - 1U));
        break;
    }
}

INLINE bool holds(const struct SM83Core *cpu, unsigned condition) {
    bool is_set = cpu->f.packed & (condition & 2 ? FLAG_C : FLAG_Z);
    return condition == ALWAYS || is_set == (condition & 1);
}

INLINE unsigned zero_flag(unsigned result) {
    return (uint8_t)result ? 0 : FLAG_Z;
}

/* Of a byte's sum or difference. */
INLINE unsigned carry_flags(unsigned left, unsigned right, unsigned result) {
    unsigned carries = left ^ right ^ result;
    return (carries << 1 & FLAG_H) | (carries >> 4 & FLAG_C);
}

INLINE void calculate(struct SM83Core *cpu, enum operation operation, unsigned operand) {
    unsigned a = cpu->a;
    unsigned carry = (operation == ADC || operation == SBC) && (cpu->f.packed & FLAG_C);
    unsigned result = 0;
    unsigned flags = 0;
    if (operation == ADD || operation == ADC) {
        result = a + operand + carry;
        flags = carry_flags(a, operand, result);
    } else if (operation == AND) {
        result = a & operand;
        flags = FLAG_H;
    } else if (operation == XOR || operation == OR) {
        result = operation == XOR ? a ^ operand : a | operand;
    } else {
        result = a - operand - carry;
        flags = carry_flags(a, operand, result) | FLAG_N;
    }
    cpu->a = (uint8_t)(operation == CP ? a : result);
    cpu->f.packed = (uint8_t)(flags | zero_flag(result));
}

INLINE bool load_register(struct sprint *sprint, uint8_t *target, uint16_t address, unsigned size) {
    if (!can_load(sprint, address) || !begin(sprint, size, (int)size + 1)) {
        return false;
    }
    *target = load(sprint, address);
    return true;
}

INLINE bool store_byte(struct sprint *sprint, uint8_t value, uint16_t address, unsigned size) {
    if (!can_store(address) || !begin(sprint, size, (int)size + 1)) {
        return false;
    }
    store(sprint, address, value);
    return true;
}

INLINE bool move_a(struct sprint *sprint, bool is_load, unsigned address, unsigned size) {
    return is_load ? load_register(sprint, &sprint->cpu->a, (uint16_t)address, size)
                   : store_byte(sprint, sprint->cpu->a, (uint16_t)address, size);
}

/* Through BC, DE, HL+ or HL-. */
INLINE bool move_a_by_pair(struct sprint *sprint, unsigned row) {
    uint16_t address = pair_of(sprint->cpu, row / 2 < HL ? row / 2 : HL);
    if (!move_a(sprint, row & 1, address, 1)) {
        return false;
    }
    if (row / 2 >= HL) {
        set_pair(sprint->cpu, HL, row / 2 == HL ? address + 1U : address - 1U);
    }
    return true;
}

INLINE bool move_value(struct sprint *sprint, unsigned to, uint8_t value, unsigned size) {
    if (to == AT_HL) {
        return store_byte(sprint, value, sprint->cpu->hl, size);
    }
    if (!begin(sprint, size, (int)size)) {
        return false;
    }
    *byte_register(sprint->cpu, to) = value;
    return true;
}

INLINE bool move(struct sprint *sprint, unsigned to, unsigned from) {
    struct SM83Core *cpu = sprint->cpu;
    unsigned opcode = 0100 + 8 * to + from;
    if (opcode == GB_HALT || opcode == GB_LD_D_D) {
        return false;
    }
    return from == AT_HL ? load_register(sprint, byte_register(cpu, to), cpu->hl, 1)
                         : move_value(sprint, to, *byte_register(cpu, from), 1);
}

INLINE bool move_word(struct sprint *sprint, enum pair to, unsigned value, unsigned size,
                      int cycles) {
    if (!begin(sprint, size, cycles)) {
        return false;
    }
    set_pair(sprint->cpu, to, value);
    return true;
}

INLINE bool calculate_with_value(struct sprint *sprint, enum operation operation, uint8_t value,
                                 unsigned size) {
    if (!begin(sprint, size, (int)size)) {
        return false;
    }
    calculate(sprint->cpu, operation, value);
    return true;
}

INLINE bool calculate_with(struct sprint *sprint, unsigned operation, unsigned from) {
    uint8_t value = 0;
    if (from != AT_HL) {
        return calculate_with_value(sprint, operation, *byte_register(sprint->cpu, from), 1);
    }
    if (!load_register(sprint, &value, sprint->cpu->hl, 1)) {
        return false;
    }
    calculate(sprint->cpu, operation, value);
    return true;
}

INLINE bool count(struct sprint *sprint, unsigned which, bool down) {
    struct SM83Core *cpu = sprint->cpu;
    uint8_t *cell =
        which == AT_HL ? gb_plain_ram(sprint->self, cpu->hl) : byte_register(cpu, which);
    if (!cell || !begin(sprint, 1, which == AT_HL ? 3 : 1)) {
        return false;
    }
    unsigned result = down ? *cell - 1U : *cell + 1U;
    cpu->f.packed = (uint8_t)((cpu->f.packed & FLAG_C) | (carry_flags(*cell, 1, result) & FLAG_H) |
                              zero_flag(result) | (down ? FLAG_N : 0));
    *cell = (uint8_t)result;
    if (which == AT_HL) {
        cpu->index = cpu->hl;
        cpu->bus = *cell;
        sprint->changes = 1;
    }
    return true;
}

INLINE bool add_to_hl(struct sprint *sprint, enum pair pair) {
    struct SM83Core *cpu = sprint->cpu;
    unsigned hl = cpu->hl;
    unsigned operand = pair_of(cpu, pair);
    if (!move_word(sprint, HL, hl + operand, 1, 2)) {
        return false;
    }
    cpu->f.packed = (uint8_t)((cpu->f.packed & FLAG_Z) |
                              carry_flags(hl >> 8, operand >> 8, (hl + operand) >> 8));
    return true;
}

INLINE bool offset_sp(struct sprint *sprint, enum pair to) {
    struct SM83Core *cpu = sprint->cpu;
    unsigned sp = cpu->sp;
    unsigned offset = (unsigned)(int8_t)code_at(sprint, 1);
    if (!move_word(sprint, to, sp + offset, 2, to == SP ? 4 : 3)) {
        return false;
    }
    cpu->f.packed = (uint8_t)carry_flags(sp, offset, sp + offset);
    cpu->index = to == SP ? cpu->sp : cpu->index;
    return true;
}

/* null unless both bytes lie side by side in RAM. */
INLINE uint8_t *stack_word(struct sprint *sprint, uint16_t address) {
    bool may_be_split = (address + 1) % (GB_SIZE_HRAM + 1) == 0 || address + 1 == GB_BASE_IE;
    return may_be_split ? nullptr : gb_plain_ram(sprint->self, address);
}

INLINE bool push(struct sprint *sprint, unsigned value, unsigned size, int cycles) {
    struct SM83Core *cpu = sprint->cpu;
    uint16_t address = (uint16_t)(cpu->sp - 2);
    uint8_t *cells = stack_word(sprint, address);
    if (!cells || !begin(sprint, size, cycles)) {
        return false;
    }
    store_in(sprint, &cells[0], (uint8_t)value);
    store_in(sprint, &cells[1], (uint8_t)(value >> 8));
    cpu->index = cpu->sp = address;
    cpu->bus = (uint8_t)value;
    return true;
}

INLINE bool pop(struct sprint *sprint, uint16_t *value, int cycles) {
    struct SM83Core *cpu = sprint->cpu;
    uint16_t address = cpu->sp;
    const uint8_t *cells = stack_word(sprint, address);
    if (!cells || !begin(sprint, 1, cycles)) {
        return false;
    }
    *value = (uint16_t)(cells[0] | cells[1] << 8);
    cpu->bus = cells[1];
    cpu->index = (uint16_t)(address + 1);
    cpu->sp = (uint16_t)(address + 2);
    return true;
}

INLINE bool pop_pair(struct sprint *sprint, enum pair pair) {
    uint16_t value = 0;
    if (!pop(sprint, &value, 3)) {
        return false;
    }
    set_pair(sprint->cpu, pair, value);
    return true;
}

/* JR is two bytes long and JP three. A call that is not taken does just what JP does. */
INLINE bool branch(struct sprint *sprint, bool is_taken, unsigned size) {
    uint8_t first = code_at(sprint, 1);
    uint16_t target = size == 2 ? (uint16_t)(sprint->pc + 2 + (int8_t)first) : word_operand(sprint);
    if (!begin(sprint, size, (int)size + is_taken)) {
        return false;
    }
    sprint->cpu->condition = is_taken;
    sprint->cpu->index = size == 2 ? sprint->cpu->index : first;
    if (is_taken) {
        jump_and_look_for_loop(sprint, target);
    }
    return true;
}

INLINE bool branch_if(struct sprint *sprint, unsigned condition, unsigned size) {
    return holds(sprint->cpu, condition) ? branch(sprint, true, size) : branch(sprint, false, size);
}

INLINE bool call_if(struct sprint *sprint, unsigned condition) {
    uint16_t target = word_operand(sprint);
    if (!holds(sprint->cpu, condition)) {
        return branch(sprint, false, 3);
    }
    if (!push(sprint, sprint->pc + 3U, 3, 6)) {
        return false;
    }
    sprint->cpu->condition = true;
    jump(sprint, target);
    return true;
}

INLINE bool return_if(struct sprint *sprint, unsigned condition) {
    bool is_taken = holds(sprint->cpu, condition);
    uint16_t target = 0;
    if (!(is_taken ? pop(sprint, &target, condition == ALWAYS ? 4 : 5) : begin(sprint, 1, 2))) {
        return false;
    }
    sprint->cpu->condition = is_taken;
    if (is_taken) {
        jump(sprint, target);
    }
    return true;
}

INLINE bool restart(struct sprint *sprint, unsigned row) {
    if (!push(sprint, sprint->pc + 1U, 1, 4)) {
        return false;
    }
    jump(sprint, (uint16_t)(row * RESTART_SIZE));
    return true;
}

INLINE bool jump_to_hl(struct sprint *sprint) {
    if (!begin(sprint, 1, 1)) {
        return false;
    }
    jump(sprint, sprint->cpu->hl);
    return true;
}

/* The library's own code does the rotations, the bits and the decimal adjustment. */
INLINE bool borrow(struct sprint *sprint, unsigned opcode) {
    if (!begin(sprint, 1, 1)) {
        return false;
    }
    _sm83InstructionTable[opcode](sprint->cpu);
    return true;
}

INLINE bool borrow_prefixed(struct sprint *sprint) {
    struct SM83Core *cpu = sprint->cpu;
    unsigned opcode = code_at(sprint, 1);
    bool is_at_hl = opcode % 8 == AT_HL;
    uint8_t *cell = is_at_hl ? gb_plain_ram(sprint->self, cpu->hl) : nullptr;
    int accesses = opcode / 64 == CB_BIT_QUADRANT ? 1 : 2;
    if ((is_at_hl && !cell) || !begin(sprint, 2, is_at_hl ? 2 + accesses : 2)) {
        return false;
    }
    _sm83InstructionTable[PREFIX_CB](cpu);
    cpu->instruction(cpu);
    if (cell) {
        cpu->bus = *cell;
        cpu->instruction(cpu);
        store_in(sprint, cell, cpu->bus);
    }
    cpu->executionState = SM83_CORE_FETCH;
    return true;
}

INLINE bool run_first_quadrant(struct sprint *sprint, unsigned row, unsigned column) {
    enum pair pair = row / 2;
    switch (column) {
    case 0: /* NOP, LD (nn),SP and STOP come before the five JRs */
        return row >= 3 ? branch_if(sprint, row == 3 ? ALWAYS : row - 4, 2)
                        : row == 0 && begin(sprint, 1, 1);
    case 1:
        return row & 1 ? add_to_hl(sprint, pair)
                       : move_word(sprint, pair, word_operand(sprint), 3, 3);
    case 2:
        return move_a_by_pair(sprint, row);
    case 3:
        return move_word(sprint, pair, pair_of(sprint->cpu, pair) + (row & 1 ? UINT16_MAX : 1U), 1,
                         2);
    case 4:
    case 5:
        return count(sprint, row, column == 5);
    case 6:
        return move_value(sprint, row, code_at(sprint, 1), 2);
    default:
        return borrow(sprint, 8 * row + column);
    }
}

/* What is missing here is illegal, or turns interrupts on or off. */
INLINE bool run_irregular(struct sprint *sprint, unsigned opcode) {
    bool is_load = opcode & 020;
    switch (opcode) {
    case 0303:
        return branch_if(sprint, ALWAYS, 3);
    case 0311:
        return return_if(sprint, ALWAYS);
    case PREFIX_CB:
        return borrow_prefixed(sprint);
    case 0315:
        return call_if(sprint, ALWAYS);
    case 0340:
    case 0360:
        return move_a(sprint, is_load, GB_BASE_IO | code_at(sprint, 1), 2);
    case 0342:
    case 0362:
        return move_a(sprint, is_load, GB_BASE_IO | sprint->cpu->c, 1);
    case 0352:
    case 0372:
        return move_a(sprint, is_load, word_operand(sprint), 3);
    case 0350:
    case 0370:
        return offset_sp(sprint, is_load ? HL : SP);
    case 0351:
        return jump_to_hl(sprint);
    case 0371:
        return move_word(sprint, SP, sprint->cpu->hl, 1, 2);
    default:
        return false;
    }
}

INLINE bool run_last_quadrant(struct sprint *sprint, unsigned row, unsigned column) {
    enum pair pair = row / 2 == SP ? AF : row / 2;
    if (column == 6) {
        return calculate_with_value(sprint, row, code_at(sprint, 1), 2);
    }
    if (column == 7) {
        return restart(sprint, row);
    }
    if (column % 4 == 1 && row % 2 == 0) {
        return column == 1 ? pop_pair(sprint, pair)
                           : push(sprint, pair_of(sprint->cpu, pair), 1, 4);
    }
    if (column % 2 == 0 && row < ALWAYS) {
        return column == 0   ? return_if(sprint, row)
               : column == 2 ? branch_if(sprint, row, 3)
                             : call_if(sprint, row);
    }
    return run_irregular(sprint, 0300 + 8 * row + column);
}

#define QUADRANT(opcode)                                                                           \
    ((opcode) < 0100   ? run_first_quadrant                                                        \
     : (opcode) < 0200 ? move                                                                      \
     : (opcode) < 0300 ? calculate_with                                                            \
                       : run_last_quadrant)
#define CASE(opcode)                                                                               \
    case opcode:                                                                                   \
        return QUADRANT(opcode)(sprint, (opcode) / 8 % 8, (opcode) % 8);

INLINE bool run_instruction(struct sprint *sprint) {
    switch (code_at(sprint, 0)) {
        EACH_BYTE(CASE)
    default:
        unreachable();
    }
}

int gb_run_instructions(struct gb_console *self, struct code_window code, int cycles) {
    struct SM83Core *cpu = &self->machine.cpu;
    struct sprint sprint = {self, cpu, code, cycles, cpu->pc, 0};
    while (is_in_window(&sprint) && run_instruction(&sprint)) {
    }
    cpu->pc = sprint.pc;
    self->loop.steady_until = sprint.changes ? 0 : self->loop.steady_until;
    return sprint.cycles_left;
}
