#include "symbols.h"

#include "base/memory.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

struct key {
    struct text name;
    unsigned scope; /* 0 unless the name is local */
};

struct symbol {
    struct key key; /* first, so that the tree can compare a symbol with a key */
    struct value value;
    unsigned pass; /* the last to define it */
    struct place place;
    char spelling[];
};

static int compare_keys(const void *left, const void *right) {
    const struct key *key = left;
    const struct key *other = right;
    if (key->scope != other->scope) {
        return key->scope < other->scope ? -1 : 1;
    }
    return text_compare(key->name, other->name);
}

static struct key key_of(struct text name, unsigned scope) {
    if (!token_is_local_name(name)) {
        return (struct key){name, 0};
    }
    const char *mark = memchr(name.start, '@', text_length(name));
    if (!mark) {
        return (struct key){name, scope};
    }
    struct key key = {{name.start, mark}, 0};
    for (const char *digit = mark + 1; digit < name.end; digit++) {
        key.scope = key.scope * 10 + (unsigned)(*digit - '0');
    }
    return key;
}

static struct symbol *find(const struct symbols *symbols, struct key key) {
    struct symbol **node = tfind(&key, &symbols->tree, compare_keys);
    return node ? *node : nullptr;
}

static struct symbol *add(struct symbols *symbols, struct key key) {
    struct symbol *symbol = allocate_zeroed(sizeof *symbol + text_length(key.name) + 1);
    memcpy(symbol->spelling, key.name.start, text_length(key.name));
    symbol->key = (struct key){text_of(symbol->spelling), key.scope};
    tsearch(symbol, &symbols->tree, compare_keys);
    return symbol;
}

/* An `if` may have stopped defining it. */
static bool is_current(const struct symbols *symbols, const struct symbol *symbol) {
    return symbol && symbol->pass + 1 >= symbols->pass;
}

void symbols_begin_pass(struct symbols *symbols, unsigned pass) {
    symbols->pass = pass;
    symbols->defined_before = symbols->defined;
    symbols->defined = 0;
    symbols->has_changed = false;
}

void symbols_free(struct symbols *symbols) {
    tdestroy(symbols->tree, free);
}

struct lister {
    unsigned pass;
    struct buffer *listing;
};

static void list_symbol(const void *node, VISIT visit, void *context) {
    const struct symbol *symbol = *(const struct symbol *const *)node;
    const struct lister *lister = context;
    if ((visit == postorder || visit == leaf) && symbol->pass == lister->pass &&
        !token_is_local_name(symbol->key.name)) {
        char *line = format_text("%08X %s\n", (unsigned)symbol->value.number, symbol->spelling);
        buffer_append(lister->listing, line, strlen(line));
        free(line);
    }
}

void symbols_list(const struct symbols *symbols, struct buffer *listing) {
    twalk_r(symbols->tree, list_symbol, &(struct lister){symbols->pass, listing});
}

static bool refuse_second_definition(struct problems *problems, const struct symbol *symbol) {
    if (symbol->place.line == 0) {
        return REFUSE(problems, "'%.*s' is already defined by -D; drop one of the two",
                      SHOWN(symbol->key.name));
    }
    return REFUSE(problems, "'%.*s' is already defined at %s:%u; rename one of the two",
                  SHOWN(symbol->key.name), symbol->place.path, symbol->place.line);
}

bool symbols_define(struct symbols *symbols, struct text name, unsigned scope, struct value value) {
    struct key key = key_of(name, scope);
    struct symbol *symbol = find(symbols, key);
    if (symbol && symbol->pass == symbols->pass) {
        return refuse_second_definition(symbols->problems, symbol);
    }
    bool is_same = is_current(symbols, symbol) && symbol->value.number == value.number &&
                   symbol->value.is_known == value.is_known;
    if (!symbol) {
        symbol = add(symbols, key);
    }
    if (!is_same && !symbols->has_changed) {
        symbols->has_changed = true;
        symbols->mover = symbol;
    }
    symbol->value = value;
    symbol->pass = symbols->pass;
    symbol->place = symbols->problems->place;
    symbols->defined++;
    return true;
}

struct value symbols_look_up(struct symbols *symbols, struct text name, unsigned scope) {
    struct key key = key_of(name, scope);
    const struct symbol *symbol = find(symbols, key);
    if (!is_current(symbols, symbol)) {
        problem_note(symbols->problems, MISSING_SYMBOL,
                     "'%.*s' is not defined%s; define it, or check its spelling and case",
                     SHOWN(key.name), key.scope ? " under this label or in this macro" : "");
        return (struct value){};
    }
    if (!symbol->value.is_known) {
        problem_note(symbols->problems, CIRCULAR_SYMBOL,
                     "'%.*s' rests on a circle of definitions; give one of them a value of its own",
                     SHOWN(key.name));
    }
    return symbol->value;
}

bool symbols_have_settled(const struct symbols *symbols) {
    return !symbols->has_changed && symbols->defined == symbols->defined_before;
}

void symbols_note_unsettled(struct symbols *symbols) {
    symbols->problems->place = symbols->mover->place;
    symbols->problems->macro_call = (struct place){};
    problem_note(symbols->problems, BAD_SOURCE,
                 "the layout never settles: '%.*s' still changes after %u passes; look before it "
                 "for a size, fill or if that depends on it",
                 SHOWN(symbols->mover->key.name), symbols->pass);
}
