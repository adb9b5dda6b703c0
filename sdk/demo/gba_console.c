/* The demo's picture, sound and buttons on the Advance. */
#include "demo/demo.h"
#include "demo/gba_link.h"
#include "font/font.h"
#include "gba/hardware.h"

#define COLOR(red, green, blue) ((red) | (green) << 5 | (blue) << 10)
#define MAP_BLOCK 31
#define MAP HALFWORDS(0x06000000 + MAP_BLOCK * 0x800)
#define MAP_WIDTH 32
#define COLUMNS 30
#define BOTTOM_ROW 18
#define DOT_TILE FONT_GLYPHS
#define OBJECTS 128
#define OBJECT_HIDDEN 0x0200

enum { BACKDROP, INK, DOT, FIRST_PLAYER_COLOR };

static volatile unsigned vblanks;

void on_interrupt(unsigned raised) {
    if (raised & INTERRUPT_SERIAL) {
        link_on_transfer();
    }
    if (raised & INTERRUPT_VBLANK) {
        vblanks++;
    }
}

static uint32_t tile_row(unsigned bits, uint32_t set_color, uint32_t clear_color) {
    uint32_t row = 0;
    for (unsigned x = 0; x < 8; x++) {
        row |= (bits & (FONT_LEFT_PIXEL >> x) ? set_color : clear_color) << (4 * x);
    }
    return row;
}

static void draw_tiles(void) {
    static const uint16_t player_colors[MAX_PLAYERS] = {COLOR(31, 15, 13), COLOR(13, 22, 31),
                                                        COLOR(15, 27, 16), COLOR(31, 26, 11)};
    BACKGROUND_PALETTE[BACKDROP] = OBJECT_PALETTE[INK] = COLOR(3, 4, 8);
    BACKGROUND_PALETTE[INK] = COLOR(31, 31, 31);
    BACKGROUND_PALETTE[DOT] = COLOR(9, 11, 17);
    for (uint8_t glyph = 0; glyph < FONT_GLYPHS; glyph++) {
        for (uint8_t y = 0; y < FONT_HEIGHT; y++) {
            BACKGROUND_TILES[8 * glyph + y] = tile_row(font_row(glyph, y) >> 1, INK, BACKDROP);
        }
    }
    BACKGROUND_TILES[8 * DOT_TILE + 4] = tile_row(0x10, DOT, BACKDROP);
    for (uint8_t player = 0; player < MAX_PLAYERS; player++) {
        OBJECT_PALETTE[FIRST_PLAYER_COLOR + player] = player_colors[player];
        for (uint8_t y = 0; y < 8; y++) {
            OBJECT_TILES[8 * player + y] =
                tile_row(marker_row(player, y), FIRST_PLAYER_COLOR + player, INK);
        }
    }
}

void console_start(void) {
    draw_tiles();
    for (int i = 3 * MAP_WIDTH; i < (BOTTOM_ROW - 1) * MAP_WIDTH; i++) {
        MAP[i] = DOT_TILE;
    }
    for (int i = 0; i < 4 * OBJECTS; i += 4) {
        OAM[i] = OBJECT_HIDDEN;
    }
    BG0CNT = MAP_BLOCK << 8;
    DISPCNT = DISPCNT_BG0 | DISPCNT_OBJECTS;
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0x2277; /* channel 2 on both sides, at full volume */
    SOUNDCNT_H = 0x0002;
    link_start();
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    IME = 1;
}

void console_wait_for_frame(void) {
    unsigned seen = vblanks;
    while (vblanks == seen) {
        halt();
    }
}

uint8_t console_buttons(void) {
    return (uint8_t)~KEYINPUT;
}

void console_beep(void) {
    SOUND2CNT_L = 0xA180;
    SOUND2CNT_H = SOUND_RESTART | 0x76B; /* 880 Hz */
}

void console_print(uint8_t line, const char *text) {
    volatile uint16_t *row = MAP + (line ? BOTTOM_ROW * MAP_WIDTH : MAP_WIDTH);
    int length = 0;
    while (text[length]) {
        length++;
    }
    for (int x = 0; x < COLUMNS; x++) {
        row[x] = x >= (COLUMNS - length) / 2 && *text ? font_glyph(*text++) : 0;
    }
}

void console_show(uint8_t player, const struct marker *marker) {
    volatile uint16_t *object = OAM + (uint8_t)(4 * player);
    object[0] = (uint16_t)(marker ? 24 + 5 * marker->y / 2 : OBJECT_HIDDEN);
    object[1] = (uint16_t)(marker ? 6 + 7 * marker->x / 2 : 0);
    object[2] = player;
}
