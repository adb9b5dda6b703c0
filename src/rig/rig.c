/* Builds a rig, and takes it through a frame: faults, power, buttons, time and outputs. */
#include "rig/parts.h"

#include <stdlib.h>
#include <xxhash.h>

/* Stored states depend on this, and so on the numbers behind the wirings, models and chips. */
static uint64_t identity_of(const struct rig *rig, const struct rig_setup *setup) {
    uint64_t identity = rig->timeline.cable.wiring;
    for (int i = 0; i < setup->players; i++) {
        struct bytes rom = setup->consoles[i].rom.bytes;
        identity = XXH3_64bits_withSeed(rom.data, rom.size, identity + setup->consoles[i].model);
        identity += setup->consoles[i].without_cartridge + 2U * setup->consoles[i].has_clock +
                    4U * setup->consoles[i].save_chip;
        struct bytes bios = setup->consoles[i].bios.bytes;
        identity = bios.size ? XXH3_64bits_withSeed(bios.data, bios.size, identity) : identity;
    }
    return identity;
}

struct rig *rig_create(const struct rig_setup *setup, struct failure *failure) {
    const struct console_type *type = nullptr;
    lc_wiring wiring = LC_UNWIRED;
    if (!setup_check(setup, &type, &wiring, failure)) {
        return nullptr;
    }
    struct rig *rig = allocate_zeroed(sizeof *rig);
    rig->type = type;
    rig->phase = setup->phase;
    rig->seed = setup->seed;
    rig->outside = setup->outside_end;
    lc_cable_init(&rig->timeline.cable, wiring, setup_ends(setup));
    regions_add(&rig->state, &rig->timeline, sizeof rig->timeline);
    for (int i = 0; i < setup->players; i++) {
        struct console *console = type->create(&setup->consoles[i], failure);
        if (!console) {
            rig_destroy(rig);
            return nullptr;
        }
        rig->seats[i] = (struct seat){.rig = rig, .console = console, .player = i};
        rig->players++;
        scheduler_connect(&rig->seats[i]);
        regions_add_all(&rig->state, &console->state);
        rig->timeline.reached[i] = LC_NEVER;
        rig->timeline.power_on_at[i] = power_on_delay(rig, i);
    }
    if (rig->outside) {
        outside_end_attach(rig);
    }
    rig->identity = identity_of(rig, setup);
    return rig;
}

void rig_destroy(struct rig *rig) {
    for (int i = 0; i < rig->players; i++) {
        rig->type->destroy(rig->seats[i].console);
    }
    free(rig);
}

static void power_on(struct rig *rig, int player) {
    struct timeline *timeline = &rig->timeline;
    struct console *console = rig->seats[player].console;
    timeline->power_on_at[player] = LC_NEVER;
    timeline->reached[player] = timeline->cable.now;
    rig->type->power_on(console, timeline->cable.now);
    lc_cable_power_on(&timeline->cable, player, &console->port, rig->observer);
}

static unsigned outputs_of(int player, unsigned outputs) {
    unsigned unwanted = (outputs >> (UNSEEN_SHIFT + player) & 1 ? OUTPUT_PICTURE : 0) |
                        (outputs >> (UNHEARD_SHIFT + player) & 1 ? OUTPUT_SOUND : 0);
    return outputs & (OUTPUT_PICTURE | OUTPUT_SOUND) & ~unwanted;
}

/* Every console counts the same number of samples in a frame, whether it is on or not. Those of
 * one that is unheard are stale. */
static void take_sound(struct rig *rig, unsigned outputs) {
    const struct console_type *type = rig->type;
    uint64_t per_frame = (uint64_t)type->ticks_per_frame * SOUND_RATE;
    uint64_t carried =
        rig->timeline.frame % type->ticks_per_second * per_frame % type->ticks_per_second;
    size_t count = outputs & OUTPUT_SOUND ? (carried + per_frame) / type->ticks_per_second : 0;
    for (int i = 0; i < rig->players; i++) {
        struct seat *seat = &rig->seats[i];
        seat->sound.count = count;
        if (outputs_of(i, outputs) & OUTPUT_SOUND) {
            type->take_sound(seat->console, seat->sound.samples, count);
        }
    }
}

static uint32_t print_count(const lc_cable *cable) {
    return cable->wiring == LC_PRINTER ? cable->accessory.printer.print_count : 0;
}

void rig_step(struct rig *rig, const struct rig_input *input, unsigned outputs) {
    struct timeline *timeline = &rig->timeline;
    lc_time frame_end = (timeline->frame + 1) * rig->type->ticks_per_frame;
    rig->prints_before_frame = print_count(&timeline->cable);
    faults_begin_frame(rig, input);
    for (int i = 0; i < rig->players; i++) {
        if (rig_is_on(rig, i)) {
            rig->type->set_input(rig->seats[i].console, input->buttons[i], outputs_of(i, outputs));
        }
    }
    while (timeline->cable.now < frame_end) {
        lc_time stop = faults_strike(rig, input);
        int next = earliest_player(rig, timeline->power_on_at);
        stop = stop < frame_end ? stop : frame_end;
        if (timeline->power_on_at[next] < stop) {
            scheduler_run(rig, timeline->power_on_at[next]);
            power_on(rig, next);
            rig->type->set_input(rig->seats[next].console, input->buttons[next],
                                 outputs_of(next, outputs));
        } else {
            scheduler_run(rig, stop);
        }
    }
    take_sound(rig, outputs);
    timeline->frame++;
}

static void tell_consoles_of_watchers(struct rig *rig) {
    for (int i = 0; i < rig->players; i++) {
        rig->seats[i].console->is_watched = rig->observer || rig->listener;
    }
}

const lc_observer *rig_observe(struct rig *rig, const lc_observer *observer) {
    const lc_observer *last = rig->observer;
    rig->observer = observer;
    tell_consoles_of_watchers(rig);
    return last;
}

struct print_listener *rig_listen(struct rig *rig, struct print_listener *listener) {
    struct print_listener *last = rig->listener;
    rig->listener = listener;
    tell_consoles_of_watchers(rig);
    return last;
}

uint32_t rig_instruction_address(struct rig *rig, int player) {
    return rig->type->instruction_address(rig->seats[player].console);
}

const struct console_type *rig_type(const struct rig *rig) {
    return rig->type;
}

uint64_t rig_identity(const struct rig *rig) {
    return rig->identity;
}

int rig_players(const struct rig *rig) {
    return rig->players;
}

uint64_t rig_frame(const struct rig *rig) {
    return rig->timeline.frame;
}

const lc_cable *rig_cable(const struct rig *rig) {
    return &rig->timeline.cable;
}

const uint32_t *rig_picture(const struct rig *rig, int player) {
    return rig_is_on(rig, player) ? rig->seats[player].console->picture : nullptr;
}

const struct rig_sound *rig_sound(const struct rig *rig, int player) {
    return &rig->seats[player].sound;
}

const lc_printer *rig_print(const struct rig *rig) {
    const lc_cable *cable = &rig->timeline.cable;
    return print_count(cable) != rig->prints_before_frame ? &cable->accessory.printer : nullptr;
}

void rig_peek(struct rig *rig, int player, uint32_t address, uint8_t *bytes, size_t count) {
    rig->type->peek(rig->seats[player].console, address, bytes, count);
}

bool rig_poke(struct rig *rig, int player, uint32_t address, uint8_t value) {
    return rig->type->poke(rig->seats[player].console, address, value);
}

struct battery rig_battery(struct rig *rig, int player) {
    return rig->type->battery(rig->seats[player].console);
}

const struct mishaps *rig_mishaps(const struct rig *rig, int player) {
    static const struct mishaps none;
    const struct mishaps *mishaps = rig->seats[player].console->mishaps;
    return mishaps ? mishaps : &none;
}
