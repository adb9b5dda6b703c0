/* The Game Boy's registers, and the start-up code (start.s) that our ROMs share. */
#ifndef GB_HARDWARE_H
#define GB_HARDWARE_H

#include <stdint.h>

#define MEMORY(address) ((volatile uint8_t *)(address))
#define VRAM MEMORY(0x8000)
#define TILE_MAP MEMORY(0x9800)
#define CARTRIDGE_RAM MEMORY(0xA000)
#define OAM MEMORY(0xFE00)

/* Of an MBC3. */
#define RAM_ENABLE (*MEMORY(0x1000))
#define RAM_BANK (*MEMORY(0x4000))
#define CLOCK_LATCH (*MEMORY(0x6000))

#define SB (*MEMORY(0xFF01))
#define SC (*MEMORY(0xFF02))
#define DIV (*MEMORY(0xFF04))
#define TIMA (*MEMORY(0xFF05))
#define TMA (*MEMORY(0xFF06))
#define TAC (*MEMORY(0xFF07))
#define IF (*MEMORY(0xFF0F))
#define NR11 (*MEMORY(0xFF11))
#define NR21 (*MEMORY(0xFF16))
#define NR22 (*MEMORY(0xFF17))
#define NR23 (*MEMORY(0xFF18))
#define NR24 (*MEMORY(0xFF19))
#define NR41 (*MEMORY(0xFF20))
#define NR50 (*MEMORY(0xFF24))
#define NR51 (*MEMORY(0xFF25))
#define NR52 (*MEMORY(0xFF26))
#define LCDC (*MEMORY(0xFF40))
#define LY (*MEMORY(0xFF44))
#define DMA (*MEMORY(0xFF46))
#define BGP (*MEMORY(0xFF47))
#define OBP0 (*MEMORY(0xFF48))
#define OBP1 (*MEMORY(0xFF49))
#define KEY1 (*MEMORY(0xFF4D))
#define VBK (*MEMORY(0xFF4F))
#define HDMA MEMORY(0xFF51)
#define BCPS (*MEMORY(0xFF68))
#define BCPD (*MEMORY(0xFF69))
#define OCPS (*MEMORY(0xFF6A))
#define OCPD (*MEMORY(0xFF6B))
#define IE (*MEMORY(0xFFFF))

#define SC_START 0x80
#define SC_FAST_CLOCK 0x02
#define SC_INTERNAL_CLOCK 0x01
#define INTERRUPT_VBLANK 0x01
#define INTERRUPT_TIMER 0x04
#define INTERRUPT_SERIAL 0x08
#define TAC_ON 0x04
#define DUTY_QUARTER 0x40
#define DUTY_HALF 0x80
#define NR24_TRIGGER 0x80
#define NR52_ON 0x80
#define PALETTE_AUTO_INCREMENT 0x80
#define LCDC_ON 0x80
#define LCDC_TILES_AT_8000 0x10
#define LCDC_OBJECTS 0x02
#define LCDC_BACKGROUND 0x01
#define FIRST_VBLANK_LINE 144

/* The ROM provides these. Interrupts start disabled, and variables and C000 to C1FF cleared. */
int main(void);
void on_serial(void);
/* It may set this too. */
extern void (*timer_handler)(void);

void enable_interrupts(void);
void halt(void);
void stop(void);
extern volatile uint8_t vblank_count;

/* A, B, Select, Start, Right, Left, Up and Down, from bit 0. */
uint8_t read_buttons(void);

#endif
