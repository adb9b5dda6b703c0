/* The cable library alone, with every link as busy as its hardware can be. */
#include "bench.h"

#include <stdio.h>

enum { SECONDS = 5 };

struct load {
    const char *name;
    lc_wiring wiring;
    int ends;
    lc_port_config port;
    lc_time ticks_per_second;
    uint16_t set_up[4][2]; /* registers and values, for every end */
    uint16_t data;
    uint16_t control; /* 0 if writing the data is enough */
    uint16_t for_the_first;
    uint16_t for_the_others;
};

static const struct load loads[] = {
    {"Game Boy, 8 kHz",
     LC_CROSSED,
     2,
     {.kind = LC_PORT_GB},
     LC_GB_TICKS_PER_SECOND,
     {{}},
     LC_GB_SB,
     LC_GB_SC,
     0x81,
     0x80},
    {"Game Boy Color, 512 kHz",
     LC_CROSSED,
     2,
     {LC_PORT_GB, {.cgb_mode = true}},
     LC_GB_TICKS_PER_SECOND,
     {{LC_GB_KEY1, LC_GB_KEY1_DOUBLE_SPEED}},
     LC_GB_SB,
     LC_GB_SC,
     0x83,
     0x80},
    {"four Advances, 115,200 bit/s",
     LC_CHAIN,
     4,
     {.kind = LC_PORT_GBA},
     LC_GBA_TICKS_PER_SECOND,
     {{LC_GBA_RCNT, 0}, {LC_GBA_SIOCNT, 0x6003}},
     LC_GBA_SIOMLT_SEND,
     LC_GBA_SIOCNT,
     0x6083,
     0x6003},
    {"two Advances, normal, 2 MHz",
     LC_CROSSED,
     2,
     {.kind = LC_PORT_GBA},
     LC_GBA_TICKS_PER_SECOND,
     {{LC_GBA_RCNT, 0}, {LC_GBA_SIOCNT, 0x5000}},
     LC_GBA_SIOMULTI0,
     LC_GBA_SIOCNT,
     0x5083,
     0x5080},
    {"Neo Geo Pocket, both ways",
     LC_NULL_MODEM,
     2,
     {.kind = LC_PORT_NGP},
     LC_NGP_TICKS_PER_SECOND,
     {{LC_NGP_TRUN, 0x80}, {LC_NGP_BR0CR, 5}, {LC_NGP_SC0MOD, 0x69}, {LC_NGP_RTS_LATCH, 0}},
     LC_NGP_SC0BUF,
     0,
     0,
     0},
};

/* It ends when the last end has been interrupted with what it received. */
static void transfer(lc_cable *cable, const struct load *load, uint16_t value) {
    static const lc_time all_asleep[LC_MAX_ENDS] = {LC_NEVER, LC_NEVER, LC_NEVER, LC_NEVER};
    int last = load->ends - 1;
    for (int end = last; end >= 0; end--) {
        lc_cable_read(cable, end, load->data, nullptr);
        lc_cable_write(cable, end, load->data, (uint16_t)(value * (end + 1)), nullptr);
        if (load->control) {
            lc_cable_write(cable, end, load->control,
                           end ? load->for_the_others : load->for_the_first, nullptr);
        }
    }
    const lc_port *port = &cable->ends[last].as.port;
    for (uint64_t before = port->received; port->received == before;) {
        lc_cable_advance(cable, lc_cable_horizon(cable, 0, all_asleep), nullptr);
        for (int end = 0; end <= last; end++) {
            lc_cable_take_interrupt(cable, end);
        }
    }
}

void library_measure(void) {
    puts("\nThe library alone, in percent of a core for each emulated second.");
    for (const struct load *load = loads; load < &loads[COUNT_OF(loads)]; load++) {
        lc_cable cable;
        lc_cable_init(&cable, load->wiring, load->ends);
        for (int end = 0; end < load->ends; end++) {
            lc_cable_power_on(&cable, end, &load->port, nullptr);
            for (size_t i = 0; i < COUNT_OF(load->set_up) && load->set_up[i][0]; i++) {
                lc_cable_write(&cable, end, load->set_up[i][0], load->set_up[i][1], nullptr);
            }
        }
        lc_cable_advance(&cable, 1, nullptr);
        double start = cpu_seconds();
        for (uint16_t value = 0; cable.now < SECONDS * load->ticks_per_second; value += 0x9E37) {
            transfer(&cable, load, value);
        }
        printf("  %-30s %8.2f\n", load->name, 100 * (cpu_seconds() - start) / SECONDS);
    }
}
