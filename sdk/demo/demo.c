#include "demo/demo.h"

#include "font/font.h"

static struct room room;
static struct marker own;

uint8_t marker_row(uint8_t player, uint8_t y) {
    uint8_t digit = y < FONT_HEIGHT ? font_row(font_glyph((char)('1' + player)), y) : 0;
    return (uint8_t) ~(digit >> 1);
}

static void go_to_own_corner(void) {
    own.x = room.self & 1 ? FIELD_WIDTH * 3 / 4 : FIELD_WIDTH / 4;
    own.y = room.self & 2 ? FIELD_HEIGHT * 3 / 4 : FIELD_HEIGHT / 4;
}

static void move(uint8_t buttons) {
    if ((buttons & BUTTON_LEFT) && own.x > 0) {
        own.x--;
    }
    if ((buttons & BUTTON_RIGHT) && own.x < FIELD_WIDTH - 1) {
        own.x++;
    }
    if ((buttons & BUTTON_UP) && own.y > 0) {
        own.y--;
    }
    if ((buttons & BUTTON_DOWN) && own.y < FIELD_HEIGHT - 1) {
        own.y++;
    }
}

static void show_markers(void) {
    uint8_t player;
    for (player = 0; player < MAX_PLAYERS; player++) {
        if (player == room.self) {
            console_show(player, &own);
        } else {
            console_show(player, room.present & (1 << player) ? &room.markers[player] : 0);
        }
    }
}

static void show_status(void) {
    static const char *const linked[MAX_PLAYERS] = {"LINKED: YOU ARE 1", "LINKED: YOU ARE 2",
                                                    "LINKED: YOU ARE 3", "LINKED: YOU ARE 4"};
    console_print(1, room.present ? linked[room.self] : "WAITING FOR A LINK");
}

int main(void) {
    console_start();
    console_print(0, "LINKCABLE");
    show_status();
    go_to_own_corner();
    for (;;) {
        uint8_t was_self = room.self;
        uint8_t was_present = room.present;
        console_wait_for_frame();
        show_markers();
        move(console_buttons());
        link_update(&own, &room);
        if (room.self != was_self) {
            go_to_own_corner();
        }
        if (room.self != was_self || room.present != was_present) {
            show_status();
            console_beep();
        }
    }
}
