#include "directives.h"

#include "expression.h"
#include "instruction.h"
#include "literals.h"
#include "sizes.h"

static bool read_value(struct assembly *assembly, struct text rest, struct value *value) {
    return take_expression(assembly, &rest, value) && expect_end(&assembly->problems, rest);
}

static bool read_string(struct assembly *assembly, struct text rest) {
    return take_string(&assembly->problems, &rest, &assembly->string) &&
           expect_end(&assembly->problems, rest);
}

static const char *last_string(const struct assembly *assembly) {
    return (const char *)assembly->string.data;
}

static bool obey_org(struct assembly *assembly, struct text rest) {
    struct value address;
    if (!read_value(assembly, rest, &address)) {
        return false;
    }
    if (check_range(&assembly->problems, &address_range, address.number)) {
        assembly->image.address = address.number;
    }
    return true;
}

static bool take_datum(struct assembly *assembly, struct text *rest, enum size size) {
    if (size == BYTE && token_is_string(peek_token(*rest))) {
        if (!take_string(&assembly->problems, rest, &assembly->string)) {
            return false;
        }
        image_write(&assembly->image, buffer_bytes(&assembly->string));
        return true;
    }
    struct value value;
    if (!take_expression(assembly, rest, &value)) {
        return false;
    }
    check_range(&assembly->problems, &data_ranges[size], value.number);
    for (unsigned i = 0; i < size_in_bytes(size); i++) {
        image_fill(&assembly->image, (uint8_t)(value.number >> (8 * i)), 1);
    }
    return true;
}

static bool write_data(struct assembly *assembly, struct text rest, enum size size) {
    do {
        if (!take_datum(assembly, &rest, size)) {
            return false;
        }
    } while (take_if(&rest, ","));
    return expect_end(&assembly->problems, rest);
}

static bool obey_db(struct assembly *assembly, struct text rest) {
    return write_data(assembly, rest, BYTE);
}

static bool obey_dw(struct assembly *assembly, struct text rest) {
    return write_data(assembly, rest, WORD);
}

static bool obey_dd(struct assembly *assembly, struct text rest) {
    return write_data(assembly, rest, LONG);
}

static bool obey_fill(struct assembly *assembly, struct text rest) {
    static const struct range counts = {0, LARGEST_IMAGE, "the count of a fill",
                                        "if it pads up to an address, shorten what comes before"};
    struct value count;
    struct value byte = {.number = ERASED_BYTE};
    if (!take_expression(assembly, &rest, &count) ||
        (take_if(&rest, ",") && !take_expression(assembly, &rest, &byte))) {
        return false;
    }
    check_range(&assembly->problems, &data_ranges[BYTE], byte.number);
    if (check_range(&assembly->problems, &counts, count.number)) {
        image_fill(&assembly->image, (uint8_t)byte.number, count.number);
    }
    return expect_end(&assembly->problems, rest);
}

static bool obey_align(struct assembly *assembly, struct text rest) {
    static const struct range alignments = {1, LARGEST_IMAGE, "an alignment", "give it in bytes"};
    struct value alignment;
    if (!read_value(assembly, rest, &alignment)) {
        return false;
    }
    if (check_range(&assembly->problems, &alignments, alignment.number)) {
        int64_t excess = assembly->image.address % alignment.number;
        image_fill(&assembly->image, ERASED_BYTE, excess ? alignment.number - excess : 0);
    }
    return true;
}

static bool obey_pixels(struct assembly *assembly, struct text rest) {
    if (!read_string(assembly, rest)) {
        return false;
    }
    size_t count = 0;
    uint8_t byte = 0;
    for (size_t i = 0; i < assembly->string.size; i++) {
        uint8_t pixel = assembly->string.data[i];
        if (pixel == ' ') {
            continue;
        }
        if (pixel != '.' && pixel != '#') {
            return REFUSE(&assembly->problems,
                          "character %zu is not a pixel; use only '.', '#' and spaces", i + 1);
        }
        byte = (uint8_t)(byte << 1 | (pixel == '#'));
        if (++count % 8 == 0) {
            image_fill(&assembly->image, byte, 1);
        }
    }
    return count % 8 == 0 ||
           REFUSE(&assembly->problems, "%zu pixels do not fill whole bytes; give a multiple of 8",
                  count);
}

static bool obey_assert(struct assembly *assembly, struct text rest) {
    struct value truth;
    if (!take_expression(assembly, &rest, &truth)) {
        return false;
    }
    if (!take_if(&rest, ",")) {
        return REFUSE_TOKEN(&assembly->problems, rest, "a comma and a message");
    }
    if (!read_string(assembly, rest)) {
        return false;
    }
    if (!truth.number) {
        problem_note(&assembly->problems, BAD_VALUE, "assertion failed: %s", last_string(assembly));
    }
    return true;
}

static bool obey_include(struct assembly *assembly, struct text rest) {
    if (!read_string(assembly, rest)) {
        return false;
    }
    const struct source_file *file =
        source_files_find(&assembly->files, last_string(assembly), &assembly->problems);
    return file && reader_enter_file(&assembly->reader, file);
}

static bool obey_macro(struct assembly *assembly, struct text rest) {
    struct text name = take_token(&rest);
    if (!token_is_name(name)) {
        return REFUSE_TOKEN(&assembly->problems, name, "the macro's name");
    }
    if (find_directive(name) || is_mnemonic(name)) {
        return REFUSE(&assembly->problems,
                      "'%.*s' is an instruction or directive; give the macro another name",
                      SHOWN(name));
    }
    return macros_define(&assembly->macros, &assembly->reader, name, rest);
}

static bool obey_rept(struct assembly *assembly, struct text rest) {
    static const struct block_kind kind = {"rept", "endr", nullptr};
    static const struct range counts = {0, LARGEST_IMAGE, "the count of a rept",
                                        "check the expression"};
    struct value count;
    struct block block;
    if (!read_value(assembly, rest, &count)) {
        return false;
    }
    int64_t times = check_range(&assembly->problems, &counts, count.number) ? count.number : 0;
    return reader_take_block(&assembly->reader, &kind, &block) &&
           reader_enter_block(&assembly->reader, block.body, times);
}

static bool obey_if(struct assembly *assembly, struct text rest) {
    static const struct block_kind first_part = {"if", "endif", "else"};
    static const struct block_kind second_part = {"if", "endif", nullptr};
    struct reader *reader = &assembly->reader;
    struct value truth;
    struct block if_true;
    struct block if_false = {};
    if (!read_value(assembly, rest, &truth) || !reader_take_block(reader, &first_part, &if_true) ||
        (if_true.is_divided && !reader_take_block(reader, &second_part, &if_false))) {
        return false;
    }
    /* Until the condition is known, either part might be the one that must not be assembled. */
    return !truth.is_known ||
           reader_enter_block(reader, truth.number ? if_true.body : if_false.body, 1);
}

/* A block's own closing word is taken with its body. */
static bool refuse_closer(struct assembly *assembly, struct text) {
    return REFUSE(&assembly->problems,
                  "this line ends no open block; remove it, or add its macro, rept or if");
}

const struct directive *find_directive(struct text word) {
    static const struct directive directives[] = {
        {"org", obey_org},        {"db", obey_db},         {"dw", obey_dw},
        {"dd", obey_dd},          {"fill", obey_fill},     {"align", obey_align},
        {"pixels", obey_pixels},  {"assert", obey_assert}, {"include", obey_include},
        {"macro", obey_macro},    {"rept", obey_rept},     {"if", obey_if},
        {"endm", refuse_closer},  {"endr", refuse_closer}, {"else", refuse_closer},
        {"endif", refuse_closer},
    };
    for (size_t i = 0; i < COUNT_OF(directives); i++) {
        if (text_is(word, directives[i].name)) {
            return &directives[i];
        }
    }
    return nullptr;
}
