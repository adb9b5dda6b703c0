#include "net/wire.h"

enum { BITS = 7, MORE = 1 << BITS };

void wire_put(struct buffer *packet, uint64_t number) {
    for (; number >= MORE; number >>= BITS) {
        buffer_append(packet, &(uint8_t){(uint8_t)(number | MORE)}, 1);
    }
    buffer_append(packet, &(uint8_t){(uint8_t)number}, 1);
}

void wire_put_near(struct buffer *packet, uint32_t base, uint32_t number) {
    wire_put(packet,
             number >= base ? 2 * (uint64_t)(number - base) : 2 * (uint64_t)(base - number) - 1);
}

uint64_t wire_get(struct wire *wire, uint64_t most) {
    uint64_t number = 0;
    uint8_t byte = MORE;
    for (unsigned shift = 0; shift < 64 && (byte & MORE) && bytes_take(&wire->rest, &byte, 1);
         shift += BITS) {
        number |= (uint64_t)(byte & (MORE - 1)) << shift;
    }
    wire->is_broken |= (byte & MORE) || number > most;
    return wire->is_broken ? 0 : number;
}

uint32_t wire_get_near(struct wire *wire, uint32_t base) {
    uint64_t code = wire_get(wire, 2 * (uint64_t)UINT32_MAX);
    int64_t number = code % 2 ? base - (int64_t)(code / 2) - 1 : base + (int64_t)(code / 2);
    wire->is_broken |= number < 0 || number > UINT32_MAX;
    return wire->is_broken ? 0 : (uint32_t)number;
}
