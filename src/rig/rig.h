/* Consoles and a cable on one timeline.
 *
 * The rig does no I/O. What it does is a pure function of its setup and each frame's input: it
 * never depends on which outputs are wanted, or on anything about the host. */
#ifndef RIG_RIG_H
#define RIG_RIG_H

#include "rig/faults.h"
#include "rig/setup.h"

struct rig_input {
    uint16_t buttons[MAX_PLAYERS];
    uint8_t faults[FAULT_KINDS];     /* for each kind, a bit per player */
    const struct exact_fault *exact; /* up to MOST_EXACT_FAULTS, which replays do not hold */
    size_t exact_count;
};

enum { MAX_FRAME_SAMPLES = 1024, UNSEEN_SHIFT = 8, UNHEARD_SHIFT = UNSEEN_SHIFT + MAX_PLAYERS };

struct rig_sound {
    struct stereo_sample samples[MAX_FRAME_SAMPLES];
    size_t count;
};

struct rig;

struct rig *rig_create(const struct rig_setup *setup, struct failure *failure);
void rig_destroy(struct rig *rig);

/* The outputs, but each only from the players that have a bit in `seen` or `heard`. */
static inline unsigned outputs_from(unsigned outputs, unsigned seen, unsigned heard) {
    unsigned everyone = (1U << MAX_PLAYERS) - 1;
    return outputs | (~seen & everyone) << UNSEEN_SHIFT | (~heard & everyone) << UNHEARD_SHIFT;
}

/* Runs one frame, which is a fixed number of ticks and not anyone's VBlank. `outputs` holds
 * console_output bits. A picture spans two frames, so want it for both. */
void rig_step(struct rig *rig, const struct rig_input *input, unsigned outputs);

/* A bit for each exact fault that struck in the last step. Give the others again. */
uint32_t rig_struck(const struct rig *rig);

/* The observer hears everything on the cable from now on. null removes it. Returns the last one. */
const lc_observer *rig_observe(struct rig *rig, const lc_observer *observer);
/* For an observer that hears of a console's read or write. */
uint32_t rig_instruction_address(struct rig *rig, int player);

/* Hears what games print for a debugger, piece by piece. As with an observer, nothing changes. */
struct print_listener {
    void (*hear)(struct print_listener *listener, int player, const char *text);
};
struct print_listener *rig_listen(struct rig *rig, struct print_listener *listener);

const struct console_type *rig_type(const struct rig *rig);
/* Differs between rigs that cannot share a state. */
uint64_t rig_identity(const struct rig *rig);
int rig_players(const struct rig *rig);
uint64_t rig_frame(const struct rig *rig);
const lc_cable *rig_cable(const struct rig *rig);

/* Players count from 0 here. The picture is null while the console is off. */
const uint32_t *rig_picture(const struct rig *rig, int player);
const struct rig_sound *rig_sound(const struct rig *rig, int player);
void rig_peek(struct rig *rig, int player, uint32_t address, uint8_t *bytes, size_t count);
/* Between frames. False unless the address is in RAM. */
bool rig_poke(struct rig *rig, int player, uint32_t address, uint8_t value);
struct battery rig_battery(struct rig *rig, int player);
const struct mishaps *rig_mishaps(const struct rig *rig, int player);

/* Just after a step: the printer, if it began a print in that frame; or null. */
const lc_printer *rig_print(const struct rig *rig);

/* A snapshot is a plain copy, quick but good only for the rig that made it, and only for going
 * back, by up to LONGEST_ROLLBACK frames. */
size_t rig_snapshot_size(const struct rig *rig);
void rig_snapshot(const struct rig *rig, uint8_t *snapshot);
void rig_restore(struct rig *rig, const uint8_t *snapshot);

/* These hold no host detail. A state loads into any rig with the same setup; one that is refused
 * changes nothing. */
uint64_t rig_hash(struct rig *rig);
void rig_store(struct rig *rig, struct buffer *state);
bool rig_load(struct rig *rig, struct bytes state);

#endif
