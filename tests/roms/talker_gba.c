/* Prints a greeting, and in each frame's round answers the other unit's word with the next. */
#include "gba/hardware.h"

#define DEBUG_TEXT BYTES(0x04FFF600)
#define DEBUG_FLAGS (*HALFWORDS(0x04FFF700))
#define DEBUG_ENABLE (*HALFWORDS(0x04FFF780))
#define DEBUG_SEND_AS_INFO 0x103

volatile uint16_t last;
volatile uint16_t count;

void on_interrupt(unsigned raised) {
    if (raised & INTERRUPT_SERIAL) {
        last = SIOMULTI[SIOCNT & SIOCNT_ID ? 0 : 1];
        count++;
        SIOMLT_SEND = last + 1;
    } else if ((SIOCNT & (SIOCNT_SI | SIOCNT_SD)) == SIOCNT_SD) {
        SIOCNT |= SIOCNT_BUSY;
    }
}

int main(void) {
    DEBUG_ENABLE = 0xC0DE;
    for (unsigned i = 0; i < sizeof "hello"; i++) {
        DEBUG_TEXT[i] = (uint8_t)"hello"[i];
    }
    DEBUG_FLAGS = DEBUG_SEND_AS_INFO;
    RCNT = 0;
    SIOCNT = SIOCNT_MULTIPLAYER | SIOCNT_IRQ | SIOCNT_115200;
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_SERIAL | INTERRUPT_VBLANK;
    IME = 1;
    for (;;) {
        halt();
    }
}
