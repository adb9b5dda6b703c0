#include "operand.h"

#include "expression.h"

struct forcing {
    const char *spellings[4]; /* for 1 to 4 bytes */
    const char *choices;
};

static const struct forcing address_widths = {{"8", "16", "24"}, "8, 16 or 24"};
static const struct forcing displacement_widths = {{"8", "16"}, "8 or 16"};
static const struct forcing steps = {{"1", "2", nullptr, "4"}, "1, 2 or 4"};

/* Takes the likes of `:16`, if there is one. */
static bool take_forcing(struct problems *problems, struct text *rest,
                         const struct forcing *forcing, struct operand *operand) {
    if (!take_if(rest, ":")) {
        return true;
    }
    for (unsigned i = 0; i < COUNT_OF(forcing->spellings); i++) {
        if (forcing->spellings[i] && take_if(rest, forcing->spellings[i])) {
            operand->forced_bytes = i + 1;
            return true;
        }
    }
    return REFUSE_TOKEN(problems, *rest, forcing->choices);
}

static bool take_number(struct assembly *assembly, struct text *rest, const struct forcing *widths,
                        struct operand *operand) {
    struct value value = {};
    bool valid = take_expression(assembly, rest, &value);
    operand->number = value.number;
    return valid && take_forcing(&assembly->problems, rest, widths, operand);
}

static bool take_register(struct text *rest, struct cpu_register *found) {
    struct text token = peek_token(*rest);
    if (!find_register(token, found)) {
        return false;
    }
    rest->start = token.end;
    return true;
}

/* Takes what follows the base register, as in xhl+4, xhl+a or xhl+. */
static bool take_offset(struct assembly *assembly, struct text *rest, struct operand *operand) {
    struct text after_sign = *rest;
    struct text sign = take_token(&after_sign);
    bool is_plus = text_is(sign, "+");
    operand->mode = DISPLACED;
    if (!is_plus && !text_is(sign, "-")) {
        return true;
    }
    struct text next = peek_token(after_sign);
    if (text_is_empty(next) || text_is(next, ":")) {
        operand->mode = is_plus ? POST_INCREMENT : POST_DECREMENT;
        *rest = after_sign;
        return take_forcing(&assembly->problems, rest, &steps, operand);
    }
    if (!take_register(&after_sign, &operand->index)) {
        return take_number(assembly, rest, &displacement_widths, operand);
    }
    operand->mode = INDEXED;
    *rest = after_sign;
    return (is_plus && operand->index.kind == GENERAL && operand->index.size != LONG) ||
           REFUSE(&assembly->problems,
                  "'%c%.*s' cannot be an index; add an 8-bit or 16-bit register", *sign.start,
                  SHOWN(next));
}

static bool take_address(struct assembly *assembly, struct text *rest, struct operand *operand) {
    struct text after_base = *rest;
    bool is_decremented = take_if(&after_base, "-");
    struct text base = peek_token(after_base);
    if (!take_register(&after_base, &operand->base)) {
        operand->mode = ABSOLUTE;
        return take_number(assembly, rest, &address_widths, operand);
    }
    if (operand->base.kind != GENERAL || operand->base.size != LONG) {
        return REFUSE(&assembly->problems,
                      "'%.*s' cannot hold an address; use a 32-bit register, such as xhl",
                      SHOWN(base));
    }
    *rest = after_base;
    if (!is_decremented) {
        return take_offset(assembly, rest, operand);
    }
    operand->mode = PRE_DECREMENT;
    return take_forcing(&assembly->problems, rest, &steps, operand);
}

/* Gives the end of the ')' that closes a '(' at the text's start, or null if none does. */
static const char *end_of_parentheses(struct text rest) {
    size_t depth = 0;
    do {
        struct text token = take_token(&rest);
        if (text_is_empty(token)) {
            return nullptr;
        }
        depth += text_is(token, "(");
        depth -= text_is(token, ")");
    } while (depth > 0);
    return rest.start;
}

bool read_operand(struct assembly *assembly, struct text text, struct operand *operand) {
    *operand = (struct operand){.kind = REGISTER_OPERAND, .mode = DISPLACED};
    if (find_register(text, &operand->base)) {
        return true;
    }
    bool is_enclosed = false;
    if (text_is(peek_token(text), "(")) {
        const char *end = end_of_parentheses(text);
        if (!end) {
            return REFUSE(&assembly->problems, "the closing ) is missing; add it");
        }
        is_enclosed = end == text.end; /* as in (1+2), but not (1)+(2) */
    }
    if (is_enclosed) {
        text = (struct text){text.start + 1, text.end - 1};
    }
    if (!take_address(assembly, &text, operand) || !expect_end(&assembly->problems, text)) {
        return false;
    }
    bool is_value = operand->mode == ABSOLUTE && !operand->forced_bytes;
    operand->kind = is_enclosed ? MEMORY_OPERAND : is_value ? VALUE_OPERAND : BARE_ADDRESS_OPERAND;
    return true;
}

unsigned absolute_width(const struct operand *operand) {
    if (operand->forced_bytes) {
        return operand->forced_bytes;
    }
    uint64_t address = (uint64_t)operand->number;
    return address <= UINT8_MAX ? 1 : address <= UINT16_MAX ? 2 : 3;
}
