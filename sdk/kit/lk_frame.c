#include "lk_frame.h"

#define CHECK_MASK 0x5A

void lk_copy(lk_u8 *to, const lk_u8 *from, lk_u8 count) {
    static lk_u8 left;
    left = count;
    if (count) {
        do {
            *to++ = *from++;
        } while (--left);
    }
}

void lk_clear(void *start, lk_u16 size) {
    lk_u8 *next = (lk_u8 *)start;
    for (; size; size--) {
        *next++ = 0;
    }
}

lk_u8 lk_frame_check(const lk_u8 *frame, lk_u8 size) {
    lk_u8 sum = 0;
    lk_u8 left = (lk_u8)(size - 2);
    do {
        sum = (lk_u8)(sum + *++frame);
    } while (--left);
    return (lk_u8)(sum ^ CHECK_MASK);
}

void lk_parser_start(struct lk_parser *parser, lk_u8 payload_size) {
    parser->count = 0;
    parser->used = 0;
    parser->payload_size = payload_size;
}

/* The size of the frame that these four bytes begin, or 0 if they begin none. */
static lk_u8 expected_size(lk_u8 payload_size, const lk_u8 *next) {
    lk_u8 type;
    if (*next++ != LK_MAGIC) {
        return 0;
    }
    type = *next;
    if (type == LK_DATA) {
        return (lk_u8)(LK_FRAME_OVERHEAD + payload_size);
    }
    if (type != LK_HELLO) {
        return type == LK_BYE ? LK_FRAME_OVERHEAD : 0;
    }
    return next[LK_FRAME_BODY + LK_HELLO_VERSION - LK_FRAME_TYPE] == 1
               ? LK_FRAME_OVERHEAD + LK_HELLO_SIZE_IN_VERSION_1
               : LK_FRAME_OVERHEAD + LK_HELLO_SIZE;
}

/* Drops the used bytes, and any more up to the next that could begin a frame. */
static void move_on(struct lk_parser *parser) {
    const lk_u8 *next = parser->bytes + parser->used;
    lk_u8 left = (lk_u8)(parser->count - parser->used);
    for (; left && *next != LK_MAGIC; left--) {
        next++;
    }
    parser->count = left;
    parser->used = 0;
    lk_copy(parser->bytes, next, left);
}

lk_u8 lk_parser_next(struct lk_parser *parser) {
    lk_u8 size;
    for (;;) {
        if (parser->used) {
            move_on(parser);
        }
        if (parser->count < LK_FRAME_OVERHEAD) {
            return LK_PARSED_NOTHING;
        }
        size = expected_size(parser->payload_size, parser->bytes);
        if (size) {
            break;
        }
        parser->used = 1;
    }
    if (parser->count < size) {
        return LK_PARSED_NOTHING;
    }
    parser->size = size;
    if (parser->bytes[(lk_u8)(size - 1)] != lk_frame_check(parser->bytes, size)) {
        parser->used = 1;
        return LK_PARSED_DAMAGE;
    }
    parser->used = size;
    return LK_PARSED_FRAME;
}
