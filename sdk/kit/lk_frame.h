/* The wire format, and a parser that finds its frames in a damaged stream.
 *
 *   A5 | type | sequence | body | check        check = (type + sequence + body) XOR 5A
 *
 * No length is sent. A BYE has no body, and a DATA frame's is the payload. A HELLO's has seven
 * bytes, or five in version 1, which lacks the echo. This file needs no other part of the kit. */
#ifndef LK_FRAME_H
#define LK_FRAME_H

#include "lk_config.h"

#define LK_MAGIC 0xA5
#define LK_VERSION 2
#define LK_LONGEST_BODY 32
#define LK_FRAME_OVERHEAD 4
#define LK_LONGEST_FRAME (LK_LONGEST_BODY + LK_FRAME_OVERHEAD)

enum lk_frame_field { LK_FRAME_MAGIC, LK_FRAME_TYPE, LK_FRAME_SEQUENCE, LK_FRAME_BODY };
enum lk_frame_type { LK_HELLO = 1, LK_DATA, LK_BYE };

enum lk_hello_field {
    LK_HELLO_VERSION,
    LK_HELLO_PAYLOAD_SIZE,
    LK_HELLO_TOKEN_HIGH,
    LK_HELLO_TOKEN_LOW,
    LK_HELLO_FLAGS,
    LK_HELLO_ECHO_HIGH,
    LK_HELLO_ECHO_LOW,
    LK_HELLO_SIZE
};
#define LK_HELLO_SIZE_IN_VERSION_1 LK_HELLO_ECHO_HIGH
#define LK_HELLO_IS_READY 0x01

enum lk_parsed { LK_PARSED_NOTHING, LK_PARSED_FRAME, LK_PARSED_DAMAGE };

struct lk_parser {
    lk_u8 bytes[LK_LONGEST_FRAME]; /* a frame that has been found starts at the first */
    lk_u8 count;
    lk_u8 size;         /* of that frame */
    lk_u8 used;         /* bytes to drop before looking for the next */
    lk_u8 payload_size; /* 1 to 32; a listener may change it to what a HELLO says */
};

void lk_parser_start(struct lk_parser *parser, lk_u8 payload_size);

/* Add a byte, or as many as fit at `bytes + count`. Then call lk_parser_next(), which returns an
 * lk_parsed, until it finds nothing. Damage is a frame with a wrong check. The search goes on from
 * its second byte, so that a lost byte does not cost the next frame too. */
#define lk_parser_put(parser, byte) ((parser)->bytes[(parser)->count++] = (byte))
lk_u8 lk_parser_next(struct lk_parser *parser);

/* What the last byte of a frame of `size` bytes should be. */
lk_u8 lk_frame_check(const lk_u8 *frame, lk_u8 size);

/* Not every console has a C library. A copy goes forwards, so bytes may move down in one array. */
void lk_copy(lk_u8 *to, const lk_u8 *from, lk_u8 count);
void lk_clear(void *start, lk_u16 size);

#endif
