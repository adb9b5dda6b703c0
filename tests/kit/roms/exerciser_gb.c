#include "exerciser.h"

#include "../../roms/probe.h"
#include "gb/hardware.h"
#include "lk_frame.h"
#include "lk_gb.h"

#define REPORT ((struct report *)GB_REPORT)

void on_serial(void) {
    lk_gb_on_serial();
}

int main(void) {
    uint8_t seen = 0;
    lk_clear(REPORT, sizeof(struct report));
    timer_handler = lk_gb_on_timer;
    TMA = LK_GB_TMA;
    TAC = LK_GB_TAC;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER | INTERRUPT_SERIAL;
    enable_interrupts();
    for (;;) {
        while (vblank_count == seen) {
            halt();
        }
        seen = vblank_count;
        exercise(REPORT, *MEMORY(GB_SETTING_OFFSET), read_buttons());
    }
}
