#include "net/stream.h"

#include <math.h>
#include <string.h>

void stream_free(struct stream *stream) {
    for (size_t i = 0; i < PIECES_IN_FLIGHT; i++) {
        buffer_free(&stream->out[i].bytes);
        buffer_free(&stream->in[i]);
    }
    buffer_free(&stream->unsent);
    buffer_free(&stream->arrived);
}

void stream_send(struct stream *stream, struct bytes message) {
    wire_put(&stream->unsent, message.size);
    buffer_append(&stream->unsent, message.data, message.size);
}

bool stream_is_delivered(const struct stream *stream) {
    return stream->unsent.size == 0 && stream->first_unheard == stream->next_out;
}

bool stream_take(struct stream *stream, struct buffer *message) {
    struct wire arrived = {.rest = buffer_bytes(&stream->arrived)};
    size_t size = wire_get(&arrived, LARGEST_MESSAGE);
    const uint8_t *start = arrived.rest.data;
    if (arrived.is_broken || !bytes_take(&arrived.rest, nullptr, size)) {
        return false;
    }
    buffer_assign(message, (struct bytes){start, size});
    memmove(stream->arrived.data, arrived.rest.data, arrived.rest.size);
    stream->arrived.size = arrived.rest.size;
    return true;
}

void stream_put_receipt(struct stream *stream, struct buffer *packet) {
    uint64_t later = 0;
    for (uint32_t i = 0; i < PIECES_IN_FLIGHT; i++) {
        later |= (uint64_t)(stream->in[(stream->first_missing + i) % PIECES_IN_FLIGHT].size > 0)
                 << i;
    }
    wire_put(packet, stream->first_missing);
    wire_put(packet, later);
    stream->owes_receipt = false;
}

void stream_get_receipt(struct stream *stream, struct wire *packet) {
    uint32_t missing = (uint32_t)wire_get(packet, stream->next_out);
    uint64_t later = wire_get(packet, UINT64_MAX);
    for (uint32_t number = stream->first_unheard; number < stream->next_out; number++) {
        if (number < missing ||
            (number - missing < PIECES_IN_FLIGHT && (later >> (number - missing) & 1))) {
            buffer_free(&stream->out[number % PIECES_IN_FLIGHT].bytes);
        }
    }
    stream->first_unheard = missing > stream->first_unheard ? missing : stream->first_unheard;
}

static void cut_pieces(struct stream *stream) {
    while (stream->unsent.size > 0 && stream->next_out - stream->first_unheard < PIECES_IN_FLIGHT) {
        struct piece *piece = &stream->out[stream->next_out++ % PIECES_IN_FLIGHT];
        size_t size = stream->unsent.size - stream->cut;
        buffer_assign(&piece->bytes, (struct bytes){&stream->unsent.data[stream->cut],
                                                    size < LARGEST_PIECE ? size : LARGEST_PIECE});
        piece->sent_at = -INFINITY;
        stream->cut += piece->bytes.size;
        if (stream->cut == stream->unsent.size) {
            buffer_free(&stream->unsent);
            stream->cut = 0;
        }
    }
}

bool stream_put_piece(struct stream *stream, double now, double overdue, struct buffer *packet) {
    cut_pieces(stream);
    for (uint32_t number = stream->first_unheard; number < stream->next_out; number++) {
        struct piece *piece = &stream->out[number % PIECES_IN_FLIGHT];
        if (piece->bytes.size > 0 && piece->sent_at < overdue) {
            piece->sent_at = now;
            wire_put(packet, number);
            buffer_append(packet, piece->bytes.data, piece->bytes.size);
            return true;
        }
    }
    return false;
}

/* A peer that sends more than any message holds is simply not heard. */
void stream_get_piece(struct stream *stream, struct wire *packet) {
    uint32_t number = (uint32_t)wire_get(packet, UINT32_MAX);
    stream->owes_receipt = true;
    if (packet->is_broken || number - stream->first_missing >= PIECES_IN_FLIGHT ||
        stream->arrived.size > LARGEST_MESSAGE + LARGEST_PIECE) {
        return;
    }
    buffer_assign(&stream->in[number % PIECES_IN_FLIGHT], packet->rest);
    for (struct buffer *next = nullptr;
         (next = &stream->in[stream->first_missing % PIECES_IN_FLIGHT])->size > 0;
         stream->first_missing++) {
        buffer_append(&stream->arrived, next->data, next->size);
        buffer_free(next);
    }
}
