/* The demo's picture, sound and buttons on the Game Boy, in colour where there is any. */
#include "demo/art.h"
#include "demo/console.h"
#include "gb/hardware.h"
#include "lk_frame.h"
#include "lk_gb.h"

#define MAP_WIDTH 32
#define OAM_SIZE 160
#define OBJECT_SIZE 4
#define OBJECT_LEFT 8
#define OBJECT_TOP 16
#define LINES_IN_TIME 4 /* of V-blank, to start on the sprites */
#define WHITE_ON_BLACK 0x1B

static uint8_t has_color;
static uint8_t frames_seen;
static uint8_t objects[SPRITES * OBJECT_SIZE];
static uint8_t *next_object;

void on_serial(void) {
    lk_gb_on_serial();
}

/* Without colour, player 1 is white, and player 2 light with a dark core. */
static void shade(uint8_t player, uint8_t *planes) {
    uint8_t rows = 8;
    do {
        uint8_t low = planes[0];
        uint8_t high = planes[1];
        *planes++ = player ? high & (uint8_t)~low : high;
        *planes++ = player ? low : low | high;
    } while (--rows);
}

/* The screen is off. */
static void load_tiles(void) {
    uint8_t *tile = (uint8_t *)VRAM;
    uint8_t number = 0;
    do {
        if (number < SCENERY + SHAPES) {
            art_render(number, tile);
        } else {
            lk_copy(tile, (uint8_t *)VRAM + (SCENERY + number % SHAPES) * TILE_BYTES, TILE_BYTES);
        }
        if (!has_color && number >= PLAYER_COLOR(0) && number < PLAYER_COLOR(2)) {
            shade(number >= PLAYER_COLOR(1), tile);
        }
        tile += TILE_BYTES;
    } while (++number);
}

static void load_palettes(void) {
    const uint8_t *bytes = (const uint8_t *)palettes;
    uint8_t i;
    BGP = OBP0 = WHITE_ON_BLACK;
    BCPS = OCPS = PALETTE_AUTO_INCREMENT;
    for (i = 0; i < (uint8_t)sizeof palettes; i++) {
        BCPD = OCPD = bytes[i];
    }
}

void console_start(void) {
    while (LY < FIRST_VBLANK_LINE) {
    }
    LCDC = 0;
    VBK = 0;
    has_color = !(VBK & 1);
    load_tiles();
    load_palettes();
    lk_clear((void *)TILE_MAP, ROWS * MAP_WIDTH);
    lk_clear((void *)OAM, OAM_SIZE);
    next_object = objects;
    LCDC = LCDC_ON | LCDC_TILES_AT_8000 | LCDC_OBJECTS | LCDC_BACKGROUND;
    NR52 = NR52_ON;
    NR51 = 0xFF; /* every channel on both sides, at full volume */
    NR50 = 0x77;

    timer_handler = lk_gb_on_timer;
    TMA = LK_GB_TMA;
    TAC = LK_GB_TAC;
    IF = 0;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER | INTERRUPT_SERIAL;
    enable_interrupts();
}

static void show_sprites(void) {
    uint8_t *object = next_object;
    for (; object != objects + sizeof objects; object += OBJECT_SIZE) {
        *object = 0;
    }
    lk_copy((uint8_t *)OAM, objects, sizeof objects);
}

/* After a frame that ran over, the next begins at once, and its sprites stay where they were. */
void console_wait_for_frame(void) {
    while (vblank_count == frames_seen) {
        halt();
    }
    frames_seen = vblank_count;
    if ((uint8_t)(LY - FIRST_VBLANK_LINE) < LINES_IN_TIME) {
        show_sprites();
    }
    next_object = objects;
}

uint8_t console_buttons(void) {
    return read_buttons();
}

/* A write is lost while the screen reads VRAM, so make sure of each. */
void console_draw(uint8_t x, uint8_t y, const uint8_t *tiles, uint8_t count) {
    volatile uint8_t *place = TILE_MAP + (uint16_t)(y * MAP_WIDTH + x);
    do {
        uint8_t value = *tiles++;
        while (*place != value) {
            *place = value;
        }
        if (has_color) {
            value >>= PALETTE_SHIFT;
            VBK = 1;
            while (*place != value) {
                *place = value;
            }
            VBK = 0;
        }
        place++;
    } while (--count);
}

void console_add_sprite(uint8_t x, uint8_t y, uint8_t tile) {
    uint8_t *object = next_object;
    *object++ = y + OBJECT_TOP;
    *object++ = x + OBJECT_LEFT;
    *object++ = tile;
    *object++ = tile >> PALETTE_SHIFT;
    next_object = object;
}

void console_play(uint8_t channel, uint8_t envelope, uint16_t pitch) {
    volatile uint8_t *registers = channel == BASS ? &NR11 : channel == LEAD ? &NR21 : &NR41;
    registers[0] = channel == BASS ? DUTY_QUARTER : DUTY_HALF;
    registers[1] = envelope;
    registers[2] = (uint8_t)pitch;
    registers[3] = NR24_TRIGGER | (uint8_t)(pitch >> 8);
}
