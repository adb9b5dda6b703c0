#include "font/font.h"
#include "gb/hardware.h"
#include "probes/screen.h"

#define SCY (*MEMORY(0xFF42))
#define SCX (*MEMORY(0xFF43))
#define MAP_WIDTH 32
#define MAP_SIZE 1024
#define TILE_ROWS 8
#define BLACK_ON_WHITE 0xFC

volatile struct report *const report = (volatile struct report *)REPORT_ON_GB;
const uint8_t screen_last_line = 17;

static void clear_map(void) {
    for (volatile uint8_t *place = TILE_MAP; place != TILE_MAP + MAP_SIZE; place++) {
        *place = 0;
    }
}

static void load_font(void) {
    volatile uint8_t *tile = VRAM;
    for (uint8_t glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        for (uint8_t y = 0; y < TILE_ROWS; y++) {
            *tile++ = y < FONT_HEIGHT ? font_row(glyph, y) >> 1 : 0;
            *tile++ = 0;
        }
    }
}

void screen_open(void) {
    while (LY < FIRST_VBLANK_LINE) {
    }
    LCDC = 0;
    VBK = 1; /* a Color's attributes */
    clear_map();
    VBK = 0;
    clear_map();
    load_font();
    SCX = SCY = 0;
    BGP = BLACK_ON_WHITE;
    BCPS = PALETTE_AUTO_INCREMENT;
    for (uint8_t i = 0; i < 4; i++) {
        BCPD = i < 2 ? 0xFF : 0; /* white, then black */
    }
    LCDC = LCDC_ON | LCDC_TILES_AT_8000 | LCDC_BACKGROUND;
}

/* A write is lost while the screen reads VRAM, so make sure of each. */
void screen_print(uint8_t line, const char *text) {
    volatile uint8_t *place = TILE_MAP + (uint16_t)(line * MAP_WIDTH);
    for (uint8_t x = 0; x < SCREEN_COLUMNS; x++, place++) {
        uint8_t glyph = *text ? font_glyph(*text++) : 0;
        while (*place != glyph) {
            *place = glyph;
        }
    }
}
