/* From bytes to an instruction: the prefix, the opcode's row, its operands and its time. */
#include "console/ngp/cpu/opcodes.h"
#include "console/ngp/cpu/step.h"

enum {
    TRAP_STATES = 19,
    INTERNAL_SPACE = 0x10000,
    PREVIOUS_BANK_CODE = 0xD0,
    THIS_BANK_CODE = 0xE0,
    XIX_CODE = 0xF0
};

struct decoder {
    struct instruction *instruction;
    uint64_t bytes;
    unsigned bank;
    unsigned size;   /* 0 until something has given it */
    unsigned states; /* of the prefix */
    bool prefix_is_memory;
    uint8_t prefix_register;
};

static uint32_t take(struct decoder *decoder, unsigned count) {
    uint32_t value = (uint32_t)decoder->bytes & mask_of(count);
    decoder->bytes >>= 8 * count;
    decoder->instruction->length += (uint8_t)count;
    return value;
}

static uint32_t take_signed(struct decoder *decoder, unsigned count) {
    return (uint32_t)sign_extended(take(decoder, count), count);
}

/* A full register code is an address in the register file, as the current bank sees it. */
static uint8_t coded_register(const struct decoder *decoder, unsigned code, unsigned size) {
    unsigned offset = code % BANK_SIZE & -size;
    switch (code / BANK_SIZE * BANK_SIZE) {
    case PREVIOUS_BANK_CODE:
        return (uint8_t)((decoder->bank - 1) % BANKS * BANK_SIZE + offset);
    case THIS_BANK_CODE:
        return (uint8_t)(decoder->bank * BANK_SIZE + offset);
    case XIX_CODE:
        return (uint8_t)(FILE_XIX + offset);
    default:
        return (uint8_t)(code < FILE_XIX ? code & -size : FILE_NOWHERE);
    }
}

/* Three bits name W, A, B, C, D, E, H and L, or else XWA to XSP or their lower halves. */
static uint8_t short_register(const struct decoder *decoder, unsigned byte, unsigned size) {
    unsigned number = byte & 7;
    unsigned offset = size == 1 ? number / 2 * 4 + !(number & 1) : number * 4;
    return coded_register(decoder, THIS_BANK_CODE + offset, size);
}

static bool take_extended_address(struct decoder *decoder) {
    enum { WITH_BYTE_INDEX = 0x03, WITH_WORD_INDEX = 0x07, WITH_PC = 0x13 };
    struct instruction *instruction = decoder->instruction;
    unsigned code = take(decoder, 1);
    decoder->states = code % 4 == 0 ? 1 : 3;
    if (code % 4 < 2) {
        instruction->base = coded_register(decoder, code, 4);
        instruction->displacement = code % 4 ? take_signed(decoder, 2) : 0;
    } else if (code == WITH_BYTE_INDEX || code == WITH_WORD_INDEX) {
        instruction->addressing = code == WITH_BYTE_INDEX ? BYTE_INDEX : WORD_INDEX;
        instruction->base = coded_register(decoder, take(decoder, 1), 4);
        instruction->index =
            coded_register(decoder, take(decoder, 1), code == WITH_BYTE_INDEX ? 1 : 2);
    } else {
        instruction->displacement = take_signed(decoder, 2);
        instruction->displacement += instruction->situation.address + instruction->length;
        return code == WITH_PC;
    }
    return true;
}

static bool take_stepping_address(struct decoder *decoder, bool before) {
    struct instruction *instruction = decoder->instruction;
    unsigned code = take(decoder, 1);
    int step = 1 << code % 4;
    instruction->addressing = STEPPING;
    instruction->base = coded_register(decoder, code, 4);
    instruction->base_step = (int8_t)(before ? -step : step);
    instruction->displacement = before ? (uint32_t)-step : 0;
    decoder->states = 1;
    return step <= 4;
}

static bool take_address_of(struct decoder *decoder, unsigned prefix) {
    enum { EXTENDED = 3, PRE_DECREMENT, POST_INCREMENT };
    unsigned mode = prefix & 0x0F;
    decoder->prefix_is_memory = true;
    if (prefix < 0xC0) {
        decoder->instruction->base = short_register(decoder, mode, 4);
        decoder->instruction->displacement = mode >= 8 ? take_signed(decoder, 1) : 0;
        decoder->states = mode >= 8;
        return true;
    }
    if (mode < EXTENDED) {
        decoder->instruction->displacement = take(decoder, mode + 1);
        decoder->states = mode + 1;
        return true;
    }
    if (mode == EXTENDED) {
        return take_extended_address(decoder);
    }
    return mode <= POST_INCREMENT && take_stepping_address(decoder, mode == PRE_DECREMENT);
}

/* Returns the map for the byte that follows, or null if there is no such prefix. */
static const struct opcode_row *take_prefix(struct decoder *decoder) {
    enum { WITHOUT_SIZE = 3, CODED_REGISTER = 7 };
    unsigned prefix = decoder->bytes & 0xFF;
    if (prefix < 0x80 || prefix >= 0xF7) {
        return plain_opcodes;
    }
    take(decoder, 1);
    unsigned size_code = prefix >> 4 & 3;
    decoder->size = size_code == WITHOUT_SIZE ? 0 : 1U << size_code;
    if (prefix < 0xC0 || (prefix & 0x0F) < CODED_REGISTER) {
        const struct opcode_row *map = decoder->size ? source_opcodes : destination_opcodes;
        return take_address_of(decoder, prefix) ? map : nullptr;
    }
    decoder->states = (prefix & 0x0F) == CODED_REGISTER;
    decoder->prefix_register = decoder->states
                                   ? coded_register(decoder, take(decoder, 1), decoder->size)
                                   : short_register(decoder, prefix, decoder->size);
    return register_opcodes;
}

static const struct opcode_row *take_opcode(struct decoder *decoder, const struct opcode_row *row) {
    uint8_t opcode = decoder->instruction->opcode = (uint8_t)take(decoder, 1);
    while (row->operation && (opcode < row->first || opcode > row->last)) {
        row++;
    }
    if (!decoder->size) {
        decoder->size = row->states[0] ? 1 : row->states[1] ? 2 : 4;
    }
    /* A block instruction has a one-byte prefix. */
    bool fits = row->source != POINTER || decoder->instruction->length == 2;
    return fits && row->states[decoder->size / 2] ? row : nullptr;
}

static uint32_t take_constant(struct decoder *decoder, enum operand operand) {
    unsigned low_bits = decoder->instruction->opcode & 7;
    switch (operand) {
    case FROM_0:
        return low_bits;
    case FROM_1:
        return low_bits ? low_bits : 8;
    case ONE:
        return 1;
    case IMMEDIATE:
        return take(decoder, decoder->size);
    case BYTE:
    case WORD:
    case TRIPLE:
        return take(decoder, 1U + operand - BYTE);
    case SIGNED_BYTE:
    case SIGNED_WORD:
        return take_signed(decoder, 1U + operand - SIGNED_BYTE);
    case SPACED_BYTE:
        return take(decoder, 3) >> 8 & 0xFF;
    default:
        return 0;
    }
}

/* Returns the operand's place in the register file. What has no place there is left in the
 * instruction's address or its immediate. */
static uint8_t take_operand(struct decoder *decoder, enum operand operand) {
    struct instruction *instruction = decoder->instruction;
    unsigned size = decoder->size;
    switch (operand) {
    case PREFIX:
        return decoder->prefix_register;
    case WIDE_PREFIX:
        return (uint8_t)(decoder->prefix_register & -(2 * size));
    case POINTER:
        return instruction->base;
    case REG:
        return short_register(decoder, instruction->opcode, size);
    case WIDE_REG:
        return (uint8_t)(short_register(decoder, instruction->opcode, size) & -(2 * size));
    case A:
        return coded_register(decoder, THIS_BANK_CODE, 1);
    case F:
        return FILE_F;
    case OTHER_F:
        return FILE_OTHER_F;
    case CONTROL: {
        unsigned code = take(decoder, 1) & -size;
        return (uint8_t)(code < FILE_SIZE - FILE_CONTROL ? FILE_CONTROL + code : FILE_NOWHERE);
    }
    case DIRECT:
        instruction->displacement = take(decoder, 1);
        return FILE_ZERO;
    case SPACED_DIRECT:
        instruction->displacement = take(decoder, 2) >> 8;
        return FILE_ZERO;
    default:
        instruction->immediate |= take_constant(decoder, operand);
        return FILE_ZERO;
    }
}

static enum form form_of(const struct decoder *decoder, const struct opcode_row *row) {
    if (row->target == DIRECT || row->target == SPACED_DIRECT ||
        (row->target == PREFIX && decoder->prefix_is_memory)) {
        return TO_MEMORY;
    }
    return row->source == PREFIX && decoder->prefix_is_memory ? FROM_MEMORY : IN_REGISTERS;
}

/* It waits for those of its bytes that the bus has not fetched, and cannot fetch while the CPU
 * takes one from the queue in each state. */
static void time_instruction(struct instruction *instruction, int states) {
    struct situation situation = instruction->situation;
    int length = instruction->length;
    bool narrow_bus = situation.address >= INTERNAL_SPACE && situation.address < BIOS;
    int fetching = length * (narrow_bus ? BUS_CYCLE : BUS_CYCLE / 2);
    int ahead = useful_lead(situation.prefetched);
    int wait = fetching - (states < length ? states : length) * CLOCKS_PER_STATE - ahead;
    int clocks = states * CLOCKS_PER_STATE + (wait > 0 ? wait : 0);
    if (situation.prefetched == GOES_ON_REPEATING) {
        /* The first element took a state more than the rest. */
        clocks = (states - 1) * CLOCKS_PER_STATE;
    }
    instruction->end = situation.address + instruction->length;
    instruction->ticks = (uint16_t)(clocks << situation.gear);
    instruction->prefetched = (int16_t)(ahead + clocks - fetching);
}

void cpu_decode(struct instruction *instruction, uint64_t bytes) {
    instruction->bytes = bytes;
    instruction->length = 0;
    instruction->immediate = instruction->displacement = 0;
    instruction->base = FILE_ZERO;
    instruction->addressing = PLAIN;
    instruction->operation = op_undefined.handlers[IN_REGISTERS][0];
    struct decoder decoder = {instruction, bytes, .bank = instruction->situation.bank};
    const struct opcode_row *map = take_prefix(&decoder);
    const struct opcode_row *row = map ? take_opcode(&decoder, map) : nullptr;
    unsigned states = TRAP_STATES;
    if (row) {
        instruction->target = take_operand(&decoder, row->target);
        instruction->source = take_operand(&decoder, row->source);
        instruction->operation = row->operation->handlers[form_of(&decoder, row)][decoder.size / 2];
        states = decoder.states + row->states[decoder.size / 2];
    }
    time_instruction(instruction, (int)states);
}
