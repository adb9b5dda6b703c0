/* Uses a cartridge's RAM and clock, and plays a steady tone. See probe.h. */
#include "gb/hardware.h"
#include "probe.h"

#define FIRST_CLOCK_REGISTER 8
#define CLOCK_REGISTERS 4

void on_serial(void) {
}

static void show_clock(void) {
    uint8_t i;
    CLOCK_LATCH = 0;
    CLOCK_LATCH = 1;
    for (i = 0; i < CLOCK_REGISTERS; i++) {
        RAM_BANK = FIRST_CLOCK_REGISTER + i;
        MEMORY(GB_RESULTS)[1 + i] = CARTRIDGE_RAM[0];
    }
    RAM_BANK = 0;
}

int main(void) {
    RAM_ENABLE = 0x0A;
    MEMORY(GB_RESULTS)[0] = ++CARTRIDGE_RAM[0];
    CARTRIDGE_RAM[1] = 0;
    NR21 = 0x80;
    NR22 = 0xF0;
    NR23 = 0x00;
    NR24 = NR24_TRIGGER | 0x07; /* 512 Hz */
    IE = INTERRUPT_VBLANK;
    enable_interrupts();
    for (;;) {
        halt();
        CARTRIDGE_RAM[1] |= read_buttons();
        show_clock();
    }
}
