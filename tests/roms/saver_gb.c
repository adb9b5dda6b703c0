/* Saves again and again, all through the cartridge's RAM. See probe.h. */
#include "gb/hardware.h"
#include "probe.h"

#define BANKS 4
#define BANK_SIZE 0x2000
#define FRAMES_BETWEEN_SAVES 91 /* long enough to count as quiet */

void on_serial(void) {
}

static void save(void) {
    uint8_t bank;
    uint16_t page;
    for (bank = 0; bank < BANKS; bank++) {
        RAM_BANK = bank;
        for (page = 0; page < BANK_SIZE; page += SAVER_PAGE) {
            CARTRIDGE_RAM[page]++;
        }
    }
}

int main(void) {
    uint8_t frame;
    RAM_ENABLE = 0x0A;
    IE = INTERRUPT_VBLANK;
    enable_interrupts();
    for (;;) {
        save();
        for (frame = 0; frame < FRAMES_BETWEEN_SAVES; frame++) {
            halt();
        }
    }
}
