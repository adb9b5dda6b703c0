/* Does one job from probe.h, and then shows the cartridge's clock and plays a steady tone. */
#include "gba/hardware.h"
#include "probe.h"

#define RESULT_BYTES BYTES(GBA_RESULTS)
#define RESULT_WORDS WORDS(GBA_RESULTS)
#define EEPROM HALFWORDS(0x0D000000)
#define GPIO_DATA (*HALFWORDS(0x080000C4))
#define GPIO_DIRECTION (*HALFWORDS(0x080000C6))
#define GPIO_READABLE (*HALFWORDS(0x080000C8))

enum { CLOCK_SCK = 1, CLOCK_DATA = 2, CLOCK_SELECT = 4, CLOCK_READ_DATE = 0xA6, CLOCK_BYTES = 7 };

/* In gba_calls.s. */
void bios_obj_affine_set(const int16_t *source, volatile void *target, int count, int stride);
void bios_bg_affine_set(const int32_t *source, volatile void *target, int count);
uint32_t bios_midi_key_to_frequency(const uint32_t *wave, int key, int fine);
uint32_t read_open_bus_after_dma(const uint32_t *source, volatile void *target);

static volatile uint32_t signals;

void on_interrupt(unsigned raised) {
    if ((raised & INTERRUPT_SERIAL) && signals < PROBE_SIGNAL_COUNT) {
        RESULT_WORDS[4 + signals++] = TM0CNT_L;
    }
}

static void flash_command(uint8_t command) {
    SAVE_CHIP[0x5555] = 0xAA;
    SAVE_CHIP[0x2AAA] = 0x55;
    SAVE_CHIP[0x5555] = command;
}

static uint8_t count_in_flash(uint8_t bank) {
    if (bank) {
        flash_command(0xB0);
        SAVE_CHIP[0] = bank;
    }
    uint8_t count = SAVE_CHIP[0] + 1;
    flash_command(0xA0);
    SAVE_CHIP[0] = count;
    return count;
}

static void move_bits(const volatile void *from, volatile void *to, uint32_t count) {
    copy_by_dma(from, to, count);
    while (DMA3CNT & DMA_ENABLE) {
    }
}

static void put_bits(volatile uint16_t *bits, uint32_t value, uint32_t count) {
    while (count--) {
        *bits++ = (value >> count) & 1;
    }
}

static uint8_t count_in_eeprom(uint32_t address_bits, uint32_t block) {
    volatile uint16_t *bits = HALFWORDS(0x02001000);
    uint32_t header_bits = 2 + address_bits;
    put_bits(bits, (3 << address_bits | block) << 1, header_bits + 1);
    move_bits(bits, EEPROM, header_bits + 1);
    move_bits(EEPROM, bits + header_bits - 4, 4 + 64);
    uint32_t count = 0;
    for (uint32_t i = 0; i < 8; i++) {
        count = count << 1 | (bits[header_bits + i] & 1);
    }
    count = (count + 1) & 0xFF;
    put_bits(bits, (2 << address_bits | block) << 8 | count, header_bits + 8);
    move_bits(bits, EEPROM, header_bits + 64 + 1);
    return (uint8_t)count;
}

static void do_bios_maths(void) {
    static const int16_t object[] = {0x200, 0x100, 0x2000, 0};
    static const int32_t background[] = {0x1000, 0x2000, 10 | 20 << 16, 0x100 | 0x100 << 16,
                                         0x4000};
    static const uint32_t wave[] = {0, 0x1000000};
    bios_obj_affine_set(object, RESULT_WORDS + 4, 1, 2);
    bios_bg_affine_set(background, RESULT_WORDS + 6, 1);
    RESULT_WORDS[10] = bios_midi_key_to_frequency(wave, 60, 0);
    RESULT_WORDS[11] = bios_midi_key_to_frequency(wave, 67, 128);
}

static void count_open_bus_reads(void) {
    static const uint32_t word = PROBE_DMA_WORD;
    for (int i = 0; i < PROBE_OPEN_BUS_READS; i++) {
        RESULT_WORDS[4] += read_open_bus_after_dma(&word, RESULT_WORDS + 8) == word;
    }
}

/* Everyone pulses SO for ever, and notes the times of the first interrupts from SI. */
static void exchange_signals(void) {
    const uint16_t listening = RCNT_GENERAL_PURPOSE | RCNT_SI_IRQ | RCNT_SO_OUTPUT;
    RCNT = listening | RCNT_SO;
    TM0CNT_H = TIMER_ENABLE;
    for (;;) {
        uint16_t line = VCOUNT;
        while (VCOUNT == line || VCOUNT % 32 != 0) {
        }
        RCNT = listening;
        RCNT = listening | RCNT_SO;
    }
}

static void do_job(void) {
    switch (BYTES(0x08000000)[GBA_SETTING_OFFSET]) {
    case PROBE_SRAM:
        RESULT_BYTES[0] = ++SAVE_CHIP[0];
        break;
    case PROBE_FLASH:
        RESULT_BYTES[0] = count_in_flash(0);
        break;
    case PROBE_FLASH_BANK_1:
        RESULT_BYTES[0] = count_in_flash(1);
        break;
    case PROBE_EEPROM:
        RESULT_BYTES[0] = count_in_eeprom(6, 0);
        break;
    case PROBE_LARGE_EEPROM:
        RESULT_BYTES[0] = count_in_eeprom(14, 512);
        break;
    case PROBE_BIOS_MATHS:
        do_bios_maths();
        break;
    case PROBE_OPEN_BUS:
        count_open_bus_reads();
        break;
    default:
        exchange_signals();
        break;
    }
}

static uint8_t exchange_with_clock(unsigned byte) {
    unsigned answer = 0;
    for (int bit = 0; bit < 8; bit++) {
        uint16_t data = (byte >> bit) & 1 ? CLOCK_DATA : 0;
        GPIO_DATA = CLOCK_SELECT | data;
        GPIO_DATA = CLOCK_SELECT | data | CLOCK_SCK;
        answer |= GPIO_DATA & CLOCK_DATA ? 1U << bit : 0;
    }
    return (uint8_t)answer;
}

static void show_clock(void) {
    GPIO_READABLE = 1;
    GPIO_DIRECTION = CLOCK_SCK | CLOCK_DATA | CLOCK_SELECT;
    GPIO_DATA = CLOCK_SCK;
    GPIO_DATA = CLOCK_SCK | CLOCK_SELECT;
    exchange_with_clock(CLOCK_READ_DATE);
    GPIO_DIRECTION = CLOCK_SCK | CLOCK_SELECT;
    for (int i = 0; i < CLOCK_BYTES; i++) {
        RESULT_BYTES[1 + i] = exchange_with_clock(0);
    }
    GPIO_DATA = CLOCK_SCK;
}

int main(void) {
    SOUNDCNT_X = SOUNDCNT_X_ON;
    SOUNDCNT_L = 0x2277;
    SOUNDCNT_H = 0x0002;
    SOUND2CNT_L = 0xF080;
    SOUND2CNT_H = SOUND_RESTART | 0x700; /* 512 Hz */
    IE = INTERRUPT_SERIAL;
    IME = 1;
    do_job();
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE |= INTERRUPT_VBLANK;
    for (;;) {
        halt();
        show_clock();
    }
}
