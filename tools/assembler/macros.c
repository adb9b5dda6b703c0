#include "macros.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

constexpr size_t LARGEST_EXPANSION = MIB;
enum { MOST_PARAMETERS = 32 };

struct list {
    struct text items[MOST_PARAMETERS];
    size_t count;
};

/* The texts are copies, since a macro may be defined in an expansion that is soon gone. */
struct macro {
    struct text name; /* first, so that the tree can compare a macro with a name */
    struct list parameters;
    struct passage body;
    struct place place;
    char copies[];
};

static int compare_names(const void *left, const void *right) {
    return text_compare(*(const struct text *)left, *(const struct text *)right);
}

static bool split_list(struct problems *problems, struct text rest, struct list *list) {
    list->count = 0;
    if (text_is_empty(peek_token(rest))) {
        return true;
    }
    do {
        if (list->count == MOST_PARAMETERS) {
            return REFUSE(problems, "a macro takes up to %d arguments; split it in two",
                          MOST_PARAMETERS);
        }
        list->items[list->count++] = take_item(&rest);
    } while (take_if(&rest, ","));
    return true;
}

/* Gives the list's count if the word is not in it. */
static size_t position_in(const struct list *list, struct text word) {
    size_t position = 0;
    while (position < list->count && text_compare(list->items[position], word) != 0) {
        position++;
    }
    return position;
}

static bool read_parameters(struct problems *problems, struct text text, struct list *parameters) {
    if (!split_list(problems, text, parameters)) {
        return false;
    }
    for (size_t i = 0; i < parameters->count; i++) {
        struct text rest = parameters->items[i];
        struct text name = take_token(&rest);
        if (!token_is_name(name)) {
            return REFUSE_TOKEN(problems, name, "a parameter's name");
        }
        if (!expect_end(problems, rest)) {
            return false;
        }
        if (position_in(parameters, name) < i) {
            return REFUSE(problems, "two parameters are called '%.*s'; rename one", SHOWN(name));
        }
    }
    return true;
}

static struct text copy_to(char **space, struct text text) {
    char *start = *space;
    *space = mempcpy(start, text.start, text_length(text));
    return (struct text){start, *space};
}

static struct macro *copy_macro(const struct macro *draft, size_t parameters_length) {
    struct macro *macro = allocate_zeroed(sizeof *macro + text_length(draft->name) +
                                          parameters_length + text_length(draft->body.text));
    char *space = macro->copies;
    *macro = *draft;
    macro->name = copy_to(&space, draft->name);
    macro->body.text = copy_to(&space, draft->body.text);
    for (size_t i = 0; i < draft->parameters.count; i++) {
        macro->parameters.items[i] = copy_to(&space, draft->parameters.items[i]);
    }
    return macro;
}

bool macros_define(struct macros *macros, struct reader *reader, struct text name,
                   struct text parameters) {
    static const struct block_kind kind = {"macro", "endm", nullptr};
    const struct macro *earlier = macros_find(macros, name);
    if (earlier) {
        return REFUSE(reader->problems,
                      "macro '%.*s' is already defined at %s:%u; rename one of the two",
                      SHOWN(name), earlier->place.path, earlier->place.line);
    }
    struct macro draft = {.name = name, .place = reader->problems->place};
    struct block block;
    if (!read_parameters(reader->problems, parameters, &draft.parameters) ||
        !reader_take_block(reader, &kind, &block)) {
        return false;
    }
    draft.body = block.body;
    tsearch(copy_macro(&draft, text_length(parameters)), &macros->tree, compare_names);
    return true;
}

const struct macro *macros_find(const struct macros *macros, struct text name) {
    struct macro **node = tfind(&name, &macros->tree, compare_names);
    return node ? *node : nullptr;
}

void macros_clear(struct macros *macros) {
    tdestroy(macros->tree, free);
    macros->tree = nullptr;
}

/* Takes a token, and copies the spaces before it. */
static struct text take_token_after_spaces(struct text *rest, struct buffer *expansion) {
    const char *start = rest->start;
    struct text token = take_token(rest);
    buffer_append(expansion, start, (size_t)(token.start - start));
    return token;
}

/* Ties the argument's local names to the scope of the call. */
static void append_argument(struct buffer *expansion, struct text argument, unsigned scope) {
    while (!text_is_empty(argument)) {
        struct text token = take_token_after_spaces(&argument, expansion);
        buffer_append(expansion, token.start, text_length(token));
        if (token_is_local_name(token) && !memchr(token.start, '@', text_length(token))) {
            char *mark = format_text("@%u", scope);
            buffer_append(expansion, mark, strlen(mark));
            free(mark);
        }
    }
}

/* Leaves comments out, but keeps every line, so that their numbers hold. */
static bool expand(const struct macro *macro, const struct list *arguments, unsigned scope,
                   struct buffer *expansion) {
    struct text body = macro->body.text;
    while (!text_is_empty(body)) {
        struct text line = take_line(&body);
        while (!text_is_empty(peek_token(line)) && expansion->size <= LARGEST_EXPANSION) {
            struct text token = take_token_after_spaces(&line, expansion);
            size_t position = position_in(&macro->parameters, token);
            if (position < arguments->count) {
                append_argument(expansion, arguments->items[position], scope);
            } else {
                buffer_append(expansion, token.start, text_length(token));
            }
        }
        buffer_append(expansion, "\n", 1);
    }
    buffer_append(expansion, "", 1);
    return expansion->size <= LARGEST_EXPANSION;
}

bool macro_call(const struct macro *macro, struct reader *reader, struct text arguments) {
    struct list list;
    if (!split_list(reader->problems, arguments, &list)) {
        return false;
    }
    if (list.count != macro->parameters.count) {
        return REFUSE(reader->problems,
                      "macro '%.*s' takes %zu argument%s, not %zu; see its definition at %s:%u",
                      SHOWN(macro->name), macro->parameters.count,
                      macro->parameters.count == 1 ? "" : "s", list.count, macro->place.path,
                      macro->place.line);
    }
    struct buffer expansion = {};
    if (!expand(macro, &list, reader_scope(reader), &expansion)) {
        buffer_free(&expansion);
        return REFUSE(reader->problems,
                      "macro '%.*s' expands to over 1 MiB; if it calls itself, "
                      "give it an if that stops it",
                      SHOWN(macro->name));
    }
    return reader_enter_macro(reader, (char *)expansion.data, macro->body.start);
}
