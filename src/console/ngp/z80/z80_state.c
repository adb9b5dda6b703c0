#include "console/ngp/z80/z80.h"

/* The chip clears only PC, I, R and the interrupt state. The rest is set too, so that nothing
 * depends on what came before; AF and SP as they are found after power-on. */
void z80_reset(struct z80 *z80) {
    *z80 = (struct z80){.af = UINT16_MAX, .sp = UINT16_MAX, .clock = z80->clock};
}

/* By way of a byte, since a bool must not be loaded with any value but 0 or 1. */
static void visit_bool(struct visitor *visitor, const char *name, bool *value) {
    uint8_t byte = *value;
    VISIT(visitor, name, byte);
    *value = byte != 0;
}

void z80_visit(struct z80 *z80, struct visitor *visitor) {
    visitor->visit(visitor, "z80", z80, 0);
    VISIT(visitor, "af", z80->af);
    VISIT(visitor, "bc", z80->bc);
    VISIT(visitor, "de", z80->de);
    VISIT(visitor, "hl", z80->hl);
    VISIT(visitor, "ix", z80->ix);
    VISIT(visitor, "iy", z80->iy);
    VISIT(visitor, "sp", z80->sp);
    VISIT(visitor, "wz", z80->wz);
    VISIT(visitor, "other_af", z80->other_af);
    VISIT(visitor, "other_bc", z80->other_bc);
    VISIT(visitor, "other_de", z80->other_de);
    VISIT(visitor, "other_hl", z80->other_hl);
    VISIT(visitor, "i", z80->i);
    VISIT(visitor, "interrupt_mode", z80->interrupt_mode);
    VISIT(visitor, "q", z80->q);
    VISIT(visitor, "last_step", z80->last_step);
    VISIT(visitor, "pc", z80->pc);
    VISIT(visitor, "r", z80->r);
    VISIT(visitor, "clock", z80->clock);
    visit_bool(visitor, "iff1", &z80->iff1);
    visit_bool(visitor, "iff2", &z80->iff2);
    visit_bool(visitor, "halted", &z80->halted);
    visit_bool(visitor, "irq", &z80->irq);
    visit_bool(visitor, "nmi", &z80->nmi);
}
