/* Operators wait on a stack until one that binds less tightly comes along. */
#include "expression.h"

#include "literals.h"
#include "registers.h"

enum { MOST_WAITING = 256, PARENTHESIS_RANK = 0, LOWEST_RANK = 1, UNARY_RANK = 11 };

enum operation {
    GROUP,
    KEEP,
    NEGATE,
    COMPLEMENT,
    NOT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    ADD,
    SUBTRACT,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    LESS,
    LESS_OR_EQUAL,
    GREATER,
    GREATER_OR_EQUAL,
    EQUAL,
    UNEQUAL,
    AND,
    XOR,
    OR,
    BOTH,
    EITHER,
};

struct operator_spec {
    const char *spelling; /* null ends a list */
    enum operation operation;
    int rank;
};

static const struct operator_spec prefixes[] = {
    {"(", GROUP, PARENTHESIS_RANK}, {"+", KEEP, UNARY_RANK}, {"-", NEGATE, UNARY_RANK},
    {"~", COMPLEMENT, UNARY_RANK},  {"!", NOT, UNARY_RANK},  {},
};

static const struct operator_spec infixes[] = {
    {"*", MULTIPLY, 10},
    {"/", DIVIDE, 10},
    {"%", REMAINDER, 10},
    {"+", ADD, 9},
    {"-", SUBTRACT, 9},
    {"<<", SHIFT_LEFT, 8},
    {">>", SHIFT_RIGHT, 8},
    {"<", LESS, 7},
    {"<=", LESS_OR_EQUAL, 7},
    {">", GREATER, 7},
    {">=", GREATER_OR_EQUAL, 7},
    {"==", EQUAL, 6},
    {"!=", UNEQUAL, 6},
    {"&", AND, 5},
    {"^", XOR, 4},
    {"|", OR, 3},
    {"&&", BOTH, 2},
    {"||", EITHER, LOWEST_RANK},
    {},
};

struct waiting_operator {
    const struct operator_spec *spec;
    int64_t left;
};

struct evaluation {
    struct assembly *assembly;
    struct waiting_operator waiting[MOST_WAITING];
    size_t waiting_count;
    size_t open_parentheses;
    struct value latest; /* unknown from the first unknown symbol on */
};

static int64_t divide(struct problems *problems, enum operation operation, int64_t left,
                      int64_t right) {
    if (right == 0) {
        problem_note(problems, BAD_VALUE, "division by zero; check the divisor");
        return 0;
    }
    if (right == -1) { /* would trap for the lowest number */
        return operation == DIVIDE ? (int64_t)(0 - (uint64_t)left) : 0;
    }
    return operation == DIVIDE ? left / right : left % right;
}

static int64_t shift(struct problems *problems, enum operation operation, int64_t left,
                     int64_t right) {
    static const struct range counts = {0, 63, "the count of << or >>", "check the expression"};
    if (!check_range(problems, &counts, right)) {
        return 0;
    }
    return operation == SHIFT_LEFT ? (int64_t)((uint64_t)left << right) : left >> right;
}

/* Unsigned arithmetic wraps, where signed overflow would be undefined. */
static int64_t calculate(struct problems *problems, enum operation operation, int64_t left,
                         int64_t right) {
    switch (operation) {
    case GROUP:
    case KEEP:
        break;
    case COMPLEMENT:
        return ~right;
    case NOT:
        return !right;
    case MULTIPLY:
        return (int64_t)((uint64_t)left * (uint64_t)right);
    case DIVIDE:
    case REMAINDER:
        return divide(problems, operation, left, right);
    case ADD:
        return (int64_t)((uint64_t)left + (uint64_t)right);
    case NEGATE:
        return (int64_t)(0 - (uint64_t)right);
    case SUBTRACT:
        return (int64_t)((uint64_t)left - (uint64_t)right);
    case SHIFT_LEFT:
    case SHIFT_RIGHT:
        return shift(problems, operation, left, right);
    case LESS:
        return left < right;
    case LESS_OR_EQUAL:
        return left <= right;
    case GREATER:
        return left > right;
    case GREATER_OR_EQUAL:
        return left >= right;
    case EQUAL:
        return left == right;
    case UNEQUAL:
        return left != right;
    case AND:
        return left & right;
    case XOR:
        return left ^ right;
    case OR:
        return left | right;
    case BOTH:
        return left && right;
    case EITHER:
        return left || right;
    }
    return right;
}

static const struct operator_spec *take_operator(struct text *rest,
                                                 const struct operator_spec *list) {
    struct text token = peek_token(*rest);
    for (; list->spelling; list++) {
        if (text_is(token, list->spelling)) {
            rest->start = token.end;
            return list;
        }
    }
    return nullptr;
}

static bool put_off(struct evaluation *evaluation, const struct operator_spec *spec) {
    if (evaluation->waiting_count == MOST_WAITING) {
        return REFUSE(&evaluation->assembly->problems,
                      "the expression nests too deeply; name a part of it with equ");
    }
    evaluation->waiting[evaluation->waiting_count++] =
        (struct waiting_operator){spec, evaluation->latest.number};
    evaluation->open_parentheses += spec->operation == GROUP;
    return true;
}

static void apply_down_to(struct evaluation *evaluation, int rank) {
    for (; evaluation->waiting_count > 0; evaluation->waiting_count--) {
        const struct waiting_operator *last = &evaluation->waiting[evaluation->waiting_count - 1];
        if (last->spec->rank < rank) {
            break;
        }
        evaluation->latest.number =
            calculate(&evaluation->assembly->problems, last->spec->operation, last->left,
                      evaluation->latest.number);
    }
}

static bool read_term(struct evaluation *evaluation, struct text token) {
    struct assembly *assembly = evaluation->assembly;
    if (token_is_number(token)) {
        return read_number(&assembly->problems, token, &evaluation->latest.number);
    }
    if (text_is(token, "$")) {
        evaluation->latest.number = assembly->line_address;
        return true;
    }
    if (token_is_register(token)) {
        return REFUSE(&assembly->problems,
                      "register '%.*s' cannot be part of a value; in an "
                      "address, put it first, as in (xhl+4)",
                      SHOWN(token));
    }
    if (!token_is_name(token)) {
        return REFUSE_TOKEN(&assembly->problems, token, "a value");
    }
    struct value value =
        symbols_look_up(&assembly->symbols, token, reader_scope(&assembly->reader));
    evaluation->latest.number = value.number;
    evaluation->latest.is_known &= value.is_known;
    return true;
}

/* Takes a term, with the prefixes before it and the closing parentheses after it. */
static bool take_term(struct evaluation *evaluation, struct text *rest) {
    for (const struct operator_spec *prefix; (prefix = take_operator(rest, prefixes));) {
        if (!put_off(evaluation, prefix)) {
            return false;
        }
    }
    if (!read_term(evaluation, take_token(rest))) {
        return false;
    }
    while (evaluation->open_parentheses > 0 && take_if(rest, ")")) {
        apply_down_to(evaluation, LOWEST_RANK);
        evaluation->waiting_count--;
        evaluation->open_parentheses--;
    }
    return true;
}

bool take_expression(struct assembly *assembly, struct text *rest, struct value *value) {
    struct evaluation evaluation = {.assembly = assembly, .latest.is_known = true};
    const struct operator_spec *infix = nullptr;
    do {
        if (!take_term(&evaluation, rest)) {
            return false;
        }
        infix = take_operator(rest, infixes);
        apply_down_to(&evaluation, infix ? infix->rank : LOWEST_RANK);
        if (infix && !put_off(&evaluation, infix)) {
            return false;
        }
    } while (infix);
    *value = evaluation.latest.is_known ? evaluation.latest : (struct value){};
    return evaluation.open_parentheses == 0 || REFUSE_TOKEN(&assembly->problems, *rest, "a ')'");
}
