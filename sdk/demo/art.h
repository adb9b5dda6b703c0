/* The demo's tiles and colours. The top three bits of a tile's number choose its palette. The first
 * 64 tiles are the font, and each later 32 are the same shapes in other colours. */
#ifndef DEMO_ART_H
#define DEMO_ART_H

#include <stdint.h>

#define PALETTES 8
#define PALETTE_SHIFT 5
#define COLORS_PER_PALETTE 4
#define SHAPES 32

#define BLANK 0x00
#define SCENERY 0x40
#define GOLD 0x60
#define FIRST_PLAYER 0x80
#define PLAYER_COLOR(player) ((uint8_t)(FIRST_PLAYER + (uint8_t)((player) << PALETTE_SHIFT)))

/* Shapes 1 to 15 are cables, with a bit for each side that they reach. */
#define NORTH 1
#define EAST 2
#define SOUTH 4
#define WEST 8

enum shape {
    FLOOR = 0,
    PLUG = 16, /* north, east, south and west */
    WALL = 20,
    CHIP,
    SPARK,             /* two frames */
    BURST = SPARK + 2, /* three */
    SHADOW = BURST + 3,
    ARROW,
    NO_WIN,
    WIN,
    HOP
};

extern const uint16_t palettes[PALETTES][COLORS_PER_PALETTE];

/* Gives eight rows of two bit planes, as the Game Boy keeps them, for a glyph or for SCENERY plus a
 * shape. */
#define TILE_BYTES 16
void art_render(uint8_t tile, uint8_t *planes);

#endif
