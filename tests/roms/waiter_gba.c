/* Waits in every kind of loop, at random, while interrupts, DMA and the other consoles disturb it.
 * The timer's count after each wait decides what it does next. */
#include "gba/hardware.h"
#include "probe.h"

#define WAITCNT (*HALFWORDS(0x04000204))
#define SOUNDBIAS (*HALFWORDS(0x04000088))
#define FIFO_A (*WORDS(0x040000A0))
#define FIFO_B (*WORDS(0x040000A4))
#define TM1CNT_L (*HALFWORDS(0x04000104))
#define TM1CNT_H (*HALFWORDS(0x04000106))
#define MAILBOX HALFWORDS(0x02000000)

enum { LINES = 228, IN_HBLANK = 2, VIDEO_INTERRUPTS = 7 };

static uint32_t state;
static volatile uint32_t interrupts;
static volatile uint32_t frames;

void on_interrupt(unsigned raised) {
    interrupts++;
    frames += raised & INTERRUPT_VBLANK;
}

static uint32_t random_word(void) {
    state = state * 1664525 + 1013904223 + TM1CNT_L;
    return state >> 8;
}

/* Stores on the stack, and sets and clears a flag on the way. */
__attribute__((noinline)) static uint32_t line_by_a_detour(void) {
    volatile uint32_t line = VCOUNT;
    MAILBOX[1] = 1;
    MAILBOX[1] = 0;
    return line;
}

static void wait_for_the_screen(uint32_t choice, uint32_t value) {
    uint32_t line = (VCOUNT + 2 + (value & 7)) % LINES;
    uint32_t seen = interrupts;
    switch (choice) {
    case 0:
        while (VCOUNT != line) {
        }
        break;
    case 1:
        while (line_by_a_detour() != line) {
            MAILBOX[2] += value >> 20 == 0; /* now and then, a loop that never comes round */
        }
        break;
    case 2:
        while (!(DISPSTAT & IN_HBLANK) && (KEYINPUT & 1)) {
        }
        break;
    default:
        while (interrupts == seen && VCOUNT != line) {
        }
        break;
    }
}

static void wait_for_dma(void) {
    uint32_t frame = frames;
    MAILBOX[0] = UINT16_MAX;
    copy_by_dma(&VCOUNT, MAILBOX, DMA_AT_HBLANK | 1);
    while (MAILBOX[0] == UINT16_MAX && frames == frame) {
    }
}

static void wait_for_the_port(uint32_t value) {
    uint32_t line = (VCOUNT + 9) % LINES;
    SIOMLT_SEND = (uint16_t)value;
    SIOCNT = (uint16_t)(SIOCNT_MULTIPLAYER | SIOCNT_115200 | (value & SIOCNT_IRQ) |
                        (SIOCNT & SIOCNT_SI ? 0 : SIOCNT_BUSY));
    while (!(SIOCNT & SIOCNT_BUSY) && VCOUNT != line) {
    }
    state += TM1CNT_L;
    while ((value & 1 ? SIOCNT & SIOCNT_BUSY : !(RCNT & 1)) && VCOUNT != line) {
    }
    state += SIOMULTI[0] + SIOMULTI[1];
}

static void change_settings(uint32_t value) {
    WAITCNT = value & 0x401C;
    DISPSTAT = (uint16_t)(DISPSTAT_VBLANK_IRQ | (value & 0x7F30));
    SOUNDCNT_H = (uint16_t)(value >> 4 & 0x330F);
    SOUNDBIAS = (uint16_t)(value >> 8 & 0xC3FE);
    FIFO_A = state;
    FIFO_B = ~state;
    SOUND2CNT_L = (uint16_t)(value | 0x3F);
    SOUND2CNT_H = (uint16_t)(0x4000 | (value & 7 ? 0 : SOUND_RESTART) | value >> 13);
}

int main(void) {
    state = BYTES(0x08000000)[GBA_SETTING_OFFSET];
    RCNT = 0;
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0x2277;
    TM0CNT_L = 0xFC00;
    TM0CNT_H = TIMER_ENABLE;
    TM1CNT_H = TIMER_ENABLE;
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = VIDEO_INTERRUPTS | INTERRUPT_SERIAL;
    IME = 1;
    for (;;) {
        uint32_t choice = random_word() >> 20;
        uint32_t value = random_word();
        if (choice < 8) {
            wait_for_the_screen(choice / 2, value);
        } else if (choice == 8) {
            wait_for_dma();
        } else if (choice < 13) {
            wait_for_the_port(value);
        } else {
            change_settings(value);
        }
    }
}
