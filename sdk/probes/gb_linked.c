/* Two Game Boys on a cable. The one whose A is pressed leads, and the other follows. */
#include "gb/hardware.h"
#include "probes/report.h"

#define BUTTON_A 0x01
#define CLOCK (SC_START | SC_INTERNAL_CLOCK)
#define HELLO 0x4C
#define READY 0xB1
#define GREETINGS 4

/* In counts of the timer, at 4096 Hz. */
#define PAUSE 16 /* before each byte, for the listener to arm */
#define PATIENCE 200

static const uint8_t patterns[] = {0x00, 0xFF, 0x55, 0xAA, 0x01, 0x80, 0x1D, 0xC6};
#define PATTERNS ((uint8_t)sizeof patterns)

static uint8_t is_leader;
static uint8_t interrupts;

void on_serial(void) {
}

static void wait(uint8_t counts) {
    TIMA = 0;
    while (TIMA < counts) {
    }
}

/* False if the byte did not end, or is not the one expected. */
static uint8_t exchange(uint8_t byte, uint8_t control, uint8_t expected) {
    if (control & SC_INTERNAL_CLOCK) {
        wait(PAUSE);
    }
    IF = 0;
    TIMA = 0;
    SB = byte;
    SC = control;
    while (SC & SC_START) {
        /* A byte that has just begun may finish. */
        if (TIMA >= PATIENCE && (SB == byte || TIMA - PATIENCE >= PAUSE)) {
            SC = 0;
            return 0;
        }
    }
    interrupts += (IF & INTERRUPT_SERIAL) != 0;
    return SB == expected;
}

static uint8_t greet(void) {
    return is_leader ? exchange(HELLO, CLOCK, READY) : exchange(READY, SC_START, HELLO);
}

/* A listener that is some bits out, as after a plug went in, starts afresh when it times out. */
static void meet(void) {
    while (!is_leader && !greet()) {
        is_leader = read_buttons() & BUTTON_A;
    }
    for (uint8_t tries = 0; is_leader && tries < GREETINGS && !greet(); tries++) {
        wait(PATIENCE);
        wait(PAUSE);
    }
    check_bits("PARTNER", SB, is_leader ? READY : HELLO);
}

/* The follower goes through the patterns backwards. */
static void check_patterns(const char *name, uint8_t control) {
    uint8_t right = 0;
    for (uint8_t i = 0; i < PATTERNS; i++) {
        uint8_t ours = is_leader ? i : PATTERNS - 1 - i;
        right += exchange(patterns[ours], control, patterns[PATTERNS - 1 - ours]);
    }
    check_number(name, right, PATTERNS, PATTERNS);
}

/* The follower sends `last_byte`, puts `held` in SB, and does not arm. The leader clocks anyway. */
static void note_unarmed_peer(const char *name, uint8_t last_byte, uint8_t held) {
    exchange(last_byte, is_leader ? CLOCK : SC_START, last_byte);
    if (is_leader) {
        exchange(0x96, CLOCK, 0);
        wait(2 * PAUSE);
    } else {
        SB = held;
        wait(3 * PAUSE);
    }
    note_bits(name, SB);
}

int main(void) {
    report_begin("GAME BOYS, LINKED", "PRESS A ON ONE");
    TAC = TAC_ON;
    meet();
    if (!report_has_failure()) {
        interrupts = 0;
        check_patterns("BYTES", is_leader ? CLOCK : SC_START);
        check_patterns("SWAPPED", is_leader ? SC_START : CLOCK);
        check_patterns("FAST", is_leader ? CLOCK | SC_FAST_CLOCK : SC_START);
        check_number("INTERRUPT", interrupts, 3 * PATTERNS, 3 * PATTERNS);
        note_unarmed_peer("UNARMED 0", 0x5A, 0xC3);
        note_unarmed_peer("UNARMED 1", 0xA5, 0x3C);
        check_number("GOODBYE", greet(), 1, 1);
    }
    report_end();
    return 0;
}
