/* The acceptance of interrupts, and the instructions that control it. */
#ifndef CONSOLE_NGP_Z80_INTERRUPTS_H
#define CONSOLE_NGP_Z80_INTERRUPTS_H

#include "console/ngp/z80/jumps.h"

enum {
    IRQ_HANDLER = 0x38,
    NMI_HANDLER = 0x66,
    VECTORED_MODE = 2,
    ACKNOWLEDGE_WAIT_STATES = 2,
    ACKNOWLEDGE_DATA = 0xFF /* RST 38h, in mode 0 */
};

INLINE bool wants_irq(const struct z80 *z80) {
    return z80->irq && z80->iff1;
}

INLINE bool accepts_nmi(const struct z80 *z80) {
    return z80->nmi && z80->last_step != Z80_AFTER_PREFIX;
}

INLINE bool accepts_irq(const struct z80 *z80) {
    return wants_irq(z80) &&
           (z80->last_step == Z80_AFTER_OTHER || z80->last_step == Z80_AFTER_IFF2_READ);
}

INLINE void begin_interrupt(struct core *core) {
    struct z80 *z80 = core->z80;
    z80->iff1 = z80->halted = false;
    z80->last_step = Z80_AFTER_OTHER;
    core->q = 0;
    note_activity(core);
    spend_opcode_cycles(core, 1);
}

INLINE void take_nmi(struct core *core) {
    core->z80->nmi = false;
    begin_interrupt(core);
    call_to(core, NMI_HANDLER);
}

INLINE void take_irq(struct core *core) {
    struct z80 *z80 = core->z80;
    z80->iff2 = false;
    if (z80->last_step == Z80_AFTER_IFF2_READ) {
        z80->f &= (uint8_t)~Z80_PARITY;
    }
    begin_interrupt(core);
    spend(core, ACKNOWLEDGE_WAIT_STATES);
    call_to(core, IRQ_HANDLER);
    if (z80->interrupt_mode == VECTORED_MODE) {
        go_to(core, read_word(core, word_of(z80->i, ACKNOWLEDGE_DATA)));
    }
}

INLINE void halt(struct core *core) {
    core->z80->halted = true;
    end_stretch(core);
}

INLINE void disable_interrupts(struct core *core) {
    core->z80->iff1 = core->z80->iff2 = false;
}

INLINE void enable_interrupts(struct core *core) {
    core->z80->iff1 = core->z80->iff2 = true;
    end_stretch_as(core, Z80_AFTER_EI);
}

/* RETN and RETI alike. IFF1 is restored too late for this instruction's own look at /INT. */
INLINE void return_from_interrupt(struct core *core) {
    if (core->z80->iff1 != core->z80->iff2) {
        core->z80->iff1 = core->z80->iff2;
        end_stretch_as(core, Z80_AFTER_RETN);
    }
    return_from_call(core);
}

INLINE void set_interrupt_mode(struct core *core, uint8_t opcode) {
    static const uint8_t modes[] = {0, 0, 1, VECTORED_MODE};
    core->z80->interrupt_mode = modes[middle_field(opcode) % 4];
}

#endif
