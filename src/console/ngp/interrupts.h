/* The interrupt controller, at 70 to 7F. A request goes to a micro-DMA channel that waits for it,
 * whatever its level, and otherwise to the CPU. */
#ifndef CONSOLE_NGP_INTERRUPTS_H
#define CONSOLE_NGP_INTERRUPTS_H

#include "base/visitor.h"

struct ngp;

enum { INTE0AD = 0x70, INTETC23 = 0x7A, DMA0V = 0x7C, DMA3V = 0x7F };

/* Each source by its place in the table of vectors. */
enum interrupt {
    INTWD = 0x09,
    INT0 = 0x0A, /* the clock's alarm */
    INT4,        /* V-blank */
    INT5,        /* the Z80 */
    INT6,
    INT7,
    INTT0 = 0x10,
    INTT1,
    INTT2,
    INTT3,
    INTTR4,
    INTTR5,
    INTTR6,
    INTTR7,
    INTRX0,
    INTTX0,
    INTRX1,
    INTTX1,
    INTAD,
    INTTC0, /* a micro-DMA channel has finished */
    INTTC1,
    INTTC2,
    INTTC3
};

/* Sets of sources. All but the first follow from the registers. */
struct interrupts {
    uint64_t pending;
    uint64_t enabled;
    uint64_t for_dma;
};

static inline uint64_t interrupt_bit(enum interrupt source) {
    return UINT64_C(1) << source;
}

static inline void interrupt_request(struct interrupts *self, enum interrupt source) {
    self->pending |= interrupt_bit(source);
}

static inline void interrupt_withdraw(struct interrupts *self, enum interrupt source) {
    self->pending &= ~interrupt_bit(source);
}

/* Requests from any other source can be worked out late, when someone looks. */
static inline uint64_t interrupts_awaited(const struct interrupts *self) {
    return self->enabled | self->for_dma;
}

void interrupts_reset(struct ngp *ngp);
uint8_t interrupts_read(const struct ngp *ngp, unsigned reg);
void interrupts_written(struct ngp *ngp, unsigned reg);

/* Has the CPU take one step for the most urgent request, if it may. */
bool interrupts_serve(struct ngp *ngp);

#endif
