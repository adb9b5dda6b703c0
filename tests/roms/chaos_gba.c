/* Does everything at random, and folds all that it sees into what it does next, so that the least
 * slip in timing changes the rest of the run. */
#include "gba/hardware.h"
#include "probe.h"

#define SCRATCH WORDS(0x02000000)
#define SERIAL_BLOCK 0x04000120
#define UNMAPPED 0x10000000

/* In gba_calls.s: three words, by LDM and STM. */
void copy_block(const volatile uint32_t *from, volatile uint32_t *to);

static uint32_t state;
static volatile uint32_t heard;

void on_interrupt(unsigned raised) {
    heard = heard * 33 + raised + TM0CNT_L;
    if (raised & INTERRUPT_SERIAL) {
        heard += SIOMULTI[0] + SIOMULTI[1] + SIOMULTI[3] + SIOCNT;
    }
}

static uint32_t random_word(void) {
    state = state * 1664525 + 1013904223 + heard;
    return state >> 8;
}

static void multiplayer_round(uint32_t value) {
    RCNT = 0;
    SIOCNT = SIOCNT_MULTIPLAYER | SIOCNT_IRQ | (value & 0x30 ? SIOCNT_115200 : value & 3);
    SIOMLT_SEND = (uint16_t)(value >> 8);
    SIOCNT |= value & SIOCNT_BUSY;
}

static void uart_round(uint32_t value) {
    RCNT = 0;
    SIOCNT = (uint16_t)(SIOCNT_UART | SIOCNT_IRQ | SIOCNT_SEND_ENABLE | SIOCNT_RECEIVE_ENABLE |
                        SIOCNT_115200 | value);
    SIODATA8 = (uint8_t)(value >> 16);
    heard += SIODATA8;
}

static void signal(uint32_t value) {
    for (uint32_t pulses = value >> 21; pulses; pulses--) {
        RCNT = RCNT_GENERAL_PURPOSE | RCNT_SI_IRQ | RCNT_SO_OUTPUT | RCNT_SO;
        RCNT = RCNT_GENERAL_PURPOSE | RCNT_SI_IRQ | RCNT_SO_OUTPUT | (value & 0x33);
    }
}

static void poll(uint32_t count) {
    while (count-- && (SIOCNT & SIOCNT_BUSY)) {
    }
    heard += count + RCNT;
}

static void use_the_port(uint32_t choice, uint32_t value) {
    switch (choice) {
    case 0:
        signal(value);
        break;
    case 1:
        RCNT = (uint16_t)(value & 0x1000 ? value : 0);
        SIOCNT = (uint16_t)(value >> 8);
        break;
    case 2:
        BYTES(SERIAL_BLOCK)[value % 16] = (uint8_t)(value >> 8);
        heard += BYTES(SERIAL_BLOCK)[value >> 20] + WORDS(SERIAL_BLOCK)[value % 4];
        break;
    case 3:
        copy_block(value & 1 ? WORDS(SERIAL_BLOCK) : SCRATCH,
                   value & 1 ? SCRATCH : WORDS(SERIAL_BLOCK));
        break;
    case 4:
        copy_by_dma(value & 1 ? SIOMULTI : HALFWORDS(0x02000000),
                    value & 1 ? HALFWORDS(0x02000000) : SIOMULTI,
                    (value & DMA_AT_HBLANK >> 8) << 8 | 6);
        break;
    case 5:
    case 6:
        poll(value & 0xFF);
        break;
    case 7:
    case 8:
        uart_round(value);
        break;
    default:
        multiplayer_round(value);
        break;
    }
}

static void use_the_rest(uint32_t choice, uint32_t value) {
    switch (choice) {
    case 0:
        halt();
        break;
    case 1:
        DISPSTAT = (uint16_t)(DISPSTAT_VBLANK_IRQ | (value & 0xFF30));
        IE = (uint16_t)(INTERRUPT_VBLANK | (value & 0x3E00 ? INTERRUPT_SERIAL : 0) | (value & 6));
        break;
    case 2:
        copy_by_dma(WORDS(0x08000000), BACKGROUND_TILES + (value & 0xFFF), 1 + (value >> 15));
        heard += *WORDS(UNMAPPED);
        break;
    case 3:
        SOUND2CNT_L = (uint16_t)value;
        SOUND2CNT_H = (uint16_t)(SOUND_RESTART | value >> 8);
        BACKGROUND_PALETTE[value & 15] = (uint16_t)heard;
        break;
    case 4:
        heard += SAVE_CHIP[value & 0xFF]++ + KEYINPUT;
        break;
    default:
        for (uint32_t i = value & 0x7F; i; i--) {
            SCRATCH[i] += heard;
        }
        break;
    }
}

int main(void) {
    state = BYTES(0x08000000)[GBA_SETTING_OFFSET];
    DISPCNT = DISPCNT_BG0;
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0x2277;
    TM0CNT_H = TIMER_ENABLE;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    IME = 1;
    for (;;) {
        uint32_t choice = random_word() >> 16;
        uint32_t value = random_word();
        if (choice & 0x10) {
            use_the_port(choice & 15, value);
        } else {
            use_the_rest(choice & 7, value);
        }
    }
}
