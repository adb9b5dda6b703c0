/* Two to four Advances in multiplayer mode. The parent starts when its A is pressed. */
#include "gba/hardware.h"
#include "probes/gba_stopwatch.h"
#include "probes/report.h"

#define KEY_A 0x0001
#define CONTROL (SIOCNT_MULTIPLAYER | SIOCNT_IRQ)
#define SEATS 4
#define RATES 4
#define HELLO 0x4C43
#define PAUSE 30000 /* cycles before each round, for the children to get ready */
#define WORD_BITS 18
#define TIMEOUT 512

static const struct {
    const char *name, *extra_name;
    int32_t bit_cycles;
} rates[RATES] = {
    {"9600", "OVER 9.6", 1748},
    {"38400", "OVER 38.4", 437},
    {"57600", "OVER 57.6", 291},
    {"115200", "OVER 115", 146},
};

static int is_parent;
static unsigned units;
static unsigned id;
static uint16_t errors;
static uint16_t interrupts;

static int32_t play_round(unsigned rate, uint16_t word) {
    SIOCNT = CONTROL | rate;
    SIOMLT_SEND = word;
    if (is_parent) {
        sleep_for(PAUSE);
    }
    int32_t cycles = time_transfer(CONTROL | rate | (is_parent ? SIOCNT_BUSY : 0));
    interrupts += cycles != NO_INTERRUPT;
    errors += (SIOCNT & SIOCNT_ERROR) != 0;
    return cycles;
}

static void meet(void) {
    SIOCNT = CONTROL | SIOCNT_115200;
    RCNT = 0;
    SIOMLT_SEND = HELLO;
    while (!is_parent && (SIOMULTI[0] != HELLO || (SIOCNT & SIOCNT_BUSY))) {
        sleep_for(PAUSE / 8);
        is_parent = !(KEYINPUT & KEY_A);
    }
    sleep_for(PAUSE / 8); /* for the lines to come to rest */
}

static uint16_t word_of(unsigned seat, unsigned rate) {
    return seat < units ? (uint16_t)(0x1D35 * (1 + seat + SEATS * rate)) : UINT16_MAX;
}

static void count_units(void) {
    while (units < SEATS && SIOMULTI[units] == HELLO) {
        units++;
    }
    id = (SIOCNT & SIOCNT_ID) >> SIOCNT_ID_SHIFT;
    check_number("UNITS", units, 2, SEATS);
    check_number("ID", id, !is_parent, is_parent ? 0 : units - 1);
}

/* Returns how much longer the round took than its words and its timeout. */
static int32_t check_words(unsigned rate) {
    int32_t cycles = play_round(rate, word_of(id, rate));
    uint16_t right = 0;
    for (unsigned seat = 0; seat < SEATS; seat++) {
        right += SIOMULTI[seat] == word_of(seat, rate);
    }
    check_number(rates[rate].name, right, SEATS, SEATS);
    return cycles - WORD_BITS * rates[rate].bit_cycles * (int32_t)units -
           (units < SEATS ? TIMEOUT : 0);
}

static void check_rounds(void) {
    int32_t extra[RATES];
    uint16_t whole = 0;
    interrupts = 0;
    for (unsigned rate = 0; rate < RATES; rate++) {
        extra[rate] = check_words(rate);
        whole += extra[rate] >= -TIMEOUT;
    }
    check_number("ERRORS", errors, 0, 0);
    check_number("INTERRUPT", interrupts, RATES, RATES);
    if (is_parent) {
        check_number("UNHURRIED", whole, RATES, RATES);
        for (unsigned rate = 0; rate < RATES; rate++) {
            note_number(rates[rate].extra_name, (int16_t)extra[rate]);
        }
    }
}

int main(void) {
    report_begin("ADVANCES, LINKED", "PRESS A ON PLAYER 1");
    meet();
    check_bits("SD AND SI", SIOCNT & (SIOCNT_SD | SIOCNT_SI),
               is_parent ? SIOCNT_SD : SIOCNT_SD | SIOCNT_SI);
    if (is_parent && !report_has_failure()) {
        play_round(SIOCNT_115200, HELLO);
    }
    count_units();
    if (!report_has_failure()) {
        check_rounds();
    }
    report_end();
    return 0;
}
