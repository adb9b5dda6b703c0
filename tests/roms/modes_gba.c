/* Uses the port in one mode, and logs what comes. See ports.h. */
#include "gba/hardware.h"
#include "ports.h"

#define RESULTS WORDS(GBA_RESULTS)
#define JOB (BYTES(0x08000000)[GBA_SETTING_OFFSET])
#define KEY_B 2

static void note(uint32_t value) {
    RESULTS[RESULT_LOG + RESULTS[RESULT_COUNT]++ % LOG_SIZE] = value;
}

static void take_byte(void) {
    uint16_t status = SIOCNT;
    RESULTS[RESULT_ERRORS] += (status & SIOCNT_ERROR) != 0;
    if (!(status & SIOCNT_RECEIVE_EMPTY)) {
        note(SIODATA8);
    }
}

static void take_words(void) {
    uint32_t digits = 0;
    for (int unit = 0; unit < 4; unit++) {
        digits |= (SIOMULTI[unit] & 15U) << (4 * unit);
    }
    RESULTS[RESULT_ERRORS] += (SIOCNT & SIOCNT_ERROR) != 0;
    note(digits);
    SIOMLT_SEND = MULTIPLAYER_WORD + ((SIOCNT & SIOCNT_ID) >> SIOCNT_ID_SHIFT);
}

void on_interrupt(unsigned raised) {
    RESULTS[RESULT_FRAMES] += (raised & INTERRUPT_VBLANK) != 0;
    if (!(raised & INTERRUPT_SERIAL)) {
        return;
    }
    RESULTS[RESULT_INTERRUPTS]++;
    if (JOB < JOB_UART) {
        note(JOB & JOB_32_BIT ? SIODATA32 : SIODATA8);
    } else if (JOB == JOB_UART) {
        take_byte();
    } else if (JOB == JOB_MULTIPLAYER) {
        take_words();
    }
}

static void wait_for_frame(void) {
    for (uint32_t frame = RESULTS[RESULT_FRAMES]; frame == RESULTS[RESULT_FRAMES];) {
        halt();
    }
}

/* The slave says that it is ready by SO, and the master waits to see that on SI. */
static void exchange_in_normal_mode(uint16_t control) {
    uint32_t word = NORMAL_WORD(JOB & JOB_MASTER, RESULTS[RESULT_COUNT]);
    if ((SIOCNT & SIOCNT_BUSY) || ((JOB & JOB_MASTER) && (SIOCNT & SIOCNT_SI))) {
        return;
    }
    SIOCNT = control;
    SIODATA32 = word;
    SIODATA8 = (uint8_t)word;
    SIOCNT = control | SIOCNT_BUSY | SIOCNT_IDLE_SO;
}

static void use_normal_mode(void) {
    const uint16_t control = SIOCNT_IRQ | (JOB & JOB_MASTER ? SIOCNT_INTERNAL_CLOCK : 0) |
                             (JOB & JOB_32_BIT ? SIOCNT_32_BIT : 0) |
                             (JOB & JOB_2MHZ ? SIOCNT_2MHZ : 0);
    SIOCNT = control | SIOCNT_IDLE_SO;
    RCNT = 0;
    for (;;) {
        wait_for_frame();
        exchange_in_normal_mode(control);
    }
}

/* At 9600 bits a second a line takes a third of a frame. */
static void use_uart(void) {
    SIOCNT = SIOCNT_UART | SIOCNT_8_BIT | SIOCNT_FIFO | SIOCNT_SEND_ENABLE | SIOCNT_RECEIVE_ENABLE |
             (JOB == JOB_UART_CTS ? SIOCNT_CTS : SIOCNT_IRQ);
    RCNT = 0;
    for (const char *next = UART_LINE;; next = *next ? next : UART_LINE) {
        wait_for_frame();
        while (*next && !(SIOCNT & SIOCNT_SEND_FULL)) {
            SIODATA8 = (uint8_t)*next++;
        }
        if (JOB == JOB_UART_CTS) {
            take_byte();
        }
    }
}

static void use_multiplayer_mode(void) {
    SIOCNT = SIOCNT_MULTIPLAYER | SIOCNT_115200 | SIOCNT_IRQ;
    RCNT = 0;
    RESULTS[RESULT_FIRST_SIOCNT] = SIOCNT;
    for (;;) {
        wait_for_frame();
        RCNT = KEYINPUT & KEY_B ? 0 : RCNT_GENERAL_PURPOSE;
        if (JOB == JOB_IMPATIENT) {
            for (int i = 0; i < 8; i++) {
                SIOCNT |= SIOCNT_BUSY;
            }
            while (SIOCNT & SIOCNT_BUSY) {
            }
            take_words();
        } else if ((SIOCNT & (SIOCNT_SI | SIOCNT_SD | SIOCNT_BUSY)) == SIOCNT_SD) {
            SIOCNT |= SIOCNT_BUSY;
        }
    }
}

int main(void) {
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    IME = 1;
    if (JOB < JOB_UART) {
        use_normal_mode();
    } else if (JOB < JOB_MULTIPLAYER) {
        use_uart();
    } else {
        use_multiplayer_mode();
    }
    return 0;
}
