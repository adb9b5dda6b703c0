/* The 8 by 8 characters that planes and sprites are made of.
 *
 * Each layer is drawn as bytes, eight pixels to a word. A byte is a colour's place in the palettes,
 * and clear if its low two bits are 0. */
#ifndef CONSOLE_NGP_CHARACTERS_H
#define CONSOLE_NGP_CHARACTERS_H

#include "console/ngp/video.h"

#include <stddef.h>

enum {
    TILE = 8,
    CHARACTER_BYTES = 16,
    LAYER_COLOURS = 64, /* sprites have the first, then each plane */
    PIXEL = 0x03,

    /* In the word that describes a tile or a sprite. */
    CHARACTER = 0x01FF,
    MONO_PALETTE_SHIFT = 13,
    V_FLIP = 0x4000,
    H_FLIP = 0x8000
};

constexpr uint64_t EVERY_BYTE = 0x0101010101010101;

static inline unsigned word_at(const uint8_t *bytes) {
    return bytes[0] | (unsigned)bytes[1] << 8;
}

static inline bool is_mono(const uint8_t *memory) {
    return memory[VIDEO_MODE] & MODE_MONO;
}

static inline const uint8_t *character_of(const uint8_t *memory, unsigned description) {
    return &memory[CHARACTERS + (description & CHARACTER) * CHARACTER_BYTES];
}

/* The leftmost pixel is lowest. */
static inline uint64_t character_row(const uint8_t *memory, unsigned description, size_t y) {
    y ^= description & V_FLIP ? TILE - 1 : 0;
    uint64_t pixels = word_at(&character_of(memory, description)[2 * y]);
    pixels = (pixels | pixels << 24) & 0x000000FF000000FF;
    pixels = (pixels | pixels << 12) & 0x000F000F000F000F;
    pixels = (pixels | pixels << 6) & PIXEL * EVERY_BYTE;
    return description & H_FLIP ? pixels : __builtin_bswap64(pixels);
}

#endif
