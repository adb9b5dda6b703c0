/* Whole messages, in order, over datagrams: for the lobby and its saves. Each message follows its
 * length. The bytes go in numbered pieces, each of which is sent again until it has been heard. */
#ifndef NET_STREAM_H
#define NET_STREAM_H

#include "net/wire.h"

enum { PIECES_IN_FLIGHT = 64, LARGEST_PIECE = 1100 };

constexpr size_t LARGEST_MESSAGE = 24 * MIB; /* four of the largest saves, as text */

struct piece {
    struct buffer bytes; /* empty once it has been heard, or passed on */
    double sent_at;
};

/* Starts as {}. Pieces lie at their number, modulo PIECES_IN_FLIGHT. */
struct stream {
    struct buffer unsent;
    size_t cut; /* how much of `unsent` is in pieces already */
    struct piece out[PIECES_IN_FLIGHT];
    uint32_t first_unheard;
    uint32_t next_out;

    struct buffer in[PIECES_IN_FLIGHT];
    uint32_t first_missing;
    struct buffer arrived;
    bool owes_receipt;
};

void stream_free(struct stream *stream);
void stream_send(struct stream *stream, struct bytes message);
bool stream_is_delivered(const struct stream *stream);
/* False until a whole one has come. */
bool stream_take(struct stream *stream, struct buffer *message);

/* Every packet carries a receipt. */
void stream_put_receipt(struct stream *stream, struct buffer *packet);
void stream_get_receipt(struct stream *stream, struct wire *packet);

/* False if no piece is new, or unheard since `overdue`. A piece fills the rest of its packet. */
bool stream_put_piece(struct stream *stream, double now, double overdue, struct buffer *packet);
void stream_get_piece(struct stream *stream, struct wire *packet);

#endif
