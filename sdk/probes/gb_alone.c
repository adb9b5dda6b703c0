/* The Game Boy's port with nothing plugged in. Times are in CPU clocks. */
#include "gb/hardware.h"
#include "probes/report.h"

#define P1 (*MEMORY(0xFF00))
#define P1_NO_BUTTONS 0x30
#define KEY1_SWITCH 0x01
#define TAC_16_CLOCKS (TAC_ON | 1)
#define TAC_64_CLOCKS (TAC_ON | 2)
#define TAC_1024_CLOCKS TAC_ON
#define CLOCK (SC_START | SC_INTERNAL_CLOCK)

#define SLOW_BYTE 4096
#define FAST_BYTE 128
#define POLLING 96    /* what starting a byte and noticing its end may add */
#define PATIENCE 0xF0 /* in counts of the timer */

void on_serial(void) {
}

/* The timer counts on the divider, so it tells the time since this. Macros keep the code short. */
#define RESTART_DIVIDER(tac) (TAC = (tac), DIV = 0, TIMA = 0)
#define IS_WAITING() ((SC & SC_START) && TIMA < PATIENCE)

static void wait_until(uint8_t counts) {
    while (TIMA < counts) {
    }
}

static uint8_t counts_at_end(void) {
    while (IS_WAITING()) {
    }
    return TIMA;
}

static void check_empty_port(void) {
    SB = 0;
    IF = 0;
    RESTART_DIVIDER(TAC_64_CLOCKS);
    SC = CLOCK;
    uint8_t shifts = 0;
    uint8_t too_early = 0;
    for (uint8_t seen = 0; seen != UINT8_MAX && TIMA < PATIENCE;) {
        uint8_t requests = IF;
        uint8_t now = SB;
        too_early |= now == UINT8_MAX ? 0 : requests;
        shifts += now != seen;
        seen = now;
    }
    counts_at_end();
    check_bits("RECEIVED", SB, UINT8_MAX);
    check_number("SHIFTS", shifts, 8, 8);
    check_bits("INTERRUPT", IF & (uint8_t)~too_early & INTERRUPT_SERIAL, INTERRUPT_SERIAL);
}

static void check_listener(void) {
    SB = 0x5A;
    SC = SC_START;
    RESTART_DIVIDER(TAC_1024_CLOCKS);
    counts_at_end();
    check_bits("LISTENER", (uint16_t)((SC & SC_START) << 8 | SB), SC_START << 8 | 0x5A);
    SC = 0;
}

/* The clock comes from the divider, so a byte that starts a little late ends no later. */
static void check_slow_byte(const char *name, uint8_t control, uint8_t late_counts) {
    RESTART_DIVIDER(TAC_64_CLOCKS);
    while (TIMA < late_counts) {
    }
    SC = control;
    check_number(name, 64U * counts_at_end(), SLOW_BYTE, SLOW_BYTE + POLLING);
}

static void check_fast_byte(void) {
    RESTART_DIVIDER(TAC_16_CLOCKS);
    SC = CLOCK | SC_FAST_CLOCK;
    check_number("FAST BYTE", 16U * counts_at_end(), FAST_BYTE, FAST_BYTE + 2 * POLLING);
}

/* The screen keeps its pace when the CPU's doubles. A line is 456 clocks at normal speed. */
static void check_lines(const char *name, uint8_t expected) {
    while (LY != 0) {
    }
    while (LY != 1) {
    }
    for (uint8_t i = 0; i < 8; i++) {
        TIMA = 0;
        SC = CLOCK;
        counts_at_end();
    }
    check_number(name, LY - 1U, expected - 1U, expected + 1U);
}

/* The clock is low from 256 to 512 clocks. */
static void note_write_while_clock_is_low(void) {
    SB = 0;
    RESTART_DIVIDER(TAC_64_CLOCKS);
    SC = CLOCK;
    wait_until(5);
    SC = 0;
    note_bits("CUT SHORT", SB);
}

int main(void) {
    const uint8_t is_color = KEY1 != UINT8_MAX;
    report_begin("GAME BOY, NO CABLE", "");
    SC = 0;
    check_bits("SC", SC, is_color ? 0x7C : 0x7E);
    check_empty_port();
    check_listener();
    check_slow_byte("BYTE", CLOCK, 0);
    check_slow_byte("LATE BYTE", CLOCK, 2);
    if (is_color) {
        check_fast_byte();
    } else {
        check_slow_byte("FAST BYTE", CLOCK | SC_FAST_CLOCK, 0);
    }
    note_write_while_clock_is_low();
    check_lines("LINES", 72);
    if (is_color) {
        IE = 0;
        P1 = P1_NO_BUTTONS;
        KEY1 = KEY1_SWITCH;
        stop();
        check_lines("LINES 2X", 36);
    }
    report_end();
    return 0;
}
