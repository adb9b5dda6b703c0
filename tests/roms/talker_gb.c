/* Prints a greeting, and answers each byte with the next number. With A held, it clocks one
 * in each frame. */
#include "gb/hardware.h"

#define BUTTON_A 0x01

volatile uint8_t last;
volatile uint16_t count;

/* ld d,d; jr over the message; the message; ret */
static const uint8_t greeting[] = {0x52, 0x18, 9, 0x64, 0x64, 0, 0, 'h', 'e', 'l', 'l', 'o', 0xC9};

void on_serial(void) {
    last = SB;
    count++;
    SB = last + 1;
    SC = SC_START;
}

int main(void) {
    ((void (*)(void))(uintptr_t)greeting)();
    SB = 0;
    SC = SC_START;
    IE = INTERRUPT_SERIAL | INTERRUPT_VBLANK;
    enable_interrupts();
    for (;;) {
        uint8_t frame = vblank_count;
        halt();
        if (frame != vblank_count && (read_buttons() & BUTTON_A)) {
            SC = SC_START | SC_INTERNAL_CLOCK;
        }
    }
}
