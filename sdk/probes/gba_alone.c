/* The Advance's port with nothing plugged in. */
#include "gba/hardware.h"
#include "probes/gba_stopwatch.h"
#include "probes/report.h"

#define RCNT_JOY_BUS 0xC000
#define TOLERANCE 16 /* cycles */

static const struct mode {
    const char *name;
    uint16_t rcnt, siocnt;
    uint16_t siocnt_read, rcnt_read; /* after ones are written to all but the mode bits */
} modes[] = {
    {"MULTI CNT", 0, SIOCNT_MULTIPLAYER, 0x6F8F, 0x01FF},
    {"8 BIT CNT", 0, 0, 0x4F8F, 0x01F5},
    {"32BIT CNT", 0, SIOCNT_32_BIT, 0x5F8F, 0x01F5},
    {"UART  CNT", 0, SIOCNT_UART, 0x7FAF, 0x01FF},
    {"GPIO  CNT", RCNT_GENERAL_PURPOSE, 0, 0x4F8F, 0x81FF},
    {"JOY   CNT", RCNT_JOY_BUS, 0, 0x4F8F, 0xC1FC},
};

static void enter(uint16_t rcnt, uint16_t siocnt) {
    RCNT = RCNT_GENERAL_PURPOSE;
    SIOCNT = siocnt;
    RCNT = rcnt;
    sleep_for(1000);
}

static void check_mode(const struct mode *mode) {
    enter(mode->rcnt, mode->siocnt);
    SIOCNT = mode->siocnt | 0xCFFF;
    check_bits(mode->name, SIOCNT, mode->siocnt_read);
    enter(mode->rcnt, mode->siocnt);
    RCNT = mode->rcnt | 0x3FFF;
    check_bits("     RCNT", RCNT, mode->rcnt_read);
}

static void check_time(const char *name, uint16_t siocnt, uint16_t cycles) {
    siocnt |= SIOCNT_INTERNAL_CLOCK | SIOCNT_IRQ;
    enter(0, siocnt);
    SIODATA32 = 0;
    check_number(name, (uint16_t)time_transfer(siocnt | SIOCNT_BUSY), cycles - TOLERANCE,
                 cycles + TOLERANCE);
}

int main(void) {
    report_begin("ADVANCE, NO CABLE", "");
    for (unsigned i = 0; i < sizeof modes / sizeof *modes; i++) {
        check_mode(&modes[i]);
    }
    check_time("8 SLOW", 0, 8 * 64);
    check_time("32 SLOW", SIOCNT_32_BIT, 32 * 64);
    check_time("32 FAST", SIOCNT_32_BIT | SIOCNT_2MHZ, 32 * 8);
    check_bits("RECEIVED", SIOMULTI[0] & SIOMULTI[1], UINT16_MAX);
    report_end();
    return 0;
}
