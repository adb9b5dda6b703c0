/* Hostile consoles, played by a random generator, try to interrupt each other before a horizon. */
#include "bare_cable.h"

enum { ROUNDS = 150000, ROUNDS_BETWEEN_FAULTS = 200, LEAST_TICKS_BETWEEN_WRITES = 8 };

enum { SOUND, NOISY, FAULTY };

struct trial {
    lc_cable cable;
    uint64_t seed;
    lc_time next_write[LC_MAX_ENDS];
    lc_time promised[LC_MAX_ENDS]; /* the furthest horizon given since the end's last write */
    int interrupts;
    void (*access)(struct trial *trial, int end);
};

static void write_gb(struct trial *trial, int end) {
    static const struct {
        unsigned reg, value;
    } writes[] = {
        {LC_GB_SC, 0x80}, {LC_GB_SC, 0x80}, {LC_GB_SC, 0x81}, {LC_GB_SC, 0x83},   {LC_GB_SC, 0x83},
        {LC_GB_SC, 0x00}, {LC_GB_DIV, 0},   {LC_GB_DIV, 0},   {LC_GB_KEY1, 0x80}, {LC_GB_KEY1, 0},
    };
    uint32_t choice = random_below(&trial->seed, sizeof writes / sizeof *writes);
    put(&trial->cable, end, writes[choice].reg, writes[choice].value);
}

/* Mostly leaves the port alone long enough for another's clock to fill it. */
static void listen_on_gb(struct trial *trial, int end) {
    if (random_below(&trial->seed, 16) == 0) {
        write_gb(trial, end);
    } else if (!(get(&trial->cable, end, LC_GB_SC) & LC_GB_SC_START)) {
        put(&trial->cable, end, LC_GB_SC, LC_GB_SC_START);
    }
}

static void write_gba(struct trial *trial, int end) {
    unsigned bits = random_below(&trial->seed, 0x10000);
    switch (random_below(&trial->seed, 8)) {
    case 0:
        put(&trial->cable, end, LC_GBA_RCNT, LC_GBA_RCNT_GENERAL_PURPOSE | (bits & 0x1FF));
        break;
    case 1:
        put(&trial->cable, end, LC_GBA_SIOCNT, LC_GBA_SIOCNT_IRQ | bits);
        break;
    case 2:
        put(&trial->cable, end, LC_GBA_SIOMLT_SEND, bits);
        break;
    case 3:
    case 4:
        put(&trial->cable, end, LC_GBA_RCNT, 0);
        break;
    default:
        put(&trial->cable, end, LC_GBA_SIOCNT, 0x6002 | (bits & 0x81));
        break;
    }
}

/* Mostly stays in UART mode, where a read moves a line too. */
static void use_gba_uart(struct trial *trial, int end) {
    const unsigned working = LC_GBA_SIOCNT_UART | LC_GBA_SIOCNT_IRQ | LC_GBA_SIOCNT_SEND_ENABLE |
                             LC_GBA_SIOCNT_RECEIVE_ENABLE | 2;
    unsigned bits = random_below(&trial->seed, 0x10000);
    unsigned choice = random_below(&trial->seed, 16);
    if (choice == 0) {
        write_gba(trial, end);
    } else if (choice < 4) {
        put(&trial->cable, end, LC_GBA_RCNT, 0);
        put(&trial->cable, end, LC_GBA_SIOCNT, working | bits);
    } else if (choice < 10) {
        get(&trial->cable, end, LC_GBA_SIODATA8);
    } else {
        put(&trial->cable, end, LC_GBA_SIODATA8, bits);
    }
}

static void write_ngp(struct trial *trial, int end) {
    static const struct {
        unsigned reg, always, at_random;
    } writes[] = {
        {LC_NGP_SC0BUF, 0, 0xFF},    {LC_NGP_SC0BUF, 0, 0xFF},    {LC_NGP_SC0BUF, 0, 0xFF},
        {LC_NGP_RTS_LATCH, 0, 1},    {LC_NGP_RTS_LATCH, 0, 1},    {LC_NGP_SC0CR, 0, 0xFF},
        {LC_NGP_SC0MOD, 0x22, 0xDC}, {LC_NGP_SC0MOD, 0x29, 0xC4}, {LC_NGP_SC0MOD, 0, 0xFF},
        {LC_NGP_BR0CR, 1, 2},        {LC_NGP_GEAR, 0, 1},         {LC_NGP_TO2, 0, 1},
        {LC_NGP_TRUN, 0x80, 0},      {LC_NGP_TRUN, 0, 0x80},
    };
    uint32_t choice = random_below(&trial->seed, sizeof writes / sizeof *writes);
    unsigned bits = random_below(&trial->seed, 0x100) & writes[choice].at_random;
    put(&trial->cable, end, writes[choice].reg, writes[choice].always | bits);
}

/* An interrupt may wake its console, which then writes at once. */
static void take_interrupts(struct trial *trial) {
    for (int end = 0; end < trial->cable.end_count; end++) {
        lc_time time = lc_cable_take_interrupt(&trial->cable, end);
        if (time != LC_NEVER) {
            assert_in_range(time, trial->promised[end], trial->cable.now);
            trial->interrupts++;
            trial->promised[end] = 0;
            if (random_below(&trial->seed, 2)) {
                trial->next_write[end] = time + LEAST_TICKS_BETWEEN_WRITES;
            }
        }
    }
}

static void play_round(struct trial *trial) {
    lc_cable *cable = &trial->cable;
    lc_time next = cable->next_event;
    for (int end = 0; end < cable->end_count; end++) {
        lc_time horizon = lc_cable_horizon(cable, end, trial->next_write);
        assert_true(horizon > cable->now);
        trial->promised[end] = horizon > trial->promised[end] ? horizon : trial->promised[end];
        next = trial->next_write[end] < next ? trial->next_write[end] : next;
    }
    lc_cable_advance(cable, next, nullptr);
    take_interrupts(trial);
    for (int end = 0; end < cable->end_count; end++) {
        if (trial->next_write[end] == next) {
            trial->access(trial, end);
            uint32_t pause = random_below(&trial->seed, 1U << random_below(&trial->seed, 14));
            trial->next_write[end] = next + LEAST_TICKS_BETWEEN_WRITES + (pause & ~3U);
            trial->promised[end] = 0;
        }
    }
    take_interrupts(trial);
}

/* No console may be ahead when a fault strikes, so it cancels the promises. */
static void strike_at_random(struct trial *trial) {
    lc_fault random = {
        .kind = (lc_fault_kind)random_below(&trial->seed, LC_WRONG_RATE + 1),
        .end = (int)random_below(&trial->seed, trial->cable.end_count),
        .noise = {trial->seed, 2000, 100},
        .amount = random_below(&trial->seed, 1U << random_below(&trial->seed, 11)),
        .lines = (uint8_t)(1U << random_below(&trial->seed, 4)),
    };
    for (int end = 0; end < trial->cable.end_count; end++) {
        trial->promised[end] = 0;
        if (random_below(&trial->seed, 2)) {
            fault(&trial->cable, LC_PLUG, end);
            fault(&trial->cable, LC_MEND, end);
        }
    }
    lc_cable_fault(&trial->cable, &random, nullptr);
    take_interrupts(trial);
}

static void check_horizons(lc_cable cable, void (*access)(struct trial *, int)) {
    for (unsigned state = SOUND; state <= FAULTY; state++) {
        struct trial trial = {.cable = cable, .seed = state, .access = access};
        if (state == NOISY) {
            lc_cable_fault(&trial.cable,
                           &(lc_fault){LC_NOISE_ON, cable.end_count > 1, .noise = {7, 2000, 100}},
                           nullptr);
        }
        for (int round = 0; round < ROUNDS; round++) {
            if (state == FAULTY && round % ROUNDS_BETWEEN_FAULTS == 0) {
                strike_at_random(&trial);
            }
            play_round(&trial);
        }
        assert_true(trial.interrupts > 200);
    }
}

TEST(no_game_boy_interrupt_comes_before_its_horizon) {
    for (int models = 0; models < 3; models++) {
        lc_cable cable = cable_with(LC_CROSSED, 2, (lc_port_config){LC_PORT_GB, {models > 0, 0}});
        lc_cable_power_on(&cable, 1, &(lc_port_config){LC_PORT_GB, {models > 1, 0xABCC}}, nullptr);
        check_horizons(cable, write_gb);
    }
}

TEST(no_interrupt_from_an_accessory_comes_before_its_horizon) {
    const lc_port_config colour = {LC_PORT_GB, {.cgb_mode = true}};
    check_horizons(cable_with(LC_FOUR_PLAYER, 4, colour), listen_on_gb);
    check_horizons(cable_with(LC_PRINTER, 1, colour), write_gb);
}

TEST(no_advance_interrupt_comes_before_its_horizon) {
    check_horizons(cable_with(LC_CROSSED, 2, (lc_port_config){.kind = LC_PORT_GBA}), write_gba);
    for (int units = 2; units <= 4; units++) {
        check_horizons(cable_with(LC_CHAIN, units, (lc_port_config){.kind = LC_PORT_GBA}),
                       write_gba);
    }
}

TEST(no_uart_interrupt_comes_before_its_horizon) {
    const lc_port_config advance = {.kind = LC_PORT_GBA};
    check_horizons(cable_with(LC_CROSSED, 2, advance), use_gba_uart);
    check_horizons(cable_with(LC_NULL_MODEM, 2, advance), use_gba_uart);
    check_horizons(cable_with(LC_CHAIN, 3, advance), use_gba_uart);
}

TEST(no_pocket_interrupt_comes_before_its_horizon) {
    check_horizons(cable_with(LC_NULL_MODEM, 2, (lc_port_config){.kind = LC_PORT_NGP}), write_ngp);
}

TEST(a_game_boy_that_forces_edges_as_fast_as_it_can_meets_the_horizon) {
    lc_cable cable = cable_with(LC_CROSSED, 2, (lc_port_config){LC_PORT_GB, {.cgb_mode = true}});
    put(&cable, 0, LC_GB_KEY1, LC_GB_KEY1_DOUBLE_SPEED);
    put(&cable, 1, LC_GB_SC, LC_GB_SC_START);
    pass(&cable, 4);
    lc_time horizon = lc_cable_horizon(&cable, 1, (lc_time[]){cable.now, cable.now});
    for (int write = 0; write < 9; write++) {
        put(&cable, 0, LC_GB_SC, 0x83);
        pass(&cable, LEAST_TICKS_BETWEEN_WRITES);
    }
    assert_in_range(lc_cable_take_interrupt(&cable, 1), horizon, horizon + 8);
}

TEST(a_console_that_nothing_can_interrupt_runs_free) {
    const lc_time now[LC_MAX_ENDS] = {};
    lc_cable boys = cable_with(LC_CROSSED, 2, (lc_port_config){.kind = LC_PORT_GB});
    assert_int_equal(lc_cable_horizon(&boys, 0, now), LC_NEVER);

    lc_cable advances = cable_with(LC_CHAIN, 2, (lc_port_config){.kind = LC_PORT_GBA});
    for (int unit = 0; unit < 2; unit++) {
        put(&advances, unit, LC_GBA_RCNT, 0);
        put(&advances, unit, LC_GBA_SIOCNT, 0x6003);
    }
    pass(&advances, 1);
    assert_int_equal(lc_cable_horizon(&advances, 0, now), LC_NEVER);
    assert_int_equal(lc_cable_horizon(&advances, 1, now), 1 + 18 * 146 + 512);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_game_boy_interrupt_comes_before_its_horizon),
        cmocka_unit_test(no_interrupt_from_an_accessory_comes_before_its_horizon),
        cmocka_unit_test(no_advance_interrupt_comes_before_its_horizon),
        cmocka_unit_test(no_uart_interrupt_comes_before_its_horizon),
        cmocka_unit_test(no_pocket_interrupt_comes_before_its_horizon),
        cmocka_unit_test(a_game_boy_that_forces_edges_as_fast_as_it_can_meets_the_horizon),
        cmocka_unit_test(a_console_that_nothing_can_interrupt_runs_free),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
