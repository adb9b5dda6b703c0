/* A halt ends a fixed time after its interrupt, where a polling loop would be some cycles late. */
#include "probes/gba_stopwatch.h"

#include "gba/timer.h"

#define TIMER_COUNT(timer) HALFWORDS(0x04000100)[2 * (timer)]
#define TIMER_CONTROL(timer) HALFWORDS(0x04000102)[2 * (timer)]
#define TIMER_INTERRUPT(timer) (INTERRUPT_TIMER0 << (timer))
#define TIMER_BY_1024 0x0003
#define TIMER_CASCADE 0x0004
#define DEADLINE_COUNTS 512
#define KNOWN_CYCLES 1000

enum { LOW_HALF, HIGH_HALF, DEADLINE, ALARM };

void on_interrupt(unsigned raised) {
    (void)raised;
}

/* Never inlined, so that every caller pays the same overhead. */
__attribute__((noinline)) static int32_t time_write(volatile uint16_t *target, uint16_t value,
                                                    uint16_t interrupt) {
    TIMER_COUNT(LOW_HALF) = 0;
    TIMER_COUNT(HIGH_HALF) = 0;
    TIMER_COUNT(DEADLINE) = (uint16_t)-DEADLINE_COUNTS;
    IE = interrupt | TIMER_INTERRUPT(DEADLINE);
    IF = UINT16_MAX;
    TIMER_CONTROL(DEADLINE) = TIMER_ENABLE | TIMER_IRQ | TIMER_BY_1024;
    TIMER_CONTROL(HIGH_HALF) = TIMER_ENABLE | TIMER_CASCADE;
    TIMER_CONTROL(LOW_HALF) = TIMER_ENABLE;
    *target = value;
    halt();
    for (int timer = LOW_HALF; timer <= ALARM; timer++) {
        TIMER_CONTROL(timer) = 0;
    }
    return IF & interrupt ? TIMER_COUNT(HIGH_HALF) << 16 | TIMER_COUNT(LOW_HALF) : NO_INTERRUPT;
}

static int32_t time_alarm(uint16_t cycles) {
    TIMER_COUNT(ALARM) = (uint16_t)-cycles;
    return time_write(&TIMER_CONTROL(ALARM), TIMER_ENABLE | TIMER_IRQ, TIMER_INTERRUPT(ALARM));
}

int32_t time_transfer(uint16_t siocnt) {
    int32_t cycles = time_write(&SIOCNT, siocnt, INTERRUPT_SERIAL);
    int32_t overhead = time_alarm(KNOWN_CYCLES) - KNOWN_CYCLES;
    return cycles == NO_INTERRUPT ? NO_INTERRUPT : cycles - overhead;
}

void sleep_for(uint16_t cycles) {
    time_alarm(cycles);
}
