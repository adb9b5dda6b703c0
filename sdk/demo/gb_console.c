/* The demo's picture, sound and buttons on the Game Boy. */
#include "demo/demo.h"
#include "font/font.h"
#include "gb/hardware.h"

#define COLUMNS 20
#define MAP_WIDTH 32
#define BOTTOM_ROW 16
#define DOT_TILE FONT_GLYPHS
#define FIRST_MARKER_TILE (DOT_TILE + 1)
#define TILES ((uint8_t)(FIRST_MARKER_TILE + MAX_PLAYERS))
#define OAM_SIZE 160
#define OBJECT_USES_OBP1 0x10

static void draw_tiles(void) {
    volatile uint8_t *tile = VRAM;
    uint8_t number;
    uint8_t y;
    for (number = 0; number < TILES; number++) {
        for (y = 0; y < 8; y++) {
            if (number < FONT_GLYPHS) {
                tile[0] = tile[1] = y < FONT_HEIGHT ? font_row(number, y) >> 1 : 0;
            } else if (number == DOT_TILE) {
                tile[0] = y == 4 ? 0x10 : 0;
                tile[1] = 0;
            } else {
                tile[0] = 0xFF;
                tile[1] = marker_row(number - FIRST_MARKER_TILE, y);
            }
            tile += 2;
        }
    }
}

static void clear_screen(void) {
    int i;
    for (i = 0; i < (BOTTOM_ROW + 2) * MAP_WIDTH; i++) {
        TILE_MAP[i] = i >= 3 * MAP_WIDTH && i < (BOTTOM_ROW - 1) * MAP_WIDTH ? DOT_TILE : 0;
    }
    for (i = 0; i < OAM_SIZE; i++) {
        OAM[i] = 0;
    }
}

void console_start(void) {
    while (LY < FIRST_VBLANK_LINE) {
    }
    LCDC = 0;
    draw_tiles();
    clear_screen();
    BGP = 0xE4;
    OBP0 = 0xC0; /* white on black */
    OBP1 = 0x80; /* white on grey */
    LCDC = LCDC_ON | LCDC_TILES_AT_8000 | LCDC_OBJECTS | LCDC_BACKGROUND;
    IF = 0;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    enable_interrupts();
}

void console_wait_for_frame(void) {
    uint8_t seen = vblank_count;
    while (vblank_count == seen) {
        halt();
    }
}

uint8_t console_buttons(void) {
    return read_buttons();
}

void console_beep(void) {
    NR21 = 0x80;
    NR22 = 0xA1;
    NR23 = 0x6B; /* 880 Hz */
    NR24 = NR24_TRIGGER | 0x07;
}

/* A write is lost while the screen reads VRAM, so make sure of each. */
static void write_vram(volatile uint8_t *place, uint8_t value) {
    while (*place != value) {
        *place = value;
    }
}

void console_print(uint8_t line, const char *text) {
    volatile uint8_t *row = TILE_MAP + (line ? BOTTOM_ROW * MAP_WIDTH : MAP_WIDTH);
    uint8_t length = 0;
    uint8_t x;
    while (text[length]) {
        length++;
    }
    for (x = 0; x < COLUMNS; x++) {
        uint8_t place = x - (uint8_t)(COLUMNS - length) / 2;
        uint8_t glyph = place < length ? font_glyph(text[place]) : 0;
        write_vram(row + x, glyph);
    }
}

void console_show(uint8_t player, const struct marker *marker) {
    volatile uint8_t *object = OAM + (uint8_t)(4 * player);
    object[0] = marker ? 16 + 25 + 2 * marker->y : 0;
    object[1] = marker ? 8 + 13 + 2 * marker->x : 0;
    object[2] = FIRST_MARKER_TILE + player;
    object[3] = player ? OBJECT_USES_OBP1 : 0;
}
