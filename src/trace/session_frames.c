#include "trace/session_frames.h"

#include "lk_stream.h"

void frame_finder_start(struct frame_finder *finder, bool has_fillers) {
    *finder = (struct frame_finder){.has_fillers = has_fillers};
    lk_parser_start(&finder->parser, 1);
}

void frame_finder_put(struct frame_finder *finder, lk_u8 byte) {
    bool is_reserved = finder->has_fillers && byte >= LK_LEADER_FILLER && byte <= LK_ESCAPE;
    if (!is_reserved) {
        lk_parser_put(&finder->parser, finder->is_escaped ? byte ^ LK_ESCAPE_FLIP : byte);
    }
    finder->is_escaped = is_reserved && byte == LK_ESCAPE;
}

enum lk_parsed frame_finder_next(struct frame_finder *finder) {
    struct lk_parser *parser = &finder->parser;
    for (;;) {
        enum lk_parsed parsed = lk_parser_next(parser);
        lk_u8 size = parser->bytes[LK_FRAME_BODY + (size_t)LK_HELLO_PAYLOAD_SIZE];
        if (parsed == LK_PARSED_FRAME && parser->bytes[LK_FRAME_TYPE] == LK_HELLO && size >= 1 &&
            size <= LK_LONGEST_BODY) {
            finder->is_session = true;
            parser->payload_size = size;
        }
        if (parsed == LK_PARSED_NOTHING || finder->is_session) {
            return parsed;
        }
    }
}

static void print_hello(const lk_u8 *body, FILE *output) {
    fprintf(output, " version %u, payload %u, token %02X%02X", body[LK_HELLO_VERSION],
            body[LK_HELLO_PAYLOAD_SIZE], body[LK_HELLO_TOKEN_HIGH], body[LK_HELLO_TOKEN_LOW]);
    if (body[LK_HELLO_VERSION] != 1) {
        fprintf(output, ", echo %02X%02X", body[LK_HELLO_ECHO_HIGH], body[LK_HELLO_ECHO_LOW]);
    }
    fputs(body[LK_HELLO_FLAGS] & LK_HELLO_IS_READY ? ", ready" : "", output);
}

void frame_finder_print(const struct frame_finder *finder, FILE *output) {
    static const char *const types[] = {[LK_HELLO] = "HELLO", [LK_DATA] = "DATA", [LK_BYE] = "BYE"};
    const lk_u8 *frame = finder->parser.bytes;
    int last = finder->parser.size - 1;
    fprintf(output, "%s #%u", types[frame[LK_FRAME_TYPE]], frame[LK_FRAME_SEQUENCE]);
    if (frame[LK_FRAME_TYPE] == LK_HELLO) {
        print_hello(frame + LK_FRAME_BODY, output);
    } else {
        for (int i = LK_FRAME_BODY; i < last; i++) {
            fprintf(output, " %02X", frame[i]);
        }
    }
    lk_u8 check = lk_frame_check(frame, finder->parser.size);
    if (frame[last] == check) {
        fprintf(output, "; check %02X is right", check);
    } else {
        fprintf(output, "; check %02X is WRONG, should be %02X", frame[last], check);
    }
}
