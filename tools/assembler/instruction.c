#include "instruction.h"

#include "encoding.h"
#include "matching.h"

#include <assert.h>
#include <ctype.h>

enum { MOST_READINGS = 48 };

struct reading {
    const struct form *form;
    enum size size;
};

/* What a mnemonic can mean, the smaller sizes first. */
struct readings {
    struct reading list[MOST_READINGS];
    size_t count;
};

/* A word may be both a mnemonic and another with a suffix, as cpl is; the operands will tell. */
static bool names_form(struct text word, const struct form *form, enum size size) {
    static const char *const suffixes[SIZE_COUNT] = {"b", "w", "l"};
    if (!form->sizes) {
        return size == BYTE && text_is(word, form->mnemonic);
    }
    struct text stem = {word.start, word.end - 1};
    struct text suffix = {stem.end, word.end};
    return (form->sizes & 1U << size) &&
           (text_is(word, form->mnemonic) ||
            (text_is(stem, form->mnemonic) && text_is(suffix, suffixes[size])));
}

static void find_readings(struct text word, struct readings *readings) {
    int initial = tolower((unsigned char)*word.start); /* rules out most forms cheaply */
    readings->count = 0;
    for (enum size size = BYTE; size < SIZE_COUNT; size++) {
        for (size_t i = 0; i < form_count; i++) {
            if (forms[i].mnemonic[0] == initial && names_form(word, &forms[i], size)) {
                assert(readings->count < MOST_READINGS);
                readings->list[readings->count++] = (struct reading){&forms[i], size};
            }
        }
    }
}

bool is_mnemonic(struct text word) {
    struct readings readings;
    find_readings(word, &readings);
    return readings.count > 0;
}

/* Elsewhere, c and f are registers, and the other conditions' names are free for symbols. */
static bool may_start_with_condition(const struct readings *readings, bool has_second_operand) {
    for (size_t i = 0; i < readings->count; i++) {
        const enum shape *shapes = readings->list[i].form->shapes;
        if (shapes[0] == CONDITION && (shapes[1] != NOTHING) == has_second_operand) {
            return true;
        }
    }
    return false;
}

static bool take_operands(struct assembly *assembly, const struct readings *readings,
                          struct text *rest, struct operand operands[MOST_OPERANDS]) {
    if (text_is_empty(peek_token(*rest))) {
        return true;
    }
    struct text first = take_item(rest);
    bool has_second = take_if(rest, ",");
    if (may_start_with_condition(readings, has_second) &&
        find_condition(first, &operands[0].number)) {
        operands[0].kind = CONDITION_OPERAND;
    } else if (!read_operand(assembly, first, &operands[0])) {
        return false;
    }
    return !has_second || read_operand(assembly, take_item(rest), &operands[1]);
}

/* Stops at the first size that fits, which is the byte unless a register or suffix says otherwise.
 * The result has no length if nothing fits. */
static struct machine_code shortest_code(const struct readings *readings,
                                         const struct operand *operands, int64_t address) {
    struct machine_code shortest = {};
    for (size_t i = 0; i < readings->count; i++) {
        struct instruction instruction = {readings->list[i].form, readings->list[i].size, operands};
        if (shortest.length > 0 && instruction.size != readings->list[i - 1].size) {
            break;
        }
        if (operands_fit_form(&instruction)) {
            struct machine_code code = encode(&instruction, address);
            if (shortest.length == 0 || code.length < shortest.length) {
                shortest = code;
            }
        }
    }
    return shortest;
}

bool assemble_instruction(struct assembly *assembly, struct text mnemonic, struct text rest) {
    struct problems *problems = &assembly->problems;
    struct readings readings;
    find_readings(mnemonic, &readings);
    if (readings.count == 0) {
        return REFUSE(problems,
                      "'%.*s' is not an instruction, a directive or an earlier macro; check "
                      "its spelling, or put a ':' after a label",
                      SHOWN(mnemonic));
    }
    struct operand operands[MOST_OPERANDS] = {};
    if (!take_operands(assembly, &readings, &rest, operands) || !expect_end(problems, rest)) {
        return false;
    }
    struct machine_code code = shortest_code(&readings, operands, assembly->line_address);
    if (code.length == 0) {
        /* Not yet final, since some forms need an address that may still shrink. */
        struct text written = {mnemonic.start, rest.start};
        problem_note(problems, BAD_VALUE,
                     "the CPU has no '%.*s'; check the operands' number, order and sizes",
                     SHOWN(written));
    }
    code_note_problems(&code, problems);
    image_write(&assembly->image, (struct bytes){code.bytes, code.length});
    return true;
}
