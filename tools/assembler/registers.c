#include "registers.h"

#include "base/memory.h"

#include <ctype.h>

enum { PREVIOUS_BANK = 0xD0, CURRENT_BANK = 0xE0, BANK_SIZE = 0x10, NAMES_IN_A_LONG = 7 };

/* A row for each 32-bit register, in order from CURRENT_BANK on, and a column for each part. */
static const char *const general_names[][NAMES_IN_A_LONG] = {
    {"xwa", "wa", "qwa", "a", "w", "qa", "qw"},
    {"xbc", "bc", "qbc", "c", "b", "qc", "qb"},
    {"xde", "de", "qde", "e", "d", "qe", "qd"},
    {"xhl", "hl", "qhl", "l", "h", "ql", "qh"},
    {"xix", "ix", "qix", "ixl", "ixh", "qixl", "qixh"},
    {"xiy", "iy", "qiy", "iyl", "iyh", "qiyl", "qiyh"},
    {"xiz", "iz", "qiz", "izl", "izh", "qizl", "qizh"},
    {"xsp", "sp", "qsp", "spl", "sph", "qspl", "qsph"},
};

static const struct {
    enum size size;
    size_t offset;
} parts[NAMES_IN_A_LONG] = {
    {LONG, 0}, {WORD, 0}, {WORD, 2}, {BYTE, 0}, {BYTE, 1}, {BYTE, 2}, {BYTE, 3},
};

/* The control registers have the TMP95C061's codes. */
static const struct {
    const char *name;
    struct cpu_register meaning;
} special_registers[] = {
    {"sr", {STATUS, WORD, 0}},        {"f", {FLAGS, BYTE, 0}},
    {"f'", {OTHER_FLAGS, BYTE, 0}},   {"intnest", {CONTROL, WORD, 0x3C}},
    {"dmas0", {CONTROL, LONG, 0x00}}, {"dmas1", {CONTROL, LONG, 0x04}},
    {"dmas2", {CONTROL, LONG, 0x08}}, {"dmas3", {CONTROL, LONG, 0x0C}},
    {"dmad0", {CONTROL, LONG, 0x10}}, {"dmad1", {CONTROL, LONG, 0x14}},
    {"dmad2", {CONTROL, LONG, 0x18}}, {"dmad3", {CONTROL, LONG, 0x1C}},
    {"dmac0", {CONTROL, WORD, 0x20}}, {"dmac1", {CONTROL, WORD, 0x24}},
    {"dmac2", {CONTROL, WORD, 0x28}}, {"dmac3", {CONTROL, WORD, 0x2C}},
    {"dmam0", {CONTROL, BYTE, 0x22}}, {"dmam1", {CONTROL, BYTE, 0x26}},
    {"dmam2", {CONTROL, BYTE, 0x2A}}, {"dmam3", {CONTROL, BYTE, 0x2E}},
};

/* In the order of their codes. */
static const char *const condition_names[][2] = {
    {"f"}, {"lt"}, {"le"}, {"ule"}, {"ov", "pe"},  {"mi", "m"}, {"z", "eq"},  {"c", "ult"},
    {"t"}, {"ge"}, {"gt"}, {"ugt"}, {"nov", "po"}, {"pl", "p"}, {"nz", "ne"}, {"nc", "uge"},
};

static bool find_current(struct text name, struct cpu_register *found) {
    for (size_t row = 0; row < COUNT_OF(general_names); row++) {
        for (size_t part = 0; part < NAMES_IN_A_LONG; part++) {
            if (text_is(name, general_names[row][part])) {
                size_t code = CURRENT_BANK + row * size_in_bytes(LONG) + parts[part].offset;
                *found = (struct cpu_register){GENERAL, parts[part].size, (uint8_t)code};
                return true;
            }
        }
    }
    return false;
}

/* Only xwa to xhl are banked. */
static bool find_in_bank(struct text name, int bank_start, struct cpu_register *found) {
    if (!find_current(name, found) || found->code >= CURRENT_BANK + BANK_SIZE) {
        return false;
    }
    found->code = (uint8_t)(found->code - CURRENT_BANK + bank_start);
    return true;
}

static bool starts_with_q_or_x(struct text name) {
    int first = text_is_empty(name) ? 0 : tolower((unsigned char)*name.start);
    return first == 'q' || first == 'x';
}

/* Before a bank's number, a name that has no q or x takes an r: qa3 and xwa3, but ra3 and rwa3. */
static bool find_in_numbered_bank(struct text name, int bank, struct cpu_register *found) {
    bool has_r = tolower((unsigned char)*name.start) == 'r';
    name.start += has_r;
    return has_r != starts_with_q_or_x(name) && find_in_bank(name, bank * BANK_SIZE, found);
}

bool find_register(struct text name, struct cpu_register *found) {
    if (text_is_empty(name) || !isalpha((unsigned char)*name.start)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(special_registers); i++) {
        if (text_is(name, special_registers[i].name)) {
            *found = special_registers[i].meaning;
            return true;
        }
    }
    struct text stem = {name.start, name.end - 1};
    char last = *stem.end;
    if (last >= '0' && last <= '3') {
        return find_in_numbered_bank(stem, last - '0', found);
    }
    return last == '\'' ? find_in_bank(stem, PREVIOUS_BANK, found) : find_current(name, found);
}

bool token_is_register(struct text token) {
    struct cpu_register ignored;
    return find_register(token, &ignored);
}

int short_code(struct cpu_register general) {
    if (general.code < CURRENT_BANK) {
        return NO_SHORT_CODE;
    }
    int row = (general.code - CURRENT_BANK) / 4;
    int offset = general.code % 4;
    if (general.size != BYTE) {
        return offset == 0 ? row : NO_SHORT_CODE;
    }
    /* The order is w a b c d e h l: in each pair, the high byte comes first. */
    return general.code < CURRENT_BANK + BANK_SIZE && offset < 2 ? 2 * row + 1 - offset
                                                                 : NO_SHORT_CODE;
}

bool find_condition(struct text name, int64_t *code) {
    for (size_t i = 0; i < COUNT_OF(condition_names); i++) {
        const char *alias = condition_names[i][1];
        if (text_is(name, condition_names[i][0]) || (alias && text_is(name, alias))) {
            *code = (int64_t)i;
            return true;
        }
    }
    return false;
}
