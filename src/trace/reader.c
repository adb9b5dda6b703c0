/* Reads a .jsonl trace a line at a time, and says where it is damaged. */
#include "trace/jsonl.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>

enum { LONGEST_LINE = 4096, WORD_BITS = 16 };

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

static bool is_damaged(const struct trace_reader *reader, const char *how,
                       struct failure *failure) {
    return BAD_INPUT(failure, "%s: line %" PRIu64 " is damaged (%s); record the trace again",
                     reader->name, reader->line, how);
}

/* `json` is null at the end of the file. */
static bool read_line(struct trace_reader *reader, json_t **json, struct failure *failure) {
    char line[LONGEST_LINE];
    const char *text = "";
    *json = nullptr;
    while (!text[strspn(text, " \r\n")]) {
        if (!fgets(line, sizeof line, reader->stream)) {
            return !ferror(reader->stream) ||
                   BAD_INPUT(failure, "%s: cannot be read (%s); name a trace", reader->name,
                             strerror(errno));
        }
        reader->line++;
        if (!strchr(line, '\n') && !feof(reader->stream)) {
            return is_damaged(reader, "it is too long, or not text", failure);
        }
        text = line + (strncmp(line, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    }
    json_error_t error;
    *json = json_loads(text, 0, &error);
    return *json || is_damaged(reader, error.text, failure);
}

bool trace_read_header(struct trace_reader *reader, struct failure *failure) {
    static const struct console_type *const consoles[] = {&game_boy, &game_boy_advance,
                                                          &neo_geo_pocket};
    json_t *json = nullptr;
    if (!read_line(reader, &json, failure) && ferror(reader->stream)) {
        return false;
    }
    json_int_t version = json_integer_value(json_object_get(json, TRACE_KEY));
    json_int_t ends = json_integer_value(json_object_get(json, "players"));
    const char *code = json_string_value(json_object_get(json, "console"));
    reader->header = (struct trace_header){.ends = (int)ends};
    for (size_t i = 0; code && i < COUNT_OF(consoles); i++) {
        if (strcmp(code, console_code(consoles[i])) == 0) {
            reader->header.console = consoles[i];
        }
    }
    json_decref(json);
    if (version < 1) {
        return BAD_INPUT(failure,
                         "%s: line 1 does not begin a trace; record one with --trace FILE.jsonl",
                         reader->name);
    }
    if (version > TRACE_VERSION) {
        return BAD_INPUT(failure, "%s: a later linkcable wrote this; update to read it",
                         reader->name);
    }
    return (reader->header.console && ends >= 1 && ends <= LC_MAX_ENDS) ||
           is_damaged(reader, "no such console, or count of players", failure);
}

/* Gathers the first key whose value is missing or wrong. */
struct fields {
    json_t *json;
    const char *wrong;
};

static int64_t number_in(struct fields *fields, const char *key, json_t *value, int64_t least,
                         int64_t most) {
    int64_t number = json_is_integer(value) ? json_integer_value(value)
                     : value                ? INT64_MIN
                                            : NOTHING;
    if (number < least || number > most) {
        fields->wrong = fields->wrong ? fields->wrong : key;
        return least;
    }
    return number;
}

/* It may be missing if `least` is NOTHING. */
static int64_t number_at(struct fields *fields, const char *key, int64_t least, int64_t most) {
    return number_in(fields, key, json_object_get(fields->json, key), least, most);
}

static void take_transfer(struct fields *fields, struct trace_event *event) {
    event->bits = (int)number_at(fields, "bits", 1, 32);
    event->sent = number_at(fields, "sent", NOTHING, ((int64_t)1 << event->bits) - 1);
    event->received = number_at(fields, "received", NOTHING, ((int64_t)1 << event->bits) - 1);
    event->has_error = json_is_true(json_object_get(fields->json, "error"));
    event->has_overrun = json_is_true(json_object_get(fields->json, "overrun"));
    event->is_round = event->bits == WORD_BITS;
    if (event->is_round) {
        json_t *words = json_object_get(fields->json, "words");
        event->id = (int)number_at(fields, "id", 0, LC_MAX_ENDS - 1);
        for (size_t i = 0; i < COUNT_OF(event->words); i++) {
            event->words[i] =
                (uint16_t)number_in(fields, "words", json_array_get(words, i), 0, UINT16_MAX);
        }
    }
}

static void take_event(const struct trace_reader *reader, struct fields *fields,
                       struct trace_event *event) {
    const char *name = json_string_value(json_object_get(fields->json, "event"));
    event->kind = 0;
    while (event->kind < TRACE_KINDS &&
           !(name && strcmp(name, trace_kind_names[event->kind]) == 0)) {
        event->kind++;
    }
    if (event->kind == TRACE_KINDS) {
        fields->wrong = "event";
        return;
    }
    event->time = (lc_time)number_at(fields, "cycle", (int64_t)reader->time, INT64_MAX);
    if (event->kind != TRACE_END) {
        event->end = (int)number_at(fields, "player", 1, reader->header.ends) - 1;
    }
    if (trace_value_names[event->kind]) {
        event->value = (uint64_t)number_at(fields, trace_value_names[event->kind], 0, INT64_MAX);
    }
    if (event->kind == TRACE_SEND || event->kind == TRACE_TRANSFER) {
        take_transfer(fields, event);
    }
}

bool trace_read_event(struct trace_reader *reader, struct trace_event *event,
                      struct failure *failure) {
    struct fields fields = {};
    if (!read_line(reader, &fields.json, failure)) {
        return false;
    }
    *event = (struct trace_event){reader->time, TRACE_END, .value = !fields.json};
    if (fields.json) {
        take_event(reader, &fields, event);
        json_decref(fields.json);
    }
    reader->time = event->time;
    char how[64];
    return !fields.wrong ||
           (snprintf(how, sizeof how, "\"%s\" is missing or cannot be right", fields.wrong),
            is_damaged(reader, how, failure));
}
