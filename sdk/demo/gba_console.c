/* The demo's picture, sound and buttons on the Advance. */
#include "demo/art.h"
#include "demo/console.h"
#include "gba/timer.h"
#include "lk_gba.h"

#define SOUND1CNT_H (*HALFWORDS(0x04000062))
#define SOUND1CNT_X (*HALFWORDS(0x04000064))
#define SOUND4CNT_L (*HALFWORDS(0x04000078))
#define SOUND4CNT_H (*HALFWORDS(0x0400007C))
#define DUTY_QUARTER 0x40
#define DUTY_HALF 0x80

#define MAP_BLOCK 31
#define MAP HALFWORDS(0x06000000 + MAP_BLOCK * 0x800)
#define MAP_WIDTH 32
#define TILES 256
#define OBJECTS 128
#define OBJECT_HIDDEN 0x0200
#define WITH_PALETTE(tile) ((uint16_t)((tile) | (tile) >> PALETTE_SHIFT << 12))

static volatile unsigned vblanks;
static volatile uint16_t objects[SPRITES][4];
static int object_count;

void on_interrupt(unsigned raised) {
    if (raised & INTERRUPT_SERIAL) {
        lk_gba_on_serial();
    }
    if (raised & INTERRUPT_TIMER0) {
        lk_gba_on_timer();
    }
    if (raised & INTERRUPT_VBLANK) {
        vblanks++;
    }
}

static uint32_t pixels_of(unsigned low, unsigned high) {
    uint32_t pixels = 0;
    for (int bit = 0; bit < 8; bit++) {
        pixels = pixels << 4 | (high >> bit & 1) << 1 | (low >> bit & 1);
    }
    return pixels;
}

static void load_art(void) {
    for (int tile = 0; tile < SCENERY + SHAPES; tile++) {
        uint8_t planes[TILE_BYTES];
        art_render((uint8_t)tile, planes);
        for (int i = 0; i < TILE_BYTES; i += 2) {
            uint32_t pixels = pixels_of(planes[i], planes[i + 1]);
            for (int copy = tile; copy < TILES; copy += tile < SCENERY ? TILES : SHAPES) {
                BACKGROUND_TILES[8 * copy + i / 2] = OBJECT_TILES[8 * copy + i / 2] = pixels;
            }
        }
    }
    for (int palette = 0; palette < PALETTES; palette++) {
        for (int i = 0; i < COLORS_PER_PALETTE; i++) {
            BACKGROUND_PALETTE[16 * palette + i] = OBJECT_PALETTE[16 * palette + i] =
                palettes[palette][i];
        }
    }
}

void console_start(void) {
    load_art();
    for (int i = 0; i < 4 * OBJECTS; i += 4) {
        OAM[i] = OBJECT_HIDDEN;
    }
    BG0CNT = MAP_BLOCK << 8;
    DISPCNT = DISPCNT_BG0 | DISPCNT_OBJECTS;
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0xFF77; /* every channel on both sides, at full volume */
    SOUNDCNT_H = 0x0002;

    start_timer(LK_GBA_PERIOD);
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER0 | INTERRUPT_SERIAL;
    IME = 1;
}

void console_wait_for_frame(void) {
    unsigned seen = vblanks;
    while (vblanks == seen) {
        halt();
    }
    for (; object_count < SPRITES; object_count++) {
        objects[object_count][0] = OBJECT_HIDDEN;
    }
    copy_by_dma(objects, OAM, sizeof objects / 2);
    object_count = 0;
}

uint8_t console_buttons(void) {
    return (uint8_t)~KEYINPUT;
}

void console_draw(uint8_t x, uint8_t y, const uint8_t *tiles, uint8_t count) {
    for (int i = 0; i < count; i++) {
        MAP[y * MAP_WIDTH + x + i] = WITH_PALETTE(tiles[i]);
    }
}

void console_add_sprite(uint8_t x, uint8_t y, uint8_t tile) {
    volatile uint16_t *object = objects[object_count++];
    object[0] = y;
    object[1] = x;
    object[2] = WITH_PALETTE(tile);
}

void console_play(uint8_t channel, uint8_t envelope, uint16_t pitch) {
    if (channel == BASS) {
        SOUND1CNT_H = (uint16_t)(envelope << 8 | DUTY_QUARTER);
        SOUND1CNT_X = SOUND_RESTART | pitch;
    } else if (channel == LEAD) {
        SOUND2CNT_L = (uint16_t)(envelope << 8 | DUTY_HALF);
        SOUND2CNT_H = SOUND_RESTART | pitch;
    } else {
        SOUND4CNT_L = (uint16_t)(envelope << 8);
        SOUND4CNT_H = SOUND_RESTART | pitch;
    }
}
