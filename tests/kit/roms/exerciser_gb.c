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
    uint8_t setting = *MEMORY(GB_SETTING_OFFSET);
    uint8_t seen = 0;
    if (setting & DOUBLE_SPEED) {
        KEY1 = 1;
        stop();
    }
    lk_clear(REPORT, sizeof(struct report));
    timer_handler = lk_gb_on_timer;
    TMA = setting & (HALF_RATE | DOUBLE_SPEED) ? LK_GB_SLOW_TMA : LK_GB_TMA;
    IE = INTERRUPT_VBLANK | INTERRUPT_TIMER | INTERRUPT_SERIAL;
    enable_interrupts();
    for (;;) {
        uint8_t buttons = read_buttons();
        uint16_t spare = 0;
        for (; vblank_count == seen; spare++) {
            if (!(buttons & COUNT_SPARE)) {
                halt();
            }
        }
        seen = vblank_count;
        REPORT->spare = spare;
        if ((setting & HALF_RATE) && (seen & 1)) {
            continue;
        }
        if ((TAC & TAC_ON) || !(buttons & STAY_OFF_LINK)) {
            TAC = LK_GB_TAC;
            exercise(REPORT, setting % HALF_RATE, buttons);
        }
    }
}
