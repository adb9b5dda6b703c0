#include "reader.h"

#include "files/disk.h"

#include <stdlib.h>

/* Room for half a million lines, yet a runaway `rept` soon ends. */
constexpr size_t MOST_EFFORT = 32 * MIB;
enum { EFFORT_OF_A_LINE = 32 };

static struct open_passage *innermost(struct reader *reader) {
    return &reader->stack[reader->depth - 1];
}

static void leave(struct reader *reader) {
    free(innermost(reader)->expansion);
    reader->depth--;
}

void reader_begin_pass(struct reader *reader) {
    reader->scope_count = 0;
    reader->effort = 0;
    reader_begin_label_scope(reader);
}

void reader_free(struct reader *reader) {
    while (reader->depth > 0) {
        leave(reader);
    }
}

static void rewind_passage(struct open_passage *open) {
    open->unread = open->passage.text;
    open->next_line = open->passage.start.line;
}

static bool enter(struct reader *reader, struct passage passage) {
    if (reader->depth == DEEPEST_NESTING) {
        return REFUSE(reader->problems,
                      "macros, blocks and includes nest over %d deep; if a macro calls itself, "
                      "give it an if that stops it",
                      DEEPEST_NESTING);
    }
    struct open_passage open = {.passage = passage};
    if (reader->depth > 0) {
        open.macro_call = innermost(reader)->macro_call;
        open.macro_scope = innermost(reader)->macro_scope;
    }
    rewind_passage(&open);
    reader->stack[reader->depth++] = open;
    return true;
}

bool reader_enter_file(struct reader *reader, const struct source_file *file) {
    for (size_t i = 0; i < reader->depth; i++) {
        const struct open_passage *open = &reader->stack[i];
        if (open->is_file && disk_is_same_file(open->passage.start.path, file->path)) {
            return REFUSE(reader->problems, "%s ends up including itself; remove this include",
                          file->path);
        }
    }
    if (!enter(reader, (struct passage){file->text, {file->path, 1}})) {
        return false;
    }
    innermost(reader)->is_file = true;
    return true;
}

bool reader_enter_block(struct reader *reader, struct passage body, int64_t times) {
    if (times == 0 || text_is_empty(body.text)) {
        return true;
    }
    if (!enter(reader, body)) {
        return false;
    }
    innermost(reader)->repeats_left = times - 1;
    return true;
}

bool reader_enter_macro(struct reader *reader, char *expansion, struct place start) {
    if (!enter(reader, (struct passage){text_of(expansion), start})) {
        free(expansion);
        return false;
    }
    struct open_passage *open = innermost(reader);
    open->expansion = expansion;
    open->macro_scope = ++reader->scope_count;
    if (!open->macro_call.path) {
        open->macro_call = reader->problems->place;
    }
    return true;
}

static bool read_line(struct reader *reader, struct text *line) {
    struct open_passage *open = innermost(reader);
    *line = take_line(&open->unread);
    reader->problems->place = (struct place){open->passage.start.path, open->next_line++};
    reader->problems->macro_call = open->macro_call;
    reader->effort += EFFORT_OF_A_LINE + text_length(*line);
    return reader->effort <= MOST_EFFORT ||
           REFUSE(reader->problems,
                  "the source expands to too much text; check the counts of rept, "
                  "and macros that call themselves");
}

bool reader_next_line(struct reader *reader, struct text *line) {
    while (reader->depth > 0 && text_is_empty(innermost(reader)->unread)) {
        if (innermost(reader)->repeats_left > 0) {
            innermost(reader)->repeats_left--;
            rewind_passage(innermost(reader));
        } else {
            leave(reader);
        }
    }
    return reader->depth > 0 && read_line(reader, line);
}

bool reader_take_block(struct reader *reader, const struct block_kind *kind, struct block *block) {
    struct open_passage *open = innermost(reader);
    struct place opening = reader->problems->place;
    block->body = (struct passage){open->unread, {opening.path, open->next_line}};
    size_t inner_blocks = 0;
    struct text line;
    while (!text_is_empty(open->unread) && read_line(reader, &line)) {
        take_label(&line);
        block->body.text.end = line.start; /* a label on the closing line is still inside */
        struct text word = take_token(&line);
        block->is_divided = kind->divider && text_is(word, kind->divider);
        if (inner_blocks == 0 && (block->is_divided || text_is(word, kind->closer))) {
            return expect_end(reader->problems, line);
        }
        inner_blocks += text_is(word, kind->opener);
        inner_blocks -= text_is(word, kind->closer);
    }
    reader->problems->place = opening;
    return REFUSE(reader->problems, "this %s has no %s; add one", kind->opener, kind->closer);
}

unsigned reader_scope(const struct reader *reader) {
    unsigned macro_scope = reader->depth > 0 ? reader->stack[reader->depth - 1].macro_scope : 0;
    return macro_scope ? macro_scope : reader->label_scope;
}

void reader_begin_label_scope(struct reader *reader) {
    reader->label_scope = ++reader->scope_count;
}
