#include "prefixes.h"

/* First bytes, to which the group is added. */
enum {
    AT_MAIN_REGISTER = 0x80,      /* + R */
    AT_MAIN_REGISTER_PLUS = 0x88, /* + R; d8 follows */
    AT_ABSOLUTE = 0xC0,           /* + width - 1 */
    AT_ANY_REGISTER = 0xC3,
    AT_PRE_DECREMENT = 0xC4,
    AT_POST_INCREMENT = 0xC5,
    IN_ANY_REGISTER = 0xC7,
    IN_MAIN_REGISTER = 0xC8, /* + R */
};

/* Registers and sources have a group for each size, and destinations share the fourth. */
enum { GROUP_SPACING = 0x10, DESTINATION_GROUP = 0x30 };

/* What follows AT_ANY_REGISTER, other than a bare register code. */
enum { PLUS_WORD = 0x01, PLUS_BYTE_INDEX = 0x03, PLUS_WORD_INDEX = 0x07, PC_PLUS_WORD = 0x13 };

static int group_of(enum size size) {
    return GROUP_SPACING * (int)size;
}

void put_register_prefix(struct machine_code *code, struct cpu_register general) {
    if (short_code(general) != NO_SHORT_CODE) {
        code_put(code, IN_MAIN_REGISTER + group_of(general.size) + short_code(general), 1);
    } else {
        code_put(code, IN_ANY_REGISTER + group_of(general.size), 1);
        code_put(code, general.code, 1);
    }
}

void put_absolute_address(struct machine_code *code, int64_t address, unsigned width) {
    static const struct range narrow_ranges[] = {
        {0, UINT8_MAX, "an 8-bit address", "drop the :8"},
        {0, UINT16_MAX, "a 16-bit address", "drop the :16"},
    };
    code_put_within(code, address, width,
                    width <= COUNT_OF(narrow_ranges) ? &narrow_ranges[width - 1] : &address_range);
}

static void put_displaced(struct machine_code *code, const struct operand *memory, int group) {
    static const struct range byte_range = {INT8_MIN, INT8_MAX, "an 8-bit displacement",
                                            "drop the :8"};
    static const struct range word_range = {INT16_MIN, INT16_MAX, "a displacement",
                                            "add it to the register first"};
    int main_register = short_code(memory->base);
    bool is_plain = memory->number == 0 && !memory->forced_bytes;
    bool is_byte =
        memory->forced_bytes ? memory->forced_bytes == 1 : range_holds(&byte_range, memory->number);
    if (main_register != NO_SHORT_CODE && is_plain) {
        code_put(code, AT_MAIN_REGISTER + group + main_register, 1);
    } else if (main_register != NO_SHORT_CODE && is_byte) {
        code_put(code, AT_MAIN_REGISTER_PLUS + group + main_register, 1);
        code_put_within(code, memory->number, 1, &byte_range);
    } else if (is_plain) {
        code_put(code, AT_ANY_REGISTER + group, 1);
        code_put(code, memory->base.code, 1);
    } else {
        code_put(code, AT_ANY_REGISTER + group, 1);
        code_put(code, memory->base.code + PLUS_WORD, 1);
        code_put_within(code, memory->number, 2, &word_range);
    }
}

static void put_memory(struct machine_code *code, const struct operand *memory, enum size size,
                       int group) {
    if (memory->mode == ABSOLUTE) {
        unsigned width = absolute_width(memory);
        code_put(code, AT_ABSOLUTE + group + (int)width - 1, 1);
        put_absolute_address(code, memory->number, width);
    } else if (memory->mode == DISPLACED) {
        put_displaced(code, memory, group);
    } else if (memory->mode == INDEXED) {
        code_put(code, AT_ANY_REGISTER + group, 1);
        code_put(code, memory->index.size == BYTE ? PLUS_BYTE_INDEX : PLUS_WORD_INDEX, 1);
        code_put(code, memory->base.code, 1);
        code_put(code, memory->index.code, 1);
    } else {
        unsigned step = memory->forced_bytes ? memory->forced_bytes : size_in_bytes(size);
        code_put(code,
                 (memory->mode == PRE_DECREMENT ? AT_PRE_DECREMENT : AT_POST_INCREMENT) + group, 1);
        code_put(code, memory->base.code + step / 2, 1); /* 1, 2 and 4 are coded 0, 1 and 2 */
    }
}

void put_source_prefix(struct machine_code *code, const struct operand *memory, enum size size) {
    put_memory(code, memory, size, group_of(size));
}

void put_destination_prefix(struct machine_code *code, const struct operand *memory,
                            enum size size) {
    put_memory(code, memory, size, DESTINATION_GROUP);
}

void put_block_prefix(struct machine_code *code, struct cpu_register pointer, enum size size) {
    code_put(code, AT_MAIN_REGISTER + group_of(size) + short_code(pointer), 1);
}

void put_relative_prefix(struct machine_code *code, int64_t target) {
    static const struct range reach = {INT16_MIN, INT16_MAX, "the distance", "use lda"};
    code_put(code, AT_ANY_REGISTER + DESTINATION_GROUP, 1);
    code_put(code, PC_PLUS_WORD, 1);
    code_put_distance(code, target, 2, &reach);
}
