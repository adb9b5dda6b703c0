#include "port.h"

#include "gb/hardware.h"
#include "lk_gb.h"

#define BUTTON_A 0x01
#define REPORT ((struct port_report *)GB_REPORT)

static uint8_t sent;

void on_serial(void) {
    lk_gb_poll();
}

static void note(uint8_t state) {
    uint8_t byte = lk_gb_port.received;
    REPORT->results[state]++;
    if (state == LK_GB_COMPLETE) {
        if (byte != (uint8_t)(REPORT->last[0] - 1)) {
            REPORT->out_of_order++;
        }
        if (byte == UINT8_MAX) {
            REPORT->all_ones++;
        }
        REPORT->last[0] = byte;
    }
}

int main(void) {
    uint8_t clocks = read_buttons() & BUTTON_A;
    uint8_t seen = 0;
    uint8_t i;
    for (i = 0; i < (uint8_t)sizeof(struct port_report); i++) {
        MEMORY(GB_REPORT)[i] = 0;
    }
    IF = 0;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    enable_interrupts();
    for (;;) {
        uint8_t is_new_frame = vblank_count != seen;
        uint8_t state = is_new_frame ? lk_gb_tick() : lk_gb_port.state;
        seen = vblank_count;
        if (state != LK_GB_ARMED && state != LK_GB_ACTIVE && (is_new_frame || !clocks)) {
            note(state);
            (clocks ? lk_gb_clock : lk_gb_listen)(--sent, PORT_TICKS);
        }
        halt();
    }
}
