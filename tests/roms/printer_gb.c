/* Prints a picture at each press of A. See ports.h. */
#include "gb/hardware.h"
#include "ports.h"

#define BUTTON_A 1

enum { INITIALISE = 0x01, PRINT = 0x02, DATA = 0x04, INQUIRY = 0x0F, BUSY = 0x02 };
#define STRIP_BYTES 640
#define RUNS (STRIP_BYTES / 128)
#define REPEAT_128_TIMES 0xFE

static uint16_t sum;

void on_serial(void) {
}

static uint8_t send(uint8_t byte) {
    sum += byte;
    SB = byte;
    SC = SC_START | SC_INTERNAL_CLOCK;
    while (SC & SC_START) {
    }
    return SB;
}

static void begin_packet(uint8_t command, uint8_t is_compressed, uint16_t length) {
    send(0x88);
    send(0x33);
    sum = 0;
    send(command);
    send(is_compressed);
    send((uint8_t)length);
    send((uint8_t)(length >> 8));
}

static uint8_t end_packet(void) {
    const uint16_t total = sum;
    send((uint8_t)total);
    send((uint8_t)(total >> 8));
    send(0);
    return send(0);
}

static uint8_t send_command(uint8_t command) {
    begin_packet(command, 0, 0);
    return end_packet();
}

static void send_stripes(void) {
    uint16_t i;
    begin_packet(DATA, 0, STRIP_BYTES);
    for (i = 0; i < STRIP_BYTES / 2; i++) {
        send(i & 1 ? 0xFF : 0);
        send(i & 2 ? 0xFF : 0);
    }
    end_packet();
}

static void send_repeated_byte(void) {
    uint8_t i;
    begin_packet(DATA, 1, 2 * RUNS);
    for (i = 0; i < RUNS; i++) {
        send(REPEAT_128_TIMES);
        send(0xFF);
    }
    end_packet();
}

static void print(uint8_t margins, uint8_t palette) {
    send_command(DATA);
    begin_packet(PRINT, 0, 4);
    send(1);
    send(margins);
    send(palette);
    send(0x40);
    end_packet();
    while (send_command(INQUIRY) & BUSY) {
        halt();
    }
}

int main(void) {
    IE = INTERRUPT_VBLANK;
    enable_interrupts();
    for (;;) {
        halt();
        if (read_buttons() & BUTTON_A) {
            send_command(INITIALISE);
            send_stripes();
            print(0x10, 0xE4);
            send_repeated_byte();
            print(0x02, 0x40);
        }
    }
}
