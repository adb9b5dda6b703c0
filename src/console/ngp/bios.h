/* Which BIOS is at FF0000: ours (sdk/ngp/bios), or the user's dump of a console's.
 *
 * A dump starts from its reset vector. A console's BIOS then halts, to wait for the power button
 * and show its menus, which would ask for the language and the date at every start. So at that halt
 * ours starts the cartridge in its place, and the dump serves the game from then on. */
#ifndef CONSOLE_NGP_BIOS_H
#define CONSOLE_NGP_BIOS_H

#include "console/console.h"

struct ngp;

enum { BIOS_SIZE = 0x10000 };

enum bios_stage { BIOS_OURS, BIOS_DUMP_STARTING, BIOS_STARTING_FOR_DUMP, BIOS_DUMP };

struct bios {
    uint8_t stage;
};

struct bios_images {
    struct buffer dump; /* empty if there is none */
};

bool bios_create(struct bios_images *images, const struct console_setup *setup,
                 struct failure *failure);
void bios_reset(struct ngp *ngp);
const uint8_t *bios_image(const struct ngp *ngp);
/* Call whenever the CPU has stopped. */
void bios_hand_over(struct ngp *ngp);

#endif
