/* An NMOS Z80, with its undocumented opcodes and flags.
 *
 * It moves in steps: an instruction, one round of a block instruction, the acceptance of an
 * interrupt, a NOP while halted, or a DD or FD prefix that the next prefix cancels. The state at
 * a given clock is the same however the time before it was cut into runs.
 *
 * Not modelled: wait states, and a device that answers the interrupt acknowledge. That reads FF,
 * so mode 0 acts as mode 1. Interrupts are sampled as a step begins, not a T-state before. */
#ifndef CONSOLE_NGP_Z80_Z80_H
#define CONSOLE_NGP_Z80_Z80_H

#include "base/visitor.h"

enum {
    Z80_CARRY = 0x01,
    Z80_SUBTRACT = 0x02,
    Z80_PARITY = 0x04, /* or overflow */
    Z80_X = 0x08,      /* undocumented: mostly bit 3 of a result */
    Z80_HALF_CARRY = 0x10,
    Z80_Y = 0x20, /* undocumented: mostly bit 5 of a result */
    Z80_ZERO = 0x40,
    Z80_SIGN = 0x80
};

/* The steps that bear on an interrupt directly after them. */
enum z80_last_step {
    Z80_AFTER_OTHER,
    Z80_AFTER_EI,        /* /INT waits */
    Z80_AFTER_RETN,      /* /INT waits: this RETN or RETI changed IFF1 */
    Z80_AFTER_PREFIX,    /* /INT and /NMI wait */
    Z80_AFTER_IFF2_READ, /* LD A,I or LD A,R: /INT clears the flag that was read */
};

#define Z80_PAIR(pair, high, low)                                                                  \
    union {                                                                                        \
        uint16_t pair;                                                                             \
        struct {                                                                                   \
            uint8_t low, high;                                                                     \
        };                                                                                         \
    }

struct z80 {
    /* The search for idle loops compares everything before `pc` as bytes. */
    Z80_PAIR(af, a, f);
    Z80_PAIR(bc, b, c);
    Z80_PAIR(de, d, e);
    Z80_PAIR(hl, h, l);
    uint16_t ix, iy, sp;
    uint16_t wz; /* an internal address latch, which BIT n,(HL) leaks into X and Y */
    uint16_t other_af, other_bc, other_de, other_hl;
    uint8_t i;
    uint8_t interrupt_mode;
    bool iff1, iff2;
    uint8_t q;         /* F if the last step worked out flags, or else 0; SCF and CCF leak it */
    uint8_t last_step; /* enum z80_last_step */
    bool halted;

    bool irq; /* /INT is asserted; set by the owner, between runs or from `write` and `out` */
    uint16_t pc;
    uint8_t r;
    bool nmi;       /* an edge not yet taken; set as `irq` is */
    uint64_t clock; /* T-states: when the next step begins */
};

/* What idle_loop.h has found out. It lasts from run to run, but is not state. */
struct z80_watch {
    uint32_t quiet_jumps; /* backward jumps since anything that an idle loop cannot do */
    struct {
        uint8_t registers[offsetof(struct z80, pc)];
        uint16_t pc;
        uint8_t refreshes;
        uint64_t clock;
    } mark;              /* the state just after one of them */
    uint64_t round_time; /* not 0 once the Z80 is known to be idle */
    uint8_t round_refreshes;
};

/* `read` and `in` have no side effects, and keep their answers until the next `write`, `out` or
 * z80_disturb(): an idle loop does not call them on every round.
 *
 * During `write` and `out`, `clock` is the start of that bus cycle. The registers are not up to
 * date, and only `irq`, `nmi`, `until` and the RAM may be changed. */
struct z80_bus {
    uint8_t *ram;
    uint16_t ram_mask;
    uint32_t ram_end; /* an address below this is ram[address & ram_mask], with no callback */
    uint64_t until;   /* no step begins from this clock on; `write` and `out` may lower it */
    uint8_t (*read)(struct z80_bus *bus, uint16_t address);
    void (*write)(struct z80_bus *bus, uint16_t address, uint8_t value);
    uint8_t (*in)(struct z80_bus *bus, uint16_t port);
    void (*out)(struct z80_bus *bus, uint16_t port, uint8_t value);
    struct z80_watch watch;
};

/* Keeps `clock`, and clears `irq` and `nmi`. */
void z80_reset(struct z80 *z80);
void z80_run(struct z80 *z80, struct z80_bus *bus);
void z80_visit(struct z80 *z80, struct visitor *visitor);

/* An idle Z80 changes nothing but its own registers until it is disturbed, so it can be run late.
 */
static inline bool z80_is_idle(const struct z80_bus *bus) {
    return bus->watch.round_time != 0;
}

/* Call between runs, on changing the Z80 or anything that it can read. */
static inline void z80_disturb(struct z80_bus *bus) {
    bus->watch.quiet_jumps = 0;
    bus->watch.round_time = 0;
}

#endif
