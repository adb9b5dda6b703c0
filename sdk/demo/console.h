/* What the demo needs of a console. gb_console.c and gba_console.c each provide it. */
#ifndef DEMO_CONSOLE_H
#define DEMO_CONSOLE_H

#include <stdint.h>

#ifdef __arm__
#define COLUMNS 30
#define ROWS 20
#define ROWS_DRAWN_PER_FRAME 2
#define SPRITES 10
#else
#define COLUMNS 20
#define ROWS 18
#define ROWS_DRAWN_PER_FRAME 1
#define SPRITES 6
#endif

#define PAD_A 0x01
#define PAD_B 0x02
#define PAD_SELECT 0x04
#define PAD_START 0x08
#define PAD_RIGHT 0x10
#define PAD_LEFT 0x20
#define PAD_UP 0x40
#define PAD_DOWN 0x80

enum channel { BASS, LEAD, NOISE };

/* Also starts the timer and the interrupts that the link needs. */
void console_start(void);
void console_wait_for_frame(void);
uint8_t console_buttons(void);

/* art.h says what a tile's number means. */
void console_draw(uint8_t x, uint8_t y, const uint8_t *tiles, uint8_t count);
/* In pixels, for the next frame only. Earlier sprites are in front. */
void console_add_sprite(uint8_t x, uint8_t y, uint8_t tile);

/* The envelope and the pitch are as in NR12, and NR13 with NR14; for noise, as in NR43. */
void console_play(uint8_t channel, uint8_t envelope, uint16_t pitch);

#endif
