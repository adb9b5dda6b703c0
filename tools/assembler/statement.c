#include "statement.h"

#include "directives.h"
#include "expression.h"
#include "instruction.h"
#include "registers.h"

static bool define(struct assembly *assembly, struct text name, struct value value) {
    if (token_is_register(name)) {
        return REFUSE(&assembly->problems, "'%.*s' is a register; choose another name",
                      SHOWN(name));
    }
    return symbols_define(&assembly->symbols, name, reader_scope(&assembly->reader), value);
}

static bool define_label(struct assembly *assembly, struct text name) {
    if (!token_is_local_name(name)) {
        reader_begin_label_scope(&assembly->reader);
    }
    return define(assembly, name, (struct value){assembly->line_address, .is_known = true});
}

static bool define_constant(struct assembly *assembly, struct text name, struct text rest) {
    struct value value;
    return take_expression(assembly, &rest, &value) && expect_end(&assembly->problems, rest) &&
           define(assembly, name, value);
}

bool assemble_line(struct assembly *assembly, struct text line) {
    assembly->line_address = assembly->image.address;
    struct text label = take_label(&line);
    if (!text_is_empty(label) && !define_label(assembly, label)) {
        return false;
    }
    struct text word = take_token(&line);
    if (text_is_empty(word)) {
        return true;
    }
    if (!token_is_name(word)) {
        return REFUSE_TOKEN(&assembly->problems, word, "a label, an instruction or a directive");
    }
    if (take_if(&line, "=") || take_if(&line, "equ")) {
        return define_constant(assembly, word, line);
    }
    const struct directive *directive = find_directive(word);
    if (directive) {
        return directive->obey(assembly, line);
    }
    const struct macro *macro = macros_find(&assembly->macros, word);
    return macro ? macro_call(macro, &assembly->reader, line)
                 : assemble_instruction(assembly, word, line);
}

bool assemble_definition(struct assembly *assembly, const char *definition) {
    assembly->problems.place = (struct place){definition, 0};
    assembly->line_address = assembly->image.address;
    struct text rest = text_of(definition);
    struct text name = take_token(&rest);
    if (!token_is_name(name) || !take_if(&rest, "=")) {
        return REFUSE(&assembly->problems, "not a definition; the form is -D NAME=VALUE");
    }
    return define_constant(assembly, name, rest);
}
