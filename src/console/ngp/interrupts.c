#include "console/ngp/ngp.h"

enum {
    /* Each INTE register has two halves, with these fields. */
    INTE_LEVEL = 0x07,
    INTE_REQUEST = 0x08,
    NON_MASKABLE = 7, /* in a level field it means "off", as 0 does */
    DMA_LEVEL = 6,
    DMA_VECTOR = 0x1F
};

static const uint8_t source_of_half[] = {
    INT0,   INTAD,  INT4,   INT5,   INT6,   INT7,   INTT0,  INTT1,  INTT2,  INTT3,  INTTR4,
    INTTR5, INTTR6, INTTR7, INTRX0, INTTX0, INTRX1, INTTX1, INTTC0, INTTC1, INTTC2, INTTC3,
};

static unsigned half_of(const struct ngp *ngp, size_t half) {
    return ngp->state.io[INTE0AD + half / 2] >> half % 2 * 4 & 0x0F;
}

static unsigned level_of(const struct ngp *ngp, enum interrupt source) {
    for (size_t half = 0; half < COUNT_OF(source_of_half); half++) {
        if (source_of_half[half] == source) {
            return half_of(ngp, half) & INTE_LEVEL;
        }
    }
    return NON_MASKABLE;
}

static enum interrupt dma_source(const struct ngp *ngp, unsigned channel) {
    return ngp->state.io[DMA0V + channel] & DMA_VECTOR;
}

static void sort_sources(struct ngp *ngp) {
    struct interrupts *self = &ngp->state.interrupts;
    self->for_dma = 0;
    for (unsigned channel = 0; channel < DMA_CHANNELS; channel++) {
        enum interrupt source = dma_source(ngp, channel);
        self->for_dma |= source >= INT0 && source <= INTAD ? interrupt_bit(source) : 0;
    }
    self->enabled = interrupt_bit(INTWD);
    for (size_t half = 0; half < COUNT_OF(source_of_half); half++) {
        unsigned level = half_of(ngp, half) & INTE_LEVEL;
        self->enabled |= level && level != NON_MASKABLE ? interrupt_bit(source_of_half[half]) : 0;
    }
    self->enabled &= ~self->for_dma;
}

void interrupts_reset(struct ngp *ngp) {
    sort_sources(ngp);
}

uint8_t interrupts_read(const struct ngp *ngp, unsigned reg) {
    unsigned value = 0;
    for (unsigned upper = 0; upper < 2; upper++) {
        unsigned half = 2 * (reg - INTE0AD) + upper;
        bool requested = ngp->state.interrupts.pending & interrupt_bit(source_of_half[half]);
        value |= ((half_of(ngp, half) & INTE_LEVEL) | (requested ? INTE_REQUEST : 0)) << 4 * upper;
    }
    return (uint8_t)value;
}

/* Writing 0 to a request bit withdraws the request, and writing 1 does nothing. */
void interrupts_written(struct ngp *ngp, unsigned reg) {
    for (unsigned upper = 0; upper < 2 && reg <= INTETC23; upper++) {
        unsigned half = 2 * (reg - INTE0AD) + upper;
        if (!(half_of(ngp, half) & INTE_REQUEST)) {
            interrupt_withdraw(&ngp->state.interrupts, source_of_half[half]);
        }
    }
    sort_sources(ngp);
}

static bool serve_dma(struct ngp *ngp) {
    struct interrupts *self = &ngp->state.interrupts;
    for (unsigned channel = 0; channel < DMA_CHANNELS; channel++) {
        enum interrupt source = dma_source(ngp, channel);
        if (self->pending & self->for_dma & interrupt_bit(source)) {
            interrupt_withdraw(self, source);
            if (cpu_transfer(&ngp->cpu, channel)) {
                ngp_catch_up(ngp, ngp->cpu.step_began);
                ngp->state.io[DMA0V + channel] = 0;
                interrupt_request(self, INTTC0 + channel);
                sort_sources(ngp);
            }
            return true;
        }
    }
    return false;
}

bool interrupts_serve(struct ngp *ngp) {
    struct interrupts *self = &ngp->state.interrupts;
    struct cpu_state *cpu = &ngp->cpu.state;
    if ((self->pending & self->for_dma) && cpu->iff <= DMA_LEVEL && serve_dma(ngp)) {
        return true;
    }
    enum interrupt chosen = 0;
    unsigned highest = 0;
    for (uint64_t rest = self->pending & self->enabled; rest; rest &= rest - 1) {
        enum interrupt source = (enum interrupt)__builtin_ctzll(rest);
        unsigned level = level_of(ngp, source);
        chosen = level > highest ? source : chosen;
        highest = level > highest ? level : highest;
    }
    if (highest > 0 && highest >= cpu->iff) {
        interrupt_withdraw(self, chosen);
        cpu_interrupt(&ngp->cpu, chosen, highest);
        return true;
    }
    /* INT0 ends a halt even when it is masked. */
    cpu->halted &= !(self->pending & self->enabled & interrupt_bit(INT0));
    return false;
}
