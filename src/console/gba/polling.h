/* Skips the time that a CPU spends going round a loop that waits for something.
 *
 * When the CPU's registers look familiar, its steps are recorded one by one. If it comes back to
 * an earlier state, with RAM as it was then and every register that it read unchanged, it can only
 * do the same again. From then on it is moved straight to the step at which the next event falls,
 * and left exactly as running would have left it, in mid-loop and with the loop's stores made.
 *
 * gba_polling.c reports what each step reads and writes. It must call polling_stop() for anything
 * else that a step or an event does to the CPU or to RAM. None of this is emulated state: it may be
 * dropped at any time. */
#ifndef CONSOLE_GBA_POLLING_H
#define CONSOLE_GBA_POLLING_H

#include "console/console.h"

enum { POLLING_STEPS = 160, POLLING_STORES = 256, POLLING_INPUTS = 32, POLLING_SLOTS = 256 };

enum polling_phase { POLLING_OFF, POLLING_RECORDS, POLLING_SKIPS };

/* All that a step can change, beyond RAM. It has no padding. */
struct polling_state {
    int32_t registers[16];
    int32_t cpsr;
    int32_t shifter_operand;
    int32_t shifter_carry;
    uint32_t prefetch[2];
    uint32_t execution_mode;
    uint32_t code_mask;
    uint32_t last_prefetched;
};

struct polling_step {
    lc_time start;
    uint16_t ticks;
    uint16_t first_store;
    uint16_t first_input;
};

struct polling_store {
    uint8_t *cell;
    uint8_t before;
    uint8_t after;
};

struct polling_input {
    const uint8_t *cell; /* null for a register of the link port */
    uint16_t reg;
    uint16_t value;
};

struct polling {
    enum polling_phase phase;
    int balance; /* steps saved lately, less what finding them cost */
    int rest;    /* glimpses to pass up, after a loss */
    unsigned step_count;
    unsigned store_count;
    unsigned input_count;

    unsigned first_step; /* of the loop, which ends with the recording */
    unsigned next_step;
    uint32_t period;

    uint32_t glimpses[POLLING_SLOTS]; /* both are indexed by part of a fingerprint */
    uint8_t step_like[POLLING_SLOTS];
    struct polling_input inputs[POLLING_INPUTS];
    struct polling_step steps[POLLING_STEPS];
    struct polling_store stores[POLLING_STORES];
    struct polling_state states[POLLING_STEPS + 1];
};

/* While the phase is off, at every event or so that `rest` does not pass up. It may start a
 * recording. A fingerprint is the registers, well mixed. */
void polling_glimpse(struct polling *polling, uint32_t fingerprint);
void polling_stop(struct polling *polling);

/* While it records, before each step, with the CPU's state put in polling_next_state(). */
void polling_record(struct polling *polling, struct console_link *link, lc_time now,
                    uint32_t fingerprint);

static inline struct polling_state *polling_next_state(struct polling *polling) {
    return &polling->states[polling->step_count];
}

/* While it skips, after each event. If an input has changed, it starts to record again. Asking the
 * port lowers the console's limit to when the answer may change. */
void polling_check_inputs(struct polling *polling, struct console_link *link);
/* Passes over the steps that begin within `*ticks`, which becomes the time that they take. Returns
 * the state that the CPU must be given. */
const struct polling_state *polling_skip(struct polling *polling, uint32_t *ticks);

/* From within a step. RAM that is only read needs no note. */
void polling_note_store(struct polling *polling, uint8_t *cell);
void polling_note_input(struct polling *polling, const void *cells, size_t count);
void polling_note_port(struct polling *polling, unsigned reg, uint16_t value);

#endif
