#include "demo/screens.h"

#include "demo/art.h"
#include "lk_lockstep.h"

#define PAGE_TOP ((ROWS - 18) / 2) /* pages are laid out for the Game Boy's 18 rows */
#define LOGO_TOP 2
#define LOGO_ROWS 5
#define LETTER_WIDTH 3
#define SEATS_ROW 11
#define SEAT_WIDTH 5
#define FIRST_SEAT ((COLUMNS - LK_MAX_PLAYERS * SEAT_WIDTH + 1) / 2)
#define BREAK_ROW 7
#define SCORE_WIDTH (1 + ROUNDS_TO_WIN + MOST_HOPS)
#define BURST_STEPS 8 /* for each of its frames */
#define ACROSS (WEST | EAST)

static uint8_t row[COLUMNS];

static void fill(uint8_t x, uint8_t count, uint8_t tile) {
    uint8_t *next = row + x;
    do {
        *next++ = tile;
    } while (--count);
}

static uint8_t length_of(const char *text) {
    uint8_t length = 0;
    while (*text++) {
        length++;
    }
    return length;
}

/* Centred, with that player's number in place of a #. The font starts at the space. */
static void print(const char *text, uint8_t player) {
    uint8_t *next = row + (uint8_t)(COLUMNS - length_of(text)) / 2;
    for (; *text; text++) {
        *next++ = (uint8_t)((*text == '#' ? '1' + player : *text) - ' ');
    }
}

static void draw_logo(uint8_t y) {
    /* Each digit is a piece of cable. */
    static const char *const logo[LOGO_ROWS] = {
        "2E86AC6C46A84  6A8", /* ### ### # # ### #   ### */
        " 5 5 55555  5  5  ", /*  #  # # ### #   #   #   */
        " 5 7AD55552C5  78 ", /*  #  ### ### # # #   ##  */
        " 5 5 55555 55  5  ", /*  #  # # ### # # #   #   */
        " 1 1 11393A93A83A8"  /*  #  # # # # ### ### ### */
    };
    static const uint8_t colors[] = {
        PLAYER_COLOR(0), GOLD, PLAYER_COLOR(2), PLAYER_COLOR(1), PLAYER_COLOR(3), PLAYER_COLOR(0)};
    const char *digit = logo[y];
    uint8_t *next = row + (COLUMNS - sizeof colors * LETTER_WIDTH) / 2;
    uint8_t letter;
    uint8_t x;
    for (letter = 0; letter < (uint8_t)sizeof colors; letter++) {
        for (x = 0; x < LETTER_WIDTH; x++, digit++, next++) {
            if (*digit != ' ') {
                *next = colors[letter] | (uint8_t)(*digit < 'A' ? *digit - '0' : *digit - 'A' + 10);
            }
        }
    }
}

static void draw_seats(uint8_t taken) {
    uint8_t *next = row + FIRST_SEAT;
    uint8_t player;
    for (player = 0; player < LK_MAX_PLAYERS; player++, next += SEAT_WIDTH) {
        uint8_t color = PLAYER_COLOR(player);
        if (player < taken) {
            next[0] = color | EAST;
            next[1] = next[2] = color | ACROSS;
            next[3] = color | (PLUG + GOING_EAST);
        } else {
            next[1] = next[2] = SCENERY + NO_WIN;
        }
    }
}

static void draw_link_screen(uint8_t screen, uint8_t y) {
    static const char *const lines[][2] = {{"SEEKING A RIVAL", "PLUG THE CABLE IN"},
                                           {"ANOTHER GAME?", "BOTH NEED TANGLE"},
                                           {"YOU ARE PLAYER #", "PRESS START"}};
    if (y >= LOGO_TOP && y < LOGO_TOP + LOGO_ROWS) {
        draw_logo(y - LOGO_TOP);
    } else if (y == 8) {
        print("PAD STEERS, A HOPS", 0);
    } else if (y == SEATS_ROW) {
        draw_seats(screen == LINKED_UP ? lk_lockstep.players : 0);
    } else if (y == 13 || y == 15) {
        print(lines[screen][y == 15], lk_lockstep.player);
    }
}

static void draw_trouble(uint8_t screen, uint8_t y) {
    if (y == 4) {
        print(screen == CABLE_LOST ? "CABLE LOST" : "OUT OF STEP", 0);
    } else if (y == BREAK_ROW) {
        fill(0, COLUMNS / 2 - 3, PLAYER_COLOR(0) | ACROSS);
        row[COLUMNS / 2 - 3] = PLAYER_COLOR(0) + (uint8_t)(PLUG + GOING_EAST);
        row[COLUMNS / 2 + 2] = PLAYER_COLOR(1) + (uint8_t)(PLUG + GOING_WEST);
        fill(COLUMNS / 2 + 3, COLUMNS / 2 - 3, PLAYER_COLOR(1) | ACROSS);
    } else if (y == 10) {
        print(screen == CABLE_LOST ? "PLUG IT BACK IN" : "THE GAMES DIFFER", 0);
    } else if (y == 12 && screen == CABLE_LOST) {
        print("TO PLAY ON", 0);
    } else if (y == 15) {
        print("SELECT: START OVER", 0);
    }
}

static void draw_scores(void) {
    const struct plug *plug = game.plugs;
    uint8_t *next = row + 1;
    uint8_t player;
    for (player = 0; player < game.players; player++, plug++) {
        uint8_t color = PLAYER_COLOR(player);
        next[0] = color | PLUG;
        fill((uint8_t)(next + 1 - row), ROUNDS_TO_WIN, SCENERY + NO_WIN);
        if (plug->wins) {
            fill((uint8_t)(next + 1 - row), plug->wins, color | WIN);
        }
        if (plug->hops) {
            fill((uint8_t)(next + 1 + ROUNDS_TO_WIN - row), plug->hops, GOLD + HOP);
        }
        next += game.players == 2 ? COLUMNS - 2 - SCORE_WIDTH : SCORE_WIDTH;
    }
}

static const char *banner_text(uint8_t banner) {
    static const char *const texts[] = {"", "3", "2", "1", "NOBODY WINS", "WAITING", "GET READY"};
    if (banner == RESULT && game.winner != NOBODY) {
        return game.phase == MATCH_OVER ? "PLAYER # WINS" : "POINT TO #";
    }
    return texts[banner];
}

/* A loop of cable round one line, or two at the end of a match. */
static void draw_banner(uint8_t banner, uint8_t y) {
    const char *text = banner_text(banner);
    uint8_t last = banner == RESULT && game.phase == MATCH_OVER ? 3 : 2;
    uint8_t color = banner == RESULT && game.winner != NOBODY ? PLAYER_COLOR(game.winner) : GOLD;
    uint8_t length = length_of(text);
    uint8_t left = (uint8_t)(COLUMNS - length) / 2 - 1;
    uint8_t right = (uint8_t)(left + length + 1);
    if (y == 0 || y == last) {
        fill(left + 1, length, color | ACROSS);
        color |= y ? NORTH : SOUTH;
        row[left] = color | EAST;
        row[right] = color | WEST;
    } else if (y < last) {
        fill(left + 1, length, BLANK);
        row[left] = row[right] = color | NORTH | SOUTH;
        print(y == 1 ? text : "PRESS START", game.winner);
    }
}

const uint8_t *screen_row(uint8_t screen, uint8_t banner, uint8_t y) {
    if (screen == ARENA && y != SCORE_ROW) {
        if (banner == NO_BANNER || (uint8_t)(y - BANNER_TOP) >= BANNER_ROWS) {
            return field[y];
        }
        lk_copy(row, field[y], COLUMNS);
        draw_banner(banner, y - BANNER_TOP);
        return row;
    }
    fill(0, COLUMNS, BLANK);
    if (screen == ARENA) {
        draw_scores();
    } else if (screen < ARENA) {
        draw_link_screen(screen, y - PAGE_TOP);
    } else {
        draw_trouble(screen, y - PAGE_TOP);
    }
    return row;
}

static void add_plug(const struct plug *plug, uint8_t color) {
    /* By the cells left in a hop, and the quarter of the way to the next. */
    static const uint8_t heights[] = {0, 0, 0, 0, 5, 4, 3, 1, 5, 6, 6, 6, 2, 3, 3, 4};
    static uint8_t x;
    static uint8_t y;
    uint8_t heading = plug->heading;
    uint8_t pixels = game.progress >> 5;
    x = (uint8_t)(plug->x << 3);
    y = (uint8_t)(plug->y << 3);
    if (plug->steps_out) {
        uint8_t age = plug->steps_out / (uint8_t)BURST_STEPS;
        if (age < 3) {
            console_add_sprite(x, y, (uint8_t)(GOLD + BURST + age));
        }
        return;
    }
    if (heading == GOING_NORTH) {
        y -= pixels;
    } else if (heading == GOING_EAST) {
        x += pixels;
    } else if (heading == GOING_SOUTH) {
        y += pixels;
    } else {
        x -= pixels;
    }
    if (plug->cells_to_land) {
        uint8_t height = heights[(uint8_t)(plug->cells_to_land << 2 | pixels >> 1)];
        console_add_sprite(x, y - height, color | (uint8_t)(PLUG + heading));
        console_add_sprite(x, y + 1, color | SHADOW);
    } else {
        console_add_sprite(x, y, color | (uint8_t)(PLUG + heading));
    }
}

static void add_arena_sprites(uint8_t flicker) {
    const struct plug *own = &game.plugs[lk_lockstep.player];
    uint8_t player;
    if (game.phase == BUILDING) {
        return;
    }
    for (player = 0; player < game.players; player++) {
        add_plug(&game.plugs[player], PLAYER_COLOR(player));
    }
    if (game.phase == COUNTDOWN) {
        console_add_sprite((uint8_t)(own->x * 8), (uint8_t)(own->y * 8 - 10 + flicker),
                           GOLD + ARROW);
    } else if (game.phase == RACING && game.spark_x) {
        console_add_sprite((uint8_t)(game.spark_x * 8), (uint8_t)(game.spark_y * 8),
                           GOLD + SPARK + flicker);
    }
}

void screen_add_sprites(uint8_t screen, uint8_t frame) {
    uint8_t flicker = (frame >> 3) & 1;
    if (screen == ARENA) {
        add_arena_sprites(flicker);
    } else if (screen == LINKED_UP) {
        console_add_sprite((uint8_t)((FIRST_SEAT + lk_lockstep.player * SEAT_WIDTH + 3) * 8),
                           (uint8_t)((PAGE_TOP + SEATS_ROW) * 8 - 10 + flicker), GOLD + ARROW);
    } else if (screen == SEARCHING) {
        uint8_t sweep = frame & 0x40 ? frame & 0x3F : 0x3F - (frame & 0x3F);
        console_add_sprite((uint8_t)(COLUMNS * 4 - 36 + sweep), (PAGE_TOP + SEATS_ROW) * 8,
                           GOLD + SPARK + flicker);
    } else if (screen == CABLE_LOST) {
        console_add_sprite(frame & 0x20 ? COLUMNS * 4 - 15 : COLUMNS * 4 + 8,
                           (PAGE_TOP + BREAK_ROW) * 8, GOLD + SPARK + flicker);
    }
}
