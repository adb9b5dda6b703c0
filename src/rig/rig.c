/* Builds a rig, and takes it through a frame: faults, power, buttons, time and outputs. */
#include "rig/parts.h"

#include <stdlib.h>
#include <xxhash.h>

/* A glitch about once a frame, long enough to be seen at any rate. */
enum { NOISE_GAP_FRAMES = 2, LONGEST_GLITCHES_PER_SECOND = 4096 };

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

static lc_time power_on_delay(const struct rig *rig, int player) {
    return (lc_time)player * rig->phase * rig->type->ticks_per_clock;
}

struct rig *rig_create(const struct rig_setup *setup, struct failure *failure) {
    const struct console_type *type = NULL;
    lc_wiring wiring = LC_UNWIRED;
    if (!setup_check(setup, &type, &wiring, failure)) {
        return NULL;
    }
    struct rig *rig = allocate_zeroed(sizeof *rig);
    rig->type = type;
    rig->phase = setup->phase;
    rig->seed = setup->seed;
    lc_cable_init(&rig->timeline.cable, wiring, setup->players);
    regions_add(&rig->state, &rig->timeline, sizeof rig->timeline);
    for (int i = 0; i < setup->players; i++) {
        struct console *console = type->create(&setup->consoles[i], failure);
        if (!console) {
            rig_destroy(rig);
            return NULL;
        }
        rig->seats[i] = (struct seat){.rig = rig, .console = console, .player = i};
        rig->players++;
        scheduler_connect(&rig->seats[i]);
        regions_add_all(&rig->state, &console->state);
        rig->timeline.reached[i] = LC_NEVER;
        rig->timeline.power_on_at[i] = power_on_delay(rig, i);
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

static void apply_wire_fault(struct rig *rig, lc_fault_kind kind, int player) {
    lc_noise noise = {
        .seed = rig->seed + rig->timeline.frame,
        .longest_gap = NOISE_GAP_FRAMES * rig->type->ticks_per_frame,
        .longest_glitch = rig->type->ticks_per_second / LONGEST_GLITCHES_PER_SECOND,
    };
    lc_cable_fault(&rig->timeline.cable, &(lc_fault){kind, player, noise}, rig->observer);
}

static void apply_fault(struct rig *rig, enum fault fault, int player) {
    static const lc_fault_kind on_the_wires[] = {
        [FAULT_UNPLUG] = LC_UNPLUG,
        [FAULT_NOISE_OFF] = LC_NOISE_OFF,
        [FAULT_NOISE] = LC_NOISE_ON,
        [FAULT_PLUG] = LC_PLUG,
    };
    struct timeline *timeline = &rig->timeline;
    if (fault == FAULT_POWER_OFF) {
        timeline->reached[player] = LC_NEVER;
        timeline->power_on_at[player] = LC_NEVER;
        lc_cable_power_off(&timeline->cable, player, rig->observer);
    } else if (fault != FAULT_POWER_ON) {
        apply_wire_fault(rig, on_the_wires[fault], player);
    } else if (!rig_is_on(rig, player) && timeline->power_on_at[player] == LC_NEVER) {
        timeline->power_on_at[player] = timeline->cable.now + power_on_delay(rig, player);
    }
}

static void power_on(struct rig *rig, int player) {
    struct timeline *timeline = &rig->timeline;
    struct console *console = rig->seats[player].console;
    timeline->power_on_at[player] = LC_NEVER;
    timeline->reached[player] = timeline->cable.now;
    rig->type->power_on(console, timeline->cable.now);
    lc_cable_power_on(&timeline->cable, player, &console->port, rig->observer);
}

/* Every console gives the same number of samples in a frame, whether it is on or not. */
static void take_sound(struct rig *rig, unsigned outputs) {
    const struct console_type *type = rig->type;
    uint64_t per_frame = (uint64_t)type->ticks_per_frame * SOUND_RATE;
    uint64_t carried =
        rig->timeline.frame % type->ticks_per_second * per_frame % type->ticks_per_second;
    size_t count = outputs & OUTPUT_SOUND ? (carried + per_frame) / type->ticks_per_second : 0;
    for (int i = 0; i < rig->players; i++) {
        struct seat *seat = &rig->seats[i];
        seat->sound.count = count;
        if (count > 0) {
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
    for (int fault = 0; fault < FAULT_KINDS; fault++) {
        for (int i = 0; i < rig->players; i++) {
            if (input->faults[fault] & (1 << i)) {
                apply_fault(rig, (enum fault)fault, i);
            }
        }
    }
    for (int i = 0; i < rig->players; i++) {
        if (rig_is_on(rig, i)) {
            rig->type->set_input(rig->seats[i].console, input->buttons[i], outputs);
        }
    }
    for (int i = earliest_player(rig, timeline->power_on_at); timeline->power_on_at[i] < frame_end;
         i = earliest_player(rig, timeline->power_on_at)) {
        scheduler_run(rig, timeline->power_on_at[i]);
        power_on(rig, i);
        rig->type->set_input(rig->seats[i].console, input->buttons[i], outputs);
    }
    scheduler_run(rig, frame_end);
    take_sound(rig, outputs);
    timeline->frame++;
}

void rig_observe(struct rig *rig, const lc_observer *observer) {
    rig->observer = observer;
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
    return rig_is_on(rig, player) ? rig->seats[player].console->picture : NULL;
}

const struct rig_sound *rig_sound(const struct rig *rig, int player) {
    return &rig->seats[player].sound;
}

const lc_printer *rig_print(const struct rig *rig) {
    const lc_cable *cable = &rig->timeline.cable;
    return print_count(cable) != rig->prints_before_frame ? &cable->accessory.printer : NULL;
}

void rig_peek(struct rig *rig, int player, uint32_t address, uint8_t *bytes, size_t count) {
    rig->type->peek(rig->seats[player].console, address, bytes, count);
}

struct battery rig_battery(struct rig *rig, int player) {
    return rig->type->battery(rig->seats[player].console);
}

const struct mishaps *rig_mishaps(const struct rig *rig, int player) {
    static const struct mishaps none;
    const struct mishaps *mishaps = rig->seats[player].console->mishaps;
    return mishaps ? mishaps : &none;
}
