#include "port.h"

#include "../../roms/probe.h"
#include "gba/hardware.h"
#include "lk_gba.h"

#define REPORT ((struct port_report *)GBA_REPORT)

static uint16_t sent;

static void act_on(uint8_t state) {
    uint16_t expected = REPORT->last[0] - 1;
    if (state == LK_GBA_WAITING || state == LK_GBA_RUNNING) {
        return;
    }
    REPORT->results[state]++;
    if (state == LK_GBA_FINISHED) {
        state = lk_gba_accept(REPORT->last);
        REPORT->results[state]++;
    }
    lk_gba_begin(--sent, PORT_TICKS);
    lk_gba_poll();
    if (state == LK_GBA_ACCEPTED) {
        REPORT->out_of_order += REPORT->last[0] != expected;
        REPORT->all_ones += REPORT->last[0] == UINT16_MAX;
        REPORT->id = lk_gba_port.id;
    }
}

void on_interrupt(unsigned raised) {
    act_on(raised & INTERRUPT_VBLANK ? lk_gba_tick() : lk_gba_poll());
}

static void wait_for_line(unsigned line) {
    while (VCOUNT != line) {
        act_on(lk_gba_poll());
    }
}

int main(void) {
    uint8_t setting = *BYTES(0x08000000 + GBA_SETTING_OFFSET);
    lk_gba_open(LK_GBA_115200);
    act_on(LK_GBA_IDLE);
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    IME = setting == ROUND_A_FRAME;
    for (;;) {
        if (setting == ROUND_A_FRAME) {
            halt();
            continue;
        }
        if (setting == POLL_SLOWLY) {
            wait_for_line(1);
            wait_for_line(0);
        }
        act_on(lk_gba_tick());
    }
}
