#include "exerciser.h"

#include "../../roms/probe.h"
#include "gba/timer.h"
#include "lk_gba.h"

static volatile unsigned vblanks;

void on_interrupt(unsigned raised) {
    if (raised & INTERRUPT_SERIAL) {
        lk_gba_on_serial();
    }
    if (raised & INTERRUPT_TIMER0) {
        lk_gba_on_timer();
    }
    vblanks += raised & INTERRUPT_VBLANK;
}

int main(void) {
    start_timer(LK_GBA_PERIOD);
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER0 | INTERRUPT_SERIAL;
    IME = 1;
    for (;;) {
        for (unsigned seen = vblanks; vblanks == seen;) {
            halt();
        }
        exercise((struct report *)GBA_REPORT, *BYTES(0x08000000 + GBA_SETTING_OFFSET),
                 (uint8_t)~KEYINPUT);
    }
}
