#include "console/ngp/ngp.h"
#include "embedded_bios.h"

#include <string.h>

enum {
    USER_VECTORS = 0x6FB8,
    RETI = 0x07,
    /* A later halt in the BIOS is a game switching the console off. */
    LONGEST_START = 2 * LC_NGP_TICKS_PER_SECOND
};

static uint32_t reset_vector(const uint8_t *image) {
    uint32_t address = 0;
    memcpy(&address, &image[VECTORS - BIOS], sizeof address);
    return address & ADDRESS_MASK;
}

bool bios_create(struct bios_images *images, const struct console_setup *setup,
                 struct failure *failure) {
    const struct named_bytes *dump = &setup->bios;
    if (!dump->name) {
        return true;
    }
    if (dump->bytes.size != BIOS_SIZE || reset_vector(dump->bytes.data) < BIOS) {
        return BAD_INPUT(failure,
                         "%s: not a Neo Geo Pocket BIOS, which has 65536 bytes and starts in "
                         "itself; check the file, or leave out --bios",
                         dump->name);
    }
    buffer_assign(&images->dump, dump->bytes);
    return true;
}

void bios_reset(struct ngp *ngp) {
    ngp->state.bios.stage = ngp->bios_images.dump.size ? BIOS_DUMP_STARTING : BIOS_OURS;
}

const uint8_t *bios_image(const struct ngp *ngp) {
    unsigned stage = ngp->state.bios.stage;
    bool is_dump =
        (stage == BIOS_DUMP_STARTING || stage == BIOS_DUMP) && ngp->bios_images.dump.size;
    return is_dump ? ngp->bios_images.dump.data : bios_ngp.data;
}

/* The vectors that a game does not set lead to a RETI, which must now be one of the dump's. */
static void redirect_user_vectors(struct ngp *ngp) {
    const uint8_t *image = bios_image(ngp);
    const uint8_t *reti = memchr(image, RETI, BIOS_SIZE);
    uint32_t address = BIOS + (uint32_t)(reti ? reti - image : 0);
    for (size_t vector = USER_VECTORS - WORK_RAM; vector < WORK_RAM_SIZE;
         vector += sizeof address) {
        memcpy(&ngp->state.work_ram[vector], &address, sizeof address);
    }
}

void bios_hand_over(struct ngp *ngp) {
    struct cpu_state *cpu = &ngp->cpu.state;
    uint8_t *stage = &ngp->state.bios.stage;
    if (*stage == BIOS_DUMP_STARTING && cpu->halted && cpu->pc >= BIOS &&
        cpu->time - ngp->state.video.origin < LONGEST_START) {
        *stage = BIOS_STARTING_FOR_DUMP;
        cpu->pc = reset_vector(bios_image(ngp));
        cpu->halted = false;
        cpu->iff = 7;
        bus_map(ngp);
    } else if (*stage == BIOS_STARTING_FOR_DUMP && cpu->pc < BIOS) {
        *stage = BIOS_DUMP;
        redirect_user_vectors(ngp);
        bus_map(ngp);
    }
}
