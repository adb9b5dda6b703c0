#include "kit/table.h"

#include "kit/hosted_pocket.h"
#include "support/check.h"
#include "support/files.h"
#include "support/session.h"

#include <stdio.h>
#include <string.h>

enum { CGB_FLAG = 0x143, CGB_FLAG_USES_COLOR = 0x80 };

struct pocket_seat {
    struct table *table;
    const struct hosted_pocket *pocket;
    int end;
    bool is_on;
    lc_time next_frame; /* or its power-on, or LC_NEVER */
    struct report report;
};

struct table {
    struct seating seating;
    struct rig_input input;
    struct session *session;

    lc_cable cable;
    struct pocket_seat seats[2];
    uint32_t damage_one_in;
};

static void write_port(void *context, unsigned reg, uint8_t value) {
    struct pocket_seat *seat = context;
    lc_cable_write(&seat->table->cable, seat->end, reg, value, nullptr);
}

static uint8_t read_port(void *context, unsigned reg) {
    struct pocket_seat *seat = context;
    return (uint8_t)lc_cable_read(&seat->table->cable, seat->end, reg, nullptr);
}

static void receive_byte(struct table *table, struct pocket_seat *seat) {
    uint64_t *seed = &table->seating.seed;
    uint8_t byte = read_port(seat, LC_NGP_SC0BUF);
    uint32_t copies = 1;
    if (table->damage_one_in && random_below(seed, table->damage_one_in) == 0) {
        copies = random_below(seed, 3);
        byte ^= (uint8_t)(copies == 1 ? 1 + random_below(seed, UINT8_MAX) : 0);
    }
    while (copies--) {
        seat->pocket->on_received(byte);
    }
}

static void serve_pocket(struct table *table, struct pocket_seat *seat) {
    lc_cable *cable = &table->cable;
    unsigned signals = cable->ends[seat->end].interrupt_signals;
    if (lc_cable_take_interrupt(cable, seat->end) != LC_NEVER) {
        if (signals & LC_RECEIVER_INTERRUPTED) {
            receive_byte(table, seat);
        }
        if (signals & LC_TRANSMITTER_INTERRUPTED) {
            seat->pocket->on_sent();
        }
    }
    if (cable->now < seat->next_frame) {
        return;
    }
    if (!seat->is_on) {
        lc_cable_power_on(cable, seat->end, &(lc_port_config){.kind = LC_PORT_NGP}, nullptr);
        seat->pocket->power_on(&(struct pocket_wire){write_port, read_port, seat});
        seat->report = (struct report){};
        seat->is_on = true;
    }
    seat->pocket->run_frame(&seat->report, table->seating.settings[seat->end],
                            (uint8_t)table->input.buttons[seat->end]);
    seat->next_frame += frame_clocks(POCKETS);
}

static void apply_pocket_faults(struct table *table, struct pocket_seat *seat) {
    static const struct {
        enum fault fault;
        lc_fault_kind kind;
    } on_the_wires[] = {{FAULT_UNPLUG, LC_UNPLUG},
                        {FAULT_NOISE_OFF, LC_NOISE_OFF},
                        {FAULT_NOISE, LC_NOISE_ON},
                        {FAULT_PLUG, LC_PLUG}};
    const uint8_t *faults = table->input.faults;
    lc_noise noise = {table->seating.seed, 2 * frame_clocks(POCKETS), 1500};
    for (size_t i = 0; i < COUNT_OF(on_the_wires); i++) {
        if (faults[on_the_wires[i].fault] & (1 << seat->end)) {
            lc_cable_fault(&table->cable,
                           &(lc_fault){on_the_wires[i].kind, seat->end, .noise = noise}, nullptr);
        }
    }
    if (faults[FAULT_POWER_OFF] & (1 << seat->end)) {
        lc_cable_power_off(&table->cable, seat->end, nullptr);
        seat->is_on = false;
        seat->next_frame = LC_NEVER;
    }
    if (faults[FAULT_POWER_ON] & (1 << seat->end)) {
        seat->next_frame = table->cable.now + (lc_time)seat->end * table->seating.phase;
    }
}

static lc_time earlier(lc_time first, lc_time second) {
    return first < second ? first : second;
}

static void step_pockets(struct table *table) {
    lc_cable *cable = &table->cable;
    lc_time end = cable->now + frame_clocks(POCKETS);
    apply_pocket_faults(table, &table->seats[0]);
    apply_pocket_faults(table, &table->seats[1]);
    while (cable->now < end) {
        serve_pocket(table, &table->seats[0]);
        serve_pocket(table, &table->seats[1]);
        lc_time frame = earlier(table->seats[0].next_frame, table->seats[1].next_frame);
        lc_cable_advance(cable, earlier(earlier(frame, end), cable->next_event), nullptr);
    }
}

static void open_rig(struct table *table) {
    const struct seating *seating = &table->seating;
    const char *type = seating->family == GAME_BOYS ? "gb" : "gba";
    char original[20];
    char roms[100] = "";
    snprintf(original, sizeof original, "exerciser.%s", type);
    for (int i = 0, length = 0; i < seating->players; i++) {
        char *name = roms + length + 1;
        length += snprintf(roms + length, sizeof roms - (size_t)length, " %d.%s", i, type);
        copy_rom(original, name, seating->settings[i]);
        if (seating->settings[i] & DOUBLE_SPEED) {
            patch_gb_header(name, CGB_FLAG, CGB_FLAG_USES_COLOR);
        }
    }
    table->session =
        session_open("%s --phase %u --seed %u", roms, seating->phase, (unsigned)seating->seed);
}

struct table *table_open(struct seating seating) {
    struct table *table = allocate_zeroed(sizeof *table);
    table->seating = seating;
    if (seating.family != POCKETS) {
        open_rig(table);
        return table;
    }
    lc_cable_init(&table->cable, LC_NULL_MODEM, 2);
    table->seats[0] = (struct pocket_seat){.table = table, .pocket = &first_pocket};
    table->seats[1] = (struct pocket_seat){
        .table = table, .pocket = &second_pocket, .end = 1, .next_frame = seating.phase};
    return table;
}

void table_close(struct table *table) {
    if (table->session) {
        session_close(table->session);
    }
    free(table);
}

void table_hold(struct table *table, int player, uint16_t buttons) {
    table->input.buttons[player] = buttons;
}

void table_fault(struct table *table, enum fault fault, int player) {
    table->input.faults[fault] |= (uint8_t)(1 << player);
}

void table_damage_bytes(struct table *table, uint32_t one_in) {
    table->damage_one_in = one_in;
}

void table_run(struct table *table, int frames) {
    while (frames--) {
        if (table->session) {
            rig_step(table->session->rig, &table->input, 0);
        } else {
            step_pockets(table);
        }
        memset(table->input.faults, 0, sizeof table->input.faults);
    }
}

struct report table_report(struct table *table, int player) {
    struct report report;
    if (!table->session) {
        return table->seats[player].report;
    }
    rig_peek(table->session->rig, player,
             table->seating.family == GAME_BOYS ? GB_REPORT : GBA_REPORT, (uint8_t *)&report,
             sizeof report);
    return report;
}

uint32_t frame_clocks(enum family family) {
    static const struct console_type *const types[] = {&game_boy, &game_boy_advance,
                                                       &neo_geo_pocket};
    return types[family]->ticks_per_frame / types[family]->ticks_per_clock;
}

int sweep_of(int cases) {
    const char *factor = getenv("KIT_SWEEP");
    return cases * (factor ? (int)strtol(factor, nullptr, 10) : 1);
}
