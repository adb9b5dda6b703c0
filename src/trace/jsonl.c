/* Writes the events. They hold nothing but numbers and our own words, and come by the million, so
 * they are put together here and not as JSON values. */
#include "trace/jsonl.h"

#include "trace/trace_file.h"

#include <inttypes.h>

const char *const trace_kind_names[TRACE_KINDS] = {
    [TRACE_LINES] = "lines",         [TRACE_READ] = "read",
    [TRACE_WRITE] = "write",         [TRACE_REPEATS] = "repeats",
    [TRACE_SEND] = "send",           [TRACE_TRANSFER] = "transfer",
    [TRACE_INTERRUPT] = "interrupt", [TRACE_UNARMED] = "unarmed",
    [TRACE_HELD] = "held",           [TRACE_END] = "end",
};

const char *const trace_value_names[TRACE_KINDS] = {
    [TRACE_READ] = "value",     [TRACE_WRITE] = "value", [TRACE_REPEATS] = "reads",
    [TRACE_UNARMED] = "pulses", [TRACE_HELD] = "cycles",
};

static void put_number(FILE *stream, const char *key, int64_t number) {
    if (key && number != NOTHING) {
        fprintf(stream, ",\"%s\":%" PRId64, key, number);
    }
}

static void put_register(const struct trace_file *file, unsigned reg) {
    lc_port_kind kind = console_port(file->header.console);
    bool is_byte = kind == LC_PORT_GBA && (reg & LC_GBA_BYTE);
    unsigned number = is_byte ? reg & ~(LC_GBA_BYTE | 1U) : reg;
    const struct port_register *named = port_registers(kind);
    while (named->name && named->number != number) {
        named++;
    }
    if (named->name) {
        fprintf(file->stream, ",\"register\":\"%s\"", named->name);
    } else {
        fprintf(file->stream, ",\"register\":\"%X\"", number);
    }
    put_number(file->stream, "byte", is_byte ? (int)(reg & 1) : NOTHING);
}

static void put_transfer(FILE *stream, const struct trace_event *event) {
    put_number(stream, "bits", event->bits);
    put_number(stream, "sent", event->sent);
    put_number(stream, "received", event->received);
    if (event->is_advance) {
        const uint16_t *words = event->words;
        fprintf(stream, ",\"rcnt\":%u,\"siocnt\":%u,\"words\":[%u,%u,%u,%u],\"id\":%d", event->rcnt,
                event->siocnt, words[0], words[1], words[2], words[3], event->id);
    }
    if (event->is_advance || event->has_error) {
        fputs(event->has_error ? ",\"error\":true" : ",\"error\":false", stream);
    }
    fputs(event->has_overrun ? ",\"overrun\":true" : "", stream);
}

static void hear(struct trace_sink *sink, const struct trace_event *event) {
    struct trace_file *file = CONTAINER_OF(sink, struct trace_file, sink);
    FILE *stream = file->stream;
    if (event->kind == TRACE_LINES) {
        return;
    }
    fprintf(stream, "{\"cycle\":%" PRIu64 ",\"event\":\"%s\"", event->time,
            trace_kind_names[event->kind]);
    put_number(stream, "player", event->kind == TRACE_END ? NOTHING : event->end + 1);
    if (event->kind == TRACE_READ || event->kind == TRACE_WRITE) {
        put_register(file, event->reg);
        put_number(stream, "pc", event->pc);
    } else if (event->kind == TRACE_SEND || event->kind == TRACE_TRANSFER) {
        put_transfer(stream, event);
    } else if (event->kind == TRACE_INTERRUPT && event->value) {
        fprintf(stream, ",\"rx\":%s,\"tx\":%s",
                event->value & LC_RECEIVER_INTERRUPTED ? "true" : "false",
                event->value & LC_TRANSMITTER_INTERRUPTED ? "true" : "false");
    }
    put_number(stream, trace_value_names[event->kind], (int64_t)event->value);
    fputs("}\n", stream);
}

void jsonl_begin(struct trace_file *file) {
    const struct console_type *console = file->header.console;
    file->sink.hear = hear;
    fprintf(file->stream,
            "{\"" TRACE_KEY "\":%d,\"console\":\"%s\",\"players\":%d,\"cycles_per_second\":%" PRIu32
            ",\"cycles_per_frame\":%" PRIu32 "}\n",
            TRACE_VERSION, console_code(console), file->header.ends, console->ticks_per_second,
            console->ticks_per_frame);
}
