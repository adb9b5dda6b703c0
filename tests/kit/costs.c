/* Prints the share of each console's CPU that the kit takes. The exerciser counts while it waits
 * for the next frame, and that count is held against one with the kit never started. */
#include "kit/table.h"
#include "support/files.h"

#include <stdio.h>

enum { FRAMES = 300 };

static double spare_time(struct seating seating, int player, uint16_t buttons) {
    struct table *table = table_open(seating);
    double sum = 0;
    for (int i = 0; i < seating.players; i++) {
        table_hold(table, i, COUNT_SPARE | buttons);
    }
    table_run(table, 90);
    for (int frame = 0; frame < FRAMES; frame++) {
        table_run(table, 1);
        sum += table_report(table, player).spare;
    }
    table_close(table);
    return sum;
}

static void print_row(const char *name, enum family family, int players, uint8_t mode) {
    static const uint8_t settings[] = {4, LOCKSTEP};
    printf("%-18s", name);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        uint8_t each = settings[i] | mode;
        struct seating seating = {
            family, players, frame_clocks(family) * 7 / 3, {each, each, each, each}, 0};
        double first = spare_time(seating, 0, 0);
        double last = spare_time(seating, players - 1, 0);
        double share = 1 - (first < last ? first : last) / spare_time(seating, 0, STAY_OFF_LINK);
        printf(" %14.0f%%", 100 * share);
    }
    puts("");
}

int main(void) {
    if (enter_scratch_folder(nullptr) != 0) {
        return EXIT_JOB_FAILED;
    }
    printf("%-18s %15s %15s\n", "", "4-byte packets", "lockstep");
    print_row("Game Boy", GAME_BOYS, 2, 0);
    print_row("  at half rate", GAME_BOYS, 2, HALF_RATE);
    print_row("  at double speed", GAME_BOYS, 2, DOUBLE_SPEED);
    print_row("Advance, 2 players", ADVANCES, 2, 0);
    print_row("Advance, 4 players", ADVANCES, 4, 0);
    return leave_scratch_folder(nullptr);
}
