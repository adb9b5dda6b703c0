#include "font/font.h"
#include "gba/hardware.h"
#include "probes/screen.h"

#define MAP_BLOCK 31
#define MAP HALFWORDS(0x06000000 + MAP_BLOCK * 0x800)
#define MAP_WIDTH 32
#define LEFT_MARGIN 5
#define WHITE 0x7FFF

volatile struct report *const report = (volatile struct report *)REPORT_ON_GBA;
const uint8_t screen_last_line = 19;

static uint32_t pixels_of(unsigned row) {
    uint32_t pixels = 0;
    for (int bit = 0; bit < 8; bit++) {
        pixels = pixels << 4 | (row >> bit & 1);
    }
    return pixels;
}

void screen_open(void) {
    for (uint8_t glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        for (uint8_t y = 0; y < 8; y++) {
            BACKGROUND_TILES[8 * glyph + y] = y < FONT_HEIGHT ? pixels_of(font_row(glyph, y)) : 0;
        }
    }
    for (int i = 0; i < MAP_WIDTH * MAP_WIDTH; i++) {
        MAP[i] = 0;
    }
    BACKGROUND_PALETTE[0] = WHITE;
    BACKGROUND_PALETTE[1] = 0;
    BG0CNT = MAP_BLOCK << 8;
    DISPCNT = DISPCNT_BG0;
}

void screen_print(uint8_t line, const char *text) {
    for (int x = 0; x < SCREEN_COLUMNS; x++) {
        MAP[line * MAP_WIDTH + LEFT_MARGIN + x] = *text ? font_glyph(*text++) : 0;
    }
}
