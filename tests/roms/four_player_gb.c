/* Talks through the four-player adapter. See ports.h. */
#include "gb/hardware.h"
#include "ports.h"

#define RESULTS MEMORY(GB_RESULTS)
#define PACKET_SIZE (4 * FOUR_PLAYER_SIZE)
#define BUTTON_A 1
#define BUTTON_B 2

enum { PING = 0xFE, ACK = 0x88, START = 0xAA, STARTING = 0xCC, RESTART = 0xFF };

static volatile uint8_t buttons;
static uint8_t place;  /* of the next byte in its packet */
static uint8_t run;    /* CC or FF bytes in a row */
static uint8_t asking; /* for the other phase, during this packet */

static void switch_phase(void) {
    RESULTS[FOUR_PLAYER_TRANSMITS] = !RESULTS[FOUR_PLAYER_TRANSMITS];
    place = RESULTS[FOUR_PLAYER_TRANSMITS] ? 0 : 4;
    run = 0;
}

static uint8_t answer_ping(uint8_t byte) {
    static const uint8_t answers[] = {ACK, ACK, FOUR_PLAYER_RATE, FOUR_PLAYER_SIZE};
    run = byte == STARTING ? run + 1 : 0;
    if (run == 4) {
        switch_phase();
        return 0;
    }
    if (byte == PING) {
        place = 0;
        asking = buttons & BUTTON_A;
    } else if (place == 4) {
        return 0;
    } else {
        RESULTS[FOUR_PLAYER_STATUS] = byte;
    }
    byte = answers[place++];
    return asking ? START : byte;
}

static uint8_t answer_data(uint8_t byte) {
    uint8_t answered = place;
    RESULTS[FOUR_PLAYER_PACKET + place] = byte;
    place = (place + 1) % PACKET_SIZE;
    run = byte == RESTART ? run + 1 : 0;
    if (run == PACKET_SIZE) {
        switch_phase();
        return 0;
    }
    if (answered == 0) {
        asking = buttons & BUTTON_B;
    }
    if (asking && answered < 4) {
        return RESTART;
    }
    return answered == 0 ? RESULTS[FOUR_PLAYER_STATUS] & 7 : buttons;
}

void on_serial(void) {
    SB = RESULTS[FOUR_PLAYER_TRANSMITS] ? answer_data(SB) : answer_ping(SB);
    SC = SC_START;
}

int main(void) {
    RESULTS[FOUR_PLAYER_STATUS] = 0;
    RESULTS[FOUR_PLAYER_TRANSMITS] = 0;
    place = 4;
    SC = SC_START;
    IE = INTERRUPT_VBLANK | INTERRUPT_SERIAL;
    enable_interrupts();
    for (;;) {
        halt();
        buttons = read_buttons();
    }
}
