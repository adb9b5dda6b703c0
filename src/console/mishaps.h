/* What a program did that its author should hear of. The console goes on as the hardware would. */
#ifndef CONSOLE_MISHAPS_H
#define CONSOLE_MISHAPS_H

#include <stdint.h>

enum mishap { MISHAP_UNDEFINED_OPCODE, MISHAP_WATCHDOG, MISHAP_KINDS };

/* The first of each kind since power-on. This rolls back with the console, but is not hashed. */
struct mishaps {
    unsigned kinds; /* a bit for each that has happened */
    uint32_t addresses[MISHAP_KINDS];
};

static inline void mishap_note(struct mishaps *mishaps, enum mishap kind, uint32_t address) {
    if (!(mishaps->kinds & 1U << kind)) {
        mishaps->kinds |= 1U << kind;
        mishaps->addresses[kind] = address;
    }
}

#endif
