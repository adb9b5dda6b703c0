/* Sends a multiboot image to every console that listens, until it succeeds. See ports.h. Its own
 * sender shares no code with the BIOS's, so that a mistake in both cannot cancel out. */
#include "gba/hardware.h"
#include "ports.h"

#include <stdbool.h>

#define RESULTS WORDS(GBA_RESULTS)
#define SETTING (BYTES(0x08000000)[GBA_SETTING_OFFSET])
#define IMAGE (0x08000000 + SENDER_IMAGE_OFFSET)
#define IMAGE_SIZE (*WORDS(IMAGE - 4))

enum { MULTIPLAYER_MODE = 1, HEADER_SIZE = 0xC0, PALETTE = 0x93, PATIENCE = 2000 };

struct parameters {
    uint8_t unused[0x14];
    uint8_t handshake;
    uint8_t unused_too[4];
    uint8_t client_data[3];
    uint8_t palette;
    uint8_t responses;
    uint8_t children;
    uint32_t start;
    uint32_t end;
};

/* In gba_calls.s. */
int bios_multiboot(const struct parameters *parameters, int mode);

static struct parameters parameters;

void on_interrupt(unsigned raised) {
    (void)raised;
}

static bool is_multiplayer(void) {
    return (SETTING & ~SENDER_BY_ITSELF) == MULTIPLAYER_MODE;
}

static void transfer(uint32_t word) {
    SIODATA32 = word;
    SIOMLT_SEND = (uint16_t)word;
    SIOCNT |= SIOCNT_BUSY;
    for (int polls = 0; polls < PATIENCE && (SIOCNT & SIOCNT_BUSY); polls++) {
    }
    for (volatile int pause = 0; pause < 20; pause++) {
    }
}

static unsigned answer_of(int child) {
    return is_multiplayer() || child == 1 ? SIOMULTI[child] : 0xFFFF;
}

/* The children whose answer, under `mask`, is `expected` plus `own_bits` times their own bit. */
static uint8_t children_answering(unsigned mask, unsigned expected, unsigned own_bits) {
    uint8_t children = 0;
    for (int child = 1; child <= 3; child++) {
        if ((answer_of(child) & mask) == ((expected | own_bits << child) & mask)) {
            children |= 1 << child;
        }
    }
    return children;
}

static bool exchange(uint32_t word, unsigned mask, unsigned expected, unsigned own_bits) {
    transfer(word);
    return children_answering(mask, expected, own_bits) == parameters.children;
}

static uint32_t with_answers(uint8_t lowest) {
    return lowest | (answer_of(1) & 0xFF) << 8 | (answer_of(2) & 0xFF) << 16 | answer_of(3) << 24;
}

static bool send_header(void) {
    for (int i = 0; i < 15; i++) {
        transfer(0x6200);
    }
    parameters.children = children_answering(0xFFFF, 0x7200, 1);
    bool going = parameters.children && exchange(0x6100 | parameters.children, 0xFFFF, 0x7200, 1);
    for (unsigned i = 0; going && i < HEADER_SIZE / 2; i++) {
        going = exchange(HALFWORDS(IMAGE)[i], 0xFFFF, (HEADER_SIZE / 2 - i) << 8, 1);
    }
    return going && exchange(0x6200, 0xFFFF, 0, 1) &&
           exchange(0x6200 | parameters.children, 0xFFFF, 0x7200, 1);
}

/* Gives the scrambler's seed, or 0. */
static uint32_t agree_on_keys(void) {
    transfer(0x6300 | PALETTE);
    if (!exchange(0x6300 | PALETTE, 0xFF00, 0x7300, 0)) {
        return 0;
    }
    uint32_t seed = with_answers(PALETTE);
    parameters.palette = PALETTE;
    parameters.handshake = 0x11;
    for (int child = 1; child <= 3; child++) {
        parameters.client_data[child - 1] = (uint8_t)answer_of(child);
        parameters.handshake += (uint8_t)answer_of(child);
    }
    return exchange(0x6400 | parameters.handshake, 0xFF00, 0x7300, 0) ? seed : 0;
}

static uint32_t crc_with(uint32_t crc, uint32_t word) {
    const uint32_t polynomial = is_multiplayer() ? 0xA517 : 0xC37B;
    for (int bit = 0; bit < 32; bit++, word >>= 1) {
        crc = crc >> 1 ^ ((crc ^ word) & 1 ? polynomial : 0);
    }
    return crc;
}

static bool send_program(uint32_t seed) {
    const uint32_t key = is_multiplayer() ? 0x6465646F : 0x43202F2F;
    uint32_t crc = is_multiplayer() ? 0xFFF8 : 0xC387;
    bool going = exchange((IMAGE_SIZE - HEADER_SIZE) / 4 - 0x34, 0xFF00, 0x7300, 0);
    const uint32_t last_word = with_answers(parameters.handshake);
    for (uint32_t place = HEADER_SIZE; going && place < IMAGE_SIZE; place += 4) {
        uint32_t word = *WORDS(IMAGE + place);
        crc = crc_with(crc, word);
        seed = seed * 0x6F646573 + 1;
        word ^= (0xFE000000 - place) ^ seed ^ key;
        going = exchange(word, 0xFFFF, place, 0) &&
                (!is_multiplayer() || exchange(word >> 16, 0xFFFF, place + 2, 0));
    }
    crc = crc_with(crc, last_word);
    return going && exchange(0x65, 0xFFFF, IMAGE_SIZE, 0) && exchange(0x65, 0xFFFF, 0x75, 0) &&
           exchange(0x66, 0xFFFF, 0x75, 0) && exchange(crc, 0xFFFF, crc, 0);
}

static void try_to_send(void) {
    SIOCNT = is_multiplayer() ? SIOCNT_MULTIPLAYER | SIOCNT_115200
                              : SIOCNT_32_BIT | SIOCNT_INTERNAL_CLOCK | (SETTING & SIOCNT_2MHZ);
    RCNT = 0;
    uint32_t seed = send_header() ? agree_on_keys() : 0;
    if (seed) {
        parameters.start = IMAGE + HEADER_SIZE;
        parameters.end = IMAGE + IMAGE_SIZE;
        bool sent = SETTING & SENDER_BY_ITSELF ? send_program(seed)
                                               : bios_multiboot(&parameters, SETTING) == 0;
        RESULTS[sent ? SENDER_SUCCESSES : SENDER_FAILURES]++;
    }
}

int main(void) {
    DISPSTAT = DISPSTAT_VBLANK_IRQ;
    IE = INTERRUPT_VBLANK;
    IME = 1;
    while (!RESULTS[SENDER_SUCCESSES]) {
        halt();
        halt();
        try_to_send();
    }
    return 0;
}
