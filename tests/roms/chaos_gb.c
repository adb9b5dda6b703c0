/* Does everything at random, and folds all that it sees into what it does next, so that the least
 * slip in timing changes the rest of the run. */
#include "gb/hardware.h"
#include "probe.h"

static uint16_t state;
static volatile uint8_t heard;

void on_serial(void) {
    heard += SB + DIV + TIMA;
    if (heard & 1) {
        SC = SC_START;
    }
}

static uint8_t random_byte(void) {
    state ^= state << 7;
    state ^= state >> 9;
    state ^= state << 8;
    state += heard;
    return (uint8_t)++state;
}

static void spin(uint8_t count) {
    while (count--) {
        heard += TIMA;
    }
}

static void poll(uint8_t count) {
    while (count-- && (SC & SC_START)) {
    }
    heard += count;
}

/* The fastest that software can clock a peer. */
static void force_edges(uint8_t count) {
    const uint8_t control = SC_START | SC_INTERNAL_CLOCK | (count & SC_FAST_CLOCK);
    while (count--) {
        SC = control;
        DIV = 0;
        SC = control;
        SC = control;
    }
}

static void use_the_port(uint8_t choice, uint8_t value) {
    switch (choice) {
    case 0:
    case 1:
        SB = value;
        SC = SC_START;
        break;
    case 2:
        SB = value;
        SC = SC_START | SC_INTERNAL_CLOCK | (value & SC_FAST_CLOCK);
        break;
    case 3:
        SC = value;
        break;
    case 4:
        heard += SB + SC + IF;
        break;
    case 5:
        DIV = 0;
        break;
    case 6:
        force_edges(value & 15);
        break;
    default:
        poll(value);
        break;
    }
}

static void use_the_cartridge(uint8_t value) {
    CLOCK_LATCH = 0;
    CLOCK_LATCH = 1;
    RAM_BANK = value & 1 ? 8 : value & 2; /* the clock's seconds, or RAM */
    heard += CARTRIDGE_RAM[value];
    CARTRIDGE_RAM[value] = heard & 31;
}

static void use_the_rest(uint8_t choice, uint8_t value) {
    switch (choice) {
    case 0:
    case 1:
        halt();
        break;
    case 2:
        TAC = value;
        IE = INTERRUPT_VBLANK | (value & (INTERRUPT_TIMER | INTERRUPT_SERIAL)) | (value >> 4);
        break;
    case 3:
        HDMA[0] = 2;
        HDMA[2] = value;
        HDMA[4] = value & 0x87;
        DMA = 0x80; /* from VRAM, which leaves us our code and stack */
        break;
    case 4:
        KEY1 = 1;
        stop();
        break;
    case 5:
        NR22 = value;
        NR24 = NR24_TRIGGER | value;
        BGP = value;
        VRAM[value] = heard;
        break;
    case 6:
        use_the_cartridge(value);
        break;
    default:
        spin(value + read_buttons());
        break;
    }
}

int main(void) {
    state = *MEMORY(GB_SETTING_OFFSET);
    RAM_ENABLE = 0x0A;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    enable_interrupts();
    for (;;) {
        uint8_t choice = random_byte();
        uint8_t value = random_byte();
        if (choice & 8) {
            use_the_port(choice & 7, value);
        } else {
            use_the_rest(choice & 7, value);
        }
    }
}
