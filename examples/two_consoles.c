/* Two toy Game Boys on the cable library. It also compiles as C++. docs/library.md explains it. */
#include <linkcable/save.h>

#include <stdio.h>
#include <string.h>

enum { CONSOLES = 2, INSTRUCTION_TICKS = 16, PAUSE_TICKS = 1000 };

/* In place of a CPU: it sends its text, one byte after each interrupt, and keeps what comes. */
struct console {
    lc_time time;
    lc_time next_byte_at;
    const char *text;
    char heard[8];
    unsigned count;
    bool has_interrupt;
};

struct table {
    lc_cable cable;
    struct console consoles[CONSOLES];
};

static void run_instruction(struct table *table, int end) {
    struct console *console = &table->consoles[end];
    bool is_master = end == 0;
    if (console->has_interrupt) {
        console->has_interrupt = false;
        console->heard[console->count++] = (char)lc_cable_read(&table->cable, end, LC_GB_SB, NULL);
        console->next_byte_at = console->time + (is_master ? PAUSE_TICKS : 0);
    } else if (console->time >= console->next_byte_at && console->text[console->count]) {
        console->next_byte_at = LC_NEVER;
        lc_cable_write(&table->cable, end, LC_GB_SB, (uint8_t)console->text[console->count], NULL);
        lc_cable_write(&table->cable, end, LC_GB_SC,
                       LC_GB_SC_START | (is_master ? LC_GB_SC_INTERNAL_CLOCK : 0), NULL);
    }
    console->time += INSTRUCTION_TICKS;
}

/* The console that is behind goes next, so the cable never has to go back. */
static void run_until(struct table *table, lc_time goal) {
    for (;;) {
        int end = table->consoles[1].time < table->consoles[0].time;
        struct console *console = &table->consoles[end];
        if (console->time >= goal) {
            return;
        }
        lc_cable_advance(&table->cable, console->time, NULL);
        console->has_interrupt |= lc_cable_take_interrupt(&table->cable, end) != LC_NEVER;
        run_instruction(table, end);
    }
}

int main(void) {
    static struct table table;
    lc_port_config port = {LC_PORT_GB, {false, 0}};
    lc_cable_init(&table.cable, LC_CROSSED, CONSOLES);
    for (int end = 0; end < CONSOLES; end++) {
        lc_cable_power_on(&table.cable, end, &port, NULL);
    }
    table.consoles[0].text = "ping";
    table.consoles[1].text = "pong";
    table.consoles[0].next_byte_at = PAUSE_TICKS;

    /* A save state in the middle of the second byte. */
    static uint8_t state[LC_CABLE_SAVE_SIZE];
    run_until(&table, 14000);
    size_t size = lc_cable_save(&table.cable, state, sizeof state);
    memset(&table.cable, 0, sizeof table.cable);
    if (!lc_cable_load(&table.cable, state, size)) {
        return 1;
    }

    run_until(&table, LC_GB_TICKS_PER_SECOND / 60);
    printf("1 heard %s, and 2 heard %s\n", table.consoles[0].heard, table.consoles[1].heard);
    return 0;
}
