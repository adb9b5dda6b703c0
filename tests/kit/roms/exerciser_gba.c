#include "exerciser.h"

#include "../../roms/probe.h"
#include "gba/timer.h"
#include "lk_gba.h"

#define REPORT ((struct report *)GBA_REPORT)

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
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER0 | INTERRUPT_SERIAL;
    IME = 1;
    for (;;) {
        uint8_t buttons = (uint8_t)~KEYINPUT;
        uint16_t spare = 0;
        for (unsigned seen = vblanks; vblanks == seen; spare++) {
            if (!(buttons & COUNT_SPARE)) {
                halt();
            }
        }
        REPORT->spare = spare;
        if ((TM0CNT_H & TIMER_ENABLE) || !(buttons & STAY_OFF_LINK)) {
            start_timer(LK_GBA_PERIOD);
            exercise(REPORT, *BYTES(0x08000000 + GBA_SETTING_OFFSET), buttons);
        }
    }
}
