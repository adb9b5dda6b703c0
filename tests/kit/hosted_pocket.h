/* The kit's C for the Neo Geo Pocket, which no packaged compiler builds, run on the host. The
 * exerciser calls it, and below it a model of the BIOS's rings works a port of the cable library.
 */
#ifndef TESTS_KIT_HOSTED_POCKET_H
#define TESTS_KIT_HOSTED_POCKET_H

#include "kit/roms/exerciser.h"
#include "linkcable/cable.h"

struct pocket_wire {
    void (*write)(void *context, unsigned reg, uint8_t value);
    uint8_t (*read)(void *context, unsigned reg);
    void *context;
};

struct hosted_pocket {
    void (*power_on)(const struct pocket_wire *wire);
    void (*run_frame)(struct report *report, uint8_t setting, uint8_t buttons);
    /* The BIOS's two handlers. */
    void (*on_received)(uint8_t byte);
    void (*on_sent)(void);
};

#define EXPORTED [[gnu::visibility("default")]]
EXPORTED extern const struct hosted_pocket first_pocket;
EXPORTED extern const struct hosted_pocket second_pocket;

#endif
